//! One live context.

use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

use super::capabilities::Driver;
use super::host_state::HostState;
use super::objects::{Ledger, Name, Owned};
use super::state::StateCache;
use super::{Api, Capabilities, ContextOwner, Screen};
use crate::shader::Dialect;
use crate::{Error, Result};

/// A context that is current for as long as this is borrowed.
pub(crate) struct Device {
    pub(super) gl: Arc<glow::Context>,
    pub(super) ledger: Rc<Ledger>,
    pub(super) driver: Driver,
    pub(super) cache: StateCache,
    pub(super) screen_framebuffer: Option<glow::Framebuffer>,
    pub(super) screen: Screen,
    owner: Option<Rc<dyn ContextOwner>>,
    vertex_array: Option<Owned<glow::VertexArray>>,
    defaults_applied: bool,
    abandoned: bool,
}

impl Device {
    pub(super) fn new(
        gl: Arc<glow::Context>,
        owner: Option<Rc<dyn ContextOwner>>,
        driver: Driver,
        screen: Screen,
    ) -> Self {
        Self {
            gl,
            ledger: Rc::default(),
            driver,
            cache: StateCache::default(),
            screen_framebuffer: None,
            screen,
            owner,
            vertex_array: None,
            defaults_applied: false,
            abandoned: false,
        }
    }

    pub fn capabilities(&self) -> Capabilities {
        self.driver.capabilities
    }

    pub fn dialect(&self) -> Dialect {
        self.driver.dialect()
    }

    pub(super) fn is_lost(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.is_lost())
    }

    /// Drops the device without touching its context.
    pub(super) fn abandon(mut self) {
        self.abandoned = true;
    }

    pub(super) fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(owner) = &self.owner {
            owner.make_current()?;
        }
        let host = (self.screen == Screen::Host).then(|| HostState::save(self));
        if let Some(host) = &host {
            self.screen_framebuffer = host.framebuffer();
            self.defaults_applied = false;
        }
        if cfg!(debug_assertions) {
            self.discard_errors("before this call");
        }
        let ready = match self.defaults_applied {
            true => Ok(()),
            false => self.apply_defaults(),
        };
        let result = ready.and_then(|()| work(self));
        self.delete_dropped();
        let checked = self.check_errors_in_debug();
        if let Some(host) = host {
            host.restore(self);
        }
        result.and_then(|value| checked.map(|()| value))
    }

    /// Sets the state that the renderer assumes and never changes.
    pub(super) fn apply_defaults(&mut self) -> Result<()> {
        self.cache = StateCache::default();
        let wants_vertex_array = self.driver.api == Api::Gl3
            || (self.screen == Screen::Host && self.capabilities().vertex_array_objects);
        // SAFETY: current. A vertex array is made only where the version has them.
        unsafe {
            // Errors that a host left behind are not ours to report.
            self.take_error();
            if wants_vertex_array && self.vertex_array.is_none() {
                let raw = self.gl.create_vertex_array().map_err(Error::Gl)?;
                self.vertex_array = Some(self.ledger.adopt(raw, Name::VertexArray));
            }
            if let Some(vertex_array) = &self.vertex_array {
                self.gl.bind_vertex_array(Some(vertex_array.raw));
            }
            // Dithering is on by default, and would corrupt distances packed into colours.
            for feature in [glow::DITHER, glow::DEPTH_TEST, glow::CULL_FACE] {
                self.gl.disable(feature);
            }
            self.gl.blend_equation(glow::FUNC_ADD);
            self.gl.clear_stencil(0);
            self.gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            self.gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
        }
        self.defaults_applied = true;
        Ok(())
    }

    pub(super) fn has_vertex_array(&self) -> bool {
        self.vertex_array.is_some()
    }

    fn delete_dropped(&mut self) {
        // SAFETY: current, and the ledger is this context's.
        if unsafe { self.ledger.delete_dropped(&self.gl) } {
            // GL unbinds what it deletes, and hands the names out again.
            self.cache = StateCache::default();
        }
    }

    pub(super) fn finish(&mut self) {
        // SAFETY: current.
        unsafe { self.gl.finish() }
    }

    /// The first pending error. GL may keep a flag for each kind, so a few are drained.
    pub(super) fn take_error(&self) -> Option<u32> {
        // SAFETY: current.
        let errors = std::iter::repeat_with(|| unsafe { self.gl.get_error() });
        let pending = errors.take(8).take_while(|&code| code != glow::NO_ERROR);
        pending.reduce(|first, _| first)
    }

    /// Logs and clears the pending errors, so that the next call is not blamed for them.
    pub(crate) fn discard_errors(&self, origin: impl std::fmt::Display) {
        if let Some(code) = self.take_error() {
            log::warn!("GL error {code:#06x} arose {origin}");
        }
    }

    /// Asking for errors stalls a driver's pipeline, so release builds do not.
    fn check_errors_in_debug(&self) -> Result<()> {
        match cfg!(debug_assertions).then(|| self.take_error()).flatten() {
            Some(code) => Err(Error::Gl(format!("the driver reported error {code:#06x}"))),
            None => Ok(()),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // A context of our own takes its objects with it; a host's lives on.
        if self.owner.is_none() && !self.abandoned {
            self.ledger.drop_all();
            self.delete_dropped();
        }
    }
}
