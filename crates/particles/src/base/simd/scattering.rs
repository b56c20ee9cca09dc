//! Writes the rows of some lanes one after another, with no gaps for the other lanes.

use super::{LaneSet, Rows, Shuffles};

/// The numbers that may be written to, as far as the compiler can tell: eight rows, a start, and a row.
pub(crate) const ROW_WINDOW: usize = 8 * 8 + u8::MAX as usize + 8;

/// A lane that is left out is written too, where the next one overwrites it: that costs less than a branch.
#[inline(always)]
pub(super) fn scatter<L: Shuffles, const WORDS: usize>(
    rows: &Rows<L>,
    keep: LaneSet,
    window: &mut [f32; ROW_WINDOW],
) {
    let [low, high] = keep.to_le_bytes();
    let (first, second) = rows[..L::WIDTH].split_at(L::WIDTH.min(8));
    scatter_eight::<L, WORDS>(first, low, window);
    // A pool's last block is often half empty, and the work on those lanes is then left out.
    if high != 0 {
        scatter_eight::<L, WORDS>(second, high, &mut window[low.count_ones() as usize * WORDS..]);
    }
}

#[inline(always)]
fn scatter_eight<L: Shuffles, const WORDS: usize>(rows: &[L::Row], keep: u8, window: &mut [f32]) {
    let starts = &const { starts::<WORDS>() }[usize::from(keep)];
    for (&row, &start) in rows.iter().zip(starts) {
        L::store_row(row, &mut window[start.into()..][..8]);
    }
}

/// For each set of eight lanes, where each lane's words start when the others are left out.
const fn starts<const WORDS: usize>() -> [[u8; 8]; 256] {
    let mut starts = [[0; 8]; 256];
    let mut place = 0;
    while place < 256 * 8 {
        let (keep, lane) = (place / 8, place % 8);
        let earlier = keep & ((1_usize << lane) - 1);
        starts[keep][lane] = (earlier.count_ones() as usize * WORDS) as u8;
        place += 1;
    }
    starts
}
