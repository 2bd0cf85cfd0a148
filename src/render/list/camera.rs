//! What a node's quads are culled against.

use crate::Vec2;
use crate::geometry::Bounds;
use crate::render::surface::Surface;

/// The surface as a node's quads need to know it.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub pixels_per_point: Vec2,
    /// Quads outside this part of the world are culled.
    pub cull_bounds: Bounds,
    /// The part of the world that a custom node is told can be seen.
    pub visible_bounds: Bounds,
}

impl From<Surface> for Camera {
    fn from(surface: Surface) -> Self {
        Self {
            pixels_per_point: surface.pixels_per_point,
            cull_bounds: surface.visible_world(),
            visible_bounds: surface.visible_world(),
        }
    }
}
