//! Scene files, picture comparison and the `cocos-gles` command.

#![cfg(feature = "cli")]

mod check;
mod comparison;
mod errors;
mod folder;
mod limits;
mod outputs;
mod reference;
mod report;
mod scene_keys;
mod test_command;
mod tools;
#[cfg(target_os = "linux")]
mod view;
#[cfg(target_os = "linux")]
#[path = "../platform/xvfb.rs"]
mod xvfb;
