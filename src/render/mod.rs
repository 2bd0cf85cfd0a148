//! Turns node trees into draw calls.
//!
//! Each part uses only those above it here:
//!
//! | Module | Job |
//! |---|---|
//! | `vertex`, `surface`, `region`, `stats` | Plain values |
//! | `list` | Follows the scene's changes into vertices, batches and draw commands |
//! | `shaders`, `painter` | Makes the draw call for a batch, or for a run of effect quads |
//! | `clip`, `traversal` | Walks a list's commands, and sets the scissor or stencil for clips |
//! | `content_hash`, `effects` | Draws outlines, blurs and filters offscreen, when they are out of date |
//! | `tree`, `frame` | Keeps a list with its caches, and orders a frame's render passes |
//! | `backups`, `renderer` | The public face |
//!
//! In here a *frame* is always one picture on the screen. A sprite's frame is a texture *region*.

mod backups;
mod clip;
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
