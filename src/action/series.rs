//! Steps that follow one another: a sequence, or the rounds of a repeat.

use super::Flow;
use super::instant::Instant;
use super::step::{FIRST_DT, Kind, Step, lasting};
use super::tick::{Target, Tick};
use crate::Result;

#[derive(Clone, Debug)]
pub(super) struct Series {
    steps: Box<[Step]>,
    timing: Timing,
    /// The step or round that has started and not stopped.
    current: Option<usize>,
}

#[derive(Clone, Debug)]
enum Timing {
    /// For each step after the first: of the time up to its end, the share that precedes it.
    /// cocos2d-x nests sequences in pairs, and dividing time as it does puts each boundary on
    /// the same frame.
    Splits(Box<[f32]>),
    /// One step, this many times.
    Rounds(u32),
}

impl Series {
    pub fn sequence(mut steps: Vec<Step>) -> Step {
        if steps.len() < 2 {
            steps.resize_with(2, || Step::instant(Instant::Nothing));
        }
        let mut duration = steps[0].duration;
        let splits = steps[1..].iter().map(|step| {
            let before = duration;
            duration = lasting(before + step.duration);
            before / duration
        });
        let timing = Timing::Splits(splits.collect());
        Self::step(duration, steps, timing)
    }

    pub fn repeat(step: Step, times: u32) -> Step {
        match times {
            0 => Self::sequence(vec![]),
            1 => Self::sequence(vec![step]),
            _ => Self::step(
                step.duration * times as f32,
                vec![step],
                Timing::Rounds(times),
            ),
        }
    }

    fn step(duration: f32, steps: Vec<Step>, timing: Timing) -> Step {
        let series = Self {
            steps: steps.into(),
            timing,
            current: None,
        };
        Step::new(duration, Kind::Series(series))
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn start(&mut self) {
        self.current = None;
    }

    pub fn update(&mut self, tick: &mut Tick, t: f32) -> Flow {
        let (wanted, t) = self.locate(t);
        // An ease has swung back over a boundary. As in cocos2d-x, the series begins again.
        if let Some(current) = self.current.take_if(|current| *current > wanted) {
            self.leave(tick, current, 0.0)?;
        }
        while self.current != Some(wanted) {
            if let Some(current) = self.current {
                self.leave(tick, current, 1.0)?;
            }
            self.enter(tick, self.current.map_or(0, |current| current + 1))?;
        }
        self.at(wanted).update(tick, t)
    }

    pub fn stop(&mut self, target: &mut Target) {
        if let Some(current) = self.current.take() {
            self.at(current).stop(target);
        }
    }

    pub fn reversed(&self) -> Result<Step> {
        let steps = self.steps.iter().rev().map(Step::reversed);
        Ok(match self.timing {
            Timing::Splits(_) => Self::sequence(steps.collect::<Result<_>>()?),
            Timing::Rounds(times) => Self::repeat(self.steps[0].reversed()?, times),
        })
    }

    /// The step or round that time `t` falls in, and the time within it.
    fn locate(&self, mut t: f32) -> (usize, f32) {
        match &self.timing {
            Timing::Rounds(times) => {
                let rounds = f64::from(t) * f64::from(*times);
                let round = (rounds as u32).min(times - 1);
                (round as usize, (rounds - f64::from(round)) as f32)
            }
            Timing::Splits(splits) => {
                let share = |part: f32, whole: f32| if whole == 0.0 { 1.0 } else { part / whole };
                for (before, &split) in splits.iter().enumerate().rev() {
                    if t >= split {
                        return (before + 1, share(t - split, 1.0 - split));
                    }
                    t = share(t, split);
                }
                (0, t)
            }
        }
    }

    fn at(&mut self, index: usize) -> &mut Step {
        match self.timing {
            Timing::Splits(_) => &mut self.steps[index],
            Timing::Rounds(_) => &mut self.steps[0],
        }
    }

    fn enter(&mut self, tick: &mut Tick, index: usize) -> Flow {
        match self.timing {
            Timing::Rounds(_) => tick.begin_round()?,
            // Instants still happen once the node is gone: `remove_self`, then a call, is an idiom.
            Timing::Splits(_) if self.steps[index].duration <= FIRST_DT => {}
            Timing::Splits(_) => tick.require_owner()?,
        }
        self.current = Some(index);
        Ok(self.at(index).start(&mut tick.target())?)
    }

    fn leave(&mut self, tick: &mut Tick, index: usize, t: f32) -> Flow {
        let step = self.at(index);
        step.update(tick, t)?;
        step.stop(&mut tick.target());
        Ok(())
    }
}
