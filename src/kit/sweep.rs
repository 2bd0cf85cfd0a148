//! The part of a picture that a progress timer or a wipe shows, as quads in the unit square, y up.

use std::f32::consts::FRAC_PI_2;

use crate::Vec2;

/// Corners in the order of a triangle strip.
pub(super) type Quad = [Vec2; 4];

/// What a clock's hand, pinned at `pivot`, has passed over after `turns` from twelve o'clock.
pub(super) fn radial(pivot: Vec2, turns: f32, anticlockwise: bool) -> impl Iterator<Item = Quad> {
    let three = if anticlockwise { Vec2::NEG_X } else { Vec2::X };
    let hours = [Vec2::Y, three, Vec2::NEG_Y, -three, Vec2::Y];
    let to_edge = move |axis: Vec2| 0.5 + axis.dot(0.5 - pivot);
    // The pivot cuts the square into four rectangles, and the hand crosses each in a quarter turn.
    (0..4).filter_map(move |quarter| {
        let (first, second) = (hours[quarter], hours[quarter + 1]);
        let corner = Vec2::new(to_edge(first), to_edge(second));
        let [last_corner, tip] = match turns * 4.0 - quarter as f32 {
            ..=0.0 => return None,
            1.0.. => [corner, corner.with_x(0.0)],
            part => {
                let hand = Vec2::from_angle(part * FRAC_PI_2);
                match corner.perp_dot(hand) > 0.0 {
                    true => [corner, corner.with_x(corner.y * hand.x / hand.y)],
                    false => [corner.with_y(corner.x * hand.y / hand.x); 2],
                }
            }
        };
        let quad = [corner.with_y(0.0), Vec2::ZERO, last_corner, tip];
        let place = |it: Vec2| pivot + first * it.x + second * it.y;
        (corner.min_element() > 0.0).then(|| quad.map(place))
    })
}

/// A box that has grown about `anchor` to `fraction` of its size, on the axes that `rate` picks.
/// `outside` gives what lies left and right of it instead.
pub(super) fn bar(
    anchor: Vec2,
    rate: Vec2,
    fraction: f32,
    outside: bool,
) -> impl Iterator<Item = Quad> {
    let size = 1.0 - rate + rate * fraction;
    let low = (anchor - size / 2.0).max(Vec2::ZERO).min(1.0 - size);
    let high = low + size;
    let [left, right] = [low.x, high.x].map(|x| [high.with_x(x), low.with_x(x)]);
    let between = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| Some([a, b, c, d]);
    let quads = match outside {
        false => [between(left, right), None],
        true => [
            between([Vec2::Y, Vec2::ZERO], left),
            between(right, [Vec2::ONE, Vec2::X]),
        ],
    };
    quads.into_iter().flatten()
}
