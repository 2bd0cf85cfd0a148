//! A label's colour and effects.

use super::Label;
use crate::text::{Halo, Shadow};
use crate::{Color4B, Vec2, limits};

/// How far cocos2d-x leans italic text, in degrees.
const ITALIC_SLANT: f32 = 12.0;

/// Names an effect for [`Label::disable_effect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LabelEffect {
    /// From [`Label::enable_outline`].
    Outline,
    /// From [`Label::enable_shadow`].
    Shadow,
    /// From [`Label::enable_glow`].
    Glow,
    /// From [`Label::enable_italics`].
    Italics,
    /// From [`Label::enable_bold`].
    Bold,
    /// From [`Label::enable_underline`].
    Underline,
    /// From [`Label::enable_strikethrough`].
    Strikethrough,
    /// All of these.
    All,
}

impl Label {
    /// The colour of the glyphs, before the node's tints it.
    #[doc(alias = "getTextColor")]
    pub fn text_color(&self) -> Color4B {
        self.style.color
    }

    /// Colours the glyphs and their underline, but not their outline, glow or shadow.
    #[doc(alias("setTextColor", "setFontFillColor"))]
    pub fn set_text_color(&mut self, color: impl Into<Color4B>) -> &mut Self {
        self.style.color = color.into();
        self
    }

    /// Outlines the glyphs of any font, however thin, in place of a glow. Outlined labels batch
    /// like plain ones.
    ///
    /// `width` is in the label's own points, so it scales with the text, and is kept between 0 and
    /// [`limits::EFFECT_WIDTH`]. As in cocos2d-x, the lines of a TrueType or system font grow by it
    /// above and below.
    #[doc(alias("enableOutline", "enableStroke"))]
    pub fn enable_outline(&mut self, color: impl Into<Color4B>, width: f32) -> &mut Self {
        if width > 0.0 {
            let outline = Halo::Outline(width.min(limits::EFFECT_WIDTH));
            self.set_halo(Some((outline, color.into())))
        } else {
            self.disable_effect(LabelEffect::Outline)
        }
    }

    /// Puts a faint glow of four points around the glyphs, in place of an outline.
    #[doc(alias = "enableGlow")]
    pub fn enable_glow(&mut self, color: impl Into<Color4B>) -> &mut Self {
        self.set_halo(Some((Halo::Glow, color.into())))
    }

    /// Draws the glyphs and their outline again behind them; cocos2d-x's default is black, at
    /// `[2.0, -2.0]`. As there, the offset is in the parent's coordinates, or for a system font in
    /// the label's own.
    #[doc(alias = "enableShadow")]
    pub fn enable_shadow(
        &mut self,
        color: impl Into<Color4B>,
        offset: impl Into<Vec2>,
    ) -> &mut Self {
        let (color, offset) = (color.into(), offset.into());
        self.style.shadow = Some(Shadow { color, offset });
        self
    }

    /// Thickens the glyphs by about a point, and sets them a point further apart.
    #[doc(alias = "enableBold")]
    pub fn enable_bold(&mut self) -> &mut Self {
        self.reformat(|format| format.is_bold = true)
    }

    /// Leans the whole node by 12°. As in cocos2d-x, this is its [rotation
    /// skew](crate::Node::rotation_skew), so setting its rotation afterwards undoes it.
    #[doc(alias = "enableItalics")]
    pub fn enable_italics(&mut self) -> &mut Self {
        self.lean(ITALIC_SLANT)
    }

    /// Draws a bar along the bottom of each line.
    #[doc(alias = "enableUnderline")]
    pub fn enable_underline(&mut self) -> &mut Self {
        self.style.underline = true;
        self
    }

    /// Draws a bar through the middle of each line.
    #[doc(alias = "enableStrikethrough")]
    pub fn enable_strikethrough(&mut self) -> &mut Self {
        self.style.strikethrough = true;
        self
    }

    /// Turns one of the `enable_` effects off, or all of them.
    #[doc(alias("disableEffect", "disableStroke", "disableShadow"))]
    pub fn disable_effect(&mut self, effect: LabelEffect) -> &mut Self {
        let goes = |other| effect == other || effect == LabelEffect::All;
        let halo = self.style.halo.filter(|(halo, _)| match halo {
            Halo::Outline(_) => !goes(LabelEffect::Outline),
            Halo::Glow => !goes(LabelEffect::Glow),
        });
        self.style.shadow.take_if(|_| goes(LabelEffect::Shadow));
        self.style.underline &= !goes(LabelEffect::Underline);
        self.style.strikethrough &= !goes(LabelEffect::Strikethrough);
        if goes(LabelEffect::Italics) {
            self.lean(0.0);
        }
        (self.set_halo(halo)).reformat(|format| format.is_bold &= !goes(LabelEffect::Bold))
    }

    fn set_halo(&mut self, halo: Option<(Halo, Color4B)>) -> &mut Self {
        self.style.halo = halo;
        self.reformat(|format| {
            format.outline_width = match halo {
                Some((Halo::Outline(width), _)) => width,
                _ => 0.0,
            }
        })
    }

    fn lean(&mut self, degrees: f32) -> &mut Self {
        let rotation = self.node.rotation_skew().y;
        self.node.set_rotation_skew([rotation + degrees, rotation]);
        self
    }
}
