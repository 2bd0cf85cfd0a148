//! The tree that an action is made of. A step is started, shown at times from 0 to 1, and stopped;
//! a repeat then starts the same step again, so running one allocates nothing.

use super::animate::Animate;
use super::custom::Custom;
use super::instant::Instant;
use super::motion::Motion;
use super::series::Series;
use super::tick::{Target, Tick};
use super::tween::Tween;
use super::{Ease, Flow};
use crate::{Error, Node, NodeId, Result};

/// What an action's first frame sees, and the shortest that a lasting step can be, in seconds.
pub(super) const FIRST_DT: f32 = 0.000_001;

/// A span of time that is safe to compute with: finite, and zero in place of NaN or less.
pub(crate) fn seconds(value: f32) -> f32 {
    if value > 0.0 {
        value.min(f32::MAX)
    } else {
        0.0
    }
}

/// The duration of a step that is not an instant.
pub(super) fn lasting(duration: f32) -> f32 {
    seconds(duration).max(FIRST_DT)
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub duration: f32,
    /// How many steps lie inside one another here, this one included.
    pub depth: u16,
    /// Whether any of them calls the host.
    pub calls: bool,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Delay,
    Instant {
        what: Instant,
        done: bool,
    },
    Tween(Tween),
    Motion(Motion),
    Blink {
        times: u32,
        was_visible: bool,
    },
    Animate(Animate),
    Custom(Custom),
    Series(Series),
    /// Steps of equal duration.
    Spawn(Vec<Step>),
    Eased(Ease, Box<Step>),
    Targeted(NodeId, Box<Step>),
    /// A step, and one that was given as its reverse.
    Paired(Box<[Step; 2]>),
}

impl Step {
    pub fn new(duration: f32, kind: Kind) -> Self {
        let inner = match &kind {
            Kind::Series(series) => series.steps(),
            Kind::Spawn(steps) => steps,
            Kind::Paired(steps) => &**steps,
            Kind::Eased(_, step) | Kind::Targeted(_, step) => std::slice::from_ref(&**step),
            _ => &[],
        };
        let depth = inner.iter().map(|step| step.depth).max().unwrap_or(0) + 1;
        let calls = match &kind {
            Kind::Instant { what, .. } => matches!(what, Instant::Call(_)),
            _ => inner.iter().any(|step| step.calls),
        };
        let duration = match kind {
            Kind::Instant { .. } => 0.0,
            _ => lasting(duration),
        };
        Self {
            duration,
            depth,
            calls,
            kind,
        }
    }

    pub fn instant(what: Instant) -> Self {
        Self::new(0.0, Kind::Instant { what, done: false })
    }

    /// `forward`, with `reverse` to take its place when it is reversed.
    pub fn paired(forward: Self, reverse: Self) -> Self {
        let duration = forward.duration;
        let step = Self::new(duration, Kind::Paired(Box::new([forward, reverse])));
        Self { duration, ..step }
    }

    /// This step, followed by a wait if it is shorter than `duration`.
    pub fn padded(self, duration: f32) -> Self {
        match duration - self.duration {
            ..=0.0 => self,
            wait => Series::sequence(vec![self, Self::new(wait, Kind::Delay)]),
        }
    }

    pub fn start(&mut self, target: &mut Target) -> Result<()> {
        match &mut self.kind {
            Kind::Delay => {}
            Kind::Instant { done, .. } => *done = false,
            Kind::Tween(tween) => tween.start(target)?,
            Kind::Motion(motion) => motion.start(target),
            Kind::Blink { was_visible, .. } => {
                *was_visible = target.node().is_some_and(Node::is_visible);
            }
            Kind::Animate(animate) => animate.start(target)?,
            Kind::Custom(custom) => custom.start(target)?,
            Kind::Paired(steps) => steps[0].start(target)?,
            Kind::Series(series) => series.start(),
            Kind::Spawn(steps) => steps.iter_mut().try_for_each(|step| step.start(target))?,
            Kind::Eased(_, step) => step.start(target)?,
            Kind::Targeted(id, step) => step.start(&mut target.redirected(*id))?,
        }
        Ok(())
    }

    /// Shows time `t`, which an ease can take below 0, above 1, and backwards.
    pub fn update(&mut self, tick: &mut Tick, t: f32) -> Flow {
        match &mut self.kind {
            Kind::Delay | Kind::Instant { done: true, .. } => {}
            Kind::Instant { what, done } => {
                *done = true;
                what.happen(tick)?;
            }
            Kind::Tween(tween) => tween.update(&mut tick.target(), t)?,
            Kind::Motion(motion) => motion.update(&mut tick.target(), t),
            Kind::Blink { times, .. } => {
                let period = (*times as f32).recip();
                let visible = t % period > period / 2.0;
                (tick.target()).set(Node::is_visible, Node::set_visible, visible);
            }
            Kind::Animate(animate) => animate.update(&mut tick.target(), t),
            Kind::Custom(custom) => custom.update(&mut tick.target(), t)?,
            Kind::Paired(steps) => steps[0].update(tick, t)?,
            Kind::Series(series) => series.update(tick, t)?,
            Kind::Spawn(steps) => steps.iter_mut().try_for_each(|it| it.update(tick, t))?,
            Kind::Eased(ease, step) => step.update(tick, ease.apply(t))?,
            Kind::Targeted(id, step) => {
                let outer = std::mem::replace(&mut tick.target, *id);
                step.update(tick, t)?;
                tick.target = outer;
            }
        }
        Ok(())
    }

    pub fn stop(&mut self, target: &mut Target) {
        match &mut self.kind {
            Kind::Delay
            | Kind::Instant { .. }
            | Kind::Tween(_)
            | Kind::Motion(_)
            | Kind::Custom(_) => {}
            Kind::Blink { was_visible, .. } => {
                target.set(Node::is_visible, Node::set_visible, *was_visible);
            }
            Kind::Animate(animate) => animate.stop(target),
            Kind::Paired(steps) => steps[0].stop(target),
            Kind::Series(series) => series.stop(target),
            Kind::Spawn(steps) => steps.iter_mut().for_each(|step| step.stop(target)),
            Kind::Eased(_, step) => step.stop(target),
            Kind::Targeted(id, step) => step.stop(&mut target.redirected(*id)),
        }
    }

    pub fn reversed(&self) -> Result<Self> {
        let kind = match &self.kind {
            Kind::Delay | Kind::Blink { .. } => self.kind.clone(),
            Kind::Instant { what, .. } => return Ok(Self::instant(what.reversed())),
            Kind::Tween(tween) => Kind::Tween(tween.reversed()?),
            Kind::Motion(motion) => Kind::Motion(motion.reversed()?),
            Kind::Animate(animate) => Kind::Animate(animate.reversed()),
            Kind::Custom(_) => return Err(irreversible("from_fn_with")),
            Kind::Paired(steps) => return Ok(Self::paired(steps[1].clone(), steps[0].clone())),
            Kind::Series(series) => series.reversed()?.kind,
            Kind::Spawn(steps) => {
                Kind::Spawn(steps.iter().map(Self::reversed).collect::<Result<_>>()?)
            }
            Kind::Eased(ease, step) => Kind::Eased(ease.reversed(), Box::new(step.reversed()?)),
            Kind::Targeted(id, step) => Kind::Targeted(*id, Box::new(step.reversed()?)),
        };
        Ok(Self::new(self.duration, kind))
    }
}

/// The error for reversing an action that is only told where to end.
pub(super) fn irreversible(action: &str) -> Error {
    Error::Invalid(format!(
        "`{action}` cannot be reversed, because it does not know where it will start"
    ))
}
