//! Splits work in halves across threads, where there is enough to pay for it. Nothing allocates.

use std::ops::Range;

/// Waking a thread costs about as much as updating this many particles.
const WORTH_A_THREAD: usize = 8192;

/// Whether `particles` spread over `items` are worth two threads, and there are two.
#[inline]
pub(crate) fn worth_splitting(
    threads: bool,
    items: usize,
    particles: impl FnOnce() -> usize,
) -> bool {
    threads && items > 1 && particles() >= 2 * WORTH_A_THREAD && thread_count() > 1
}

/// Whether work that has been halved so often is in enough pieces to keep all threads busy.
/// Each further piece would begin with nothing fetched for it.
#[inline]
pub(crate) fn is_fine_enough(halvings: u32) -> bool {
    const PIECES_FOR_A_THREAD: usize = 8;
    1 << halvings >= PIECES_FOR_A_THREAD * thread_count()
}

/// Calls `work` with runs of neighbouring `items`, which together are all of them.
pub(crate) fn for_each_run<T: Send>(
    items: &mut [T],
    threads: bool,
    particles: &(impl Fn(&T) -> usize + Sync),
    work: &(impl Fn(&mut [T]) + Sync),
) {
    halve(items, 0, threads, particles, work);
}

fn halve<T: Send>(
    items: &mut [T],
    halvings: u32,
    threads: bool,
    particles: &(impl Fn(&T) -> usize + Sync),
    work: &(impl Fn(&mut [T]) + Sync),
) {
    if worth_splitting(threads, items.len(), || items.iter().map(particles).sum())
        && !is_fine_enough(halvings)
    {
        let (left, right) = items.split_at_mut(items.len() / 2);
        join(
            || halve(left, halvings + 1, threads, particles, work),
            || halve(right, halvings + 1, threads, particles, work),
        );
    } else {
        work(items);
    }
}

/// Calls `work` with each of `numbers`, on a thread of its own if one is free. There is at least one.
pub(crate) fn on_threads(numbers: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    if numbers.len() > 1 {
        let Range { start, end } = numbers;
        let middle = start.midpoint(end);
        join(|| on_threads(start..middle, work), || on_threads(middle..end, work));
    } else {
        work(numbers.start);
    }
}

/// Sorts without allocating, and across threads if it may.
pub(crate) fn sort<T: Ord + Send>(items: &mut [T], threads: bool) {
    if cfg!(feature = "threads") && threads {
        #[cfg(feature = "threads")]
        rayon::slice::ParallelSliceMut::par_sort_unstable(items);
    } else {
        items.sort_unstable();
    }
}

/// Calls `work` with each row of a grid and its number. A row costs as much as `cost` particles.
pub(crate) fn for_each_row(
    cells: &mut [f32],
    (first, width): (usize, usize),
    threads: bool,
    cost: usize,
    work: &(impl Fn(usize, &mut [f32]) + Sync),
) {
    let rows = cells.len() / width;
    if worth_splitting(threads, rows, || rows * cost) {
        let (top, bottom) = cells.split_at_mut(rows / 2 * width);
        join(
            || for_each_row(top, (first, width), threads, cost, work),
            || for_each_row(bottom, (first + rows / 2, width), threads, cost, work),
        );
    } else {
        (first..).zip(cells.chunks_exact_mut(width)).for_each(|(number, row)| work(number, row));
    }
}

#[cfg(feature = "threads")]
pub(crate) fn join(left: impl FnOnce() + Send, right: impl FnOnce() + Send) {
    rayon::join(left, right);
}

#[cfg(not(feature = "threads"))]
pub(crate) fn join(left: impl FnOnce(), right: impl FnOnce()) {
    left();
    right();
}

#[cfg(feature = "threads")]
pub(crate) use rayon::current_num_threads as thread_count;

#[cfg(not(feature = "threads"))]
pub(crate) fn thread_count() -> usize {
    1
}
