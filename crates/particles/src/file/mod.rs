//! The `.peffect` file: bytes → text → element tree → [`Effect`], and back.

mod bounded;
#[cfg(feature = "fs")]
mod disk;
#[cfg(feature = "fs")]
mod file_set;
mod read;
pub mod text;

#[cfg(feature = "watch")]
mod watcher;
mod write;
pub(crate) mod xml;

use std::fmt;

pub use bounded::{ByteLimit, ReadError};
#[cfg(feature = "fs")]
pub use disk::write_atomically;
#[cfg(feature = "fs")]
pub use file_set::FileSet;

#[cfg(feature = "watch")]
pub use watcher::FileWatcher;

use crate::base::values::text::write_joined;
use crate::{Diagnostic, Effect, Limits, Registry};

/// The version of the format that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// Reads effects with a game's own types, or with lower limits.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    registry: Registry,
    limits: Limits,
}

/// An effect as it was read, with what is wrong with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// All that the file holds. Saving it loses nothing.
    pub effect: Effect,
    /// Warnings, and the errors that an editor can go on with, such as an unknown element.
    pub diagnostics: Vec<Diagnostic>,
}

/// Why an effect did not load. It displays one diagnostic a line.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError(Vec<Diagnostic>);

impl Loader {
    /// Sets the shapes and modifiers that files can name.
    pub fn with_registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// Sets how much a file may ask for.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The shapes and modifiers that files can name.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// How much a file may ask for.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Reads the contents of a `.peffect` file. A game goes on with [`Loaded::into_effect`].
    ///
    /// # Errors
    /// If the file is not well formed, has a value that cannot be read, or is too large.
    pub fn read(&self, bytes: &[u8]) -> Result<Loaded, LoadError> {
        ByteLimit(self.limits.file_bytes).check(bytes.len() as u64).map_err(unread)?;
        self.parse(&text::decode(bytes)?)
    }

    /// As [`read`](Self::read), for text that is decoded already. A program that calls only this is
    /// spared the tables of all encodings.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_text(&self, text: &str) -> Result<Loaded, LoadError> {
        ByteLimit(self.limits.file_bytes).check(text.len() as u64).map_err(unread)?;
        self.parse(text.strip_prefix('\u{feff}').unwrap_or(text))
    }

    fn parse(&self, text: &str) -> Result<Loaded, LoadError> {
        let root = xml::parse(text, &self.limits)?;
        let mut loaded = read::effect(root, &self.registry, &self.limits)?;
        loaded.effect.limits.0 = self.limits;
        loaded.diagnostics.extend(loaded.effect.validate(&self.limits));
        Diagnostic::sort(&mut loaded.diagnostics);
        Ok(loaded)
    }
}

fn unread(error: ReadError) -> LoadError {
    let message = match error {
        ReadError::TooLarge(limit) => format!("the file is over the limit of {limit}"),
        unreadable @ ReadError::Unreadable(_) => unreadable.to_string(),
    };
    Diagnostic::error(message).into()
}

impl Loaded {
    /// The effect, if it has no errors.
    ///
    /// # Errors
    /// With all its diagnostics, if any is an error.
    pub fn into_effect(self) -> Result<Effect, LoadError> {
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            Err(LoadError(self.diagnostics))
        } else {
            Ok(self.effect)
        }
    }
}

impl Effect {
    /// Reads the contents of a `.peffect` file. A [`Loader`] also gives the warnings.
    ///
    /// # Errors
    /// With the place and the cause of whatever is wrong with the file.
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Loader::default().read(bytes.as_ref())?.into_effect()
    }

    /// The contents of its `.peffect` file.
    pub fn to_xml(&self) -> String {
        xml::print(&write::effect(&self.legalized()))
    }
}

impl LoadError {
    /// Everything that is wrong, in the file's order. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Sets the file of each of its diagnostics.
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self(self.0.into_iter().map(|each| each.in_file(&file)).collect())
    }
}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(formatter, &self.0, "\n")
    }
}

/// The same as `Display`, so that `?` in `main` prints something readable.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for LoadError {}
