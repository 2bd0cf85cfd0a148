//! Keeps the draw list, batches it, and runs effect passes in pooled targets.

mod renderer;

pub use renderer::{FrameStats, Renderer};
