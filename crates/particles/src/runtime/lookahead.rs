//! Fetches the next instances while the present one is at work.
//!
//! A small instance is a dozen allocations, three pointers deep, and waiting for them one after
//! another takes longer than its step. So each level is asked for one turn before the level below.
//! In each function, `later` are those whose turns come next.

use super::Instance;
use super::running::Running;
use super::storage::Layout;
use crate::simd::prefetch;

/// A few instances stay in the cache, and asking for them would only take time.
pub(super) fn pays(instances: usize) -> bool {
    instances >= 128
}

#[inline]
pub(super) fn for_step<'a>(mut later: impl Iterator<Item = &'a Instance>) {
    let Some(next) = later.next() else { return };
    for chunk in emitters(next).flat_map(|running| first(&running.pool.chunks)) {
        chunk.prefetch(Layout::STEPPED);
    }

    let Some(second) = later.next() else { return };
    for running in emitters(second) {
        prefetch(first(&running.pool.chunks));
        prefetch(first(&running.sources));
        prefetch(&running.states);
    }

    let Some(third) = later.next() else { return };
    prefetch(&third.simulation.emitters);
    third.simulation.triggers.prefetch();

    later.take(1).for_each(|fourth| prefetch(std::slice::from_ref(fourth)));
}

#[inline]
pub(super) fn for_fill<'a>(mut later: impl Iterator<Item = &'a Instance>) {
    let Some(next) = later.next() else { return };
    for running in emitters(next) {
        for chunk in first(&running.pool.chunks) {
            chunk.prefetch(running.recipe.layout.drawn());
        }
    }
    for_counting(later);
}

#[inline]
pub(super) fn for_counting<'a>(mut later: impl Iterator<Item = &'a Instance>) {
    let Some(next) = later.next() else { return };
    emitters(next).for_each(|running| prefetch(first(&running.pool.chunks)));

    let Some(second) = later.next() else { return };
    prefetch(&second.simulation.emitters);
}

fn emitters(instance: &Instance) -> impl Iterator<Item = &Running> {
    instance.simulation.emitters.iter()
}

/// The rest of a long list is a stream that the processor foresees.
pub(super) fn first<T>(items: &[T]) -> &[T] {
    &items[..items.len().min(1)]
}
