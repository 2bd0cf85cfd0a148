//! What every kind of font tells the layout and the label.

use super::atlas::Canvas;
use crate::geometry::Bounds;
use crate::{Texture2D, Vec2};

/// A typeface. Each `size` is a font size in points, and so are the results.
pub(super) trait Face {
    fn kind(&self) -> FontKind;

    fn line_height(&self, size: f32) -> f32;

    fn metrics(&self, character: char, size: f32) -> Option<GlyphMetrics>;

    /// What stands in for a character that has no glyph. With `None` it takes no room.
    fn missing_glyph(&self, _size: f32) -> Option<GlyphMetrics> {
        None
    }

    /// How much further along `second` goes when it follows `first`.
    fn kerning(&self, _first: GlyphId, _second: GlyphId, _size: f32) -> f32 {
        0.0
    }

    /// The point of the label that a glyph's [`contour`](Self::contour) is measured from.
    fn origin(&self, pen: Vec2, _size: f32, _pixels_per_point: f32) -> Vec2 {
        pen
    }

    /// The closed loops around a glyph, in straight pieces that look smooth at `pixels_per_point`.
    fn contour(&self, glyph: GlyphId, size: f32, pixels_per_point: f32) -> Vec<Edge>;

    /// The glyph's picture, if it has one.
    fn picture(&self, glyph: &PlacedGlyph, size: f32, canvas: &mut Canvas) -> Option<GlyphPicture>;
}

/// Where a font's glyphs come from. cocos2d-x treats the labels of each kind a little differently.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "system_fonts"), allow(dead_code))]
pub(super) enum FontKind {
    /// A BMFont or a char map.
    Bitmap,
    /// One TrueType or OpenType file.
    TrueType,
    /// A family, with other fonts behind it.
    System,
}

/// A face's own number for a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphId(pub u32);

/// A piece of a contour, from one point to the next, y up.
pub(super) type Edge = [Vec2; 2];

#[derive(Clone, Copy)]
pub(super) struct GlyphMetrics {
    pub id: GlyphId,
    /// How far the glyph moves the pen.
    pub advance: f32,
    /// The box around the picture, measured from the pen.
    pub ink: Bounds,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedGlyph {
    pub id: GlyphId,
    /// The pen, at the top of its line, in the label's coordinates.
    pub pen: Vec2,
    /// The box around the picture, measured from the pen.
    pub ink: Bounds,
}

impl PlacedGlyph {
    /// The box around the picture, in the label's coordinates.
    pub fn bounds(&self) -> Bounds {
        moved(self.ink, self.pen)
    }
}

pub(super) fn moved(bounds: Bounds, offset: Vec2) -> Bounds {
    Bounds::new(bounds.min + offset, bounds.max + offset)
}

/// A part of a texture and where it shows.
pub(super) struct GlyphPicture {
    pub texture: Texture2D,
    /// In the label's coordinates.
    pub place: Bounds,
    /// In points from the texture's top left.
    pub source: Bounds,
}

impl GlyphPicture {
    /// What is left inside `bounds`.
    pub fn cut_to(mut self, bounds: Bounds) -> Option<Self> {
        let source_per_point = self.source.size() / self.place.size();
        let place = self.place.intersection(bounds);
        let (low, high) = (place.min - self.place.min, self.place.max - place.max);
        self.source.min += Vec2::new(low.x, high.y) * source_per_point;
        self.source.max -= Vec2::new(high.x, low.y) * source_per_point;
        self.place = place;
        (!place.is_empty()).then_some(self)
    }
}
