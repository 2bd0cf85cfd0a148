//! Keeping the folders of the machine that ran the tests out of a report that others will read.

use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The absolute folders that paths are shown relative to, deepest first.
pub(super) struct Bases(Vec<String>);

impl Bases {
    /// The working directory, and the parent of each of `folders` that is outside it.
    pub fn new(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let working = std::env::current_dir().ok();
        let is_outside = |it: &PathBuf| working.as_ref().is_none_or(|base| !it.starts_with(base));
        let parents = (folders.into_iter().filter(is_outside))
            .filter_map(|it| it.parent().map(Path::to_owned));
        let mut bases: Vec<_> = (parents.chain(working.clone()))
            .filter(|it| it.is_absolute() && it.parent().is_some())
            .map(|it| it.display().to_string())
            .collect();
        bases.sort_by_key(|it| Reverse(it.len()));
        Self(bases)
    }

    /// `text` with the paths in it made relative.
    pub fn shorten(&self, text: &str) -> String {
        let shorten_word = |word: &str| {
            let mut rests = self
                .0
                .iter()
                .filter_map(|base| word.strip_prefix(base.as_str()));
            rests.find_map(|rest| match rest.strip_prefix(['/', MAIN_SEPARATOR]) {
                Some(below) => Some((word.len() - below.len(), "")),
                None if rest.chars().next().is_none_or(is_delimiter) => {
                    Some((word.len() - rest.len(), "."))
                }
                None => None,
            })
        };
        let (mut shortened, mut rest) = (String::new(), text);
        while !rest.is_empty() {
            let (skipped, instead) = shorten_word(rest).unwrap_or_default();
            let after = &rest[skipped..];
            let word = after
                .split_inclusive(is_delimiter)
                .next()
                .unwrap_or_default();
            shortened.extend([instead, word]);
            rest = &after[word.len()..];
        }
        shortened
    }
}

/// What comes before and after a path in a message.
fn is_delimiter(character: char) -> bool {
    character.is_whitespace() || character == '`'
}

/// The deepest folder that holds all of `folders`.
pub(in crate::fidelity) fn common_folder(
    folders: impl IntoIterator<Item = PathBuf>,
) -> Option<PathBuf> {
    folders.into_iter().reduce(|shared, folder| {
        let found = shared.ancestors().find(|it| folder.starts_with(it));
        found.map(Path::to_owned).unwrap_or_default()
    })
}
