//! Loading and saving by path.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{LoadError, Loaded, Loader};
use crate::{Diagnostic, Effect};

impl Loader {
    /// Reads a `.peffect` file. A game goes on with [`Loaded::into_effect`].
    ///
    /// # Errors
    /// If the file cannot be read, or as [`Loader::read`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
        let path = path.as_ref();
        let read = self.contents(path).map_err(LoadError::from).and_then(|bytes| self.read(&bytes));
        let Loaded { effect, diagnostics } = read.map_err(|error| error.in_file(path.display()))?;
        let diagnostics =
            diagnostics.into_iter().map(|each| each.in_file(path.display())).collect();
        Ok(Loaded { effect, diagnostics })
    }

    fn contents(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let unreadable = |error: io::Error| Diagnostic::error(format!("cannot read it: {error}"));
        let file = File::open(path).map_err(unreadable)?;
        self.check_size(file.metadata().map_err(unreadable)?.len())?;
        // A pipe has no length, so the limit is applied while reading too.
        let most = (self.limits.file_bytes as u64).saturating_add(1);
        let mut bytes = Vec::new();
        file.take(most).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }
}

impl Effect {
    /// Reads a `.peffect` file. A [`Loader`] also gives the warnings.
    ///
    /// # Errors
    /// With the place and the cause of whatever is wrong with the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loader::default().open(path)?.into_effect()
    }

    /// Writes its `.peffect` file in one move, through a symbolic link and with the old permissions.
    ///
    /// # Errors
    /// If the file cannot be written. An older file of that name is then untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path, self.to_xml().as_bytes())
    }
}

/// Replaces a file in one move, so that it is never seen half written. It keeps the file's
/// permissions, and writes through a symbolic link.
///
/// # Errors
/// If the file is read-only or cannot be written. It is then untouched.
pub fn write_atomically(path: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    match fs::metadata(path) {
        // Renaming over a device or a pipe would replace it.
        Ok(existing) if !existing.is_file() => return fs::write(path, contents),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(link_target(path))?;
    file.write_all(contents)?;
    file.commit()
}

/// Where a chain of links ends, even if nothing is there yet.
fn link_target(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..LONGEST_CHAIN {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}
