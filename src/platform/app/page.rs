//! A canvas in a web page.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::console;
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::Window;

use super::{App, Runner, no_window};
use crate::gl::Screen;
use crate::platform::canvas::{Canvas, document, script_error};
use crate::platform::opening::first_working;
use crate::{Error, Gpu, PixelSize, Result};

/// A page that has a canvas of this id sizes it. Otherwise one of the app's size is appended.
const CANVAS_ID: &str = "cocos-gles";

pub(super) fn run<G: 'static>(event_loop: EventLoop<()>, runner: Runner<G>) -> Result<()> {
    let earlier_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        console::error_1(&panic.to_string().into());
        earlier_hook(panic);
    }));
    event_loop.spawn_app(runner);
    Ok(())
}

/// A page has no standard error, and most errors come after `run` has returned.
pub(super) fn report(error: &Error) {
    console::error_1(&error.to_string().into());
}

/// Where a game's frames go.
pub(super) struct Stage {
    pub gpu: Gpu,
    canvas: Rc<Canvas>,
    window: Window,
}

impl Stage {
    pub fn open(event_loop: &ActiveEventLoop, app: &App) -> Result<Self> {
        let element = document()?.get_element_by_id(CANVAS_ID);
        let element = element.and_then(|element| element.dyn_into().ok());
        let canvas = first_working(app.api, |api| Canvas::new(api, element.clone()))?;
        let mut attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_canvas(Some(canvas.element.clone()))
            .with_append(true);
        if element.is_none() {
            let size = LogicalSize::new(app.size.width, app.size.height);
            attributes = attributes.with_inner_size(size);
        }
        // Otherwise a drag would scroll the page, and be cancelled.
        let style = canvas.element.style();
        (style.set_property("touch-action", "none")).map_err(script_error)?;
        Ok(Self {
            gpu: canvas.load()?.into_gpu(Screen::Window)?,
            canvas,
            window: event_loop.create_window(attributes).map_err(no_window)?,
        })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The device pixels that the canvas covers. While Chromium emulates a phone it counts those of
    /// the real screen, but scales touches by the phone's ratio, so then the ratio decides.
    pub fn size(&self) -> PixelSize {
        let (element, ratio) = (&self.canvas.element, self.window.scale_factor());
        let pick = |counted: u32, css_pixels: i32| {
            let by_ratio = (f64::from(css_pixels) * ratio).round() as u32;
            let only_rounding = f64::from(counted.abs_diff(by_ratio)) <= ratio + 1.0;
            if only_rounding { counted } else { by_ratio }
        };
        let counted = self.window.inner_size();
        PixelSize::new(
            pick(counted.width, element.client_width()),
            pick(counted.height, element.client_height()),
        )
    }

    pub fn set_title(&self, title: &str) {
        self.window.set_title(title);
        if let Ok(document) = document() {
            document.set_title(title);
        }
    }

    /// Takes up a context that the browser has restored, and says whether a frame can be drawn.
    pub fn prepare(&mut self, size: PixelSize) -> Result<bool> {
        if self.canvas.is_lost() {
            return Ok(false);
        }
        if self.gpu.is_lost() {
            self.canvas.load()?.replace_in(&self.gpu)?;
        }
        // The style sets the canvas's size on the page. This gives it a pixel for each of the
        // device's, and clears it, so it is done only on a change.
        let element = &self.canvas.element;
        if PixelSize::new(element.width(), element.height()) != size {
            element.set_width(size.width);
            element.set_height(size.height);
        }
        Ok(true)
    }

    /// The browser shows the frame once its callback returns.
    pub fn present(&mut self) -> Result<()> {
        Ok(())
    }

    /// The browser keeps or drops the canvas's buffers as it sees fit.
    pub fn suspend(&mut self) {}
}
