//! A GL context made through glutin, with or without a surface.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use raw_window_handle::RawWindowHandle;

use super::opening::{FreshContext, error};
use crate::gl::ContextOwner;
use crate::{Api, Error, Result};

/// Configs that can run `api`. Depth is never used, and alpha on a screen only invites blending
/// with the desktop.
pub(super) fn config_template(api: Api) -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new()
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0)
        .with_api(match api {
            Api::Gles2 => glutin::config::Api::GLES2,
            Api::Gl2 | Api::Gl3 => glutin::config::Api::OPENGL,
        })
}

/// A context, and the surface that it draws to while there is one.
pub(super) struct GlutinContext {
    pub surface: RefCell<Option<Surface<WindowSurface>>>,
    pub context: PossiblyCurrentContext,
    lost: Cell<bool>,
}

impl GlutinContext {
    /// # Safety
    /// `window`, if given, must outlive the context.
    pub unsafe fn new(config: &Config, api: Api, window: Option<RawWindowHandle>) -> Result<Self> {
        let desktop = |major, minor| ContextApi::OpenGl(Some(Version::new(major, minor)));
        let attributes = ContextAttributesBuilder::new();
        let attributes = match api {
            Api::Gles2 => attributes.with_context_api(ContextApi::Gles(Some(Version::new(2, 0)))),
            Api::Gl2 => attributes.with_context_api(desktop(2, 1)),
            Api::Gl3 => attributes
                .with_context_api(desktop(3, 3))
                .with_profile(GlProfile::Core),
        };
        let attributes = attributes.build(window);
        // SAFETY: the caller vouches for the window.
        let context = unsafe { config.display().create_context(config, &attributes) };
        Ok(Self {
            surface: RefCell::new(None),
            context: context.map_err(error)?.treat_as_possibly_current(),
            lost: Cell::new(false),
        })
    }

    /// Makes the context current and loads its functions.
    pub fn load(self: &Rc<Self>) -> Result<FreshContext> {
        self.bind()?;
        let display = self.context.display();
        // SAFETY: the context is current, and the functions are its display's.
        let gl = unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        };
        Ok(FreshContext {
            gl: Arc::new(gl),
            owner: Rc::<Self>::clone(self),
        })
    }

    /// Makes the context current with the surface that it has now.
    pub fn bind(&self) -> Result<()> {
        self.watch(match (&*self.surface.borrow(), &self.context) {
            (Some(surface), context) => context.make_current(surface),
            #[cfg(not(target_os = "macos"))]
            (None, PossiblyCurrentContext::Egl(context)) => context.make_current_surfaceless(),
            #[allow(unreachable_patterns, reason = "Android has only EGL")]
            (None, _) => Err(ErrorKind::BadCurrentSurface.into()),
        })
    }

    /// EGL reports a lost context only as the error of a bind or a swap.
    pub fn watch<T>(&self, result: glutin::error::Result<T>) -> Result<T> {
        result.map_err(|error| {
            if let ErrorKind::ContextLost | ErrorKind::BadContext = error.error_kind() {
                self.lost.set(true);
            }
            Error::Gl(error.to_string())
        })
    }

    /// A current context, and its surface, would outlive their destruction.
    pub fn unbind(&self) {
        if self.context.is_current() {
            // It fails only for a context that is gone already.
            let _ = self.context.make_not_current_in_place();
        }
    }
}

impl ContextOwner for GlutinContext {
    fn make_current(&self) -> Result<()> {
        if self.context.is_current() {
            return Ok(());
        }
        self.bind()
    }

    fn is_lost(&self) -> bool {
        self.lost.get()
    }
}

impl Drop for GlutinContext {
    fn drop(&mut self) {
        self.unbind();
    }
}
