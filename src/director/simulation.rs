//! Playing a game with no window: fixed steps, and input in design coordinates.

use super::frame_loop::FIXED_STEP;
use super::{Director, Input, KeyCode, TouchPhase};
use crate::{Result, Vec2};

impl<G: 'static> Director<G> {
    /// Runs `frames` updates of 1/60 s, without drawing.
    pub fn step(&mut self, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| self.update(FIXED_STEP))
    }

    /// Runs updates in which no time passes, until every image that is loading in the background
    /// has been delivered, those that the callbacks go on to ask for included.
    pub fn finish_loading(&mut self) -> Result<()> {
        while self.context().is_loading() && !self.is_suspended() && !self.is_ended() {
            self.update(0.0)?;
            std::thread::yield_now();
        }
        Ok(())
    }

    /// Plays one phase of finger `id`'s touch, at a point of the world.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, point: impl Into<Vec2>) -> Result<()> {
        let position = self.context().view.convert_to_ui(point);
        self.handle_input(Input::Touch {
            id,
            phase,
            position,
        })
    }

    /// Touches a point of the world, and lets go.
    pub fn tap(&mut self, point: impl Into<Vec2>) -> Result<()> {
        let point = point.into();
        let began = self.touch(0, TouchPhase::Began, point);
        began.and(self.touch(0, TouchPhase::Ended, point))
    }

    /// Drags a finger in a straight line, with a frame after each of `frames` equal moves, and
    /// lets go. Fewer frames make a faster fling.
    pub fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, frames: u32) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        self.touch(0, TouchPhase::Began, from)?;
        for frame in 1..=frames {
            self.touch(
                0,
                TouchPhase::Moved,
                from.lerp(to, frame as f32 / frames as f32),
            )?;
            self.step(1)?;
        }
        self.touch(0, TouchPhase::Ended, to)
    }

    /// Turns the mouse wheel over a point of the world, asking content to move by `delta` points.
    pub fn scroll(&mut self, point: impl Into<Vec2>, delta: impl Into<Vec2>) -> Result<()> {
        self.move_pointer(point)?;
        let pixels = delta.into() * Vec2::new(1.0, -1.0) * self.context().view.scale();
        self.handle_input(Input::Scroll(pixels))
    }

    /// Moves the mouse to a point of the world.
    pub fn move_pointer(&mut self, point: impl Into<Vec2>) -> Result<()> {
        let position = self.context().view.convert_to_ui(point);
        self.handle_input(Input::PointerMoved(position))
    }

    /// Presses a key, and lets go.
    pub fn tap_key(&mut self, code: KeyCode) -> Result<()> {
        let [down, up] =
            [true, false].map(|pressed| self.handle_input(Input::Key { code, pressed }));
        down.and(up)
    }
}
