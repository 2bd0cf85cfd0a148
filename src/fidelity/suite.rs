//! Scene files as regression tests.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::report::Exhibits;
use super::snapshot::{remove_evidence, wrote};
use super::{Playback, SceneFile, Snapshot, Trace, Verdict};
use crate::{Api, Error, Gpu, Result, files};

/// The scene files under some paths, and how to test them.
#[derive(Clone, Debug)]
pub struct Suite {
    scenes: Vec<PathBuf>,
    /// The deepest folder that holds every scene.
    root: PathBuf,
    /// The API whose pictures are accepted.
    update_from: Option<Api>,
    report_folder: Option<PathBuf>,
    api_in_names: bool,
}

/// How one scene fared on one API.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneResult {
    /// The scene file.
    pub scene: PathBuf,
    /// The API that it was drawn with.
    pub api: Api,
    /// The driver that drew it.
    pub driver: String,
    /// The worse of the picture's verdict and the trace's.
    pub verdict: Verdict,
    /// What differs or went wrong, and which files were written. It may have several lines.
    pub message: String,
    pub(super) exhibits: Option<Exhibits>,
}

impl Suite {
    /// Takes each path that is a file, and the `.json` files below each that is a folder, in
    /// sorted order. Hidden entries are left out, and no file is taken twice.
    pub fn find(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut pending: Vec<_> = paths.iter().rev().map(|it| it.as_ref().into()).collect();
        let (mut scenes, mut seen) = (Vec::new(), HashSet::new());
        let mut root: Option<PathBuf> = None;
        while let Some::<PathBuf>(path) = pending.pop() {
            let real = (path.canonicalize()).map_err(|error| Error::io(&path, error))?;
            if !seen.insert(real) {
                continue;
            }
            if path.is_dir() {
                pending.extend(candidates_in(&path)?.into_iter().rev());
                continue;
            }
            let folder = real_folder(&path);
            let shared = root.as_deref().unwrap_or(&folder).ancestors();
            root = shared
                .into_iter()
                .find(|it| folder.starts_with(it))
                .map(Path::to_owned);
            scenes.push(path);
        }
        Ok(Self {
            scenes,
            root: root.unwrap_or_default(),
            update_from: None,
            report_folder: None,
            api_in_names: false,
        })
    }

    /// Rewrites the expected results that are missing, or that `api` fails to match. Other APIs
    /// only compare, so that they cannot undo one another's updates.
    pub fn with_update_from(mut self, api: Option<Api>) -> Self {
        self.update_from = api;
        self
    }

    /// Writes failures' pictures into `folder` instead of beside the scenes, and keeps the
    /// pictures that a [`Report`](super::Report) shows.
    pub fn with_report_folder(mut self, folder: Option<PathBuf>) -> Self {
        self.report_folder = folder;
        self
    }

    /// Names failures' pictures `NAME.API.actual.png`, for a run on several APIs.
    pub fn with_api_in_names(mut self, enabled: bool) -> Self {
        self.api_in_names = enabled;
        self
    }

    /// The scene files that were found.
    pub fn scenes(&self) -> &[PathBuf] {
        &self.scenes
    }

    /// Draws one scene and compares it with its picture, and with its trace if it has one.
    pub fn test(&self, gpu: &Gpu, scene: &Path) -> SceneResult {
        let mut result = SceneResult {
            scene: scene.to_owned(),
            api: gpu.api(),
            driver: gpu.driver_name(),
            verdict: Verdict::Passed,
            message: String::new(),
            exhibits: None,
        };
        if let Err(error) = self.examine(gpu, &mut result) {
            // The result names the scene already.
            let (error, name) = (error.to_string(), format!("{}: ", scene.display()));
            result.add(Verdict::Broken, error.strip_prefix(&name).unwrap_or(&error));
        }
        result
    }

    fn examine(&self, gpu: &Gpu, result: &mut SceneResult) -> Result<()> {
        let update = self.update_from == Some(result.api);
        let plain = self.evidence_stem(&result.scene);
        let with_api = plain.with_added_extension(result.api.name());
        // An earlier run may have named its pictures either way.
        remove_evidence(&plain);
        remove_evidence(&with_api);

        let file = SceneFile::with_file(&result.scene)?;
        let trace_path = result.scene.with_extension("trace");
        let mut playback = Playback::new(gpu, &file)?;
        let trace = match trace_path.exists() {
            true => Some(playback.play_traced()?),
            false => playback.play().map(|()| None)?,
        };
        let actual = playback.draw_to_image()?;

        let checked = Snapshot::new(result.scene.with_extension("png"))
            .with_tolerance(file.tolerance())
            .with_update(update)
            .with_evidence_at(if self.api_in_names { with_api } else { plain })
            .check(&actual);
        result.add(checked.verdict, &checked.message);
        if self.report_folder.is_some() {
            result.exhibits = Some(Exhibits::new(&actual, checked.compared.as_ref())?);
        }
        trace.map_or(Ok(()), |it| check_trace(&it, &trace_path, update, result))
    }

    /// In a report folder the scenes' own folders are kept apart, as two may hold the same name.
    fn evidence_stem(&self, scene: &Path) -> PathBuf {
        let stem = scene.with_extension("");
        let Some(report) = &self.report_folder else {
            return stem;
        };
        let folder = real_folder(scene);
        let below_root = folder.strip_prefix(&self.root).unwrap_or(Path::new(""));
        (report.join(below_root)).join(stem.file_name().unwrap_or_default())
    }
}

impl SceneResult {
    fn add(&mut self, verdict: Verdict, message: &str) {
        // The first line is the one that is read, so it says what is worst.
        let parts = match verdict > self.verdict {
            true => [message, &self.message],
            false => [&self.message, message],
        };
        self.message = parts.join("\n").trim().to_owned();
        self.verdict = self.verdict.max(verdict);
    }
}

fn check_trace(actual: &Trace, path: &Path, update: bool, result: &mut SceneResult) -> Result<()> {
    let (verdict, problem) = match Trace::with_file(path).map(|it| it.mismatch(actual)) {
        Ok(None) => return Ok(()),
        Ok(Some(mismatch)) => (Verdict::Failed, format!("the trace differs: {mismatch}")),
        Err(error) => (Verdict::Broken, error.to_string()),
    };
    if update && !actual.is_empty() {
        files::write(path, actual.to_json().as_bytes())?;
        result.add(Verdict::Updated, &(problem + &wrote(path)));
    } else {
        result.add(verdict, &problem);
    }
    Ok(())
}

/// A folder's subfolders and scene files, sorted.
fn candidates_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let io_error = |error| Error::io(folder, error);
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(io_error)? {
        let entry = entry.map_err(io_error)?;
        let path = entry.path();
        let is_json = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("json"));
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && (path.is_dir() || (is_json && path.is_file())) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// The absolute folder that a file is listed in, with no links or `..` in it.
fn real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file).with_file_name("");
    folder.canonicalize().unwrap_or(folder)
}
