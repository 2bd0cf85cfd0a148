//! The handle to a GL context, which outlives the context's loss.

use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::capabilities::Driver;
use super::{Api, Capabilities, Device};
use crate::shader::Dialect;
use crate::{Error, Result};

/// The platform's side of a context that this crate made.
pub(crate) trait ContextOwner {
    /// Makes the context current on this thread, if it is not.
    fn make_current(&self) -> Result<()>;

    /// Whether the system has taken the context away.
    fn is_lost(&self) -> bool {
        false
    }
}

/// Where [`Renderer::draw`](crate::Renderer::draw) puts a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    /// The default framebuffer of a window or canvas, which has a stencil buffer.
    #[cfg_attr(any(not(feature = "window"), target_os = "ios"), allow(dead_code))]
    Window,
    /// A texture, for want of a window.
    Offscreen,
    /// Whichever framebuffer the context's host has bound.
    Host,
}

/// A shared handle to a GL context. Textures, programs and renderers are made from it.
///
/// The context behind it may be lost and replaced. Everything made from the handle then rebuilds
/// itself when it is next drawn.
#[derive(Clone)]
pub struct Gpu(Rc<Shared>);

struct Shared {
    /// `None` while the context is lost.
    device: RefCell<Option<Device>>,
    driver: RefCell<Driver>,
    restriction: Cell<Option<Capabilities>>,
    screen: Screen,
    generation: Cell<u64>,
    content_scale: Cell<f32>,
}

impl Gpu {
    /// Draws with a context that the caller owns, into whichever framebuffer the caller has bound.
    ///
    /// Each call puts back the GL state that it changes, with one exception: on a context without
    /// vertex array objects, attribute arrays 0 to 7 are left disabled and their pointers changed.
    ///
    /// # Safety
    /// The context must be current on this thread now, and whenever this handle or anything made
    /// from it is used or dropped, until [`lose_context`](Self::lose_context) is called.
    pub unsafe fn from_glow(gl: impl Into<Arc<glow::Context>>) -> Result<Self> {
        // SAFETY: the caller keeps the context current.
        unsafe { Self::adopt(gl.into(), None, Screen::Host) }
    }

    /// # Safety
    /// `gl` must be current. With no `owner` it must stay so; otherwise it is the owner's context.
    pub(crate) unsafe fn adopt(
        gl: Arc<glow::Context>,
        owner: Option<Rc<dyn ContextOwner>>,
        screen: Screen,
    ) -> Result<Self> {
        // SAFETY: the caller made the context current.
        let driver = unsafe { Driver::query(&gl) }?;
        Ok(Self(Rc::new(Shared {
            device: RefCell::new(Some(Device::new(gl, owner, driver.clone(), screen))),
            driver: RefCell::new(driver),
            restriction: Cell::new(None),
            screen,
            generation: Cell::new(0),
            content_scale: Cell::new(1.0),
        })))
    }

    /// Says that the context is gone. Its objects are forgotten, and drawing does nothing until
    /// [`replace_context`](Self::replace_context).
    pub fn lose_context(&self) {
        if let Some(device) = self.idle_device().and_then(|mut device| device.take()) {
            device.abandon();
        }
    }

    /// Carries on in a new context, after the caller's old one was lost.
    ///
    /// # Safety
    /// As for [`from_glow`](Self::from_glow).
    pub unsafe fn replace_context(&self, gl: impl Into<Arc<glow::Context>>) -> Result<()> {
        // SAFETY: the caller keeps the context current.
        unsafe { self.adopt_replacement(gl.into(), None) }
    }

    /// # Safety
    /// As for [`adopt`](Self::adopt).
    pub(crate) unsafe fn adopt_replacement(
        &self,
        gl: Arc<glow::Context>,
        owner: Option<Rc<dyn ContextOwner>>,
    ) -> Result<()> {
        self.idle_device().ok_or_else(busy)?;
        // SAFETY: the caller made the context current.
        let driver = unsafe { Driver::query(&gl) }?;
        self.lose_context();
        let device = Device::new(gl, owner, driver.clone(), self.0.screen);
        self.0.device.replace(Some(device));
        self.0.driver.replace(driver);
        self.0.generation.set(self.generation() + 1);
        if let Some(restriction) = self.0.restriction.get() {
            self.restrict(restriction);
        }
        Ok(())
    }

