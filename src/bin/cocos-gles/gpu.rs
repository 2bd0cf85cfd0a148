//! `--gpu`, and the contexts that obey it.

use cocos_gles::{Api, Capabilities, Gpu, Result};

#[derive(Clone, Copy, clap::Args)]
pub struct GpuOption {
    /// Draw as a weaker GPU would [default: all that this one has]
    #[arg(long)]
    gpu: Option<Class>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Class {
    /// A small phone: 2048-pixel textures, no highp, and only the shaders of GLSL ES 1.00 Appendix A
    Small,
}

impl GpuOption {
    /// The most that the GPU may offer, if the option was given.
    pub fn ceiling(self) -> Option<Capabilities> {
        self.gpu.map(|Class::Small| Capabilities::SMALL_GPU)
    }

    /// A context with no window, held to the ceiling.
    pub fn open(self, api: Option<Api>) -> Result<Gpu> {
        let gpu = Gpu::headless(api)?;
        if let Some(ceiling) = self.ceiling() {
            gpu.restrict(ceiling);
        }
        Ok(gpu)
    }
}
