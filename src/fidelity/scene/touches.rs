//! The top level's `touches`: one finger that plays the scene.

use crate::fidelity::json::{FromJson, Object, Value};
use crate::{Director, Result, TouchPhase, Vec2, limits};

const PHASES: &[(&str, TouchPhase)] = &[
    ("down", TouchPhase::Began),
    ("move", TouchPhase::Moved),
    ("up", TouchPhase::Ended),
];

/// What the finger does, in order of frames.
#[derive(Clone, Debug)]
pub(in crate::fidelity) struct Touches(Vec<Step>);

#[derive(Clone, Copy, Debug)]
struct Step {
    frame: u32,
    phase: TouchPhase,
    at: Vec2,
}

impl FromJson for Step {
    fn from_json(value: Value) -> Result<Self> {
        let keys = value.object()?;
        keys.allow(&[&["frame", "do", "at"]])?;
        Ok(Self {
            frame: keys.need("frame")?.number_in(1..=limits::SCENE_FRAMES)?,
            phase: keys.need("do")?.choice("touch phase", PHASES)?,
            at: keys.required("at")?,
        })
    }
}

impl Touches {
    pub(super) fn read(top: &Object) -> Result<Self> {
        let steps = top.items("touches")?.into_iter().map(Value::read);
        let mut steps: Vec<Step> = steps.collect::<Result<_>>()?;
        steps.sort_by_key(|step| step.frame);
        Ok(Self(steps))
    }

    /// Plays what comes before the update of `frame`, which counts from 1.
    pub fn play<G: 'static>(&self, director: &mut Director<G>, frame: u32) -> Result<()> {
        let first = self.0.partition_point(|step| step.frame < frame);
        let mut due = self.0[first..]
            .iter()
            .take_while(|step| step.frame == frame);
        due.try_for_each(|step| director.touch(0, step.phase, step.at))
    }
}
