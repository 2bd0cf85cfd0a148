//! The good files that damaged ones are made from.

use std::fs;
use std::path::{Path, PathBuf};

/// Larger files make slow inputs, and their damage is spread thin.
const LARGEST: u64 = 8 << 10;

/// The small files anywhere under `tests` whose names end in one of `endings`.
pub fn files(endings: &[&str]) -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    list(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"),
        &mut paths,
    );
    paths.retain(|path| {
        endings
            .iter()
            .any(|it| path.to_string_lossy().ends_with(it))
    });
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// Those of [`files`] that hold `word`, for formats that share an extension.
pub fn files_with(ending: &str, word: &str) -> Vec<Vec<u8>> {
    let mut files = files(&[ending]);
    files.retain(|bytes| bytes.windows(word.len()).any(|it| it == word.as_bytes()));
    files
}

fn list(folder: &Path, paths: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        if path.is_dir() {
            list(&path, paths);
        } else if path.metadata().unwrap().len() <= LARGEST {
            paths.push(path);
        }
    }
}
