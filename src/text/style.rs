//! The layers that text is drawn in: shadow, halo, glyphs and lines.

use super::atlas::Canvas;
use super::glyph::{FontKind, GlyphPicture, moved};
use super::halo::{Brush, Halo};
use super::{HeldGlyphs, TextLayout};
use crate::geometry::Bounds;
use crate::{Color4B, Node, Texture2D, Vec2};

/// How laid-out text looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    pub color: Color4B,
    pub halo: Option<(Halo, Color4B)>,
    pub shadow: Option<Shadow>,
    pub underline: bool,
    pub strikethrough: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shadow {
    pub color: Color4B,
    pub offset: Vec2,
}

/// An upright rectangle of a label's picture.
pub(crate) struct TextPiece<'a> {
    /// In the label's coordinates.
    pub place: Bounds,
    /// A texture, and the part of it in points from its top left. `None` is a plain colour.
    pub source: Option<(&'a Texture2D, Bounds)>,
    /// With straight alpha.
    pub color: Color4B,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            color: Color4B::WHITE,
            halo: None,
            shadow: None,
            underline: false,
            strikethrough: false,
        }
    }
}

impl TextStyle {
    /// Emits the pieces of a label from back to front, given its `node` and its displayed `tint`.
    /// They stay valid for as long as the caller keeps what is added to `held`.
    pub fn draw(
        &self,
        layout: &TextLayout,
        node: &Node,
        tint: Color4B,
        pixels_per_point: f32,
        held: &mut HeldGlyphs,
        mut emit: impl FnMut(TextPiece),
    ) {
        let (font, glyphs) = (layout.font(), layout.glyphs());
        let canvas = &mut Canvas {
            pixels_per_point,
            atlas: &mut font.atlas(),
            held,
        };
        let text_color = self.color.modulated(tint);
        let mut layer = |ink: Ink, color: Color4B, offset: Vec2| {
            let mut show = |picture: GlyphPicture| {
                let picture = match layout.clip() {
                    Some(clip) => picture.cut_to(clip),
                    None => Some(picture),
                };
                if let Some(picture) = picture {
                    emit(TextPiece {
                        place: moved(picture.place, offset),
                        source: Some((&picture.texture, picture.source)),
                        color,
                    });
                }
            };
            match ink {
                Ink::Glyphs => (glyphs.iter())
                    .filter_map(|glyph| font.face().picture(glyph, font.size(), canvas))
                    .for_each(&mut show),
                Ink::EachHalo(brush) => brush.each(glyphs, canvas, show),
                Ink::MergedHalo(brush) => brush.merged(glyphs, canvas, show),
            }
        };

        let brush = |halo| Brush::new(font, halo, pixels_per_point);
        if let Some(shadow) = self.shadow {
            let kind = font.face().kind();
            let color = shadow.color(kind, node, tint);
            let ink = match self.halo {
                Some((halo @ Halo::Outline(_), _)) if color.a < 255 => Ink::MergedHalo(brush(halo)),
                Some((halo @ Halo::Outline(_), _)) => Ink::EachHalo(brush(halo)),
                _ => Ink::Glyphs,
            };
            layer(ink, color, shadow.offset(kind, node));
        }
        if let Some((halo, color)) = self.halo {
            let color = color.modulated(tint);
            let ink = match halo != Halo::Glow && color.a.min(text_color.a) < 255 {
                true => Ink::MergedHalo(brush(halo).hollow()),
                false => Ink::EachHalo(brush(halo)),
            };
            layer(ink, color, Vec2::ZERO);
        }
        layer(Ink::Glyphs, text_color, Vec2::ZERO);

        let heights = [
            self.underline.then_some(0.0),
            self.strikethrough.then_some(0.5),
        ];
        for height in heights.into_iter().flatten() {
            for place in layout.rules(height, canvas.pixels_per_point) {
                emit(TextPiece {
                    place,
                    source: None,
                    color: text_color,
                });
            }
        }
    }
}

/// What one layer is made of. Opaque halos may overlap each other and pass under the text, since
/// that cannot be seen. Translucent outlines may not.
enum Ink<'a> {
    Glyphs,
    EachHalo(Brush<'a>),
    MergedHalo(Brush<'a>),
}

impl Shadow {
    /// In cocos2d-x, a bitmap font's shadow has its colour in place of the node's own. So that is
    /// divided out of the tint, and a channel where it is zero counts as untinted.
    fn color(self, kind: FontKind, node: &Node, mut tint: Color4B) -> Color4B {
        if kind == FontKind::Bitmap {
            let own = node.color();
            for (channel, own) in [
                (&mut tint.r, own.r),
                (&mut tint.g, own.g),
                (&mut tint.b, own.b),
            ] {
                let inherited = (u16::from(*channel) * 255).checked_div(own.into());
                *channel = inherited.unwrap_or(255).min(255) as u8;
            }
        }
        self.color.modulated(tint)
    }

    /// The offset in the label's coordinates. cocos2d-x measures it in the parent's, except for
    /// a system font.
    fn offset(self, kind: FontKind, node: &Node) -> Vec2 {
        let offset = match kind {
            FontKind::System => self.offset,
            _ => node.node_to_parent_transform().matrix2.inverse() * self.offset,
        };
        if offset.is_finite() {
            offset
        } else {
            Vec2::ZERO
        }
    }
}
