//! The clock of an action that is running.

use super::step::{FIRST_DT, Step, seconds};
use super::tick::{FadeOrigins, Target, Tick};
use super::{Action, Flow, Halt, Host};
use crate::{NodeId, Nodes, Result};

/// An action on its way.
pub(crate) struct Playback {
    step: Step,
    /// `None` before the first frame.
    elapsed: Option<f32>,
    forever: bool,
    fade_origins: FadeOrigins,
}

impl Playback {
    /// Reads the values that `action` starts from. Its speed and tag are the caller's to keep.
    pub fn start(action: Action, nodes: &mut Nodes, id: NodeId) -> Result<Self> {
        let mut step = action.step.map_err(|fault| fault.to_error())?;
        let mut fade_origins = FadeOrigins::EXTREMES;
        step.start(&mut Target {
            nodes,
            id,
            fade_origins: &mut fade_origins,
        })?;
        Ok(Self {
            step,
            elapsed: None,
            forever: action.forever,
            fade_origins,
        })
    }

    /// Whether it needs more of a host than the nodes.
    pub fn makes_calls(&self) -> bool {
        self.step.calls
    }

    /// Moves on by `dt` seconds, or back if that is negative.
    #[inline]
    pub fn advance(&mut self, host: &mut dyn Host, owner: NodeId, dt: f32) -> Flow {
        let tick = &mut Tick {
            host,
            owner,
            target: owner,
            fade_origins: &mut self.fade_origins,
            rounds: 0,
        };
        let step = &mut self.step;
        let duration = step.duration.max(FIRST_DT);
        let progress = |elapsed: f32| (elapsed / duration).clamp(0.0, 1.0);

        let dt = seconds(dt.abs()).copysign(dt);
        let elapsed = self.elapsed.map_or(FIRST_DT, |elapsed| elapsed + dt);
        self.elapsed = Some(elapsed);
        step.update(tick, progress(elapsed))?;
        if elapsed < duration {
            return Ok(());
        }
        if !self.forever {
            step.stop(&mut tick.target());
            return Err(Halt::Ended);
        }

        // Whole rounds that fit in the frame are skipped, so no dt can make this slow.
        let carried = FIRST_DT + seconds((elapsed - duration) % duration);
        self.elapsed = Some(carried);
        tick.require_owner()?;
        step.start(&mut tick.target())?;
        step.update(tick, progress(FIRST_DT))?;
        step.update(tick, progress(carried))
    }
}
