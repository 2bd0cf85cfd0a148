//! The choices that decide where glyphs go.

use crate::Size;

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

/// What becomes of text that does not fit a label's dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// It is cut off at the height. A line that does not wrap runs past the width.
    #[default]
    None,
    /// It is cut off at the height, and glyphs whose middle lies past the width are left out.
    Clamp,
    /// The font is made smaller, a point at a time, until the text fits.
    Shrink,
    /// Lines always wrap, and the label's height follows the text.
    ResizeHeight,
}

/// How to lay text out. Lengths are in points, and a width or height of 0 sets no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextFormat {
    pub alignment: TextAlignment,
    pub vertical_alignment: TextVAlignment,
    pub max_line_width: f32,
    pub dimensions: Size,
    pub overflow: Overflow,
    pub line_spacing: f32,
    pub additional_kerning: f32,
    pub line_break_without_space: bool,
    pub never_wraps: bool,
    pub is_bold: bool,
    /// The room that an outline takes on each side of a glyph.
    pub outline_width: f32,
}

impl TextFormat {
    pub(super) fn width(&self) -> Option<f32> {
        positive(self.dimensions.width)
    }

    pub(super) fn height(&self) -> Option<f32> {
        positive(self.dimensions.height).filter(|_| self.overflow != Overflow::ResizeHeight)
    }

    pub fn wraps(&self) -> bool {
        !self.never_wraps || self.overflow == Overflow::ResizeHeight
    }

    pub(super) fn wrap_width(&self) -> Option<f32> {
        (self.width().or(positive(self.max_line_width))).filter(|_| self.wraps())
    }
}

fn positive(length: f32) -> Option<f32> {
    (length > 0.0).then_some(length)
}
