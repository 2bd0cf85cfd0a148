//! A context with no window, for tests and tools.

#[cfg_attr(all(unix, not(target_os = "macos")), path = "egl.rs")]
#[cfg_attr(target_arch = "wasm32", path = "webgl.rs")]
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(windows, path = "wgl.rs")]
mod system;

use crate::gl::Screen;
use crate::{Api, Error, Gpu, Result};

impl Gpu {
    /// A context that needs no window or display. With no `api` it is OpenGL ES 2, or failing that
    /// what the system has.
    ///
    /// Any number can live at once, on one thread or several.
    ///
    /// ```
    /// use cocos_gles::{Api, Gpu};
    ///
    /// let gpu = Gpu::headless(Some(Api::Gl3))?;
    /// assert_eq!(gpu.api(), Api::Gl3);
    /// # Ok::<(), cocos_gles::Error>(())
    /// ```
    pub fn headless(api: Option<Api>) -> Result<Self> {
        super::opening::first_working(api, |api| system::open(api)?.into_gpu(Screen::Offscreen))
    }

    /// Destroys a [`headless`](Self::headless) context and carries on in a new one, as happens on a
    /// phone while the user is in another app. It lets a test check that a game survives that.
    pub fn simulate_context_loss(&self) -> Result<()> {
        if self.screen() != Screen::Offscreen {
            let message = "only a headless context can be replaced at will; \
                           in an App, call `lose_context` and it makes a new one";
            return Err(Error::Invalid(message.into()));
        }
        self.lose_context();
        system::open(self.api())?.replace_in(self)
    }
}
