//! Timing a scene's frames.

use std::time::{Duration, Instant};

use super::{Playback, SceneFile};
use crate::{FrameStats, Gpu, Result};

/// Enough for shaders to compile and for caches and pools to fill.
const WARM_UP_FRAMES: u32 = 10;

/// A warmed-up scene and the times of its frames. Measure several in turn, a few frames at a
/// time, and a busy machine slows them all alike.
pub struct Bench {
    playback: Playback,
    times: Vec<Duration>,
    stats: FrameStats,
}

/// What a [`Bench`] measured.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BenchResult {
    /// The median time of a [`Playback::frame`]; zero if none was measured.
    pub frame_time: Duration,
    /// What the last frame took.
    pub stats: FrameStats,
}

impl Bench {
    /// Loads a scene and runs a few frames that are not measured.
    pub fn new(gpu: &Gpu, file: &SceneFile) -> Result<Self> {
        let mut bench = Self {
            playback: Playback::new(gpu, file)?,
            times: Vec::new(),
            stats: FrameStats::default(),
        };
        bench.measure(WARM_UP_FRAMES)?;
        bench.times.clear();
        Ok(bench)
    }

    /// Runs and times some more frames.
    pub fn measure(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            let start = Instant::now();
            self.stats = self.playback.frame()?;
            self.times.push(start.elapsed());
        }
        Ok(())
    }

    /// The figures so far.
    pub fn result(&self) -> BenchResult {
        let mut times = self.times.clone();
        times.sort_unstable();
        BenchResult {
            frame_time: times.get(times.len() / 2).copied().unwrap_or_default(),
            stats: self.stats,
        }
    }
}

impl BenchResult {
    /// The object that `cocos-gles bench` prints.
    pub fn to_json(&self) -> String {
        let object = serde_json::json!({
            "frame_ms": self.frame_time.as_nanos() as f64 / 1e6,
            "draw_calls": self.stats.draw_calls,
            "offscreen_passes": self.stats.offscreen_passes,
            "vertices": self.stats.vertices,
        });
        object.to_string()
    }
}
