//! The host's window and context. Nothing here knows of the renderer.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use cocos_gles::{Api, glow};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::{Host, SIZE};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The host comes first, so that it is dropped while its context is still there.
struct Running {
    host: Host,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: Window,
    last_frame: Instant,
    outcome: Result<()>,
}

pub fn run() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let api = match arguments.as_slice() {
        [] => Api::Gl3,
        [option, name] if option == "--api" => name.parse()?,
        _ => return Err("usage: host_context [--api gles2|gl2|gl3]".into()),
    };
    let api = match api {
        Api::Gles2 => ContextApi::Gles(Some(Version::new(2, 0))),
        Api::Gl2 => ContextApi::OpenGl(Some(Version::new(2, 1))),
        Api::Gl3 => ContextApi::OpenGl(Some(Version::new(3, 3))),
    };

    let event_loop = EventLoop::new()?;
    let attributes = Window::default_attributes()
        .with_title("A host's context")
        .with_inner_size(LogicalSize::new(SIZE.width, SIZE.height));
    let (window, config) = DisplayBuilder::new()
        .with_window_attributes(Some(attributes))
        .build(&event_loop, ConfigTemplateBuilder::new(), |mut configs| {
            configs.next().expect("the display has no GL format")
        })?;
    let window = window.ok_or("no window was made")?;
    let display = config.display();
    let context = ContextAttributesBuilder::new()
        .with_context_api(api)
        .build(Some(window.window_handle()?.as_raw()));
    let surface = window.build_surface_attributes(Default::default())?;

    // SAFETY: the window outlives the surface and the context, which stays current to the end.
    let mut running = unsafe {
        let surface = display.create_window_surface(&config, &surface)?;
        let context = display
            .create_context(&config, &context)?
            .make_current(&surface)?;
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        Running {
            host: Host::new(Arc::new(gl))?,
            surface,
            context,
            window,
            last_frame: Instant::now(),
            outcome: Ok(()),
        }
    };
    event_loop.run_app(&mut running)?;
    running.outcome
}

impl Running {
    fn frame(&mut self) -> Result<()> {
        let size: [u32; 2] = self.window.inner_size().into();
        let dt = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.window.resize_surface(&self.surface, &self.context);
        self.host.frame(size.into(), dt.as_secs_f32())?;
        self.window.request_redraw();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

impl ApplicationHandler for Running {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.window.request_redraw();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested && self.outcome.is_ok() {
            self.outcome = self.frame();
        }
        if event == WindowEvent::CloseRequested || self.outcome.is_err() {
            event_loop.exit();
        }
    }
}
