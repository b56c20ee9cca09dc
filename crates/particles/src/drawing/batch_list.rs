//! A list of draw calls that is written again in each frame.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Batch;
use super::batch::{NewBatch, Owner};

/// It overwrites the last frame's batches. Most have the same material as before, and counting a
/// material's owners down and up again takes as long as packing a block of sprites.
#[derive(Clone, Default)]
pub(super) struct BatchList {
    batches: Vec<Batch>,
    /// Those behind are left over.
    len: usize,
}

impl BatchList {
    /// What it has now is left over.
    pub fn clear(&mut self) {
        self.release_leftovers();
        self.len = 0;
    }

    pub fn release_leftovers(&mut self) {
        self.batches.truncate(self.len);
    }

    #[inline(always)]
    pub fn push_new(&mut self, new: NewBatch<'_>, owner: Owner) {
        match self.batches.get_mut(self.len) {
            Some(old) if Arc::ptr_eq(&old.material, new.material) => new.overwrite(old, owner),
            _ => self.put(new.into_batch(owner)),
        }
        self.len += 1;
    }

    pub fn push(&mut self, batch: Batch) {
        self.put(batch);
        self.len += 1;
    }

    fn put(&mut self, batch: Batch) {
        match self.batches.get_mut(self.len) {
            Some(old) => *old = batch,
            None => self.batches.push(batch),
        }
    }
}

impl Deref for BatchList {
    type Target = [Batch];

    #[inline]
    fn deref(&self) -> &[Batch] {
        &self.batches[..self.len]
    }
}

impl DerefMut for BatchList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Batch] {
        &mut self.batches[..self.len]
    }
}
