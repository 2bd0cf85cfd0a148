//! A context on a window that is never shown, because WGL has none without a window.
//!
//! The window is made directly: winit allows one event loop in a process, and tests need many.

use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::{null, null_mut};
use std::rc::Rc;

use glutin::context::Robustness;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};

use crate::gl::ContextOwner;
use crate::platform::context::{GlutinContext, config_template};
use crate::platform::opening::{FreshContext, error};
use crate::{Api, Result};

pub(super) fn open(api: Api) -> Result<FreshContext> {
    let (window, handle) = HiddenWindow::new()?;
    let template = config_template(api).compatible_with_native_window(handle);
    let surface = SurfaceAttributesBuilder::<WindowSurface>::new();
    let surface = surface.build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
    // SAFETY: the window is dropped after the context, here and in `Owner`.
    let context = unsafe {
        let preference = DisplayApiPreference::Wgl(Some(handle));
        let display = Display::new(WindowsDisplayHandle::new().into(), preference);
        let display = display.map_err(error)?;
        let mut configs = display.find_configs(template.build()).map_err(error)?;
        let config = configs.next().ok_or_else(|| error("WGL lacks this API"))?;
        let context = GlutinContext::new(&config, api, Some(handle), Robustness::NotRobust)?;
        let surface = display.create_window_surface(&config, &surface);
        context.surface.replace(Some(surface.map_err(error)?));
        Rc::new(context)
    };
    Ok(FreshContext {
        gl: context.load()?.gl,
        owner: Rc::new(Owner {
            context,
            _window: window,
        }),
    })
}

struct Owner {
    context: Rc<GlutinContext>,
    _window: HiddenWindow,
}

impl ContextOwner for Owner {
    fn make_current(&self) -> Result<()> {
        self.context.make_current()
    }
}

struct HiddenWindow(HWND);

impl HiddenWindow {
    fn new() -> Result<(Self, RawWindowHandle)> {
        let class = windows_sys::w!("STATIC");
        let none = null_mut();
        // SAFETY: the class is one of the system's, and each null is an optional argument.
        let (window, instance) = unsafe {
            let instance = GetModuleHandleW(null());
            let window = CreateWindowExW(
                0,
                class,
                null(),
                WS_POPUP,
                0,
                0,
                1,
                1,
                none,
                none,
                instance,
                none,
            );
            (window, instance)
        };
        let handle = NonZeroIsize::new(window as isize).map(Win32WindowHandle::new);
        let mut handle = handle.ok_or_else(|| error(std::io::Error::last_os_error()))?;
        handle.hinstance = NonZeroIsize::new(instance as isize);
        Ok((Self(window), handle.into()))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this is the thread that made it.
        unsafe { DestroyWindow(self.0) };
    }
}
