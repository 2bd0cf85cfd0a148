//! A desktop or Android window with its context and surface.

use std::num::NonZeroU32;
use std::rc::Rc;

use glutin::config::{ColorBufferType, Config};
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use super::{App, Runner, no_window};
use crate::gl::{ContextOwner, Screen};
use crate::platform::context::{GlutinContext, config_template};
use crate::platform::opening::{error, first_working};
use crate::{Api, Error, Gpu, PixelSize, Result};

pub(super) fn run<G: 'static>(event_loop: EventLoop<()>, mut runner: Runner<G>) -> Result<()> {
    event_loop.run_app(&mut runner).map_err(error)?;
    runner.failure.map_or(Ok(()), Err)
}

/// `run` returns the error, so there is nothing to show.
pub(super) fn report(_: &Error) {}

/// Where a game's frames go.
pub(super) struct Stage {
    pub gpu: Gpu,
    context: Rc<GlutinContext>,
    recipe: Recipe,
    surface_size: PixelSize,
}

/// What it takes to make a context and a surface, again and again.
struct Recipe {
    config: Config,
    api: Api,
    vsync: bool,
    window: Window,
}

impl Stage {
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
            })
        })
    }

    pub fn window(&self) -> &Window {
        &self.recipe.window
    }

    pub fn size(&self) -> PixelSize {
        let size = self.window().inner_size();
        PixelSize::new(size.width, size.height)
    }

    pub fn set_title(&self, title: &str) {
        self.window().set_title(title);
    }

    /// Brings back a surface or a context that has gone, and says whether a frame can be drawn.
    pub fn prepare(&mut self, size: PixelSize) -> Result<bool> {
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
        Ok(true)
    }

    pub fn present(&mut self) -> Result<()> {
        self.context.make_current()?;
        self.window().pre_present_notify();
        let swapped = match &*self.context.surface.borrow() {
            Some(surface) => surface.swap_buffers(&self.context.context),
            None => Ok(()),
        };
        match swapped.as_ref().map_err(|error| error.error_kind()) {
            // The system withdrew the surface before saying so. The next frame asks for another.
            Err(ErrorKind::BadSurface | ErrorKind::BadNativeWindow) => {
                self.drop_surface();
                Ok(())
            }
            _ => self.context.watch(swapped),
        }
    }

    /// Gives up the surface, as Android demands. Only an EGL context is usable without one.
    pub fn suspend(&mut self) {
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

impl Drop for Stage {
    /// The game may have kept a `Gpu` somewhere, whose context must not outlive the window.
    fn drop(&mut self) {
        self.gpu.lose_context();
    }
}

impl Recipe {
    fn new(event_loop: &ActiveEventLoop, app: &App, api: Api) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_inner_size(LogicalSize::new(app.size.width, app.size.height))
            .with_visible(false);
        // WGL finds a config for a window, and X11 makes a window for a config.
        let early = cfg!(windows).then(|| event_loop.create_window(attributes.clone()));
        let early = early.transpose().map_err(no_window)?;
        let handle = early.as_ref().map(raw_handle).transpose()?;
        let mut template = config_template(api).with_stencil_size(8);
        if let Some(handle) = handle {
            template = template.compatible_with_native_window(handle);
        }
        let display = event_loop.display_handle().map_err(no_window)?.as_raw();
        // SAFETY: the event loop's display and the window outlive the stage's context.
        let config = unsafe {
            let display = Display::new(display, preference(handle)).map_err(error)?;
            let configs = display.find_configs(template.build()).map_err(error)?;
            configs.min_by_key(excess)
        };
        let config = config.ok_or_else(|| error("no window format has an 8-bit stencil buffer"))?;
        let window = match early {
            Some(window) => Ok(window),
            None => glutin_winit::finalize_window(event_loop, attributes, &config),
        };
        Ok(Self {
            config,
            api,
            vsync: app.vsync,
            window: window.map_err(no_window)?,
        })
    }

    fn make_context(&self) -> Result<Rc<GlutinContext>> {
        let handle = raw_handle(&self.window)?;
        // SAFETY: the stage drops its context before its window.
        let context = unsafe { GlutinContext::new(&self.config, self.api, Some(handle)) }?;
        self.attach_surface(&context)?;
        Ok(Rc::new(context))
    }

    fn attach_surface(&self, context: &GlutinContext) -> Result<()> {
        let size = self.window.inner_size();
        let [width, height] = [size.width, size.height].map(at_least_one);
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
            .with_srgb(Some(false))
            .build(raw_handle(&self.window)?, width, height);
        let display = self.config.display();
        // SAFETY: the stage drops its surface before its window, and when the window is withdrawn.
        let surface = unsafe { display.create_window_surface(&self.config, &attributes) };
        let surface = context.watch(surface)?;
        context.watch(context.context.make_current(&surface))?;
        let interval = match self.vsync {
            true => SwapInterval::Wait(NonZeroU32::MIN),
            false => SwapInterval::DontWait,
        };
        if let Err(error) = surface.set_swap_interval(&context.context, interval) {
            log::warn!("vsync is left as the driver has it: {error}");
        }
        context.surface.replace(Some(surface));
        Ok(())
    }
}

/// How far a config strays from plain RGB8. Multisampling or deeper colour would change the picture.
fn excess(config: &Config) -> impl Ord + use<> {
    let rgb8 = ColorBufferType::Rgb {
        r_size: 8,
        g_size: 8,
        b_size: 8,
    };
    (
        !config.hardware_accelerated(),
        config.num_samples(),
        config.color_buffer_type() != Some(rgb8),
        config.alpha_size(),
        config.depth_size(),
    )
}

#[cfg_attr(not(windows), expect(unused_variables))]
fn preference(window: Option<RawWindowHandle>) -> DisplayApiPreference {
    #[cfg(windows)]
    return DisplayApiPreference::WglThenEgl(window);
    #[cfg(target_os = "macos")]
    return DisplayApiPreference::Cgl;
    #[cfg(target_os = "android")]
    return DisplayApiPreference::Egl;
    #[cfg(not(any(windows, target_os = "macos", target_os = "android")))]
    DisplayApiPreference::EglThenGlx(Box::new(winit::platform::x11::register_xlib_error_hook))
}

fn raw_handle(window: &Window) -> Result<RawWindowHandle> {
    Ok(window.window_handle().map_err(no_window)?.as_raw())
}

fn at_least_one(pixels: u32) -> NonZeroU32 {
    NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN)
}
