//! `cocos-gles render`

use std::path::PathBuf;

use cocos_gles::fidelity::SceneFile;
use cocos_gles::{Api, Gpu, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene file
    scene: PathBuf,

    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

pub fn run(arguments: Arguments, api: Option<Api>) -> Result<()> {
    let scene = SceneFile::with_file(arguments.scene)?;
    let picture = scene.render(&Gpu::headless(api)?)?;
    picture.save_to_file(arguments.output)
}
