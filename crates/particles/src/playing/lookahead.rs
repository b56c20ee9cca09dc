//! Fetches the next instances while the present one is at work.
//!
//! A small instance is a dozen allocations, three pointers deep, and waiting for them one after
//! another takes longer than its step. So each level is asked for one turn before the level below.
//! The particles themselves are many lines, so each emitter's kernel asks for those of its counterpart, a block at a time.
//! In each function, `later` are those whose turns come next.

use super::Instance;
use crate::base::simd::{Lookahead, prefetch_first};
use crate::simulation::EmitterState;

/// A few instances stay in the cache, and asking for them would only take time.
pub(super) fn pays(instances: usize) -> bool {
    instances > 4
}

#[inline]
pub(super) fn for_step<'a>(present: &mut Instance, mut later: impl Iterator<Item = &'a Instance>) {
    let Some(next) = later.next() else { return };
    for (running, counterpart) in present.simulation.emitters.iter_mut().zip(emitters(next)) {
        // A step begins with the last chunk.
        if let Some(chunk) = counterpart.pool.chunks.last().filter(|chunk| chunk.live() > 0) {
            chunk.prefetch_sets();
            running.ahead = chunk.lookahead(counterpart.program.working_set.stepped).beginning();
        }
    }

    let Some(second) = later.next() else { return };
    for running in emitters(second) {
        prefetch_first(&running.pool.chunks);
        prefetch_first(&running.sources);
    }

    let Some(third) = later.next() else { return };
    third.simulation.prefetch();

    let Some(fourth) = later.next() else { return };
    prefetch_first(std::slice::from_ref(fourth));
}

/// Gives the next, whose particles are left for [`drawn_columns`].
#[inline]
pub(super) fn for_fill<'a>(mut later: impl Iterator<Item = &'a Instance>) -> Option<&'a Instance> {
    let next = later.next();
    for_counting(later);
    next
}

/// What the emitter at `index` is to fetch while it fills its sprites.
#[inline]
pub(super) fn drawn_columns(next: Option<&Instance>, index: usize) -> Lookahead {
    let Some(counterpart) = next.and_then(|next| next.simulation.emitters.get(index)) else {
        return Lookahead::NOTHING;
    };
    let Some(chunk) = counterpart.pool.chunks.first().filter(|chunk| chunk.live() > 0) else {
        return Lookahead::NOTHING;
    };
    prefetch_first(chunk.alive());
    chunk.lookahead(counterpart.program.working_set.drawn).beginning()
}

#[inline]
pub(super) fn for_counting<'a>(mut later: impl Iterator<Item = &'a Instance>) {
    let Some(next) = later.next() else { return };
    emitters(next).for_each(|running| prefetch_first(&running.pool.chunks));

    let Some(second) = later.next() else { return };
    emitters(second).for_each(EmitterState::prefetch_for_drawing);
}

fn emitters(instance: &Instance) -> impl Iterator<Item = &EmitterState> {
    instance.simulation.awake_emitters().iter()
}
