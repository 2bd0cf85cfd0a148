//! Draws scene files in a browser, for `browser.cjs`. It does nothing anywhere else.

fn main() {}

#[cfg(target_arch = "wasm32")]
mod browser {
    use cocos_gles::fidelity::{ExpectedPicture, SceneFile, Tolerance};
    use cocos_gles::{Assets, Capabilities, Gpu};
    use wasm_bindgen::prelude::*;

    /// Chromium's software rasteriser has only four subpixel bits.
    const CHANNEL_TOLERANCE: u8 = 8;

    /// Scene files and all that they name.
    #[wasm_bindgen]
    #[derive(Default)]
    pub struct Scenes(Assets);

    #[wasm_bindgen]
    impl Scenes {
        /// No files yet.
        #[wasm_bindgen(constructor)]
        pub fn new() -> Self {
            std::panic::set_hook(Box::new(|panic| {
                web_sys::console::error_1(&panic.to_string().into());
            }));
            Self::default()
        }

        /// Adds a file for good.
        pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
            self.0.embed(name, bytes.leak());
        }

        /// Throws unless `STEM.json` draws `STEM.png`, and says how close it came.
        pub fn check(&self, stem: &str, small_gpu: bool) -> Result<String, JsError> {
            let gpu = Gpu::headless(None)?;
            if small_gpu {
                gpu.restrict(Capabilities::SMALL_GPU);
            }
            let scene = SceneFile::with_assets(&self.0, &format!("{stem}.json"))?;
            let expected = self.0.bytes(&format!("{stem}.png"))?;
            let tolerance = Tolerance {
                channel: CHANNEL_TOLERANCE,
                ..scene.tolerance()
            };
            let expected = ExpectedPicture::with_bytes(stem, &expected)?;
            let comparison = expected.compare(&scene.render(&gpu)?, tolerance);
            match comparison.matches() {
                true => Ok(comparison.to_string()),
                false => Err(JsError::new(&comparison.to_string())),
            }
        }
    }
}
