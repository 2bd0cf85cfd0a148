//! The numbers that describe an emitter.

use std::ops::{Add, Mul};

use crate::{Vec2, Vec4};

/// How particles move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "Mode")]
pub enum EmitterMode {
    /// They are thrown, and then pulled by gravity, and away from or around the emitter.
    #[default]
    Gravity,
    /// They circle the emitter, from one radius to another.
    Radius,
}

/// What carries particles along once they are born.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionType {
    /// Nothing: they stay in the world, even when the emitter's parent moves.
    #[default]
    Free,
    /// The emitter's parent. This suits a level that scrolls.
    Relative,
    /// The emitter.
    Grouped,
}

/// A number that differs from particle to particle, evenly within `value` ± `variance`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Varied<T> {
    pub value: T,
    pub variance: T,
}

pub(super) fn vary<T>(value: T, variance: T) -> Varied<T> {
    Varied { value, variance }
}

impl<T: Copy + Add<Output = T> + Mul<Output = T>> Varied<T> {
    /// The number for a `roll` between -1 and 1.
    #[inline]
    pub fn at(&self, roll: T) -> T {
        self.value + self.variance * roll
    }
}

/// As a duration it means for ever, and as an end size or end radius, that of the start.
pub(super) const NO_END: f32 = -1.0;

/// What a file or a preset says. The getters in `settings` describe each field.
#[derive(Clone, Debug, Default)]
pub(super) struct Config {
    pub total_particles: usize,
    pub emission_rate: f32,
    pub duration: f32,
    pub life: Varied<f32>,
    pub source_position: Varied<Vec2>,
    pub angle: Varied<f32>,
    pub start_size: Varied<f32>,
    pub end_size: Varied<f32>,
    pub start_spin: Varied<f32>,
    pub end_spin: Varied<f32>,
    pub start_color: Varied<Vec4>,
    pub end_color: Varied<Vec4>,
    pub mode: EmitterMode,
    /// 1, or -1 in a file made for a y axis that points down.
    pub y_coord_flipped: f32,

    pub gravity: Vec2,
    pub speed: Varied<f32>,
    pub radial_accel: Varied<f32>,
    pub tangential_accel: Varied<f32>,
    pub rotation_is_dir: bool,

    pub start_radius: Varied<f32>,
    pub end_radius: Varied<f32>,
    pub rotate_per_second: Varied<f32>,
}

impl Config {
    /// cocos2d-x's defaults, which are zeros.
    pub fn new() -> Self {
        Self {
            y_coord_flipped: 1.0,
            ..Self::default()
        }
    }

    /// Sets the total, and the rate that keeps about so many alive. A life of 0 makes the rate
    /// infinite, so that the emitter refills in every frame.
    pub fn sustain(&mut self, total_particles: usize) {
        self.total_particles = total_particles;
        self.emission_rate = (total_particles as f32 / self.life.value).max(0.0);
    }
}
