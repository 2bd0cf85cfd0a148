//! Breaking text into lines and placing its glyphs, as cocos2d-x does.

use std::ops::Range;

use super::Font;
use super::glyph::{GlyphId, GlyphPicture, HeldGlyphs, PlacedGlyph};
use crate::{Size, Vec2};

/// Where a line lies in a label that is wider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "TextHAlignment")]
pub enum TextAlignment {
    /// At the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// At the right edge.
    Right,
}

/// Where the text lies in a label that was given a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextVAlignment {
    /// At the top edge.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// At the bottom edge.
    Bottom,
}

/// How to lay text out. Lengths are in points, and a width or height of 0 sets no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextFormat {
    pub alignment: TextAlignment,
    pub vertical_alignment: TextVAlignment,
    pub max_line_width: f32,
    pub dimensions: Size,
    pub line_spacing: f32,
    pub additional_kerning: f32,
    pub line_break_without_space: bool,
}

/// Text whose glyphs have their places.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextLayout {
    glyphs: Vec<PlacedGlyph>,
    lines: Vec<Line>,
    size: Size,
    /// Whether the lines need more than the height that was given.
    overflows: bool,
}

#[derive(Clone, Debug)]
struct Line {
    glyphs: Range<usize>,
    width: f32,
}

impl TextLayout {
    pub fn new(font: &Font, text: &str, format: &TextFormat) -> Self {
        let mut layout = Self::default();
        if !text.is_empty() {
            layout.break_into_lines(font, text, format);
            layout.align(font.line_height(), format);
        }
        layout
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The glyphs' pictures, for the font that the layout was made with.
    pub fn pictures(
        &self,
        font: &Font,
        pixels_per_point: f32,
        held: &mut HeldGlyphs,
    ) -> impl Iterator<Item = GlyphPicture> {
        self.glyphs.iter().filter_map(move |&glyph| {
            let picture = (font.face()).picture(glyph, font.size(), pixels_per_point, held)?;
            match self.overflows {
                true => picture.cut_to_height(self.size.height),
                false => Some(picture),
            }
        })
    }

    fn break_into_lines(&mut self, font: &Font, text: &str, format: &TextFormat) {
        let max_width = positive(format.dimensions.width)
            .or(positive(format.max_line_width))
            .unwrap_or(f32::INFINITY);
        let mut paragraphs = text.split('\n').peekable();
        while let Some(paragraph) = paragraphs.next() {
            let letters = letters(font, paragraph, format);
            let mut rest = &letters[..];
            let mut pen = Pen::default();
            while !rest.is_empty() {
                // A word too long for any line is taken a lineful at a time.
                let joined = rest.iter().take_while(|letter| !letter.stands_alone);
                let length = Pen::default().fitting(joined, max_width).max(1);
                let word;
                (word, rest) = rest.split_at(length);
                if pen.x > 0.0 && pen.fitting(word, max_width) < length {
                    self.end_line(std::mem::take(&mut pen).text_end);
                }
                for letter in word {
                    let pen = Vec2::new(pen.step(letter), 0.0);
                    (self.glyphs).extend(letter.id.map(|id| PlacedGlyph { id, pen }));
                }
            }
            // cocos2d-x counts trailing spaces before a newline, and in a label of one line.
            let is_last_of_several = paragraphs.peek().is_none() && !self.lines.is_empty();
            self.end_line(if is_last_of_several {
                pen.text_end
            } else {
                pen.x
            });
        }
    }

    fn end_line(&mut self, width: f32) {
        let start = self.lines.last().map_or(0, |line| line.glyphs.end);
        let glyphs = start..self.glyphs.len();
        self.lines.push(Line { glyphs, width });
    }

    fn align(&mut self, line_height: f32, format: &TextFormat) {
        let pitch = line_height + format.line_spacing;
        let text_width = self.lines.iter().map(|it| it.width).fold(0.0, f32::max);
        let text_height = self.lines.len() as f32 * pitch - format.line_spacing;
        let width = positive(format.dimensions.width).unwrap_or(text_width);
        let height = positive(format.dimensions.height).unwrap_or(text_height);
        self.size = Size::new(width, height);
        self.overflows = text_height > height;

        let top = match format.vertical_alignment {
            TextVAlignment::Top => height,
            TextVAlignment::Center => (height + text_height) / 2.0,
            TextVAlignment::Bottom => text_height,
        };
        for (row, line) in self.lines.iter().enumerate() {
            let left = match format.alignment {
                TextAlignment::Left => 0.0,
                TextAlignment::Center => (width - line.width) / 2.0,
                TextAlignment::Right => width - line.width,
            };
            for glyph in &mut self.glyphs[line.glyphs.clone()] {
                glyph.pen += Vec2::new(left, top - row as f32 * pitch);
            }
        }
    }
}

fn positive(length: f32) -> Option<f32> {
    (length > 0.0).then_some(length)
}

/// A character, measured.
#[derive(Default)]
struct Letter {
    /// `None` draws nothing and takes no room.
    id: Option<GlyphId>,
    /// Against the letter before.
    kerning: f32,
    advance: f32,
    /// From the pen to the edge that must fit the line. A space may hang beyond it.
    right: Option<f32>,
    /// Whether a line may break on either side.
    stands_alone: bool,
}

fn letters(font: &Font, paragraph: &str, format: &TextFormat) -> Vec<Letter> {
    let mut previous_id = None;
    let mut follows_backspace = false;
    let measure = |character: char| {
        let metrics = match character {
            '\r' | BACKSPACE | BYTE_ORDER_MARK => None,
            NO_BREAK_SPACE => font.metrics(' '),
            _ => font.metrics(character),
        };
        let previous_id = std::mem::replace(&mut previous_id, metrics.map(|it| it.id));
        let overstrikes = std::mem::replace(&mut follows_backspace, character == BACKSPACE);
        let Some(metrics) = metrics.filter(|_| !overstrikes) else {
            return Letter {
                id: metrics.map(|it| it.id),
                stands_alone: true,
                ..Letter::default()
            };
        };
        let kerning = |first| font.face().kerning(first, metrics.id, font.size());
        Letter {
            id: Some(metrics.id),
            kerning: previous_id.map_or(0.0, kerning),
            advance: metrics.advance + format.additional_kerning,
            right: (!character.is_whitespace()).then_some(metrics.right),
            stands_alone: format.line_break_without_space || stands_alone(character),
        }
    };
    paragraph.chars().map(measure).collect()
}

/// In cocos2d-x, the character after this one does not move the pen.
const BACKSPACE: char = '\u{8}';
const NO_BREAK_SPACE: char = '\u{a0}';
const BYTE_ORDER_MARK: char = '\u{feff}';

fn stands_alone(character: char) -> bool {
    match character {
        NO_BREAK_SPACE | '\u{2007}' | '\u{202f}' => false,
        // Chinese, Japanese and Korean, and emoji.
        '\u{2e80}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7af}'
        | '\u{f900}'..='\u{faff}'
        | '\u{fe30}'..='\u{fe4f}'
        | '\u{1f004}'..='\u{1f682}'
        | '\u{20000}'..='\u{3ffff}' => true,
        _ => character.is_whitespace(),
    }
}

/// A place along a line.
#[derive(Clone, Copy, Default)]
struct Pen {
    x: f32,
    /// Where the last letter that is not a space left the pen.
    text_end: f32,
    has_moved: bool,
}

impl Pen {
    /// Moves past a letter, and returns where it starts.
    fn step(&mut self, letter: &Letter) -> f32 {
        let has_moved = std::mem::replace(&mut self.has_moved, true);
        let start = self.x + if has_moved { letter.kerning } else { 0.0 };
        self.x = start + letter.advance;
        if letter.right.is_some() {
            self.text_end = self.x;
        }
        start
    }

    /// How many of `letters` fit between here and `max_width`.
    fn fitting<'a>(
        mut self,
        letters: impl IntoIterator<Item = &'a Letter>,
        max_width: f32,
    ) -> usize {
        let fits = |letter: &&Letter| {
            let start = self.step(letter);
            letter.right.is_none_or(|right| start + right <= max_width)
        };
        letters.into_iter().take_while(fits).count()
    }
}
