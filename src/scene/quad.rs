//! The pieces that nodes hand to the renderer.

use crate::geometry::Bounds;
use crate::{Texture2D, Vec2};

/// A point in node space and the texture coordinate there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner {
    pub position: Vec2,
    pub uv: Vec2,
}

/// Top left, bottom left, top right, bottom right. A triangle repeats its third corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad(pub [Corner; 4]);

impl Quad {
    /// Stretches `source`, in points from the texture's top left, over `place` in node space.
    #[inline]
    pub fn upright(place: Bounds, texture: &Texture2D, source: Bounds) -> Self {
        let top_left = texture.uv(source.min);
        let bottom_right = texture.uv(source.max);
        let uvs = Bounds::new(
            top_left.with_y(bottom_right.y),
            bottom_right.with_y(top_left.y),
        );
        Self::new(place, uvs.corners())
    }

    #[inline]
    pub fn new(place: Bounds, uvs: [Vec2; 4]) -> Self {
        let positions = place.corners();
        Self(std::array::from_fn(|at| Corner {
            position: positions[at],
            uv: uvs[at],
        }))
    }

    #[inline(always)]
    pub fn positions(&self) -> [Vec2; 4] {
        let [a, b, c, d] = &self.0;
        [a.position, b.position, c.position, d.position]
    }

    pub fn triangle([a, b, c]: [Corner; 3]) -> Self {
        Self([a, b, c, c])
    }
}
