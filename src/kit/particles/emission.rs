//! When particles are born.

use super::config::{Config, NO_END};

/// cocos2d-x emits for the whole of the frame in which the duration runs out. A longer frame than
/// this one counts only up to here, so that the number emitted does not depend on the frame rate.
const LAST_FRAME: f32 = 1.0 / 60.0;

#[derive(Clone, Debug)]
pub(super) struct Emission {
    pub active: bool,
    pub paused: bool,
    /// Particles that were asked for by hand, to be born in the next update.
    pub burst: usize,
    elapsed: f32,
    /// The seconds that have not yet been spent on particles, at `interval` for each.
    credit: f32,
    interval: f32,
}

impl Emission {
    pub fn new() -> Self {
        Self {
            active: true,
            paused: false,
            burst: 0,
            elapsed: 0.0,
            credit: 0.0,
            interval: 0.0,
        }
    }

    pub fn stop(&mut self) {
        (self.active, self.credit) = (false, 0.0);
    }

    pub fn restart(&mut self) {
        (self.active, self.elapsed) = (true, 0.0);
    }

    pub fn is_over(&self) -> bool {
        !self.active && self.burst == 0
    }

    /// Moves on by `dt`, and says how many are born if `alive` are there already.
    pub fn advance(&mut self, config: &Config, alive: usize, dt: f32) -> usize {
        let room = config.total_particles.saturating_sub(alive);
        let burst = std::mem::take(&mut self.burst).min(room);
        // As in cocos2d-x, the duration waits while the rate is 0.
        let flow = match self.active && config.emission_rate > 0.0 {
            true => self.flow(config, room - burst, dt),
            false => 0,
        };
        if self.paused { 0 } else { burst + flow }
    }

    fn flow(&mut self, config: &Config, room: usize, dt: f32) -> usize {
        let interval = config.emission_rate.recip().min(f32::MAX);
        let old_interval = std::mem::replace(&mut self.interval, interval);
        if interval != old_interval && self.credit > 0.0 {
            // What was saved towards one particle is worth no more than one at the new rate.
            self.credit = (self.credit / old_interval).min(1.0) * interval;
        }
        let duration = match config.duration {
            NO_END => f32::INFINITY,
            duration => duration,
        };
        if room > 0 {
            self.credit += dt.min((duration - self.elapsed).max(0.0) + LAST_FRAME);
        }
        let count = (self.credit / interval).min(room as f32) as usize;
        self.credit -= interval * count as f32;
        self.elapsed += dt;
        if self.elapsed > duration {
            self.stop();
        }
        count
    }
}
