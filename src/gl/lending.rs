//! Letting a user's code make GL calls in the middle of a frame.

use std::sync::Arc;

use glow::HasContext;

use super::host_extras::Extra;
use super::state::StateCache;
use super::{Api, Device};
use crate::{BlendFunc, Result};

impl Device {
    pub fn context(&self) -> Arc<glow::Context> {
        Arc::clone(&self.gl)
    }

    pub fn api(&self) -> Api {
        self.driver.api
    }

    /// Trusts nothing that the state cache knows.
    pub fn forget_state(&mut self) {
        self.cache = StateCache::default();
    }

    /// Runs `work`, which may change any state, and then carries on with the pass where it was.
    pub fn lend(
        &mut self,
        borrower: &str,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.set_blend(BlendFunc::ALPHA_PREMULTIPLIED);
        self.activate_unit(0);
        // SAFETY: current. With no array enabled, a draw cannot read past a buffer of ours.
        unsafe {
            (0..super::buffer::LOCATIONS).for_each(|at| self.gl.disable_vertex_attrib_array(at));
            self.gl.bind_buffer(glow::ARRAY_BUFFER, None);
            self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, None);
            self.gl.use_program(None);
        }
        let pass = std::mem::take(&mut self.cache);
        let result = work(self);
        if cfg!(debug_assertions) {
            self.discard_errors(format_args!("in the raw GL of a {borrower}"));
        }
        self.reset_state()?;
        self.resume_pass(&pass);
        result
    }

    /// Undoes all that could spoil the renderer's draws, but is not in its state cache.
    fn reset_state(&mut self) -> Result<()> {
        let version = self.gl.version();
        let (is_3, is_desktop) = (version.major >= 3, self.driver.api != Api::Gles2);
        let has_divisors = (version.major, version.minor) >= (3, if is_desktop { 3 } else { 0 });
        Extra::take_all(self);
        // SAFETY: current, and each call is made only where the version has it.
        unsafe {
            if is_3 && !self.has_vertex_array() {
                self.gl.bind_vertex_array(None);
            }
            self.apply_defaults()?;
            for location in 0..self.gl.get_parameter_i32(glow::MAX_VERTEX_ATTRIBS) as u32 {
                self.gl.disable_vertex_attrib_array(location);
                if has_divisors {
                    self.gl.vertex_attrib_divisor(location, 0);
                }
            }
            self.gl.disable(glow::SAMPLE_ALPHA_TO_COVERAGE);
            self.gl.disable(glow::SAMPLE_COVERAGE);
            if is_desktop {
                self.gl.disable(glow::COLOR_LOGIC_OP);
                self.gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            }
        }
        Ok(())
    }
}
