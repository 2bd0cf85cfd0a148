//! Whether the game can be seen, from what winit does and does not report.

/// The reasons for which a window may be out of sight.
#[derive(Default)]
pub(super) struct Visibility {
    /// Whether the system lends us a window. Android takes it back in the background.
    pub has_window: bool,
    pub covered: bool,
    /// Whether an Android activity is between `onPause` and `onResume`.
    paused: bool,
    awaits_redraw: bool,
}

impl Visibility {
    pub fn is_visible(&self) -> bool {
        self.has_window && !self.covered && !self.paused
    }

    /// Notes that a redraw was asked for at the start of a turn of Android's loop. winit has no
    /// event for `onPause`, but it delivers that redraw in the same turn unless the activity is paused.
    pub fn probe(&mut self) {
        self.awaits_redraw = true;
    }

    pub fn redraw_arrived(&mut self) {
        (self.awaits_redraw, self.paused) = (false, false);
    }

    pub fn turn_ended(&mut self) {
        self.paused |= std::mem::take(&mut self.awaits_redraw);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_window() -> Visibility {
        Visibility {
            has_window: true,
            ..Visibility::default()
        }
    }

    #[test]
    fn a_withheld_redraw_means_that_the_activity_is_paused() {
        let mut visibility = with_window();
        for is_running in [true, false, false, true] {
            visibility.probe();
            if is_running {
                visibility.redraw_arrived();
            }
            visibility.turn_ended();
            assert_eq!(visibility.is_visible(), is_running);
        }
    }

    #[test]
    fn elsewhere_a_turn_without_a_redraw_means_nothing() {
        let mut visibility = with_window();
        visibility.turn_ended();
        assert!(visibility.is_visible());
    }
}
