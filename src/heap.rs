//! Counts the heap, for the stress test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, counted. `stress` reports the heap if this is the `#[global_allocator]`.
#[derive(Clone, Copy, Debug)]
pub struct CountingHeap;

/// The heap's counts at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub allocations: usize,
    pub bytes: usize,
    pub peak_bytes: usize,
}

/// `None` if the program has another allocator.
pub(crate) fn usage() -> Option<Usage> {
    let usage = Usage {
        allocations: ALLOCATIONS.load(Relaxed),
        bytes: BYTES.load(Relaxed),
        peak_bytes: PEAK.load(Relaxed),
    };
    (usage.allocations > 0).then_some(usage)
}

pub(crate) fn reset_peak() {
    PEAK.store(BYTES.load(Relaxed), Relaxed);
}

fn count(freed: usize, taken: usize) {
    let change = taken.wrapping_sub(freed);
    PEAK.fetch_max(BYTES.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
    ALLOCATIONS.fetch_add(1, Relaxed);
}

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes to `System` unchanged, which upholds the contract. Counting cannot unwind.
unsafe impl GlobalAlloc for CountingHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(layout.size(), new_size);
        // SAFETY: the caller's promises are passed on, and `System` made the block.
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promises are passed on, and `System` made the block.
        unsafe { System.dealloc(pointer, layout) }
    }
}
