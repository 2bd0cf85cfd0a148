//! Breaking text into lines and placing its glyphs, as cocos2d-x does.

mod caret;
mod format;
mod letters;

use std::ops::Range;

pub(crate) use self::format::TextFormat;
pub use self::format::{Overflow, TextAlignment, TextVAlignment};
use self::letters::{Pen, letters};
use super::Font;
use super::glyph::PlacedGlyph;
use crate::geometry::Bounds;
use crate::{Size, Vec2};

/// cocos2d-x makes text bold by drawing it again, this many points to the right.
const BOLD_OFFSET: f32 = 0.9;

/// cocos2d-x's underline is this many pixels thick for each point between lines.
const RULE_THICKNESS: f32 = 1.0 / 6.0;

/// Text whose glyphs have their places.
#[derive(Clone, Debug)]
pub(crate) struct TextLayout {
    /// At the size that is drawn.
    font: Font,
    glyphs: Vec<PlacedGlyph>,
    /// Never empty: a caret needs a line even where there is no text.
    lines: Vec<Line>,
    /// From the left end of its line to each character, and last to the end of the text.
    carets: Vec<f32>,
    line_height: f32,
    /// The height of all the lines, with the spacing between them.
    text_height: f32,
    size: Size,
    /// What is shown, if the lines need more than the height that was given.
    clip: Option<Bounds>,
}

#[derive(Clone, Debug)]
struct Line {
    glyphs: Range<usize>,
    carets: Range<usize>,
    top_left: Vec2,
    width: f32,
    /// Whether its paragraph goes on in the next line.
    is_wrapped: bool,
}

impl TextLayout {
    pub fn new(font: &Font, text: &str, format: &TextFormat) -> Self {
        // In cocos2d-x an outline makes lines taller, but a bitmap font cannot have one.
        let outline_width = if font.is_rasterised() {
            format.outline_width
        } else {
            0.0
        };
        let format = &TextFormat {
            outline_width,
            ..*format
        };

        let mut layout = Self::in_lines(font.clone(), text, format);
        if format.overflow == Overflow::Shrink && !layout.fits(format) {
            layout = layout.shrunk(text, format);
        }
        layout.align(format);
        if matches!(format.overflow, Overflow::Clamp | Overflow::Shrink) {
            layout.clamp(format);
        }
        if format.is_bold {
            layout.embolden();
        }
        if text.is_empty() {
            layout.size = Size::ZERO;
        }
        layout
    }

    pub fn font(&self) -> &Font {
        &self.font
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn line_count(&self) -> usize {
        if self.carets.len() > 1 {
            self.lines.len()
        } else {
            0
        }
    }

    pub(super) fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }

    pub(super) fn clip(&self) -> Option<Bounds> {
        self.clip
    }

    /// A bar along each line, with its middle `height` of the way from the line's bottom to its top.
    pub(super) fn rules(&self, height: f32, pixels_per_point: f32) -> impl Iterator<Item = Bounds> {
        let pitch = self.text_height / self.lines.len() as f32;
        let thickness = (pitch * RULE_THICKNESS).max(1.0) / pixels_per_point;
        let rules = self.lines.iter().map(move |line| {
            let min =
                line.top_left - Vec2::Y * (self.line_height * (1.0 - height) + thickness / 2.0);
            let rule = Bounds::new(min, min + Vec2::new(line.width, thickness));
            self.clip.map_or(rule, |clip| rule.intersection(clip))
        });
        rules.filter(|rule| !rule.is_empty())
    }

    /// The text in lines that all start at the origin.
    fn in_lines(font: Font, text: &str, format: &TextFormat) -> Self {
        let mut layout = Self {
            line_height: font.line_height() + 2.0 * format.outline_width,
            font,
            glyphs: Vec::new(),
            lines: Vec::new(),
            carets: Vec::new(),
            text_height: 0.0,
            size: Size::ZERO,
            clip: None,
        };
        let mut paragraphs = text.split('\n').peekable();
        while let Some(paragraph) = paragraphs.next() {
            let pen = layout.add_paragraph(paragraph, format);
            layout.carets.push(pen.x);
            // cocos2d-x counts trailing spaces before a newline, and in a label of one line.
            let is_last_of_several = paragraphs.peek().is_none() && !layout.lines.is_empty();
            layout.end_line(
                if is_last_of_several {
                    pen.text_end
                } else {
                    pen.x
                },
                false,
            );
        }
        let pitch = layout.line_height + format.line_spacing;
        layout.text_height = layout.lines.len() as f32 * pitch - format.line_spacing;
        layout
    }

    /// Returns where the pen is left, on a line that has not been ended.
    fn add_paragraph(&mut self, paragraph: &str, format: &TextFormat) -> Pen {
        let max_width = format.wrap_width().unwrap_or(f32::INFINITY);
        let letters = letters(&self.font, paragraph, format);
        let (mut rest, mut pen) = (&letters[..], Pen::default());
        while let [first, others @ ..] = rest {
            // A word too long for any line is taken a lineful at a time.
            let joined = [first]
                .into_iter()
                .chain(others.iter().take_while(|it| it.is_joined));
            let length = Pen::default().fitting(joined, max_width).max(1);
            let word;
            (word, rest) = rest.split_at(length);
            if pen.x > 0.0 && pen.fitting(word, max_width) < length {
                self.end_line(std::mem::take(&mut pen).text_end, true);
            }
            for letter in word {
                let start = pen.step(letter);
                self.carets.push(start);
                self.glyphs.extend(letter.glyph.map(|it| PlacedGlyph {
                    id: it.id,
                    pen: Vec2::new(start, -format.outline_width),
                    ink: it.ink,
                }));
            }
        }
        pen
    }

