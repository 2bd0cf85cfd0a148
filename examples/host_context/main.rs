//! Draws into a context that someone else owns, as an iOS view or an SDL window would offer.
//!
//! The host paints a sky, the director draws a unit over it, and the host paints grass in front.
//! `--api gles2|gl2|gl3` picks the context that the host makes.

#![allow(unsafe_code, reason = "the host calls GL itself")]
#![cfg_attr(any(target_arch = "wasm32", target_os = "android"), allow(dead_code))]

#[path = "../common/mod.rs"]
mod common;
mod scenery;
#[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
mod window;

use std::sync::Arc;

use cocos_gles::*;
use scenery::Scenery;

/// The window's size.
pub const SIZE: PixelSize = PixelSize::new(480, 320);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
    window::run()?;
    Ok(())
}

/// All that a host needs to do, whatever made its context.
pub struct Host {
    scenery: Scenery,
    director: Director<()>,
}

impl Host {
    /// Loads the host's scenery, and starts a director in its context.
    ///
    /// # Safety
    /// `gl` must be current on this thread for as long as the host lives.
    pub unsafe fn new(gl: Arc<glow::Context>) -> Result<Self> {
        // SAFETY: the caller keeps the context current.
        let gpu = unsafe { Gpu::from_glow(Arc::clone(&gl)) }?;
        // SAFETY: likewise.
        let scenery = unsafe { Scenery::new(gl, gpu.api()) }.map_err(Error::Gl)?;

        let director = Director::new(&gpu, View::new(SIZE), |cx| {
            cx.set_design_resolution_size(SIZE, ResolutionPolicy::ExactFit)?;
            // The sky must stay.
            cx.renderer.set_clear_color(None);
            common::embed_art(&mut cx.assets);
            let scene = cx.scene();
            let unit = common::add_unit(cx, scene, [240.0, 110.0])?;
            cx[unit].set_effect(Outline::new(5.0, Color3B::WHITE));
            cx.run_with_scene(scene)
        })?;
        Ok(Self { scenery, director })
    }

    /// Draws into whichever framebuffer is bound.
    pub fn frame(&mut self, size: PixelSize, dt: f32) -> Result<()> {
        self.director.resize(size)?;
        self.director.update(dt)?;

        self.scenery.draw_sky(size);
        self.director.draw()?;
        // The host's program, buffer and viewport are still as it left them.
        self.scenery.draw_grass();
        Ok(())
    }
}
