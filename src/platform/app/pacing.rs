//! When the next frame is due, and how much time it stands for.

use std::time::Duration;

use web_time::Instant;

/// After a longer stall the game runs late, instead of leaping ahead.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// The interval where no display sets the pace: cocos2d-x's 60 frames a second.
pub(super) const DEFAULT_INTERVAL: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// How soon a surface or a context that is away is tried again.
const RETRY: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Pacer {
    /// `None` is at once.
    due: Option<Instant>,
    /// `None` when the time since then was not spent playing.
    last_frame: Option<Instant>,
}

impl Pacer {
    /// The time to wait for, unless a frame is due already.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.due.filter(|&due| due > now)
    }

    /// The `dt` of a frame that begins now.
    pub fn step(&mut self, now: Instant) -> Duration {
        (now - self.last_frame.replace(now).unwrap_or(now)).min(LONGEST_STEP)
    }

    /// Sets the next frame one `interval` after this one was due, so that a timer's lateness does
    /// not add up. A frame that was later than that is not made up for.
    pub fn schedule(&mut self, interval: Duration) {
        self.due = (self.last_frame).map(|began| (self.due.unwrap_or(began) + interval).max(began));
    }

    /// Makes a frame due now, as a window that has changed needs one.
    pub fn hurry(&mut self) {
        self.due = None;
    }

    /// Stops the game's clock until the next frame.
    pub fn stop_clock(&mut self) {
        self.last_frame = None;
    }

    /// Stops the clock, and waits a little before the next try.
    pub fn retry_later(&mut self, now: Instant) {
        self.stop_clock();
        self.due = Some(now + RETRY);
    }
}

/// The interval for a game that has set none, from the display's rate in millihertz. It keeps the
/// loop from spinning where vsync is off, refused or ignored.
pub(super) fn display_interval(rate: Option<u32>) -> Duration {
    match rate {
        // A little short, so that a vsync that works stays in charge.
        Some(rate @ 1..) => Duration::from_secs_f64(980.0 / f64::from(rate)),
        // These never tell the rate, and always wait for the display.
        _ if cfg!(any(target_os = "android", target_arch = "wasm32")) => Duration::ZERO,
        _ => DEFAULT_INTERVAL,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Runs a frame at `now`, and gives how long the wait for the next one is.
    fn frame(pacer: &mut Pacer, now: Instant) -> Duration {
        pacer.step(now);
        pacer.schedule(20 * MS);
        pacer.deadline(now).map_or(Duration::ZERO, |due| due - now)
    }

    #[test]
    fn a_late_timer_shortens_the_next_wait() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        assert_eq!(frame(&mut pacer, start), 20 * MS);
        assert_eq!(frame(&mut pacer, start + 23 * MS), 17 * MS);
        assert_eq!(frame(&mut pacer, start + 40 * MS), 20 * MS);
    }

    #[test]
    fn a_stall_is_not_followed_by_a_burst() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        frame(&mut pacer, start);
        assert_eq!(frame(&mut pacer, start + 900 * MS), Duration::ZERO);
        assert_eq!(frame(&mut pacer, start + 901 * MS), 19 * MS);
    }

    #[test]
    fn no_game_time_passes_during_retries() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        frame(&mut pacer, start);
        pacer.retry_later(start);
        assert_eq!(pacer.deadline(start), Some(start + RETRY));
        assert_eq!(pacer.step(start + RETRY), Duration::ZERO);
    }

    #[test]
    fn the_default_never_holds_back_a_display() {
        for hertz in [30, 60, 144] {
            let period = Duration::from_secs(1) / hertz;
            let interval = display_interval(Some(hertz * 1000));
            assert!(period.mul_f32(0.95) < interval && interval < period);
        }
        assert_eq!(display_interval(Some(0)), display_interval(None));
    }
}
