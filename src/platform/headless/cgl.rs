//! A CGL context with no drawable.
//!
//! glutin's contexts wait for the main thread's run loop, which a test binary never runs.

use std::ptr::null_mut;
use std::rc::Rc;
use std::sync::Arc;

use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use raw_window_handle::AppKitDisplayHandle;

use crate::gl::ContextOwner;
use crate::platform::opening::{FreshContext, error};
use crate::{Api, Result};

/// Values of `CGLOpenGLProfile`. The core one gives the newest version that the system has.
const LEGACY_PROFILE: cgl::CGLPixelFormatAttribute = 0x1000;
const CORE_PROFILE: cgl::CGLPixelFormatAttribute = 0x3200;

pub(super) fn open(api: Api) -> Result<FreshContext> {
    let profile = match api {
        Api::Gles2 => return Err(error("macOS has no OpenGL ES")),
        Api::Gl2 => LEGACY_PROFILE,
        Api::Gl3 => CORE_PROFILE,
    };
    let offline = cgl::kCGLPFAAllowOfflineRenderers;
    let attributes = [cgl::kCGLPFAOpenGLProfile, profile, offline, 0];
    let (mut format, mut count, mut context) = (null_mut(), 0, null_mut());
    // SAFETY: the attributes end in zero, and the format is used only once it was found.
    unsafe {
        check(cgl::CGLChoosePixelFormat(
            attributes.as_ptr(),
            &mut format,
            &mut count,
        ))?;
        if format.is_null() {
            return Err(error("CGL lacks this API"));
        }
        let created = cgl::CGLCreateContext(format, null_mut(), &mut context);
        cgl::CGLDestroyPixelFormat(format);
        check(created)?;
    }
    let owner = Rc::new(Owner(context));
    owner.make_current()?;
    // SAFETY: AppKit's display handle is empty, and the context is current.
    let gl = unsafe {
        let display = Display::new(AppKitDisplayHandle::new().into(), DisplayApiPreference::Cgl);
        let display = display.map_err(error)?;
        glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
    };
    let gl = Arc::new(gl);
    Ok(FreshContext { gl, owner })
}

fn check(code: cgl::CGLError) -> Result<()> {
    match code {
        0 => Ok(()),
        _ => Err(error(format_args!("CGL error {code}"))),
    }
}

struct Owner(cgl::CGLContextObj);

impl ContextOwner for Owner {
    fn make_current(&self) -> Result<()> {
        // SAFETY: the context is alive, and never leaves this thread.
        check(unsafe { cgl::CGLSetCurrentContext(self.0) })
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: the context is ours, and is not used again.
        unsafe {
            if cgl::CGLGetCurrentContext() == self.0 {
                cgl::CGLSetCurrentContext(null_mut());
            }
            cgl::CGLDestroyContext(self.0);
        }
    }
}
