//! Cardinal splines, and the actions that move a node along one.

use std::rc::Rc;

use crate::{Action, Error, Result, Vec2};

/// The tension that cocos2d-x gives its Catmull-Rom splines. The textbook's is 0.
pub(super) const CATMULL_ROM_TENSION: f32 = 0.5;

/// A smooth curve through some points.
#[derive(Clone, Debug)]
pub(super) struct Spline<Points> {
    points: Points,
    tension: f32,
}

impl<Points: AsRef<[Vec2]>> Spline<Points> {
    pub fn new(points: Points, tension: f32) -> Result<Self> {
        let problem = match points.as_ref() {
            [] => "at least one point",
            all if !all.iter().all(|point| point.is_finite()) => "finite points",
            _ if !tension.is_finite() => "a finite tension",
            _ => return Ok(Self { points, tension }),
        };
        Err(Error::Invalid(format!("a spline needs {problem}")))
    }

    /// The place `along` spans from the first point. Past either end, the end point is repeated.
    pub fn at(&self, along: f32) -> Vec2 {
        let points = self.points.as_ref();
        let (span, t) = (along.trunc(), along.fract());
        let [before, from, to, after] = [-1.0, 0.0, 1.0, 2.0]
            .map(|offset| points[((span + offset) as usize).min(points.len() - 1)]);
        let slack = (1.0 - self.tension) / 2.0;
        let (leaving, arriving) = ((to - before) * slack, (after - from) * slack);
        // The cubic Hermite curve with those two tangents.
        let rest = 1.0 - t;
        from + (to - from) * (t * t * (3.0 - 2.0 * t))
            + (leaving * rest - arriving * t) * (t * rest)
    }
}

/// What the points of a path are measured from.
#[derive(Clone, Copy)]
enum Origin {
    Parent,
    Start,
}

/// An action that moves a node through `points` of its parent, taking equal time between them.
///
/// The node jumps to the first point. A `tension` of 1 gives straight lines, and less gives
/// rounder corners. The action can be reversed. No points, or numbers that are not finite, are an
/// error.
#[doc(alias = "CardinalSplineTo")]
pub fn cardinal_spline_to(duration: f32, points: &[Vec2], tension: f32) -> Result<Action> {
    let back = points.iter().rev().copied().collect();
    let [there, back] = [points.into(), back].map(|it| Spline::new(it, tension));
    Ok(ride(duration, there?, Origin::Parent).with_reverse(ride(duration, back?, Origin::Parent)))
}

/// Like [`cardinal_spline_to`], with `points` measured from where the node starts. The first is
/// usually (0, 0).
#[doc(alias = "CardinalSplineBy")]
pub fn cardinal_spline_by(duration: f32, points: &[Vec2], tension: f32) -> Result<Action> {
    let there = Spline::new(points.into(), tension)?;
    let shift = points[0] + points[points.len() - 1];
    let back = Spline::new(points.iter().rev().map(|it| it - shift).collect(), tension)?;
    Ok(ride(duration, there, Origin::Start).with_reverse(ride(duration, back, Origin::Start)))
}

/// [`cardinal_spline_to`] with a tension of 0.5.
#[doc(alias = "CatmullRomTo")]
pub fn catmull_rom_to(duration: f32, points: &[Vec2]) -> Result<Action> {
    cardinal_spline_to(duration, points, CATMULL_ROM_TENSION)
}

/// [`cardinal_spline_by`] with a tension of 0.5.
#[doc(alias = "CatmullRomBy")]
pub fn catmull_rom_by(duration: f32, points: &[Vec2]) -> Result<Action> {
    cardinal_spline_by(duration, points, CATMULL_ROM_TENSION)
}

/// One run of a spline action.
struct Ride {
    origin: Vec2,
    /// Where this action last left the node.
    last: Vec2,
    /// How far others have moved the node since the start.
    pushed: Vec2,
}

fn ride(duration: f32, spline: Spline<Rc<[Vec2]>>, origin: Origin) -> Action {
    let spans = (spline.points.len() - 1) as f32;
    Action::from_fn_with(
        duration,
        move |nodes, id| {
            let last = nodes[id].position();
            let origin = match origin {
                Origin::Parent => Vec2::ZERO,
                Origin::Start => last,
            };
            let pushed = Vec2::ZERO;
            Ok(Ride {
                origin,
                last,
                pushed,
            })
        },
        move |ride, nodes, id, t| {
            let push = nodes[id].position() - ride.last;
            ride.pushed += push;
            ride.last = ride.origin + spline.at(t * spans);
            // As in cocos2d-x, other moves add to the path only for as long as they go on.
            if push != Vec2::ZERO {
                ride.last += ride.pushed;
            }
            nodes[id].set_position(ride.last);
            Ok(())
        },
    )
}
