//! Contexts and event loops: in a window, in a canvas, or with neither.

#![allow(unsafe_code)]
// iOS has no glutin: there the context is the caller's, through `Gpu::from_glow`.
#![cfg(all(feature = "headless", not(target_os = "ios")))]

#[cfg(feature = "window")]
mod app;
#[cfg(target_arch = "wasm32")]
mod canvas;
#[cfg(not(target_arch = "wasm32"))]
mod context;
mod headless;

use std::rc::Rc;
use std::sync::Arc;

#[cfg(feature = "window")]
pub use app::*;

use crate::gl::{ContextOwner, Screen};
use crate::{Api, Error, Gpu, Result};

/// A context that has just been made, and is current.
struct Context {
    gl: Arc<glow::Context>,
    owner: Rc<dyn ContextOwner>,
}

impl Context {
    fn into_gpu(self, screen: Screen) -> Result<Gpu> {
        self.owner.make_current()?;
        // SAFETY: the context is current, and is the owner's.
        unsafe { Gpu::adopt(self.gl, Some(self.owner), screen) }
    }

    fn replace_in(self, gpu: &Gpu) -> Result<()> {
        self.owner.make_current()?;
        // SAFETY: the context is current, and is the owner's.
        unsafe { gpu.adopt_replacement(self.gl, Some(self.owner)) }
    }
}

/// Opens the API that is wanted, or with no wish the first that works.
fn first_working<T>(wanted: Option<Api>, mut open: impl FnMut(Api) -> Result<T>) -> Result<T> {
    let mut message = String::from("no OpenGL context could be made");
    for api in Api::ALL {
        if wanted.is_none_or(|wanted| wanted == api) {
            match open(api) {
                Ok(opened) => return Ok(opened),
                Err(error) => message += &format!("\n  {api}: {error}"),
            }
        }
    }
    if cfg!(target_os = "linux") {
        message += "\nOn Debian or Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri";
    }
    Err(Error::Platform(message))
}

fn error(cause: impl ToString) -> Error {
    Error::Platform(cause.to_string())
}
