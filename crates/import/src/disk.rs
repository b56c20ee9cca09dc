//! Reading files of a bounded size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// An error is the cause, without the file's name.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let unreadable = |error: std::io::Error| format!("cannot read it: {error}");
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len(), limit)?;
    // A pipe has no length, so the limit is applied while reading too.
    read_all(file, limit).map_err(unreadable)?
}

/// The inner error is for a source that is over the limit.
pub fn read_all(source: impl Read, limit: usize) -> std::io::Result<Result<Vec<u8>, String>> {
    let mut bytes = Vec::new();
    source.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(check_size(bytes.len() as u64, limit).map(|()| bytes))
}

pub fn check_size(bytes: u64, limit: usize) -> Result<(), String> {
    match limit {
        _ if bytes <= limit as u64 => Ok(()),
        0x10_0000.. => Err(format!("it is over the limit of {} MiB", limit >> 20)),
        _ => Err(format!("it is over the limit of {limit} bytes")),
    }
}
