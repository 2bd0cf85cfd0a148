//! Telling a tree that is in motion from one that is at rest.
//!
//! An exact effect costs too much to redo in every frame. So a tree that changes as time passes may be
//! shown in a way that is right to a fraction of a pixel, and it gets the exact one when it rests.

/// Changes at most this many frames apart belong to one motion.
const LONGEST_PAUSE: u64 = 30;

/// How exact a plan must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// Exact, and made from the tree as it is.
    Still,
    /// Exact, at the end of a motion. What has only moved by whole pixels can stay.
    Settling,
    /// Right to a fraction of a pixel.
    Moving,
}

/// When one tree has changed lately.
#[derive(Default)]
pub(super) struct Motion {
    last_change: u64,
    /// The most frames between two changes of this motion, as in an animation at 10 a second.
    longest_pause: u64,
}

impl Motion {
    pub fn starting_at(frame: u64) -> Self {
        Self {
            last_change: frame,
            ..Self::default()
        }
    }

    pub fn note_change(&mut self, frame: u64) {
        let pause = frame - std::mem::replace(&mut self.last_change, frame);
        self.longest_pause = match pause <= LONGEST_PAUSE {
            true => self.longest_pause.max(pause),
            false => 1,
        };
    }

    pub fn has_ended(&self, frame: u64) -> bool {
        frame - self.last_change > self.longest_pause
    }
}

/// What the frames of one draw list have been like.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    /// The latest frame, and its time.
    latest: Option<(u64, f32)>,
    /// Whether there was a frame before that one.
    pub has_begun: bool,
    /// Whether time passed between those two.
    pub clock_runs: bool,
}

impl History {
    pub fn note_frame(&mut self, frame: u64, time: f32) {
        if let Some((last_frame, last_time)) = self.latest.replace((frame, time))
            && last_frame != frame
        {
            (self.has_begun, self.clock_runs) = (true, last_time != time);
        }
    }
}
