//! What every way of opening a context has in common.

use std::rc::Rc;
use std::sync::Arc;

use crate::gl::{ContextOwner, Screen};
use crate::{Api, Error, Gpu, Result};

/// A context that has just been made, and is current.
pub(super) struct FreshContext {
    pub gl: Arc<glow::Context>,
    pub owner: Rc<dyn ContextOwner>,
}

impl FreshContext {
    pub fn into_gpu(self, screen: Screen) -> Result<Gpu> {
        self.owner.make_current()?;
        // SAFETY: the context is current, and is the owner's.
        unsafe { Gpu::adopt(self.gl, Some(self.owner), screen) }
    }

    pub fn replace_in(self, gpu: &Gpu) -> Result<()> {
        self.owner.make_current()?;
        // SAFETY: the context is current, and is the owner's.
        unsafe { gpu.adopt_replacement(self.gl, Some(self.owner)) }
    }
}

/// Opens the API that is wanted, or with no wish the first that works.
pub(super) fn first_working<T>(
    wanted: Option<Api>,
    mut open: impl FnMut(Api) -> Result<T>,
) -> Result<T> {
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

pub(super) fn error(cause: impl ToString) -> Error {
    Error::Platform(cause.to_string())
}
