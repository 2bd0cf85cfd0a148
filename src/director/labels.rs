//! Short forms for making labels.
