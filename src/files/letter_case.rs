//! Names that are right but for letter case. Windows and macOS forgive them; Linux, phones and
//! the web do not.

use std::path::{Path, PathBuf};

pub(crate) fn are_alike(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// What to tell someone who asked for `twin` in another case.
pub(crate) fn hint(twin: &Path) -> String {
    format!(
        "`{}` exists, and differs only in letter case",
        twin.display()
    )
}

/// The file that a missing `path` would lead to if case did not count, in any of its parts.
pub(crate) fn on_disk(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for part in path {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let entries = Path::new(".").join(&found).read_dir().ok()?.flatten();
        let names = entries.map(|entry| entry.file_name());
        let alike = names.filter(|it| are_alike(&it.to_string_lossy(), &part.to_string_lossy()));
        found.push(alike.min()?);
    }
    found.is_file().then_some(found)
}

/// Warns of a file that opened only because this system forgives its case.
pub(super) fn warn_of_slip(path: &Path) {
    if cfg!(any(windows, target_os = "macos"))
        && let Ok(real) = path.canonicalize()
        && let Some(name) = misspelled_part(path, &real)
    {
        let (path, name) = (path.display(), name.display());
        log::warn!("{path}: the name on disk is `{name}`; on phones and Linux letter case counts");
    }
}

/// The part of `real` that `asked` has in another case. They are compared from the end, for as long
/// as no link or `..` sets them apart.
fn misspelled_part<'a>(asked: &Path, real: &'a Path) -> Option<&'a Path> {
    let mut pairs = asked.iter().rev().zip(real.iter().rev());
    let (asked, real) = pairs.find(|(asked, real)| asked != real)?;
    are_alike(&asked.to_string_lossy(), &real.to_string_lossy()).then_some(Path::new(real))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_found_in_any_part() {
        let part = |asked| misspelled_part(Path::new(asked), Path::new("/game/art/hero.png"));
        assert_eq!(part("art/Hero.PNG"), Some(Path::new("hero.png")));
        assert_eq!(part("Art/hero.png"), Some(Path::new("art")));
        for right in ["art/hero.png", "../art/hero.png", "link/hero.png"] {
            assert_eq!(part(right), None);
        }
    }
}
