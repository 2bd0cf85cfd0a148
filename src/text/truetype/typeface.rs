//! One TrueType or OpenType font, in its own units.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ab_glyph::{Font as _, FontArc};

use crate::{Error, Result};

pub(in crate::text) struct Typeface {
    pub font: FontArc,
    pub units_per_em: f32,
}

impl Typeface {
    /// Reads a font file, or the first font of a collection. `name` is for the error.
    pub fn with_bytes(name: &str, bytes: Cow<'static, [u8]>) -> Result<Self> {
        let font = parse(|| match bytes {
            Cow::Borrowed(bytes) => FontArc::try_from_slice(bytes).ok(),
            Cow::Owned(bytes) => FontArc::try_from_vec(bytes).ok(),
        });
        let problem = "cut short, damaged, or not a TrueType or OpenType font";
        (font.and_then(Self::new)).ok_or_else(|| Error::format(name, problem))
    }

    pub fn new(font: FontArc) -> Option<Self> {
        let units_per_em = font.units_per_em().filter(|_| is_whole(&font))?;
        Some(Self { font, units_per_em })
    }

    pub fn glyph_id(&self, character: char) -> Option<ab_glyph::GlyphId> {
        // Glyph 0 stands for every character that the font lacks.
        Some(self.font.glyph_id(character)).filter(|id| id.0 != 0)
    }

    /// Whether the font can show a character. A colour font has glyphs that are only pictures.
    pub fn shows(&self, character: char) -> bool {
        let is_drawn = |id| character.is_whitespace() || self.font.outline(id).is_some();
        self.glyph_id(character).is_some_and(is_drawn)
    }
}

/// Runs the font parser. In debug builds it asserts on a damaged count, instead of failing.
pub(in crate::text) fn parse<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok().flatten()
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
