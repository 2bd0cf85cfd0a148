//! Scenes that stay in place, while one is wiped or faded away.

use super::kinds;
use super::picture::{Piece, WHOLE, draw_pieces, uncover};
use crate::kit::sweep;
use crate::{BlendFactor, BlendFunc, Color3B, Geometry, Paint, Result, TransitionFrame, Vec2};

const MIDDLE: Vec2 = Vec2::splat(0.5);

kinds! {
    /// The old scene fades into the new one.
    cross_fade as "TransitionCrossFade" = dissolve;
    /// A hand sweeps the old scene away, clockwise from twelve o'clock.
    progress_radial_cw as "TransitionProgressRadialCW" =
        |frame, geometry| sweep_round(frame, geometry, true);
    /// A hand sweeps the old scene away, anticlockwise from twelve o'clock.
    progress_radial_ccw as "TransitionProgressRadialCCW" =
        |frame, geometry| sweep_round(frame, geometry, false);
    /// The old scene is wiped away from left to right.
    progress_horizontal as "TransitionProgressHorizontal" =
        |frame, geometry| close_box(frame, geometry, Vec2::X, Vec2::X);
    /// The old scene is wiped away from top to bottom.
    progress_vertical as "TransitionProgressVertical" =
        |frame, geometry| close_box(frame, geometry, Vec2::ZERO, Vec2::Y);
    /// The old scene is wiped away from the edges to the middle.
    progress_out_in as "TransitionProgressOutIn" =
        |frame, geometry| close_box(frame, geometry, MIDDLE, Vec2::ONE);
    /// The new scene shows in a box that grows from the middle.
    progress_in_out as "TransitionProgressInOut" = open_box;
}

fn dissolve(frame: &mut TransitionFrame<'_>, geometry: &mut Geometry<'_>) -> Result<()> {
    frame.show(frame.incoming());
    let texture = frame.texture(frame.outgoing())?;
    let opacity = (255.0 * (1.0 - frame.progress())) as u8;
    let quad = Piece::in_place(WHOLE).vertices(frame, Color3B::WHITE.with_alpha(opacity));
    let mut paint = Paint::textured(&texture);
    // A translucent picture would not hide enough of the new scene, so that is dimmed by itself.
    if frame.clear_color().is_some_and(|color| color.a < 255) {
        let blend = |src, dst| BlendFunc { src, dst };
        let dim = blend(BlendFactor::Zero, BlendFactor::OneMinusSrcAlpha);
        geometry.quad(Paint::solid().with_blend_func(dim), quad);
        paint = paint.with_blend_func(blend(BlendFactor::One, BlendFactor::One));
    }
    geometry.quad(paint, quad);
    Ok(())
}

fn sweep_round(
    frame: &mut TransitionFrame<'_>,
    geometry: &mut Geometry<'_>,
    clockwise: bool,
) -> Result<()> {
    // What a clockwise hand has yet to reach lies anticlockwise of twelve o'clock.
    let left = sweep::radial(MIDDLE, 1.0 - frame.progress(), clockwise);
    uncover(frame, geometry, left.map(Piece::in_place))
}

/// Leaves the old scene in a box that closes on `anchor`, along the axes that are 1 in `axes`.
fn close_box(
    frame: &mut TransitionFrame<'_>,
    geometry: &mut Geometry<'_>,
    anchor: Vec2,
    axes: Vec2,
) -> Result<()> {
    let left = sweep::bar(anchor, axes, 1.0 - frame.progress(), false);
    uncover(frame, geometry, left.map(Piece::in_place))
}

fn open_box(frame: &mut TransitionFrame<'_>, geometry: &mut Geometry<'_>) -> Result<()> {
    frame.show(frame.outgoing());
    let opened = sweep::bar(MIDDLE, Vec2::ONE, frame.progress(), false);
    draw_pieces(
        frame,
        geometry,
        frame.incoming(),
        opened.map(Piece::in_place),
    )
}
