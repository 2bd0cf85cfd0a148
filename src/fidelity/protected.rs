//! The files that a command must not write over: scenes, and what they draw from.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Playback, SceneFile};
use crate::{Error, Gpu, Result, files};

/// Refuses an `output` that is one of `inputs`, by any name, symbolic link or hard link.
pub fn check_output(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let input = |path: &Path| ProtectedFile::new(path, Role::Input);
    let inputs: ProtectedFiles = inputs.into_iter().map(|it| input(it.as_ref())).collect();
    inputs.check(output, Output::Other)
}

/// What is about to be written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    /// An expected picture or trace, which may replace another.
    ExpectedResult,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct ProtectedFile {
    path: PathBuf,
    role: Role,
}

#[derive(Clone, Debug)]
enum Role {
    Input,
    Scene,
    DrawnBy(PathBuf),
    ExpectedBy(PathBuf),
}

impl ProtectedFile {
    fn new(path: impl Into<PathBuf>, role: Role) -> Self {
        let path = path.into();
        Self { path, role }
    }

    /// A scene, its expected results, and the files that it draws from. `loaded` is `None` for a
    /// broken scene, whose loading stopped before it had asked for them all.
    pub fn all_of(scene: &Path, loaded: Option<&SceneFile>) -> Vec<Self> {
        let drawn = loaded.map_or_else(|| mentioned_in(scene), SceneFile::files_read);
        let drawn = (drawn.into_iter()).map(|it| Self::new(it, Role::DrawnBy(scene.into())));
        let expected = ["png", "trace"]
            .map(|it| Self::new(scene.with_extension(it), Role::ExpectedBy(scene.into())));
        let itself = Self::new(scene, Role::Scene);
        [itself].into_iter().chain(drawn).chain(expected).collect()
    }

    /// As [`all_of`](Self::all_of), for a scene that has not been loaded.
    pub fn load_all_of(gpu: &Gpu, scene: &Path) -> Vec<Self> {
        let file = SceneFile::with_file(scene).ok();
        let loaded = file.filter(|file| Playback::new(gpu, file).is_ok());
        Self::all_of(scene, loaded.as_ref())
    }
}

impl fmt::Display for ProtectedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.role {
            Role::Input => write!(f, "the input {path}"),
            Role::Scene => write!(f, "the scene {path}"),
            Role::DrawnBy(scene) => write!(f, "{path}, which {} draws from", scene.display()),
            Role::ExpectedBy(scene) => write!(f, "{path}, which {} expects", scene.display()),
        }
    }
}

/// Finds a file among thousands without opening each.
#[derive(Clone, Debug, Default)]
pub(super) struct ProtectedFiles {
    files: Vec<ProtectedFile>,
    by_place: HashMap<PathBuf, Vec<usize>>,
    /// A hard link is in another place, and has the same length.
    by_length: HashMap<u64, Vec<usize>>,
}

impl ProtectedFiles {
    /// Refuses to let `path` be replaced or removed, if it is one of these.
    pub fn check(&self, path: &Path, output: Output) -> Result<()> {
        // Nothing is lost where there is no file, and opening a pipe could wait for ever.
        let Some(length) = length_of(path) else {
            return Ok(());
        };
        let place = real_place(path);
        let suspects = [self.by_place.get(&place), self.by_length.get(&length)];
        let mut suspects = suspects.into_iter().flatten().flatten();
        let is_protected = |file: &ProtectedFile| {
            let may_be_replaced =
                output == Output::ExpectedResult && matches!(file.role, Role::ExpectedBy(_));
            !may_be_replaced && same_file::is_same_file(path, &file.path).unwrap_or(false)
        };
        let victim = match suspects.find(|&&at| is_protected(&self.files[at])) {
            Some(&at) => self.files[at].to_string(),
            // A link may also lead to a scene that is no part of this run.
            None if is_json(&place) => format!("the scene {}", place.display()),
            None => return Ok(()),
        };
        let problem = format!("that would overwrite {victim}; give one of them another name");
        Err(Error::io(path, io::Error::other(problem)))
    }
}

impl FromIterator<ProtectedFile> for ProtectedFiles {
    fn from_iter<I: IntoIterator<Item = ProtectedFile>>(files: I) -> Self {
        let mut all = Self::default();
        for (at, file) in files.into_iter().enumerate() {
            let place = real_place(&file.path);
            // Many scenes share one sheet, and one of them speaks for all.
            let neighbours = all.by_place.entry(place).or_default();
            let is_expected = |it: &ProtectedFile| matches!(it.role, Role::ExpectedBy(_));
            if neighbours.iter().all(|&it| is_expected(&all.files[it])) {
                neighbours.push(at);
                if let Some(length) = length_of(&file.path) {
                    all.by_length.entry(length).or_default().push(at);
                }
            }
            all.files.push(file);
        }
        all
    }
}

fn length_of(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok().filter(|it| it.is_file());
    metadata.map(|it| it.len())
}

/// Where a file is, or will be, with no links or `..` in the way.
fn real_place(path: &Path) -> PathBuf {
    let in_its_folder = |_| real_folder(path).join(path.file_name().unwrap_or_default());
    path.canonicalize().unwrap_or_else(in_its_folder)
}

/// The absolute folder that a file is listed in, with no links or `..` in it.
pub(super) fn real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file).with_file_name("");
    folder.canonicalize().unwrap_or(folder)
}

pub(super) fn is_json(path: &Path) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("json"))
}

/// Every file that a piece of text in a broken scene names, and so on through sheets, fonts and
/// maps. It errs towards too many.
fn mentioned_in(scene: &Path) -> Vec<PathBuf> {
    let (mut pending, mut seen, mut found) = (vec![scene.to_owned()], BTreeSet::new(), Vec::new());
    while let Some(file) = pending.pop() {
        let bytes = files::read(&file).unwrap_or_default();
        if image::guess_format(&bytes).is_ok() {
            continue;
        }
        let text = String::from_utf8_lossy(&bytes);
        let pieces = text.split(|it: char| it.is_control() || "\"<>".contains(it));
        let names: BTreeSet<_> = pieces.filter(|it| it.contains('.')).collect();
        let named = names.into_iter().map(|name| {
            let unescaped = serde_json::from_str::<String>(&format!("\"{name}\""));
            let name = unescaped.as_deref().unwrap_or(name).replace('\\', "/");
            file.with_file_name("").join(name.trim())
        });
        // A sheet need not name its texture.
        let is_sheet = file.extension().is_some_and(|it| it == "plist");
        for path in named.chain(is_sheet.then(|| file.with_extension("png"))) {
            if path.is_file() && seen.insert(real_place(&path)) {
                found.push(path.clone());
                pending.push(path);
            }
        }
    }
    found
}
