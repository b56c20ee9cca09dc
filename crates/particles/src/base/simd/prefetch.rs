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

/// Starts loading the first `LINES` of an `item` that is aligned to a line.
#[inline]
pub(crate) fn prefetch_front<const LINES: usize>(item: &impl Sized) {
    let start = std::ptr::from_ref(item).cast::<u8>();
    (0..LINES).for_each(|line| hint(start.wrapping_add(line * LINE)));
}

/// Starts loading `count` of `items`, each `stride` after the last.
#[inline]
pub(crate) fn prefetch_strided<T>(items: &[T], stride: usize, count: usize) {
    (0..count).for_each(|number| hint(items.as_ptr().wrapping_add(number * stride).cast()));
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

/// Columns that are needed after the present kernel, which asks for one block of them with each of its own.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lookahead {
    /// It is never read from, so it may outlive its memory.
    address: usize,
    /// Bit `n` is set if the `n`th column is wanted.
    columns: u32,
    /// In bytes.
    stride: u16,
    /// How many rows of them.
    rows: u16,
}

impl Lookahead {
    pub const NOTHING: Self = Self { address: 0, columns: 0, stride: 0, rows: 0 };

    /// Those that have a bit in `columns`. They lie in `cells`, each `stride` after the last.
    #[inline]
    pub fn columns(cells: &[f32], columns: u32, stride: usize, rows: usize) -> Self {
        let stride = (stride * size_of::<f32>()) as u16;
        Self { address: cells.as_ptr().addr(), columns, stride, rows: rows as u16 }
    }

    /// Only so much that the processor foresees the rest. With less, a cold cache is slow to fill.
    #[inline]
    pub fn beginning(self) -> Self {
        Self { rows: self.rows.min(16 * WIDEST as u16), ..self }
    }

    /// The same, from `rows` further on.
    #[inline(always)]
    pub fn skip(self, rows: usize) -> Self {
        let address = self.address.wrapping_add(rows * size_of::<f32>());
        Self { address, rows: self.rows.saturating_sub(rows as u16), ..self }
    }

    /// The columns that have a bit in `USUAL` are always wanted, and are asked for without a loop.
    #[inline(always)]
    pub fn fetch<const USUAL: u32>(&self, block: Block<impl Lanes>) {
        let begins_line = block.width() == WIDEST || block.start.is_multiple_of(WIDEST);
        if block.start >= self.rows.into() || !begins_line {
            return;
        }
        let Self { address, columns, stride, .. } = self.skip(block.start);
        let stride = u32::from(stride);
        let start: *const u8 = std::ptr::without_provenance(address);
        for column in 0..u32::BITS - USUAL.leading_zeros() {
            if USUAL >> column & 1 != 0 {
                hint(start.wrapping_add(column as usize * stride as usize));
            }
        }
        let mut others = columns & !USUAL;
        while others != 0 {
            hint(start.wrapping_add((others.trailing_zeros() * stride) as usize));
            others &= others - 1;
        }
    }
}

/// Asks for the `LINES` that lie this many bytes after the start of `items`, which need not reach so far.
#[inline(always)]
pub(crate) fn prefetch_beyond<const LINES: usize>(items: &[f32], bytes: usize) {
    for line in 0..LINES {
        hint(items.as_ptr().cast::<u8>().wrapping_add(bytes + line * LINE));
    }
}

/// Into the first-level cache. What is asked for is used soon, and even the second costs a wait at each pointer.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
#[inline(always)]
fn hint(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn hint(_: *const u8) {}
