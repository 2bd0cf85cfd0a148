//! A desktop or Android window, which outlives its surfaces and contexts.

use std::rc::Rc;

use glutin::context::PossiblyCurrentContext;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use super::recipe::{Recipe, at_least_one};
use super::{App, Runner};
use crate::gl::{ContextOwner, Screen};
use crate::platform::context::GlutinContext;
use crate::platform::opening::{error, first_working};
use crate::{Error, Gpu, PixelSize, Result};

/// How many frames in a row may fail to reach the screen before the game ends: five seconds' worth.
const PATIENCE: u32 = 100;

pub(super) fn run(event_loop: EventLoop<()>, mut runner: Runner) -> Result<()> {
    event_loop.run_app(&mut runner).map_err(error)?;
    runner.failure.map_or(Ok(()), Err)
}

/// `run` returns the error, so there is nothing to show.
pub(super) fn report(_: &Error) {}

/// Where a game's frames go.
pub(super) struct GameWindow {
    pub gpu: Gpu,
    context: Rc<GlutinContext>,
    recipe: Recipe,
    surface_size: PixelSize,
    /// Failed tries since a frame last reached the screen.
    setbacks: u32,
    /// Whether the last swap failed, and no wait has followed it yet.
    swap_failed: bool,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, app: &App) -> Result<Self> {
        first_working(app.api, |api| {
            let recipe = Recipe::new(event_loop, app, api)?;
            let context = recipe.make_context()?;
            let gpu = context.load()?.into_gpu(Screen::Window)?;
            recipe.window.set_visible(true);
            Ok(Self {
                gpu,
                context,
                recipe,
                surface_size: PixelSize::default(),
                setbacks: 0,
                swap_failed: false,
            })
        })
    }

    pub fn winit(&self) -> &Window {
        &self.recipe.window
    }

    pub fn size(&self) -> PixelSize {
        let size = self.winit().inner_size();
        PixelSize::new(size.width, size.height)
    }

    pub fn set_title(&self, title: &str) {
        self.winit().set_title(title);
    }

    /// Brings back a surface or a context that has gone, and says whether a frame can be drawn.
    pub fn prepare(&mut self, size: PixelSize) -> Result<bool> {
        if std::mem::take(&mut self.swap_failed) {
            return Ok(false);
        }
        match self.restore(size) {
            Ok(()) => Ok(true),
            Err(error) => {
                self.drop_surface();
                self.put_up_with(error).map(|()| false)
            }
        }
    }

    fn restore(&mut self, size: PixelSize) -> Result<()> {
        if !self.gpu.is_lost() {
            let bound = if self.context.surface.borrow().is_some() {
                self.context.make_current()
            } else {
                self.recipe.attach_surface(&self.context)
            };
            bound.or_else(|error| self.gpu.is_lost().then_some(()).ok_or(error))?;
        }
        if self.gpu.is_lost() {
            // A window takes one surface at a time.
            self.drop_surface();
            self.gpu.lose_context();
            self.context = self.recipe.make_context()?;
            self.context.load()?.replace_in(&self.gpu)?;
        }
        if let Some(surface) = &*self.context.surface.borrow()
            && std::mem::replace(&mut self.surface_size, size) != size
        {
            let [width, height] = [size.width, size.height].map(at_least_one);
            surface.resize(&self.context.context, width, height);
        }
        Ok(())
    }

    pub fn present(&mut self) -> Result<()> {
        match self.swap() {
            Ok(()) => {
                self.setbacks = 0;
                Ok(())
            }
            Err(error) => {
                self.swap_failed = true;
                self.put_up_with(error)
            }
        }
    }

    fn swap(&mut self) -> Result<()> {
        self.context.make_current()?;
        if self.recipe.may_be_translucent() {
            self.gpu.make_screen_opaque()?;
        }
        self.winit().pre_present_notify();
        let swapped = match &*self.context.surface.borrow() {
            Some(surface) => surface.swap_buffers(&self.context.context),
            None => Ok(()),
        };
        self.context.check_for_reset()?;
        // A surface that was withdrawn, or that fails again, is replaced in the next frame.
        if let Err(kind) = swapped.as_ref().map_err(|error| error.error_kind())
            && (self.setbacks > 0
                || matches!(kind, ErrorKind::BadSurface | ErrorKind::BadNativeWindow))
        {
            self.drop_surface();
        }
        self.context.watch(swapped)
    }

    /// Lets a failure pass, unless they have gone on for too long.
    fn put_up_with(&mut self, failure: Error) -> Result<()> {
        log::warn!("a frame did not reach the screen: {failure}");
        self.setbacks += 1;
        match self.setbacks < PATIENCE {
            true => Ok(()),
            false => Err(error(format_args!(
                "the window could not be drawn to in {PATIENCE} tries: {failure}"
            ))),
        }
    }

    /// Gives up the surface, as Android demands. Only an EGL context is usable without one.
    pub fn suspend(&mut self) {
        self.setbacks = 0;
        match self.context.context {
            #[cfg(not(target_os = "macos"))]
            PossiblyCurrentContext::Egl(_) => self.drop_surface(),
            #[cfg(target_os = "macos")]
            PossiblyCurrentContext::Cgl(_) => {}
            #[allow(unreachable_patterns, reason = "some systems have one kind of context")]
            _ => {}
        }
    }

    fn drop_surface(&mut self) {
        self.context.unbind();
        self.context.surface.take();
        self.surface_size = PixelSize::default();
    }
}

impl Drop for GameWindow {
    /// The game may have kept a `Gpu` somewhere, whose context must not outlive the window.
    fn drop(&mut self) {
        self.gpu.lose_context();
    }
}
