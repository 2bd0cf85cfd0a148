//! Scenes that come in from an edge.

use super::kinds;
use crate::{Ease, NodeId, Rect, Result, TransitionFrame, Vec2};

/// How many points two sliding scenes overlap by, so that no gap opens between them.
const OVERLAP: f32 = 0.5;

kinds! {
    /// The new scene moves in from the left, over the old one.
    move_in_l as "TransitionMoveInL" = |frame, _| move_in(frame, Vec2::NEG_X);
    /// The new scene moves in from the right, over the old one.
    move_in_r as "TransitionMoveInR" = |frame, _| move_in(frame, Vec2::X);
    /// The new scene moves in from the top, over the old one.
    move_in_t as "TransitionMoveInT" = |frame, _| move_in(frame, Vec2::Y);
    /// The new scene moves in from the bottom, over the old one.
    move_in_b as "TransitionMoveInB" = |frame, _| move_in(frame, Vec2::NEG_Y);
    /// The new scene comes from the left, and pushes the old one out.
    slide_in_l as "TransitionSlideInL" = |frame, _| slide_in(frame, Vec2::NEG_X);
    /// The new scene comes from the right, and pushes the old one out.
    slide_in_r as "TransitionSlideInR" = |frame, _| slide_in(frame, Vec2::X);
    /// The new scene comes from the top, and pushes the old one out.
    slide_in_t as "TransitionSlideInT" = |frame, _| slide_in(frame, Vec2::Y);
    /// The new scene comes from the bottom, and pushes the old one out.
    slide_in_b as "TransitionSlideInB" = |frame, _| slide_in(frame, Vec2::NEG_Y);
}

fn move_in(frame: &mut TransitionFrame<'_>, edge: Vec2) -> Result<()> {
    let (start, t) = (edge * frame.size().to_vec2(), eased(frame));
    frame.show(frame.outgoing());
    show_at(frame, frame.incoming(), start * (1.0 - t))
}

fn slide_in(frame: &mut TransitionFrame<'_>, edge: Vec2) -> Result<()> {
    let (start, t) = (edge * (frame.size().to_vec2() - OVERLAP), eased(frame));
    let mut scenes = [
        (frame.outgoing(), -start * t),
        (frame.incoming(), start * (1.0 - t)),
    ];
    // The scene on the right, or the lower one, covers the overlap.
    if edge.x < edge.y {
        scenes.reverse();
    }
    (scenes.into_iter()).try_for_each(|(scene, origin)| show_at(frame, scene, origin))
}

fn eased(frame: &TransitionFrame<'_>) -> f32 {
    Ease::Out(2.0).apply(frame.progress())
}

fn show_at(frame: &mut TransitionFrame<'_>, scene: NodeId, origin: Vec2) -> Result<()> {
    let size = frame.size();
    frame.show_in(scene, Rect { origin, size })
}
