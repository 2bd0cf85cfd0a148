//! Typed options for the ring outline shaders.
