//! Fonts that come as outlines, rasterised for the surface that shows them.

mod shape;
pub(super) mod typeface;

use std::cell::RefCell;
use std::rc::Rc;

use ab_glyph::Font as _;
use rustc_hash::FxHashMap;

use self::shape::Shape;
use self::typeface::Typeface;
use super::atlas::{Canvas, Key};
use super::font::is_invisible;
use super::glyph::{Edge, Face, FontKind, GlyphId, GlyphMetrics, GlyphPicture, PlacedGlyph, moved};
use crate::Vec2;
use crate::geometry::Bounds;

/// Finds a typeface that can show a character.
pub(super) type Fallback = Box<dyn Fn(char) -> Option<Rc<Typeface>>>;

/// The first typeface's own glyph for what it lacks.
const MISSING_GLYPH: GlyphId = GlyphId(0);
/// Stands in where that is blank.
const MISSING_GLYPH_BOX: GlyphId = GlyphId(u32::MAX);

/// Metrics are rounded to whole pixels of the content, as cocos2d-x gets them from FreeType. They
/// do not depend on the surface, so a label keeps its size and line breaks in any window.
pub(super) struct OutlineFace {
    /// It sets the lines, whichever typeface a glyph comes from.
    primary: Rc<Typeface>,
    fallback: Option<Fallback>,
    /// Those in use, the primary first. The upper half of a glyph's id is its typeface's index.
    typefaces: RefCell<Vec<Rc<Typeface>>>,
    content_scale: f32,
    /// Finding a glyph's box takes its whole outline.
    measured: RefCell<FxHashMap<char, Option<Measured>>>,
    missing_glyph: Measured,
}

/// A glyph's metrics in font units, from the pen on the baseline.
#[derive(Clone, Copy)]
struct Measured {
    id: GlyphId,
    advance: f32,
    ink: Option<Bounds>,
    units_per_em: f32,
}

impl Measured {
    fn new(typeface: &Typeface, id: GlyphId) -> Self {
        Self {
            id,
            advance: typeface.font.h_advance_unscaled(font_id(id)),
            ink: shape_in(typeface, id).map(|it| it.bounds()),
            units_per_em: typeface.units_per_em,
        }
    }

    fn missing_glyph_box() -> Self {
        let shape = Shape::missing_glyph_box();
        let ink = shape.bounds();
        Self {
            id: MISSING_GLYPH_BOX,
            advance: ink.min.x + ink.max.x,
            ink: Some(ink),
            units_per_em: shape.units_per_em,
        }
    }
}

impl OutlineFace {
    pub fn new(primary: Rc<Typeface>, fallback: Option<Fallback>, content_scale: f32) -> Self {
        let own = Measured::new(&primary, MISSING_GLYPH);
        Self {
            missing_glyph: match own.ink.is_none() && fallback.is_some() {
                true => Measured::missing_glyph_box(),
                false => own,
            },
            typefaces: RefCell::new(vec![Rc::clone(&primary)]),
            primary,
            fallback,
            content_scale,
            measured: RefCell::default(),
        }
    }

    /// From font units to points, rounded to whole pixels of the content.
    fn points(&self, units: f32, units_per_em: f32, size: f32, round: fn(f32) -> f32) -> f32 {
        round(units * size * self.content_scale / units_per_em) / self.content_scale
    }

    fn ascent(&self, size: f32) -> f32 {
        let Typeface { font, units_per_em } = &*self.primary;
        self.points(font.ascent_unscaled(), *units_per_em, size, f32::ceil)
    }

    fn measure(&self, character: char) -> Option<Measured> {
        let typeface = match &self.fallback {
            Some(_) if character == '\t' => return self.measure(' '),
            Some(fallback) if !is_invisible(character) && !self.primary.shows(character) => {
                fallback(character)?
            }
            _ => Rc::clone(&self.primary),
        };
        let glyph = u32::from(typeface.glyph_id(character)?.0);
        let mut typefaces = self.typefaces.borrow_mut();
        let known = typefaces.iter().position(|it| Rc::ptr_eq(it, &typeface));
        let index = known.unwrap_or_else(|| {
            typefaces.push(Rc::clone(&typeface));
            typefaces.len() - 1
        });
        Some(Measured::new(
            &typeface,
            GlyphId((index as u32) << 16 | glyph),
        ))
    }

