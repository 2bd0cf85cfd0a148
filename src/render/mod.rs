//! Keeps the draw list, batches it, and runs effect passes in pooled targets.
//!
//! A frame goes through three stages. [`list`] follows the scene's changes into vertices and
//! batches. [`effects`] plans each effect and draws whatever offscreen work is out of date.
//! [`painter`] then turns batches into draw calls on the frame's own target.

mod backups;
mod content_hash;
mod effects;
mod frame;
mod list;
mod painter;
mod region;
mod renderer;
mod shaders;
mod stats;
mod surface;
mod traversal;
mod tree;
mod vertex;

pub use renderer::Renderer;
pub use stats::FrameStats;
