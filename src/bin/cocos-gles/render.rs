//! `cocos-gles render`

use std::path::PathBuf;

use cocos_gles::fidelity::{SceneFile, check_output};
use cocos_gles::{Api, Result};

use crate::gpu::GpuOption;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene file, or a .csb layout, a .tmx map or a particle .plist
    scene: PathBuf,

    /// The picture to write: .png, .jpg or .webp
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    #[command(flatten)]
    gpu: GpuOption,
}

pub fn run(arguments: Arguments, api: Option<Api>) -> Result<()> {
    let scene = SceneFile::with_file(&arguments.scene)?;
    let picture = scene.render(&arguments.gpu.open(api)?)?;
    let inputs = scene.files_read().into_iter().chain([arguments.scene]);
    check_output(&arguments.output, inputs)?;
    picture.save_to_file(arguments.output)
}
