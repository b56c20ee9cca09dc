//! Fetches the next instances while the present one is at work.
//!
//! A small instance is a dozen allocations, three pointers deep, and waiting for them one after
//! another takes longer than its step. So each level is asked for one turn before the level below.

use std::ops::Range;

use super::simulation::Simulation;
use super::storage::Layout;
use crate::simd::prefetch;

/// `later` are those whose turns come next, and `columns` the places that will be read.
#[inline]
pub(super) fn fetch<'a>(
    mut later: impl Iterator<Item = &'a Simulation>,
    columns: impl Fn(&Layout) -> Range<usize>,
) {
    let Some(next) = later.next() else { return };
    for running in &next.emitters {
        running
            .pool
            .chunks
            .iter()
            .take(1)
            .for_each(|chunk| chunk.prefetch(columns(&running.recipe.layout)));
    }

    let Some(second) = later.next() else { return };
    for running in &second.emitters {
        prefetch(first(&running.pool.chunks));
        prefetch(first(&running.sources));
        prefetch(&running.states);
    }

    let Some(third) = later.next() else { return };
    prefetch(&third.emitters);
    third.triggers.prefetch();

    later.take(1).for_each(|fourth| prefetch(std::slice::from_ref(fourth)));
}

/// The rest of a long list is a stream that the processor foresees.
pub(super) fn first<T>(items: &[T]) -> &[T] {
    &items[..items.len().min(1)]
}
