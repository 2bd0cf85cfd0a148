//! Measuring a paragraph's characters, and finding where its lines may break.

use super::TextFormat;
use crate::text::Font;
use crate::text::glyph::GlyphMetrics;

/// In cocos2d-x, the character after this one does not move the pen.
const BACKSPACE: char = '\u{8}';
const NO_BREAK_SPACE: char = '\u{a0}';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The room that cocos2d-x adds after each bold letter, in points.
const BOLD_SPACING: f32 = 1.0;

/// A character, measured.
#[derive(Default)]
pub(super) struct Letter {
    /// `None` draws nothing and takes no room.
    pub glyph: Option<GlyphMetrics>,
    /// Against the letter before.
    kerning: f32,
    advance: f32,
    /// From the pen to the edge that must fit the line. A space may hang beyond it.
    right: Option<f32>,
    /// Whether it must stay on the line of the letter before.
    pub is_joined: bool,
}

/// One letter for each character.
pub(super) fn letters(font: &Font, paragraph: &str, format: &TextFormat) -> Vec<Letter> {
    let spacing = format.additional_kerning + if format.is_bold { BOLD_SPACING } else { 0.0 };
    let mut previous_id = None;
    let (mut follows_backspace, mut follows_break) = (false, true);
    let measure = |character: char| {
        let glyph = match character {
            '\r' | BACKSPACE | BYTE_ORDER_MARK => None,
            NO_BREAK_SPACE => font.metrics(' '),
            _ => font.metrics(character),
        };
        let previous_id = std::mem::replace(&mut previous_id, glyph.map(|it| it.id));
        let overstrikes = std::mem::replace(&mut follows_backspace, character == BACKSPACE);
        let Some(metrics) = glyph.filter(|_| !overstrikes) else {
            follows_break = true;
            return Letter {
                glyph,
                ..Letter::default()
            };
        };
        let stands_alone = format.line_break_without_space || is_breaking_space(character);
        let kerning = |first| font.face().kerning(first, metrics.id, font.size());
        Letter {
            glyph,
            kerning: previous_id.map_or(0.0, kerning),
            advance: metrics.advance + spacing,
            right: (!character.is_whitespace()).then_some(metrics.ink.max.x + format.outline_width),
            is_joined: !(std::mem::replace(&mut follows_break, stands_alone) || stands_alone),
        }
    };
    let mut letters: Vec<_> = paragraph.chars().map(measure).collect();
    if format.wrap_width().is_some() && paragraph.contains(is_east_asian) {
        break_east_asian_text(paragraph, &mut letters);
    }
    letters
}

/// Beside an East Asian character, Unicode's line breaking algorithm decides. It allows a break
/// almost anywhere, but not before closing punctuation or after opening.
fn break_east_asian_text(paragraph: &str, letters: &mut [Letter]) {
    let mut breaks = unicode_linebreak::linebreaks(paragraph)
        .map(|(at, _)| at)
        .peekable();
    let pairs = paragraph.chars().zip(paragraph.char_indices().skip(1));
    for ((before, (at, after)), letter) in pairs.zip(letters.iter_mut().skip(1)) {
        let may_break = breaks.next_if_eq(&at).is_some();
        let pair = [before, after];
        // These languages share their quotation marks and their ellipsis with Latin text.
        let is_ruled = |it| is_east_asian(it) || matches!(it, '\u{2018}'..='\u{201f}' | '\u{2026}');
        if pair.into_iter().any(is_ruled) && !pair.into_iter().any(is_breaking_space) {
            letter.is_joined = !may_break;
        }
    }
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, NO_BREAK_SPACE | '\u{2007}' | '\u{202f}')
}

/// Chinese, Japanese and Korean with their punctuation and full-width forms, and emoji.
fn is_east_asian(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{9fff}'
            | '\u{ac00}'..='\u{d7af}'
            | '\u{f900}'..='\u{faff}'
            | '\u{fe10}'..='\u{fe1f}'
            | '\u{fe30}'..='\u{fe6f}'
            | '\u{ff00}'..='\u{ffef}'
            | '\u{1f004}'..='\u{1faff}'
            | '\u{20000}'..='\u{3ffff}'
    )
}

/// A place along a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Pen {
    pub x: f32,
    /// Where the last letter that is not a space left the pen.
    pub text_end: f32,
    has_moved: bool,
}

impl Pen {
    /// Moves past a letter, and returns where it starts.
    pub fn step(&mut self, letter: &Letter) -> f32 {
        let has_moved = std::mem::replace(&mut self.has_moved, true);
        let start = self.x + if has_moved { letter.kerning } else { 0.0 };
        self.x = start + letter.advance;
        if letter.right.is_some() {
            self.text_end = self.x;
        }
        start
    }

    /// How many of `letters` fit between here and `max_width`.
    pub fn fitting<'a>(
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