    fn end_line(&mut self, width: f32, is_wrapped: bool) {
        let last = self.lines.last();
        self.lines.push(Line {
            glyphs: last.map_or(0, |it| it.glyphs.end)..self.glyphs.len(),
            carets: last.map_or(0, |it| it.carets.end)..self.carets.len(),
            top_left: Vec2::ZERO,
            width,
            is_wrapped,
        });
    }

    /// Whether lines that have not been aligned yet fit the dimensions.
    fn fits(&self, format: &TextFormat) -> bool {
        let is_too_wide = |line: &Line| {
            let mut glyphs = self.glyphs[line.glyphs.clone()].iter();
            glyphs.any(|glyph| sticks_out(glyph, line, format, f32::NEG_INFINITY))
        };
        format
            .height()
            .is_none_or(|height| self.text_height <= height)
            && !self.lines.iter().any(is_too_wide)
    }

    /// The largest layout that fits, in steps of one point, or else the smallest that there is.
    fn shrunk(self, text: &str, format: &TextFormat) -> Self {
        let (font, mut best) = (self.font.clone(), self);
        // The steps down that are still to be tried, by bisection.
        let mut steps = 1..font.size().ceil() as u32;
        let mut any_fits = false;
        while !steps.is_empty() {
            let step = steps.start.midpoint(steps.end - 1);
            let layout = Self::in_lines(font.resized(font.size() - step as f32), text, format);
            if layout.fits(format) {
                (best, any_fits, steps.end) = (layout, true, step);
            } else {
                steps.start = step + 1;
                best = if any_fits { best } else { layout };
            }
        }
        best
    }

    fn align(&mut self, format: &TextFormat) {
        let text_width = self.lines.iter().map(|it| it.width).fold(0.0, f32::max);
        let width = format.width().unwrap_or(text_width);
        let height = format.height().unwrap_or(self.text_height);
        self.size = Size::new(width, height);

        let pitch = self.line_height + format.line_spacing;
        let top = match format.vertical_alignment {
            TextVAlignment::Top => height,
            TextVAlignment::Center => (height + self.text_height) / 2.0,
            TextVAlignment::Bottom => self.text_height,
        };
        for (row, line) in self.lines.iter_mut().enumerate() {
            let left = match format.alignment {
                TextAlignment::Left => 0.0,
                TextAlignment::Center => (width - line.width) / 2.0,
                TextAlignment::Right => width - line.width,
            };
            line.top_left = Vec2::new(left, top - row as f32 * pitch);
            for glyph in &mut self.glyphs[line.glyphs.clone()] {
                glyph.pen += line.top_left;
            }
        }
        if self.text_height > height {
            // The cut is as far outside the label as any glyph reaches outside the lines.
            let ink = self
                .glyphs
                .iter()
                .map(|it| it.bounds().padded(format.outline_width));
            let ink = ink.fold(Bounds::EMPTY, Bounds::union);
            let mut clip = Bounds::EVERYTHING;
            clip.min.y = (ink.min.y - (top - self.text_height)).min(0.0);
            clip.max.y = height + (ink.max.y - top).max(0.0);
            self.clip = Some(clip);
        }
    }

    /// Leaves out the glyphs that stick out at the sides.
    fn clamp(&mut self, format: &TextFormat) {
        let all = std::mem::take(&mut self.glyphs);
        for line in &mut self.lines {
            let (start, glyphs) = (self.glyphs.len(), all[line.glyphs.clone()].iter());
            (self.glyphs).extend(glyphs.filter(|glyph| !sticks_out(glyph, line, format, 0.0)));
            line.glyphs = start..self.glyphs.len();
            if let Some(width) = format.width().filter(|&width| line.width > width) {
                // The line's carets and its underline keep to the label too.
                let carets = &mut self.carets[line.carets.clone()];
                carets.iter_mut().for_each(|x| *x += line.top_left.x);
                (line.top_left.x, line.width) = (0.0, width);
            }
        }
    }

    fn embolden(&mut self) {
        let twice = |&glyph: &PlacedGlyph| {
            let pen = glyph.pen + Vec2::X * BOLD_OFFSET;
            [PlacedGlyph { pen, ..glyph }, glyph]
        };
        self.glyphs = self.glyphs.iter().flat_map(twice).collect();
        for line in &mut self.lines {
            line.glyphs = line.glyphs.start * 2..line.glyphs.end * 2;
        }
    }
}

/// Whether a glyph's middle lies outside the label, which begins at `left`. Where lines wrap,
/// cocos2d-x looks only at those that are too wide.
fn sticks_out(glyph: &PlacedGlyph, line: &Line, format: &TextFormat, left: f32) -> bool {
    let middle = glyph.pen.x + glyph.ink.min.x.midpoint(glyph.ink.max.x);
    let width = format
        .width()
        .filter(|&width| line.width > width || !format.wraps());
    width.is_some_and(|width| !(left..=width).contains(&middle))
}
