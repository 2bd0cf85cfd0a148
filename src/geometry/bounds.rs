//! Boxes kept as two corners, which suits growing and cutting them.

use super::{Affine2, PixelRect, Rect, Vec2};

/// An upright box. It is empty unless `min` is below `max` on both axes, so NaN makes it empty.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub const EMPTY: Self = Self::new(Vec2::INFINITY, Vec2::NEG_INFINITY);
    pub const EVERYTHING: Self = Self::new(Vec2::NEG_INFINITY, Vec2::INFINITY);
    pub const UNIT: Self = Self::new(Vec2::ZERO, Vec2::ONE);

    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(Self::new(point, point))
        })
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub fn padded(self, padding: f32) -> Self {
        Self::new(self.min - padding, self.max + padding)
    }

    /// Moves each edge out by a share of the size across it.
    pub fn grown(self, share: f32) -> Self {
        let margin = self.size() * share;
        Self::new(self.min - margin, self.max + margin)
    }

    /// Whether they meet, if only at an edge. NaN meets nothing.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn rounded_out(self) -> Self {
        Self::new(self.min.floor(), self.max.ceil())
    }

    /// Multiplies by a positive factor on each axis.
    pub fn scaled(self, factor: Vec2) -> Self {
        Self::new(self.min * factor, self.max * factor)
    }

    /// Top left, bottom left, top right, bottom right: the order of a cocos quad.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [Vec2::new(min.x, max.y), min, max, Vec2::new(max.x, min.y)]
    }

    pub fn transformed(self, transform: Affine2) -> Self {
        Self::around(
            self.corners()
                .map(|point| transform.transform_point2(point)),
        )
    }

    /// The pixels that this box touches.
    pub fn to_pixels(self) -> PixelRect {
        let whole = self.rounded_out();
        let (origin, size) = (whole.min.as_ivec2(), whole.size().as_uvec2());
        PixelRect::new(origin.x, origin.y, size.x, size.y)
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::new(rect.origin, rect.max())
    }
}

impl From<PixelRect> for Bounds {
    fn from(rect: PixelRect) -> Self {
        Self::new(rect.origin(), rect.origin() + rect.size.to_vec2())
    }
}

impl From<Bounds> for Rect {
    fn from(bounds: Bounds) -> Self {
        Self {
            origin: bounds.min,
            size: bounds.size().into(),
        }
    }
}
