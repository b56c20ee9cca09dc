//! Reloading an effect when its file is saved.

#![expect(clippy::disallowed_types, reason = "only the `watch` feature has a clock")]

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::{LoadError, Loader};
use crate::{Effect, System};

/// An effect that follows its file, so that saving it in the editor changes the running game.
///
/// ```no_run
/// # let mut system = particles::System::new();
/// let mut explosion = particles::Watched::open("effects/explosion.peffect")?;
/// system.play(explosion.effect(), [320.0, 240.0]);
///
/// // In each frame:
/// if let Err(why) = explosion.update(&mut system) {
///     eprintln!("{why}");
/// }
/// # Ok::<(), particles::LoadError>(())
/// ```
#[derive(Debug)]
pub struct Watched {
    loader: Loader,
    path: PathBuf,
    effect: Arc<Effect>,
    last_look: Instant,
    seen: Stamp,
    read: Stamp,
    unreadable: Option<Stamp>,
}

/// When a file was changed, and its length. `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// Looking at the file works where notifications do not, such as on a network drive.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

impl Watched {
    /// Reads a `.peffect` file.
    ///
    /// # Errors
    /// With the place and the cause of whatever is wrong with the file.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, LoadError> {
        Self::open_with(Loader::default(), path)
    }

    /// Reads a `.peffect` file, now and later, with a game's own loader.
    ///
    /// # Errors
    /// With the place and the cause of whatever is wrong with the file.
    pub fn open_with(loader: Loader, path: impl Into<PathBuf>) -> Result<Self, LoadError> {
        let path = path.into();
        let read = stamp(&path);
        let effect = Arc::new(loader.open(&path)?.into_effect()?);
        Ok(Self {
            loader,
            path,
            effect,
            last_look: Instant::now(),
            seen: read,
            read,
            unreadable: None,
        })
    }

    /// The last version that was good.
    pub fn effect(&self) -> &Arc<Effect> {
        &self.effect
    }

    /// As [`poll`](Self::poll), and switches the effect's instances in `system` to the new version.
    ///
    /// # Errors
    /// Once for each broken save. The last good version plays on.
    pub fn update(&mut self, system: &mut System) -> Result<bool, LoadError> {
        let old = Arc::clone(&self.effect);
        let has_changed = self.poll()?;
        if has_changed {
            system.reload(&old, &self.effect);
        }
        Ok(has_changed)
    }

    /// Reads the file again if it has been saved, and says whether there is a new version. It looks
    /// at most ten times a second, so it can be called in every frame.
    ///
    /// # Errors
    /// Once for each broken save. The last good version stays.
    pub fn poll(&mut self) -> Result<bool, LoadError> {
        if self.last_look.elapsed() < BETWEEN_LOOKS {
            return Ok(false);
        }
        self.last_look = Instant::now();
        let earlier = std::mem::replace(&mut self.seen, stamp(&self.path));
        // A file that is the same twice in a row is no longer being written.
        if self.seen != earlier || self.seen == self.read {
            return Ok(false);
        }
        // Another program may hold it for a moment, so one that cannot be opened is tried again.
        if std::fs::File::open(&self.path).is_ok() {
            (self.read, self.unreadable) = (self.seen, None);
        } else if self.unreadable.replace(self.seen) == Some(self.seen) {
            return Ok(false);
        }
        self.effect = Arc::new(self.loader.open(&self.path)?.into_effect()?);
        Ok(true)
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
