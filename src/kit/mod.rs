//! What games need beyond the core, with a cargo feature for each module.
//!
//! The kit uses only the public API, so its source also shows how to write node types and actions
//! of your own.

#[cfg(feature = "particles")]
pub mod particles;
#[cfg(any(feature = "particles", feature = "shapes"))]
mod properties;
#[cfg(feature = "shapes")]
pub mod shapes;