    /// Whether the context is lost and not yet replaced.
    pub fn is_lost(&self) -> bool {
        (self.idle_device()).is_some_and(|device| device.as_ref().is_none_or(Device::is_lost))
    }

    /// How many times the context has been replaced.
    pub fn generation(&self) -> u64 {
        self.0.generation.get()
    }

    /// The API that the context speaks.
    pub fn api(&self) -> Api {
        self.0.driver.borrow().api
    }

    /// The driver's renderer and version strings.
    pub fn driver_name(&self) -> String {
        self.0.driver.borrow().name.clone()
    }

    /// What the renderer may ask of this GPU.
    pub fn capabilities(&self) -> Capabilities {
        self.0.driver.borrow().capabilities
    }

    /// Behaves from now on like a GPU with no more than `ceiling`, to try a game against a small
    /// phone. Call it before making textures and programs.
    pub fn restrict(&self, ceiling: Capabilities) {
        let capabilities = self.capabilities().intersection(ceiling);
        self.0.restriction.set(Some(capabilities));
        self.0.driver.borrow_mut().capabilities = capabilities;
        if let Some(Some(device)) = self.idle_device().as_deref_mut() {
            device.driver.capabilities = capabilities;
        }
    }

    /// Image pixels per point, for textures made from now on.
    #[doc(alias = "getContentScaleFactor")]
    pub fn content_scale_factor(&self) -> f32 {
        self.0.content_scale.get()
    }

    /// Sets the image pixels per point of textures made from now on: 2 for double-density art.
    #[doc(alias = "setContentScaleFactor")]
    pub fn set_content_scale_factor(&self, factor: f32) -> Result<()> {
        if !(factor.is_finite() && factor > 0.0) {
            let message = format!("a content scale factor must be positive, not {factor}");
            return Err(Error::Invalid(message));
        }
        self.0.content_scale.set(factor);
        Ok(())
    }

    /// Deletes the objects that were dropped, and waits until the GPU has done all its work.
    #[doc(alias = "glFinish")]
    pub fn finish(&self) -> Result<()> {
        self.with_device(|device| {
            device.finish();
            Ok(())
        })
    }

    /// How many GL objects this crate holds in the context. Dropped ones count until the next
    /// frame or [`finish`](Self::finish).
    pub fn live_objects(&self) -> usize {
        let count = |device: RefMut<Option<Device>>| Some(device.as_ref()?.ledger.live_count());
        self.idle_device().and_then(count).unwrap_or(0)
    }

    /// How many GL objects this crate has ever made in the context. A steady frame adds none.
    pub fn created_objects(&self) -> u64 {
        let count = |device: RefMut<Option<Device>>| Some(device.as_ref()?.ledger.created_count());
        self.idle_device().and_then(count).unwrap_or(0)
    }

    /// Sets the alpha of the finished frame to one, so that a compositor shows nothing through it.
    #[cfg(all(feature = "window", not(target_os = "ios")))]
    pub(crate) fn make_screen_opaque(&self) -> Result<()> {
        use glow::HasContext;
        self.with_device(|device| {
            device.bind_screen(false)?;
            device.set_scissor(None);
            device.set_stencil(super::Stencil::OFF);
            // SAFETY: current. The mask ends as the state cache has it for that stencil mode.
            unsafe {
                device.gl.color_mask(false, false, false, true);
                device.gl.clear_color(0.0, 0.0, 0.0, 1.0);
                device.gl.clear(glow::COLOR_BUFFER_BIT);
                device.gl.color_mask(true, true, true, true);
            }
            Ok(())
        })
    }

    pub(crate) fn screen(&self) -> Screen {
        self.0.screen
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.0.driver.borrow().dialect()
    }

    /// The device's slot, unless a frame has it: a node's raw GL runs in the middle of one.
    fn idle_device(&self) -> Option<RefMut<'_, Option<Device>>> {
        self.0.device.try_borrow_mut().ok()
    }

    /// Runs `work` with the context current and its state in known order.
    pub(crate) fn with_device<T>(&self, work: impl FnOnce(&mut Device) -> Result<T>) -> Result<T> {
        let mut device = self.idle_device().ok_or_else(busy)?;
        let device = device.as_mut().filter(|device| !device.is_lost());
        let device = device.ok_or_else(|| Error::Gl("the context is lost".into()))?;
        device.run(work)
    }
}

fn busy() -> Error {
    Error::Invalid("the GPU is busy with a frame".into())
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({}: {})", self.api(), self.driver_name())
    }
}
