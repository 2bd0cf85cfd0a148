//! A director with the game's type hidden.
//!
//! Generic code is compiled in the game's own crate, again after every edit. Behind this trait
//! winit's event loops are compiled once, here.

use crate::{Director, FrameStats, Gpu, Image, Input, PixelSize, Result, View};
#[cfg(feature = "text_input")]
use crate::{TextEvent, director::TextFocus};

/// Makes a game, once there is a context and a view.
pub(super) type Setup = Box<dyn FnOnce(&super::App, &Gpu, View) -> Result<Box<dyn Game>>>;

/// What the frame loop asks of a [`Director`] and its context, under the same names.
pub(super) trait Game {
    fn update(&mut self, dt: f32) -> Result<()>;
    fn try_draw(&mut self) -> Result<Option<FrameStats>>;
    fn draw_to_image(&mut self) -> Result<Image>;
    fn handle_input(&mut self, input: Input) -> Result<()>;
    fn cancel_input(&mut self) -> Result<()>;
    fn resize(&mut self, size: PixelSize) -> Result<()>;
    fn suspend(&mut self) -> Result<()>;
    fn resume(&mut self) -> Result<()>;
    fn is_ended(&self) -> bool;
    fn animation_interval(&self) -> Option<f32>;
    fn window_title(&self) -> Option<&str>;
    #[cfg(target_os = "android")]
    fn set_safe_insets(&mut self, insets: crate::Insets) -> Result<()>;
    #[cfg(feature = "text_input")]
    fn handle_text(&mut self, event: TextEvent) -> Result<()>;
    #[cfg(feature = "text_input")]
    fn text_focus(&self) -> Option<(TextFocus, View)>;
    #[cfg(feature = "text_input")]
    fn take_clipboard_text(&mut self) -> Option<String>;
}

impl<G: 'static> Game for Director<G> {
    fn update(&mut self, dt: f32) -> Result<()> {
        self.update(dt)
    }

    fn try_draw(&mut self) -> Result<Option<FrameStats>> {
        self.try_draw()
    }

    fn draw_to_image(&mut self) -> Result<Image> {
        self.draw_to_image()
    }

    fn handle_input(&mut self, input: Input) -> Result<()> {
        self.handle_input(input)
    }

    fn cancel_input(&mut self) -> Result<()> {
        self.cancel_input()
    }

    fn resize(&mut self, size: PixelSize) -> Result<()> {
        self.resize(size)
    }

    fn suspend(&mut self) -> Result<()> {
        self.suspend()
    }

    fn resume(&mut self) -> Result<()> {
        self.resume()
    }

    fn is_ended(&self) -> bool {
        self.is_ended()
    }

    fn animation_interval(&self) -> Option<f32> {
        self.context().animation_interval()
    }

    fn window_title(&self) -> Option<&str> {
        self.context().window_title()
    }

    #[cfg(target_os = "android")]
    fn set_safe_insets(&mut self, insets: crate::Insets) -> Result<()> {
        self.set_safe_insets(insets)
    }

    #[cfg(feature = "text_input")]
    fn handle_text(&mut self, event: TextEvent) -> Result<()> {
        self.handle_text(event)
    }

    #[cfg(feature = "text_input")]
    fn text_focus(&self) -> Option<(TextFocus, View)> {
        Some((self.context().text_focus()?, self.context().view))
    }

    #[cfg(feature = "text_input")]
    fn take_clipboard_text(&mut self) -> Option<String> {
        self.context_mut().take_clipboard_text()
    }
}
