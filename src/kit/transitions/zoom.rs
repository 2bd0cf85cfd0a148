//! Scenes that shrink and grow.

use std::f32::consts::TAU;

use super::kinds;
use super::picture::{Piece, WHOLE, draw_pieces, one_by_one};
use crate::{Ease, Geometry, NodeId, Rect, Result, TransitionFrame, Vec2};

/// The scale at which a scene appears from nothing.
const SPECK: f32 = 0.001;

kinds! {
    /// The old scene spins away into the distance, and the new one spins back.
    roto_zoom as "TransitionRotoZoom" = spin;
    /// The old scene shrinks and hops off to the left. The new one hops in after it, and grows.
    jump_zoom as "TransitionJumpZoom" = |frame, _| hop(frame);
    /// The old scene shrinks on the left while the new one grows on the right.
    shrink_grow as "TransitionShrinkGrow" = |frame, _| trade_places(frame);
}

fn spin(frame: &mut TransitionFrame<'_>, geometry: &mut Geometry<'_>) -> Result<()> {
    let (scene, away) = one_by_one(frame, frame.progress());
    let turn = Vec2::from_angle(-2.0 * TAU * away) * between(1.0, SPECK, away);
    let size = frame.size().to_vec2();
    let to = WHOLE.map(|corner| 0.5 + turn.rotate((corner - 0.5) * size) / size);
    draw_pieces(frame, geometry, scene, [Piece { from: WHOLE, to }])
}

fn hop(frame: &mut TransitionFrame<'_>) -> Result<()> {
    let (scene, away) = one_by_one(frame, frame.progress());
    let (shrunk, travelled) = ((2.0 * away).min(1.0), (2.0 * away - 1.0).max(0.0));
    let side = if scene == frame.outgoing() { -1.0 } else { 1.0 };
    // Two hops, each a quarter of the screen's width high.
    let arc = (2.0 * travelled).fract();
    let offset = Vec2::new(side * travelled, arc * (1.0 - arc)) * frame.size().width;
    show_scaled(frame, scene, between(1.0, 0.5, shrunk), 0.5, offset)
}

fn trade_places(frame: &mut TransitionFrame<'_>) -> Result<()> {
    let t = Ease::Out(2.0).apply(frame.progress());
    let (old, new) = (frame.outgoing(), frame.incoming());
    show_scaled(frame, old, between(1.0, 0.01, t), 1.0 / 3.0, Vec2::ZERO)?;
    show_scaled(frame, new, between(SPECK, 1.0, t), 2.0 / 3.0, Vec2::ZERO)
}

/// Shows a scene scaled about a point halfway up and `anchor_x` of the way across, and then moved.
fn show_scaled(
    frame: &mut TransitionFrame<'_>,
    scene: NodeId,
    scale: f32,
    anchor_x: f32,
    offset: Vec2,
) -> Result<()> {
    let anchor = Vec2::new(anchor_x, 0.5) * frame.size().to_vec2();
    let (origin, size) = (anchor * (1.0 - scale) + offset, frame.size() * scale);
    frame.show_in(scene, Rect { origin, size })
}

fn between(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}
