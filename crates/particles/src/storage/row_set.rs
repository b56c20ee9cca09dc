//! A set of a chunk's rows, one bit for each.

use std::ops::Range;

use crate::base::simd::{LaneSet, WIDEST, lanes_within};

/// Whether `row` is in the set. One past its end is not.
#[inline]
pub(crate) fn contains(set: &[LaneSet], row: usize) -> bool {
    set.get(row / WIDEST).is_some_and(|lanes| lanes >> (row % WIDEST) & 1 != 0)
}

#[inline]
pub(crate) fn insert(set: &mut [LaneSet], row: usize) {
    set[row / WIDEST] |= 1 << (row % WIDEST);
}

#[inline]
pub(crate) fn remove(set: &mut [LaneSet], row: usize) {
    set[row / WIDEST] &= !(1 << (row % WIDEST));
}

#[inline]
pub(crate) fn insert_all(set: &mut [LaneSet], rows: Range<usize>) {
    let mut first = rows.start / WIDEST * WIDEST;
    while first < rows.end {
        set[first / WIDEST] |= lanes_within(first, &rows);
        first += WIDEST;
    }
}

/// The rows in the set, rising.
pub(crate) fn members(set: &[LaneSet]) -> impl Iterator<Item = usize> + '_ {
    set.iter()
        .enumerate()
        .flat_map(|(word, &lanes)| lanes_of(lanes).map(move |lane| word * WIDEST + lane))
}

/// The lanes in the set, rising.
#[inline]
pub(crate) fn lanes_of(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inserting_a_range_leaves_the_gaps_before_it() {
        let mut set = [0; 4];
        insert_all(&mut set, 0..3);
        remove(&mut set, 1);
        insert_all(&mut set, 3..5);
        insert_all(&mut set, 5..35);
        assert!(members(&set).eq((0..35).filter(|&row| row != 1)));
    }
}
