//! What a release has promised: its files, its defaults, its API and its commands.
//!
//! A listing in `tests/frozen` may gain lines, and must keep those of a release. After a change that
//! is meant, `UPDATE_LISTINGS=1 cargo test --test promises` rewrites the listings and the reference.

mod api;
mod commands;
mod files;
mod reference;

use std::path::{Path, PathBuf};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
fn assert_listed(path: &str, listing: &str) {
    if std::env::var_os("UPDATE_LISTINGS").is_some() {
        std::fs::write(in_project(path), listing).expect("a writable checkout");
    }
    let committed = std::fs::read_to_string(in_project(path)).unwrap_or_default();
    let only_in = |first: &str, second: &str| {
        let others: std::collections::HashSet<&str> = second.lines().collect();
        first.lines().filter(|line| !others.contains(line)).collect::<Vec<_>>().join("\n")
    };
    assert!(
        committed == listing,
        "{path} is out of date.\nGone:\n{}\nNew:\n{}\nIf that is meant, run `UPDATE_LISTINGS=1 cargo test --test promises`.",
        only_in(&committed, listing),
        only_in(listing, &committed),
    );
}
