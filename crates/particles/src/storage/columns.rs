//! Some rows of a chunk, to change.

use std::ops::Range;

use super::{Column, Fates, Layout, OwnColumns};
use crate::base::simd::Xy;

/// Some rows of every column of a chunk.
pub(crate) struct Columns<'a> {
    pub position: Xy<&'a mut [f32]>,
    pub velocity: Xy<&'a mut [f32]>,
    pub age: &'a mut [f32],
    pub life: &'a mut [f32],
    pub size: &'a mut [f32],
    pub rotation: &'a mut [f32],
    pub seed: &'a mut [u32],
    pub trigger: &'a mut [u32],
    pub optional: OptionalColumns<'a>,
    pub own: OwnColumns<&'a mut [f32]>,
    pub fates: Fates<'a>,
}

/// The columns that only some layouts have. Each is looked up when it is asked for, since looking up
/// all takes longer than a small emitter's work on them.
pub(crate) struct OptionalColumns<'a> {
    layout: &'a Layout,
    cells: &'a mut [f32],
    /// The index of the column that `cells` begin with.
    first: usize,
    stride: usize,
    rows: Range<usize>,
}

impl<'a> OptionalColumns<'a> {
    /// `cells` follow the basic columns.
    #[inline(always)]
    pub(super) fn new(
        layout: &'a Layout,
        cells: &'a mut [f32],
        stride: usize,
        rows: Range<usize>,
    ) -> Self {
        Self { layout, cells, first: Layout::BASIC, stride, rows }
    }

    /// Takes `N` columns that come together, from `first` on. Those before can then not be asked for.
    #[inline(always)]
    pub fn take<const N: usize>(&mut self, first: Column) -> Option<[&'a mut [f32]; N]> {
        let index = self.layout.index(first)?;
        self.cells = &mut std::mem::take(&mut self.cells)[(index - self.first) * self.stride..];
        self.first = index + N;
        Some(std::array::from_fn(|_| {
            let (column, rest) = std::mem::take(&mut self.cells).split_at_mut(self.stride);
            self.cells = rest;
            &mut column[self.rows.clone()]
        }))
    }

    #[inline(always)]
    pub fn take_one(&mut self, column: Column) -> Option<&'a mut [f32]> {
        let [column] = self.take(column)?;
        Some(column)
    }

    #[inline(always)]
    pub fn take_xy(&mut self, x: Column) -> Option<Xy<&'a mut [f32]>> {
        let [x, y] = self.take(x)?;
        Some(Xy { x, y })
    }

    #[inline(always)]
    fn reborrow(&mut self) -> OptionalColumns<'_> {
        OptionalColumns { cells: self.cells, rows: self.rows.clone(), ..*self }
    }

    #[inline(always)]
    pub fn one(&mut self, column: Column) -> Option<&mut [f32]> {
        self.reborrow().take_one(column)
    }

    #[inline(always)]
    pub fn xy(&mut self, x: Column) -> Option<Xy<&mut [f32]>> {
        self.reborrow().take_xy(x)
    }

    /// Red, green and blue.
    #[inline(always)]
    pub fn color(&mut self) -> Option<[&mut [f32]; 3]> {
        self.reborrow().take(Column::Red)
    }

    #[inline(always)]
    pub fn has(&self, column: Column) -> bool {
        self.layout.has(column)
    }
}
