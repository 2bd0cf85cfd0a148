//! Drawing parts of a scene's texture. Places are fractions of the screen, from its bottom left.

use crate::{
    BlendFunc, Color4B, Geometry, NodeId, Paint, Result, Texture2D, TransitionFrame, Vec2, Vertex,
};

/// A quad's corners, in the order that [`Geometry::quad`] takes.
pub(super) type Corners = [Vec2; 4];

pub(super) const WHOLE: Corners = corners(Vec2::ZERO, Vec2::ONE);

pub(super) const fn corners(min: Vec2, max: Vec2) -> Corners {
    [Vec2::new(min.x, max.y), min, max, Vec2::new(max.x, min.y)]
}

/// A part of a scene, and where it is drawn.
pub(super) struct Piece {
    pub from: Corners,
    pub to: Corners,
}

impl Piece {
    pub fn in_place(part: Corners) -> Self {
        Self {
            from: part,
            to: part,
        }
    }

    pub fn vertices(&self, frame: &TransitionFrame<'_>, color: Color4B) -> [Vertex; 4] {
        let size = frame.size().to_vec2();
        std::array::from_fn(|at| Vertex::new(self.to[at] * size, self.from[at], color))
    }
}

/// The paint of a scene's texture. One that holds the background replaces what is under it.
pub(super) fn paint<'a>(frame: &TransitionFrame<'_>, texture: &'a Texture2D) -> Paint<'a> {
    match frame.clear_color() {
        Some(_) => Paint::textured(texture).with_blend_func(BlendFunc::DISABLE),
        None => Paint::textured(texture),
    }
}

pub(super) fn draw_pieces(
    frame: &mut TransitionFrame<'_>,
    geometry: &mut Geometry<'_>,
    scene: NodeId,
    pieces: impl IntoIterator<Item = Piece>,
) -> Result<()> {
    let texture = frame.texture(scene)?;
    let quads = (pieces.into_iter()).map(|piece| piece.vertices(frame, Color4B::WHITE));
    geometry.quads(paint(frame, &texture), quads);
    Ok(())
}

/// Draws the new scene under what is left of the old one.
pub(super) fn uncover(
    frame: &mut TransitionFrame<'_>,
    geometry: &mut Geometry<'_>,
    left: impl IntoIterator<Item = Piece>,
) -> Result<()> {
    frame.show(frame.incoming());
    draw_pieces(frame, geometry, frame.outgoing(), left)
}

/// For a transition that takes one scene away and then brings the other: the one that shows at
/// time `t`, and how far it is from its place, from 0 to 1.
pub(super) fn one_by_one(frame: &TransitionFrame<'_>, t: f32) -> (NodeId, f32) {
    match t < 0.5 {
        true => (frame.outgoing(), 2.0 * t),
        false => (frame.incoming(), 2.0 - 2.0 * t),
    }
}
