//! Noticing that any of some files has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Error, Result};

/// A save is often several writes, so a change counts once the files have rested this long.
const SETTLING_TIME: Duration = Duration::from_millis(80);

/// Watches the files' folders, because editors save by replacing a file.
pub(super) struct Watch {
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// The files, or for one whose folder is missing the first missing folder on its way.
    targets: BTreeSet<PathBuf>,
    last_change: Option<Instant>,
}

impl Watch {
    pub fn new() -> Self {
        let (sender, events) = channel();
        Self {
            watcher: None,
            sender,
            events,
            targets: BTreeSet::new(),
            last_change: None,
        }
    }

    /// Watches `files`, which need not exist, in place of those before.
    pub fn follow(&mut self, files: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        let failed = |error| Error::Platform(format!("cannot watch for changes: {error}"));
        let targets = files.into_iter().flat_map(|file| {
            // A link changes when it is replaced, and when what it points to is.
            [entry_towards(&file), file.canonicalize().ok()]
        });
        self.targets = targets.flatten().collect();
        let folders: BTreeSet<_> = self.targets.iter().filter_map(|it| it.parent()).collect();
        let mut watcher = notify::recommended_watcher(self.sender.clone()).map_err(failed)?;
        for folder in folders {
            (watcher.watch(folder, RecursiveMode::NonRecursive)).map_err(failed)?;
        }
        // The old watcher goes only now, so that no change falls between the two.
        self.watcher = Some(watcher);
        Ok(())
    }

    /// True once for each burst of changes, when it has ended.
    pub fn has_changed(&mut self) -> bool {
        let concerns = |path: &PathBuf| self.targets.iter().any(|it| it.starts_with(path));
        for event in self.events.try_iter().flatten() {
            if event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(concerns))
            {
                self.last_change = Some(Instant::now());
            }
        }
        let settled = |time: &mut Instant| time.elapsed() >= SETTLING_TIME;
        self.last_change.take_if(settled).is_some()
    }
}

/// The entry that leads to `file` in the deepest folder that exists.
fn entry_towards(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    (file.ancestors()).find_map(|it| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?)))
}
