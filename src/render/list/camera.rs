//! What a node's quads are culled against.

use crate::Vec2;
use crate::geometry::Bounds;
use crate::render::surface::Surface;

/// The surface as a node's geometry needs to know it.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub pixels_per_point: Vec2,
    /// Quads outside this part of the world are culled.
    pub keep: Bounds,
    /// The part of the world that a custom node is told can be seen.
    pub sight: Bounds,
}

impl From<Surface> for Stage {
    fn from(surface: Surface) -> Self {
        Self {
            pixels_per_point: surface.pixels_per_point,
            keep: surface.visible_world(),
            sight: surface.visible_world(),
        }
    }
}
