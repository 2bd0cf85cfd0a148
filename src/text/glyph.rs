//! What every kind of font tells the layout and the label.

use std::any::Any;
use std::rc::Rc;

use crate::geometry::Bounds;
use crate::{Texture2D, Vec2};

/// A typeface. Each `size` is a font size in points, and so are the results.
pub(super) trait Face {
    fn line_height(&self, size: f32) -> f32;

    fn metrics(&self, character: char, size: f32) -> Option<GlyphMetrics>;

    /// How much further along `second` goes when it follows `first`.
    fn kerning(&self, first: GlyphId, second: GlyphId, size: f32) -> f32;

    /// Whether pictures are made for the surface's pixel grid.
    fn is_rasterised(&self) -> bool;

    /// The glyph's picture, if it has one, for a surface with `pixels_per_point`.
    fn picture(
        &self,
        glyph: PlacedGlyph,
        size: f32,
        pixels_per_point: f32,
        held: &mut HeldGlyphs,
    ) -> Option<GlyphPicture>;
}

/// A face's own number for a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphId(pub u32);

#[derive(Clone, Copy)]
pub(super) struct GlyphMetrics {
    pub id: GlyphId,
    /// How far the glyph moves the pen.
    pub advance: f32,
    /// From the pen to the picture's right edge.
    pub right: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedGlyph {
    pub id: GlyphId,
    /// The pen, at the top of its line, in the label's coordinates.
    pub pen: Vec2,
}

/// A part of a texture and where it shows.
pub(crate) struct GlyphPicture {
    pub texture: Texture2D,
    /// In the label's coordinates.
    pub place: Bounds,
    /// In points from the texture's top left.
    pub source: Bounds,
}

impl GlyphPicture {
    /// What is left between the heights 0 and `top`.
    pub(super) fn cut_to_height(mut self, top: f32) -> Option<Self> {
        let source_per_point = self.source.size().y / self.place.size().y;
        let above = (self.place.max.y - top).max(0.0);
        let below = (-self.place.min.y).max(0.0);
        self.place.max.y -= above;
        self.place.min.y += below;
        self.source.min.y += above * source_per_point;
        self.source.max.y -= below * source_per_point;
        (self.place.min.y < self.place.max.y).then_some(self)
    }
}

/// Keeps rasterised glyphs in their atlas for as long as a label's quads may point at them.
pub(crate) type HeldGlyphs = Vec<Rc<dyn Any>>;
