//! All the particles of one emitter in one instance.

use super::{Chunk, Layout, row_set};
use crate::Simd;

/// Chunks in order of birth, and empty ones that wait to be used again.
///
/// A small pool is one chunk that grows. From there on, every chunk is of the largest size.
#[derive(Default)]
pub(crate) struct Pool {
    pub chunks: Vec<Chunk>,
    spare: Vec<Chunk>,
}

impl Pool {
    #[inline]
    pub fn live(&self) -> usize {
        // Most pools are one chunk, and this is asked many times in a step.
        match &self.chunks[..] {
            [] => 0,
            [only] => only.live(),
            _ => self.live_in_all(),
        }
    }

    #[cold]
    #[inline(never)]
    fn live_in_all(&self) -> usize {
        self.chunks.iter().map(Chunk::live).sum()
    }

    /// Whether it is too large for the second-level cache, so that fetching it ahead pays.
    #[inline]
    pub fn outgrows_cache(&self) -> bool {
        self.chunks.len() * Chunk::LARGEST > 32_768
    }

    fn all(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().chain(&self.spare)
    }

    pub fn reserved(&self) -> usize {
        self.all().map(Chunk::capacity).sum()
    }

    pub fn bytes(&self) -> usize {
        self.all().map(Chunk::bytes).sum()
    }

    /// Makes room for `particles` in all.
    pub fn reserve(&mut self, layout: &Layout, particles: usize, simd: Simd) {
        let first_capacity = particles.min(Chunk::LARGEST);
        match self.chunks.first_mut() {
            None => self.chunks.push(Chunk::new(layout, first_capacity)),
            Some(small) if small.capacity() < first_capacity => {
                let mut larger = Chunk::new(layout, first_capacity);
                larger.absorb(small, simd);
                *small = larger;
            }
            Some(_) => {}
        }
        let missing = particles.saturating_sub(self.reserved()).div_ceil(Chunk::LARGEST);
        if missing > 0 {
            // Either list may come to hold every chunk, and must not allocate then.
            self.spare.reserve(self.chunks.len() + missing);
            self.chunks.reserve(self.spare.len() + missing);
            self.spare.extend((0..missing).map(|_| Chunk::new(layout, Chunk::LARGEST)));
        }
    }

    /// The last chunk, with room for at least one of the `wanted` births.
    pub fn open_chunk(&mut self, layout: &Layout, wanted: usize, simd: Simd) -> &mut Chunk {
        if let Some(last) = self.chunks.last_mut().filter(|last| last.room() == 0) {
            last.compact(simd);
        }
        if self.chunks.last().is_none_or(|last| last.room() == 0) {
            if self.spare.is_empty() {
                let reserved = self.reserved();
                // Generous while small, and then just enough to ride out a steady state's wobble.
                let headroom = reserved.min(2 * Chunk::LARGEST).max(reserved / 24);
                self.reserve(layout, reserved + wanted.max(headroom), simd);
            }
            if self.chunks.last().is_some_and(|last| last.room() == 0) {
                self.chunks.extend(self.spare.pop());
            }
        }
        self.chunks.last_mut().expect("`reserve` leaves a chunk")
    }

    /// Joins neighbours whose living fit into one chunk.
    #[inline]
    pub fn tidy(&mut self, simd: Simd) {
        if self.chunks.len() > 1 {
            self.join_neighbours(simd);
        }
    }

    #[inline(never)]
    fn join_neighbours(&mut self, simd: Simd) {
        let mut kept = 0;
        for next in 1..self.chunks.len() {
            let (earlier, later) = self.chunks.split_at_mut(next);
            if earlier[kept].live() + later[0].live() <= Chunk::LARGEST {
                earlier[kept].absorb(&mut later[0], simd);
            } else {
                kept += 1;
                self.chunks.swap(kept, next);
            }
        }
        if kept + 1 < self.chunks.len() {
            self.spare.extend(self.chunks.drain(kept + 1..));
        }
    }

    pub fn clear(&mut self) {
        self.chunks.iter_mut().for_each(Chunk::clear);
        self.tidy(Simd::Off);
    }

    /// Takes out the `count` oldest, and tells `removed` the trigger of each.
    pub fn remove_oldest(&mut self, mut count: usize, mut removed: impl FnMut(u32)) {
        for chunk in &mut self.chunks {
            for row in chunk.rows() {
                if count == 0 {
                    return;
                }
                count -= usize::from(take_out(chunk, row, &mut removed));
            }
        }
    }

    /// Takes out the `count` newest, and tells `removed` the trigger of each.
    pub fn remove_newest(&mut self, mut count: usize, mut removed: impl FnMut(u32)) {
        for chunk in self.chunks.iter_mut().rev() {
            for row in chunk.rows().rev() {
                if count == 0 {
                    return;
                }
                count -= usize::from(take_out(chunk, row, &mut removed));
            }
        }
    }

    /// Moves all of `other`'s particles behind these. Both have the same layout.
    pub fn append(&mut self, other: &mut Self, layout: &Layout, simd: Simd) {
        for chunk in &mut other.chunks {
            self.reserve(layout, self.live() + chunk.live(), simd);
            if self.chunks.last().is_some_and(|last| last.live() + chunk.live() > last.capacity()) {
                self.chunks
                    .push(self.spare.pop().unwrap_or_else(|| Chunk::new(layout, Chunk::LARGEST)));
            }
            if let Some(last) = self.chunks.last_mut() {
                last.absorb(chunk, simd);
            }
        }
    }

    /// Takes on the particles of `source`, which has the same layout, and keeps its own memory.
    pub fn copy_from(&mut self, source: &Self) {
        let kept = source.chunks.len().max(1).min(self.chunks.len());
        self.chunks.iter_mut().for_each(Chunk::clear);
        self.spare.extend(self.chunks.drain(kept..));
        for (index, chunk) in source.chunks.iter().enumerate() {
            if index == self.chunks.len() {
                self.chunks.push(self.spare.pop().unwrap_or_else(|| chunk.clone()));
                self.spare.reserve(self.chunks.len());
            }
            self.chunks[index].copy_from(chunk);
        }
    }

    pub fn rearrange(&mut self, old: &Layout, new: &Layout) {
        for chunk in self.chunks.iter_mut().chain(&mut self.spare) {
            *chunk = chunk.rearranged(old, new);
        }
    }
}

/// False if the particle in that row was already dead.
fn take_out(chunk: &mut Chunk, row: usize, removed: &mut impl FnMut(u32)) -> bool {
    let is_alive = row_set::contains(chunk.alive(), row);
    if is_alive {
        removed(chunk.triggers()[row]);
        chunk.remove(row);
    }
    is_alive
}

/// A copy is a checkpoint, and leaves the spare chunks behind.
impl Clone for Pool {
    fn clone(&self) -> Self {
        Self { chunks: self.chunks.clone(), spare: Vec::new() }
    }
}
