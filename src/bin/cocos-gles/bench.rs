//! `cocos-gles bench`

use std::path::PathBuf;

use cocos_gles::fidelity::{Bench, SceneFile};
use cocos_gles::{Api, Result, limits};

use crate::gpu::GpuOption;
use crate::output::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene file
    scene: PathBuf,

    /// How many frames to time, after the warm-up
    #[arg(long, value_name = "N", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::SCENE_FRAMES)))]
    frames: u32,

    #[command(flatten)]
    gpu: GpuOption,
}

pub fn run(arguments: Arguments, api: Option<Api>) -> Result<()> {
    let scene = SceneFile::with_file(arguments.scene)?;
    let mut bench = Bench::new(&arguments.gpu.open(api)?, &scene)?;
    bench.measure(arguments.frames)?;
    say(bench.result().to_json());
    Ok(())
}
