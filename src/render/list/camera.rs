//! What a node's quads are culled against.

use crate::Vec2;
use crate::geometry::Bounds;
use crate::render::surface::Surface;

/// No effect reads further than this beyond the pixel that it draws.
const WIDEST_EFFECT_IN_PIXELS: f32 = 512.0;

/// How far beyond each edge sparse quads are kept, as a share of the surface. It takes in every
/// child that is not culled, so that scrolling changes no batch until others are.
const SPARSE_MARGIN: f32 = 1.0 / 10.0;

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

impl Camera {
    /// The camera of nodes that may be [sparse](super::Inheritance::is_sparse).
    #[inline]
    pub fn widened_if(mut self, is_sparse: bool) -> Self {
        if is_sparse {
            self.cull_bounds = self.cull_bounds.grown(SPARSE_MARGIN);
        }
        self
    }

    /// The camera of what has an effect on it, which reaches in from beyond the surface's edge.
    pub fn under_effect(self) -> Self {
        let margin = WIDEST_EFFECT_IN_PIXELS / self.pixels_per_point.min_element();
        Self {
            cull_bounds: Bounds::EVERYTHING,
            visible_bounds: self.visible_bounds.padded(margin),
            ..self
        }
    }
}
