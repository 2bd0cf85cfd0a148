//! `cocos-gles render`

use std::path::PathBuf;

use cocos_gles::fidelity::SceneFile;
use cocos_gles::{Api, Result};

use crate::gpu::GpuOption;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene file
    scene: PathBuf,

    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    #[command(flatten)]
    gpu: GpuOption,
}

pub fn run(arguments: Arguments, api: Option<Api>) -> Result<()> {
    let scene = SceneFile::with_file(arguments.scene)?;
    let picture = scene.render(&arguments.gpu.open(api)?)?;
    picture.save_to_file(arguments.output)
}
