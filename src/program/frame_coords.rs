//! Where a sprite's picture lies on its texture, as a program is told it.

use bytemuck::{Pod, Zeroable};

use crate::Vec2;
use crate::geometry::Bounds;

/// A sprite's frame in texture coordinates.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameCoords {
    /// Where the top left of the untrimmed picture would lie.
    pub origin: Vec2,
    /// From there to its bottom right. `x` is negative if the frame is stored turned.
    pub extent: Vec2,
    /// What is stored of it.
    pub rect: Bounds,
}

impl FrameCoords {
    pub const WHOLE_TEXTURE: Self = Self {
        origin: Vec2::ZERO,
        extent: Vec2::ONE,
        rect: Bounds::UNIT,
    };
}
