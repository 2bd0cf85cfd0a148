//! Fonts that come as outlines, rasterised for the surface that shows them.

mod atlas;

use std::borrow::Cow;
use std::cell::RefCell;

use ab_glyph::{Font as _, FontArc, OutlinedGlyph, PxScaleFactor};
use rustc_hash::FxHashMap;

use self::atlas::{Bitmap, GlyphAtlas, Key};
use super::glyph::{Face, GlyphId, GlyphMetrics, GlyphPicture, HeldGlyphs, PlacedGlyph};
use crate::geometry::Bounds;
use crate::{Error, Gpu, PixelSize, Result, Vec2};

/// Larger text is stretched, since a few of its glyphs would fill a page.
const LARGEST_EM_PIXELS: f32 = 512.0;

/// Metrics are rounded to whole pixels of the content, as cocos2d-x gets them from FreeType. They
/// do not depend on the surface, so a label keeps its size and line breaks in any window.
pub(super) struct OutlineFace {
    font: FontArc,
    units_per_em: f32,
    content_scale: f32,
    /// In font units. Finding a glyph's right edge takes its whole outline.
    measured: RefCell<FxHashMap<char, Option<GlyphMetrics>>>,
    atlas: RefCell<GlyphAtlas>,
}

impl OutlineFace {
    pub fn new(gpu: &Gpu, name: &str, bytes: Cow<'static, [u8]>) -> Result<Self> {
        // In debug builds the parser asserts on a damaged count, instead of failing.
        let font = std::panic::catch_unwind(|| match bytes {
            Cow::Borrowed(bytes) => FontArc::try_from_slice(bytes).ok(),
            Cow::Owned(bytes) => FontArc::try_from_vec(bytes).ok(),
        });
        let broken = || {
            Error::format(
                name,
                "cut short, damaged, or not a TrueType or OpenType font",
            )
        };
        let font = font.ok().flatten().filter(is_whole).ok_or_else(broken)?;
        Ok(Self {
            units_per_em: font.units_per_em().ok_or_else(broken)?,
            font,
            content_scale: gpu.content_scale_factor(),
            measured: RefCell::default(),
            atlas: RefCell::new(GlyphAtlas::new(gpu.capabilities().max_texture_size)),
        })
    }

    /// From font units to points, rounded to whole pixels of the content.
    fn points(&self, units: f32, size: f32, round: fn(f32) -> f32) -> f32 {
        round(units * size * self.content_scale / self.units_per_em) / self.content_scale
    }

    fn ascent(&self, size: f32) -> f32 {
        self.points(self.font.ascent_unscaled(), size, f32::ceil)
    }

    fn measure(&self, character: char) -> Option<GlyphMetrics> {
        // Glyph 0 stands for every character that the font lacks.
        let id = Some(self.font.glyph_id(character)).filter(|id| id.0 != 0)?;
        Some(GlyphMetrics {
            id: GlyphId(id.0.into()),
            advance: self.font.h_advance_unscaled(id),
            right: self.font.outline(id).map_or(0.0, |it| it.bounds.max.x),
        })
    }

    /// Draws a glyph with an em of `em_pixels`, or smaller if it would not fit in `longest_side`.
    fn rasterise(&self, id: GlyphId, em_pixels: f32, longest_side: u32) -> Option<Bitmap> {
        let outline = self.font.outline(font_id(id))?;
        let extent = (outline.bounds.width().abs()).max(outline.bounds.height().abs());
        // Rounding out to whole pixels adds up to one on each side.
        let largest = (longest_side as f32 - 2.0) / extent;
        let scale = (em_pixels.min(LARGEST_EM_PIXELS) / self.units_per_em).min(largest);
        let factor = PxScaleFactor {
            horizontal: scale,
            vertical: scale,
        };
        let outlined = OutlinedGlyph::new(font_id(id).with_scale(em_pixels), outline, factor);

        let bounds = outlined.px_bounds();
        let size = PixelSize::new(bounds.width() as u32, bounds.height() as u32);
        let mut coverage = Vec::with_capacity(size.area() as usize);
        outlined.draw(|_, _, covered| coverage.push((covered * 255.0).round() as u8));
        let corners = [bounds.min, bounds.max].map(|corner| Vec2::new(corner.x, -corner.y));
        let stretch = em_pixels / (scale * self.units_per_em);
        (!coverage.is_empty()).then(|| Bitmap {
            size,
            coverage,
            place: Bounds::around(corners.map(|corner| corner * stretch)),
        })
    }
}

/// Whether every table ends within the file. The parser takes one that does not for absent, so a
/// file that was cut short would load and then draw nothing.
fn is_whole(font: &FontArc) -> bool {
    let bytes = font.font_data();
    let word = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let check = || {
        let directory = if bytes.starts_with(b"ttcf") {
            word(12)?
        } else {
            0
        };
        let tables = word(directory + 4)? >> 16;
        (0..tables).try_for_each(|table| {
            let record = directory + 12 + table * 16;
            let end = word(record + 8)?.checked_add(word(record + 12)?)?;
            (end <= bytes.len()).then_some(())
        })
    };
    check().is_some()
}

fn font_id(id: GlyphId) -> ab_glyph::GlyphId {
    ab_glyph::GlyphId(id.0 as u16)
}

impl Face for OutlineFace {
    fn line_height(&self, size: f32) -> f32 {
        self.ascent(size) - self.points(self.font.descent_unscaled(), size, f32::floor)
    }

    fn metrics(&self, character: char, size: f32) -> Option<GlyphMetrics> {
        let mut measured = self.measured.borrow_mut();
        let units = (*measured
            .entry(character)
            .or_insert_with(|| self.measure(character)))?;
        Some(GlyphMetrics {
            id: units.id,
            advance: self.points(units.advance, size, f32::round),
            right: self.points(units.right, size, f32::ceil),
        })
    }

    fn kerning(&self, first: GlyphId, second: GlyphId, size: f32) -> f32 {
        let units = self.font.kern_unscaled(font_id(first), font_id(second));
        self.points(units, size, f32::round)
    }

    fn is_rasterised(&self) -> bool {
        true
    }

    fn picture(
        &self,
        glyph: PlacedGlyph,
        size: f32,
        pixels_per_point: f32,
        held: &mut HeldGlyphs,
    ) -> Option<GlyphPicture> {
        let em_pixels = Some(size * pixels_per_point).filter(|it| it.is_finite() && *it > 0.0)?;
        let key = Key::new(glyph.id, em_pixels);
        let rasterise = |longest_side| self.rasterise(glyph.id, em_pixels, longest_side);
        let entry = self.atlas.borrow_mut().find_or_add(key, rasterise)?;

        let baseline = glyph.pen - Vec2::Y * self.ascent(size);
        let origin = (baseline * pixels_per_point + 0.5).floor();
        let place = Bounds::new(origin + entry.place.min, origin + entry.place.max);
        let picture = GlyphPicture {
            texture: entry.texture.clone(),
            place: place.scaled(Vec2::splat(pixels_per_point.recip())),
            source: entry.source,
        };
        held.push(entry);
        Some(picture)
    }
}
