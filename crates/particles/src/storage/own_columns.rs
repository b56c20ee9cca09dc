//! The columns that belong to one modifier.

use std::ops;

use crate::base::simd::{WIDEST, prefetch_first};

/// The columns that a modifier keeps for itself. They are zero at birth.
pub struct OwnColumns<C> {
    /// Every modifier's columns, each `stride` long.
    pub(crate) cells: C,
    pub(crate) stride: usize,
    pub(crate) rows: ops::Range<usize>,
    /// Those of the modifier whose hook is running.
    pub(crate) columns: ops::Range<usize>,
}

impl<C: AsRef<[f32]>> OwnColumns<C> {
    /// One column.
    ///
    /// # Panics
    /// If the modifier did not ask for that many.
    #[inline]
    pub fn get(&self, column: usize) -> &[f32] {
        assert!(column < self.columns.len(), "column {column} is not among `own_columns`");
        self.at(column)
    }

    /// The same, for a caller who knows that it is there.
    #[inline(always)]
    pub(crate) fn at(&self, column: usize) -> &[f32] {
        &self.cells.as_ref()[(self.columns.start + column) * self.stride..][self.rows.clone()]
    }

    /// Asks for the block of each column that begins at this row, if there is one.
    #[inline(always)]
    pub(crate) fn prefetch(&self, row: usize) {
        if row < self.rows.len() && row.is_multiple_of(WIDEST) {
            self.each_from(row).for_each(prefetch_first);
        }
    }

    /// Each column in turn, from this row on. They run on into the next.
    #[inline(always)]
    pub(crate) fn each_from(&self, row: usize) -> impl Iterator<Item = &[f32]> {
        let cells = &self.cells.as_ref()[..self.columns.end * self.stride];
        cells[self.columns.start * self.stride + self.rows.start + row..].chunks(self.stride)
    }
}

impl OwnColumns<&[f32]> {
    #[inline(always)]
    pub(crate) fn with_columns(&self, columns: ops::Range<usize>) -> Self {
        Self { columns, rows: self.rows.clone(), ..*self }
    }
}

impl OwnColumns<&mut [f32]> {
    /// Each column in turn, to change.
    #[inline]
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [f32]> {
        let cells =
            &mut self.cells[self.columns.start * self.stride..self.columns.end * self.stride];
        cells.chunks_exact_mut(self.stride).map(|column| &mut column[self.rows.clone()])
    }

    /// Moves the contents of every column this many columns on. The last ones are lost.
    pub fn shift(&mut self, by: usize) {
        for column in (self.columns.start.saturating_add(by)..self.columns.end).rev() {
            let from = (column - by) * self.stride;
            self.cells.copy_within(
                from + self.rows.start..from + self.rows.end,
                column * self.stride + self.rows.start,
            );
        }
    }

    /// Two columns, the earlier first.
    #[inline]
    pub(crate) fn pair_mut(&mut self, earlier: usize, later: usize) -> (&mut [f32], &mut [f32]) {
        let start = |column: usize| (self.columns.start + column) * self.stride;
        let (before, after) = self.cells.split_at_mut(start(later));
        (&mut before[start(earlier)..][self.rows.clone()], &mut after[self.rows.clone()])
    }

    /// The first `N` columns, to change. Any that the modifier did not ask for is empty.
    pub fn first_mut<const N: usize>(&mut self) -> [&mut [f32]; N] {
        let mut columns = self.iter_mut();
        std::array::from_fn(|_| columns.next().unwrap_or_default())
    }
}
