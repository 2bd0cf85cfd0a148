//! Actions as values, and the ways to combine them.

use std::any::Any;
use std::rc::Rc;

use super::Ease;
use super::instant::Instant;
use super::series::Series;
use super::step::{Kind, Step, lasting};
use crate::{Error, NodeId, Result, limits};

/// A change to a node over time. It is a plain value: clone it to run it on many nodes.
///
/// ```
/// use cocos_gles::{Action, Ease};
///
/// let rise = Action::move_by(0.5, [0.0, 20.0]).ease(Ease::SineOut);
/// let bob = Action::sequence([rise.clone(), rise.reverse()?]);
/// assert_eq!(bob.duration(), 1.0);
/// let idle = bob.repeat_forever().with_tag(1);
/// # Ok::<(), cocos_gles::Error>(())
/// ```
///
/// Durations are in seconds; one that is negative or NaN counts as zero. Combining actions never
/// fails: [`Context::run_action`](crate::Context::run_action) refuses what cannot run.
#[derive(Clone, Debug)]
#[must_use = "an action does nothing until it is run"]
pub struct Action {
    pub(super) step: Result<Step, Fault>,
    pub(super) forever: bool,
    pub(crate) speed: f32,
    tag: Option<i32>,
}

/// Why a combination of actions cannot run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    InnerForever,
    InnerSpeed(f32),
    Depth(u16),
}

impl Fault {
    pub fn to_error(self) -> Error {
        match self {
            Self::InnerForever => Error::Invalid(
                "`repeat_forever` cannot be inside another action: run it by itself, \
                 or start it from `call_func`"
                    .into(),
            ),
            Self::InnerSpeed(speed) => Error::Invalid(format!(
                "an action inside another needs a speed above 0, not {speed}"
            )),
            Self::Depth(depth) => Error::Limit {
                what: "the nesting of an action".into(),
                value: depth.into(),
                limit: limits::ACTION_NESTING.into(),
            },
        }
    }
}

impl Action {
    pub(super) fn new(duration: f32, kind: Kind) -> Self {
        Self::of(Ok(Step::new(duration, kind)))
    }

    pub(super) fn instant(what: Instant) -> Self {
        Self::of(Ok(Step::instant(what)))
    }

    /// An instant that hands `callback` to the [`Host`](super::Host).
    pub(crate) fn call(callback: Rc<dyn Any>) -> Self {
        Self::instant(Instant::Call(callback))
    }

    fn of(step: Result<Step, Fault>) -> Self {
        Self {
            step: step.and_then(shallow),
            forever: false,
            speed: 1.0,
            tag: None,
        }
    }

    /// This action as a part of another.
    fn into_step(self) -> Result<Step, Fault> {
        let mut step = self.step?;
        if self.forever {
            return Err(Fault::InnerForever);
        }
        if self.speed.is_nan() || self.speed <= 0.0 {
            return Err(Fault::InnerSpeed(self.speed));
        }
        if step.duration > 0.0 {
            step.duration = lasting(step.duration / self.speed);
        }
        Ok(step)
    }

    fn wrapped(self, wrap: impl FnOnce(Box<Step>) -> Kind) -> Self {
        let step = self.into_step();
        Self::of(step.map(|step| Step::new(step.duration, wrap(Box::new(step)))))
    }

    /// One action after another. Time that is left over from one goes to the next.
    #[doc(alias = "Sequence")]
    pub fn sequence(actions: impl IntoIterator<Item = Self>) -> Self {
        let steps: Result<_, _> = actions.into_iter().map(Self::into_step).collect();
        Self::of(steps.map(Series::sequence))
    }

    /// Actions side by side, until the longest ends.
    #[doc(alias = "Spawn")]
    pub fn spawn(actions: impl IntoIterator<Item = Self>) -> Self {
        let mut steps = actions.into_iter().map(Self::into_step);
        let first = steps.next().unwrap_or(Ok(Step::instant(Instant::Nothing)));
        Self::of(first.and_then(|first| {
            let (mut duration, mut group) = (first.duration, vec![first]);
            for step in steps {
                let step = step?;
                if step.duration > duration {
                    let shorter = match <[Step; 1]>::try_from(group) {
                        Ok([only]) => only,
                        Err(group) => Step::new(duration, Kind::Spawn(group)),
                    };
                    duration = step.duration;
                    group = vec![shallow(shorter.padded(duration))?];
                }
                group.push(step.padded(duration));
            }
            Ok(Step::new(duration, Kind::Spawn(group)))
        }))
    }

    /// This action `times` over, exactly as that many in a sequence.
    #[doc(alias = "Repeat")]
    pub fn repeat(self, times: u32) -> Self {
        Self::of(self.into_step().map(|step| Series::repeat(step, times)))
    }

    /// This action until it is stopped, with at most one new round in a frame. The result cannot
    /// go inside another action.
    #[doc(alias = "RepeatForever")]
    pub fn repeat_forever(self) -> Self {
        Self {
            forever: true,
            ..self
        }
    }

    /// This action with its time bent by a curve.
    #[doc(alias = "ActionEase")]
    pub fn ease(self, ease: Ease) -> Self {
        self.wrapped(|step| Kind::Eased(ease, step))
    }

    /// This action, `speed` times as fast.
    /// [`Context::set_action_speed`](crate::Context::set_action_speed) changes it while it runs.
    #[doc(alias = "Speed")]
    pub fn speed(self, speed: f32) -> Self {
        let speed = self.speed * speed;
        Self { speed, ..self }
    }

    /// An action that changes `target`, whichever node runs it.
    #[doc(alias = "TargetedAction")]
    pub fn targeted(target: impl Into<NodeId>, action: Self) -> Self {
        action.wrapped(|step| Kind::Targeted(target.into(), step))
    }

    /// The action that undoes this one. Those whose names end in `_to` have none.
    pub fn reverse(&self) -> Result<Self> {
        let step = self.step.as_ref().map_err(|fault| fault.to_error())?;
        Ok(Self {
            step: Ok(step.reversed()?),
            tag: None,
            ..*self
        })
    }

    /// This action, with `reverse` as what [`reverse`](Self::reverse) gives for it. The reverse of
    /// that is this action again.
    pub fn with_reverse(self, reverse: Self) -> Self {
        let pair = |step| shallow(Step::paired(step, reverse.into_step()?));
        Self {
            step: self.step.and_then(pair),
            ..self
        }
    }

    /// Tags the action, to find or stop it while it runs. Only the outermost action's tag counts.
    #[doc(alias = "setTag")]
    pub fn with_tag(self, tag: i32) -> Self {
        let tag = Some(tag);
        Self { tag, ..self }
    }

    /// The tag, if one was set.
    #[doc(alias = "getTag")]
    pub fn tag(&self) -> Option<i32> {
        self.tag
    }

    /// How long the action takes, in seconds: infinite if it repeats for ever.
    #[doc(alias = "getDuration")]
    pub fn duration(&self) -> f32 {
        match &self.step {
            _ if self.forever => f32::INFINITY,
            Ok(step) => step.duration / self.speed,
            Err(_) => 0.0,
        }
    }
}

/// Steps are walked and dropped by recursion, so a tree that is too deep must never come to be.
fn shallow(step: Step) -> Result<Step, Fault> {
    match step.depth <= limits::ACTION_NESTING {
        true => Ok(step),
        false => Err(Fault::Depth(step.depth)),
    }
}
