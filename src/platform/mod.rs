//! Contexts and event loops.
