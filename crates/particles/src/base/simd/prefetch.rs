//! Asks for memory before it is needed. These are hints: they change no result.
//!
//! A processor foresees one long stream by itself, but not a dozen short columns, nor the small
//! allocations of the next instance. It also drops hints that come faster than memory answers, so
//! large amounts are asked for bit by bit, from inside a kernel that has other work to do.

use super::{Block, Lanes, WIDEST};

/// The bytes of a cache line, which are those of one column in one block.
const LINE: usize = WIDEST * size_of::<f32>();

/// Starts loading a few `items` into the cache, and does not wait for them.
#[inline]
pub(crate) fn prefetch<T>(items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    let end = start.wrapping_add(size_of_val(items));
    let mut line = start.wrapping_sub(start.addr() % LINE);
    while line < end {
        hint(line);
        line = line.wrapping_add(LINE);
    }
}

/// Starts loading the first of `items`. The rest of a long list is a stream that the processor foresees.
#[inline]
pub(crate) fn prefetch_first<T>(items: &[T]) {
    if !items.is_empty() {
        prefetch_item(items.as_ptr());
    }
}

/// Starts loading the place of the first item that will be pushed onto an empty list.
#[inline]
pub(crate) fn prefetch_room<T>(list: &Vec<T>) {
    if list.capacity() > 0 {
        prefetch_item(list.as_ptr());
    }
}

#[inline]
fn prefetch_item<T>(item: *const T) {
    // With a count that is known when it is compiled, this is no loop.
    let start = item.cast::<u8>();
    for line in 0..size_of::<T>().div_ceil(LINE) {
        hint(start.wrapping_add(line * LINE));
    }
    if size_of::<T>() > align_of::<T>() {
        hint(start.wrapping_add(size_of::<T>() - 1));
    }
}

/// Memory that is needed after the present kernel, which asks for some of it with each block.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead {
    start: *const u8,
    /// How many lines a block asks for, and the bytes from one to the next.
    lines: usize,
    line_gap: usize,
    /// The bytes from one row to the next.
    row_gap: usize,
}

impl Lookahead {
    pub const NOTHING: Self = Self { start: std::ptr::null(), lines: 0, line_gap: 0, row_gap: 0 };

    /// `count` columns, each `stride` after the last, from the start of `cells` on.
    pub fn columns(cells: &[f32], count: usize, stride: usize) -> Self {
        let cell = size_of::<f32>();
        Self { start: cells.as_ptr().cast(), lines: count, line_gap: stride * cell, row_gap: cell }
    }

    /// The same, from `rows` further on.
    pub fn skip(self, rows: usize) -> Self {
        Self { start: self.start.wrapping_add(rows * self.row_gap), ..self }
    }

    /// Asks for the first `rows` all at once.
    #[inline]
    pub fn fetch_rows(self, rows: usize) {
        let mut row = 0;
        while row < rows {
            self.fetch(Block::single(row));
            row += WIDEST;
        }
    }

    #[inline(always)]
    pub fn fetch<L: Lanes>(self, block: Block<L>) {
        if L::WIDTH == WIDEST || block.start.is_multiple_of(WIDEST) {
            let first = self.start.wrapping_add(block.start * self.row_gap);
            for line in 0..self.lines {
                hint(first.wrapping_add(line * self.line_gap));
            }
        }
    }
}

/// Into the second-level cache, which can wait for more lines at once than the first.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
#[inline(always)]
fn hint(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn hint(_: *const u8) {}
