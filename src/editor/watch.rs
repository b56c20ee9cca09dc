//! Notices when another program changes a file. It polls on a thread of its own, which works on
//! network drives too, and wakes the editor only for a change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, SystemTime};

/// A file as it was when the editor last read or wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
}

impl Seen {
    pub fn now(path: &Path) -> Self {
        let stamp = path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        Self { path: path.to_owned(), stamp }
    }

    /// The file as it is now, if that is not how it was.
    pub fn change(&self) -> Option<Self> {
        Some(Self::now(&self.path)).filter(|now| now != self)
    }

    pub fn exists(&self) -> bool {
        self.stamp.is_some()
    }
}

#[derive(Default)]
struct Shared {
    watched: Vec<Seen>,
    /// As each was, and as it is.
    changes: Vec<(Seen, Seen)>,
}

pub struct Watcher(Arc<Mutex<Shared>>);

impl Watcher {
    pub fn start(context: &egui::Context) -> Self {
        let shared = Arc::default();
        let (weak, context) = (Arc::downgrade(&shared), context.clone());
        // Without the thread, changes go unnoticed and all else works.
        _ = std::thread::Builder::new().spawn(move || poll(&weak, &context));
        Self(shared)
    }

    /// Watches these from now on, and gives the changes that were found so far.
    pub fn exchange(&self, watched: Vec<Seen>) -> Vec<(Seen, Seen)> {
        let mut shared = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shared.watched = watched;
        std::mem::take(&mut shared.changes)
    }
}

fn poll(shared: &Weak<Mutex<Shared>>, context: &egui::Context) {
    let mut last_time = Vec::new();
    while let Some(shared) = shared.upgrade() {
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let watched = lock().watched.clone();
        let differing: Vec<(Seen, Seen)> =
            watched.into_iter().filter_map(|seen| seen.change().map(|now| (seen, now))).collect();
        // A file that is the same twice in a row is no longer being written.
        let settled: Vec<_> =
            differing.iter().filter(|change| last_time.contains(*change)).cloned().collect();
        if !settled.is_empty() {
            lock().changes = settled;
            context.request_repaint();
        }
        last_time = differing;
        std::thread::sleep(Duration::from_millis(300));
    }
}
