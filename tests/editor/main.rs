//! The editor, driven as a person drives it: by clicks, drags and keys.

mod driver;
mod files;
mod outline;
mod properties;
