//! `cocos-gles view`

use std::path::PathBuf;

use cocos_gles::{Api, Result, fidelity};

use crate::output::{complain, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene file
    scene: PathBuf,
}

pub fn run(arguments: Arguments, api: Option<Api>) -> Result<()> {
    let name = arguments.scene.display().to_string();
    fidelity::view(&arguments.scene, api, move |error| match error {
        None => say(format_args!("reloaded {name}")),
        Some(error) => complain(format_args!("error: {error}")),
    })
}
