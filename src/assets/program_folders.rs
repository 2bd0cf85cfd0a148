//! Where a shipped game keeps its files, whatever the working directory is.

use std::path::{Path, PathBuf};

/// The executable's folder, after the `Resources` of the Mac app that it is part of.
pub(super) fn program_folders() -> Vec<PathBuf> {
    // There the executable is the system's, and the files are in the APK.
    if cfg!(target_os = "android") {
        return Vec::new();
    }
    let Ok(mut program) = std::env::current_exe() else {
        return Vec::new();
    };
    // macOS gives the link that the program was started by.
    if cfg!(target_os = "macos") {
        program = program.canonicalize().unwrap_or(program);
    }
    let folder = program.parent();
    let bundle = folder.filter(|it| it.ends_with("Contents/MacOS"));
    let resources = bundle.map(|it| it.with_file_name("Resources"));
    resources
        .into_iter()
        .chain(folder.map(Path::to_owned))
        .collect()
}
