//! A label as the quads that the renderer takes.

use super::Label;
use crate::scene::Quad;
use crate::text::HeldGlyphs;
use crate::{Affine2, Color4B, Mat2, Texture2D, Vec2};

impl Label {
    /// Emits the picture in node space, for a surface with this many pixels per point and for the
    /// node's displayed `color`. A quad with no texture is a plain colour. The quads stay valid for
    /// as long as the caller keeps what is added to `held`.
    pub(crate) fn for_each_quad(
        &self,
        pixels_per_point: f32,
        color: Color4B,
        held: &mut HeldGlyphs,
        mut emit: impl FnMut(Option<&Texture2D>, Quad, Color4B),
    ) {
        (self.style).draw(
            &self.layout,
            &self.node,
            color,
            pixels_per_point,
            held,
            |piece| {
                let quad = match piece.source {
                    Some((texture, source)) => Quad::upright(piece.place, texture, source),
                    None => Quad::new(piece.place, [Vec2::ZERO; 4]),
                };
                emit(piece.source.map(|(texture, _)| texture), quad, piece.color);
            },
        );
    }

    /// Whether the glyphs are made for the pixel grid, so that the node's origin should be on it.
    pub(crate) fn snaps_to_pixels(&self) -> bool {
        self.font.is_rasterised()
    }

    /// Moves an upright, unscaled label's origin to the nearest pixel corner, if it should be there.
    pub(crate) fn snapped(&self, mut to_world: Affine2, pixels_per_point: Vec2) -> Affine2 {
        if self.snaps_to_pixels() && to_world.matrix2.abs_diff_eq(Mat2::IDENTITY, 1e-4) {
            to_world.translation =
                (to_world.translation * pixels_per_point).round() / pixels_per_point;
        }
        to_world
    }
}