    fn scaled(&self, glyph: Measured, size: f32) -> GlyphMetrics {
        let points = |units, round| self.points(units, glyph.units_per_em, size, round);
        let ink = glyph
            .ink
            .map_or(Bounds::new(Vec2::ZERO, Vec2::ZERO), |ink| {
                let min = ink.min.map(|units| points(units, f32::floor));
                let max = ink.max.map(|units| points(units, f32::ceil));
                moved(Bounds::new(min, max), -Vec2::Y * self.ascent(size))
            });
        GlyphMetrics {
            id: glyph.id,
            advance: points(glyph.advance, f32::round),
            ink,
        }
    }

    fn shape(&self, id: GlyphId) -> Option<Shape> {
        match id {
            MISSING_GLYPH_BOX => Some(Shape::missing_glyph_box()),
            _ => shape_in(self.typefaces.borrow().get(typeface_index(id))?, id),
        }
    }

    /// The pixel corner nearest to the pen's place on the baseline.
    fn origin_in_pixels(&self, pen: Vec2, size: f32, pixels_per_point: f32) -> Vec2 {
        let baseline = pen - Vec2::Y * self.ascent(size);
        (baseline * pixels_per_point + 0.5).floor()
    }
}

fn typeface_index(id: GlyphId) -> usize {
    (id.0 >> 16) as usize
}

fn font_id(id: GlyphId) -> ab_glyph::GlyphId {
    ab_glyph::GlyphId(id.0 as u16)
}

fn shape_in(typeface: &Typeface, id: GlyphId) -> Option<Shape> {
    Some(Shape {
        outline: typeface.font.outline(font_id(id))?,
        units_per_em: typeface.units_per_em,
    })
}

impl Face for OutlineFace {
    fn kind(&self) -> FontKind {
        match self.fallback {
            Some(_) => FontKind::System,
            None => FontKind::TrueType,
        }
    }

    fn line_height(&self, size: f32) -> f32 {
        let Typeface { font, units_per_em } = &*self.primary;
        self.ascent(size) - self.points(font.descent_unscaled(), *units_per_em, size, f32::floor)
    }

    fn metrics(&self, character: char, size: f32) -> Option<GlyphMetrics> {
        let mut measured = self.measured.borrow_mut();
        let glyph = (measured.entry(character)).or_insert_with(|| self.measure(character));
        glyph.map(|glyph| self.scaled(glyph, size))
    }

    fn missing_glyph(&self, size: f32) -> Option<GlyphMetrics> {
        Some(self.scaled(self.missing_glyph, size))
    }

    fn kerning(&self, first: GlyphId, second: GlyphId, size: f32) -> f32 {
        let (typefaces, index) = (self.typefaces.borrow(), typeface_index(first));
        let shared = typefaces
            .get(index)
            .filter(|_| index == typeface_index(second));
        shared.map_or(0.0, |typeface| {
            let units = (typeface.font).kern_unscaled(font_id(first), font_id(second));
            self.points(units, typeface.units_per_em, size, f32::round)
        })
    }

    fn origin(&self, pen: Vec2, size: f32, pixels_per_point: f32) -> Vec2 {
        self.origin_in_pixels(pen, size, pixels_per_point) / pixels_per_point
    }

    fn contour(&self, glyph: GlyphId, size: f32, pixels_per_point: f32) -> Vec<Edge> {
        (self.shape(glyph)).map_or_else(Vec::new, |it| it.contour(size, pixels_per_point))
    }

    fn picture(&self, glyph: &PlacedGlyph, size: f32, canvas: &mut Canvas) -> Option<GlyphPicture> {
        let (density, longest_side) = (canvas.pixels_per_point, canvas.atlas.longest_side());
        let em_pixels = Some(size * density).filter(|it| it.is_finite() && *it > 0.0)?;
        let key = Key::Glyph {
            glyph: glyph.id,
            em_pixels: em_pixels.to_bits(),
        };
        let origin = self.origin_in_pixels(glyph.pen, size, density);
        canvas.picture(key, origin, density, || {
            self.shape(glyph.id)?.rasterise(em_pixels, longest_side)
        })
    }
}
