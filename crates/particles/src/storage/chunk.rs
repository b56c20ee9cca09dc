//! As many particles as stay in cache while every modifier runs on them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::columns::OptionalColumns;
use super::rows::BasicColumns;
use super::{Column, Columns, Fates, Layout, OwnColumns, Rows, Signal, row_set};
use crate::Simd;
use crate::base::simd::{
    Block, LaneSet, Lookahead, WIDEST, prefetch_first, prefetch_strided, vectorized,
};

/// Keeps every column aligned for the widest loads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Aligned([f32; WIDEST]);

/// Particles in order of birth. The dead stay in place until there are enough to be worth moving.
#[derive(Clone)]
pub(crate) struct Chunk {
    cells: Vec<Aligned>,
    /// With so few bits, the compiler sees that no column's place overflows, and checks fewer bounds.
    capacity: u16,
    /// The places in use, by the living and the dead.
    len: u16,
    live: u16,
    /// One bit for each place.
    alive: Vec<LaneSet>,
    /// One bit for each particle that dies in this step.
    dying: Vec<LaneSet>,
    /// Whether any has been settled there.
    has_deaths: bool,
    /// See [`Self::count_waste`].
    waste: u16,
    /// Set while the rows of the dead are still needed, though the gaps are due to be closed.
    pub awaits_compacting: bool,
    pub signals: Vec<Signal>,
}

/// What the first pass of a step needs of a chunk.
pub(crate) struct FirstPassColumns<'a> {
    pub basic: BasicColumns<&'a mut [f32], &'a mut [u32]>,
    pub mass: Option<&'a [f32]>,
    pub alive: &'a mut [LaneSet],
    pub dying: &'a mut [LaneSet],
}

impl Chunk {
    pub const LARGEST: usize = 2048;

    pub fn new(layout: &Layout, capacity: usize) -> Self {
        let capacity = capacity.clamp(1, Self::LARGEST).next_multiple_of(WIDEST);
        let blocks = capacity / WIDEST + 1;
        Self {
            cells: vec![Aligned::zeroed(); blocks * layout.len()],
            capacity: capacity as u16,
            len: 0,
            live: 0,
            alive: vec![0; blocks],
            dying: vec![0; blocks],
            has_deaths: false,
            waste: 0,
            awaits_compacting: false,
            signals: Vec::new(),
        }
    }

    /// From one column to the next. The spare block lets births start at any row, and keeps the
    /// columns out of each other's cache sets.
    #[inline]
    fn stride(&self) -> usize {
        self.capacity() + WIDEST
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity.into()
    }

    #[inline]
    fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    fn blocks(&self) -> usize {
        self.len().div_ceil(WIDEST)
    }

    #[inline]
    pub fn live(&self) -> usize {
        self.live.into()
    }

    #[inline]
    pub fn dead(&self) -> usize {
        self.len() - self.live()
    }

    /// Notes what the dead cost in this step, and says whether that now adds up to the cost of closing the gaps.
    /// So a chunk whose particles die slowly is kept tighter than one whose particles die fast.
    #[inline]
    pub fn count_waste(&mut self) -> bool {
        /// Stepping and drawing a block takes about as long as moving this many.
        const MOVES: usize = 2;
        let needless = (self.rows().end - self.live()) / WIDEST;
        if needless == 0 {
            return false;
        }
        self.waste += (MOVES * needless) as u16;
        usize::from(self.waste) > self.blocks()
    }

    #[inline]
    pub fn room(&self) -> usize {
        self.capacity() - self.len()
    }

    /// The rows that a kernel covers.
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        0..self.blocks() * WIDEST
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
            + 2 * size_of_val(&self.alive[..])
            + self.signals.capacity() * size_of::<Signal>()
    }

    #[inline]
    pub fn alive(&self) -> &[LaneSet] {
        &self.alive[..self.blocks()]
    }

    #[inline]
    pub fn dying(&self) -> &[LaneSet] {
        &self.dying[..self.blocks()]
    }

    #[inline]
    fn cells_of(&self, index: usize) -> &[f32] {
        &cast_slice(&self.cells)[index * self.stride()..][..self.stride()]
    }

    fn cells_of_mut(&mut self, index: usize) -> &mut [f32] {
        let stride = self.stride();
        &mut cast_slice_mut(&mut self.cells)[index * stride..][..stride]
    }

    /// One of the columns that every layout has.
    #[inline]
    pub fn column(&self, column: Column) -> &[f32] {
        self.cells_of(column as usize)
    }

    #[inline]
    pub fn optional(&self, layout: &Layout, column: Column) -> Option<&[f32]> {
        layout.index(column).map(|index| self.cells_of(index))
    }

    #[inline]
    pub fn seeds(&self) -> &[u32] {
        cast_slice(self.column(Column::Seed))
    }

    #[inline]
    pub fn triggers(&self) -> &[u32] {
        cast_slice(self.column(Column::Trigger))
    }

    pub fn triggers_mut(&mut self) -> &mut [u32] {
        cast_slice_mut(self.cells_of_mut(Column::Trigger as usize))
    }

    #[inline]
    pub fn own(&self, layout: &Layout, rows: Range<usize>) -> OwnColumns<&[f32]> {
        let cells = &cast_slice(&self.cells)[layout.first_own() * self.stride()..];
        OwnColumns { cells, stride: self.stride(), rows, columns: 0..0 }
    }

    /// `rows` are whole blocks.
    #[inline(always)]
    pub fn read<'a>(&'a self, layout: &'a Layout, rows: Range<usize>) -> Rows<'a> {
        Rows {
            layout,
            cells: cast_slice(&self.cells),
            stride: self.stride(),
            start: rows.start,
            len: rows.len(),
            alive: &self.alive[rows.start / WIDEST..rows.end / WIDEST],
        }
    }

    #[inline(always)]
    pub fn columns<'a>(&'a mut self, layout: &'a Layout, rows: Range<usize>) -> Columns<'a> {
        let stride = self.stride();
        let cells: &mut [f32] = cast_slice_mut(&mut self.cells);
        let (basic, rest) = cells.split_at_mut(Layout::BASIC * stride);
        let (optional, own) = rest.split_at_mut((layout.first_own() - Layout::BASIC) * stride);
        let BasicColumns { seed, trigger, position, velocity, age, life, size, rotation } =
            BasicColumns::of(basic, stride, &rows);
        Columns {
            seed,
            trigger,
            position,
            velocity,
            age,
            life,
            size,
            rotation,
            optional: OptionalColumns::new(layout, optional, stride, rows.clone()),
            fates: Fates {
                first_row: rows.start,
                alive: &self.alive,
                dying: &mut self.dying,
                signals: &mut self.signals,
            },
            own: OwnColumns { cells: own, stride, rows, columns: 0..0 },
        }
    }

    /// A kernel that takes rows out of `alive` must then call [`Self::count_deaths`].
    #[inline(always)]
    pub fn first_pass_columns<'a>(&'a mut self, layout: &'a Layout) -> FirstPassColumns<'a> {
        let (stride, len) = (self.stride(), self.rows().end);
        let cells: &mut [f32] = cast_slice_mut(&mut self.cells);
        let (basic, rest) = cells.split_at_mut(Layout::BASIC * stride);
        let basic = BasicColumns::of(basic, stride, &(0..len));
        let mut optional = OptionalColumns::new(layout, rest, stride, 0..len);
        let mass = optional.take_one(Column::Mass).map(|mass| &*mass);
        let words = len / WIDEST;
        FirstPassColumns {
            basic,
            mass,
            alive: &mut self.alive[..words],
            dying: &mut self.dying[..words],
        }
    }

    /// The columns whose places have a bit in `places`.
    #[inline]
    pub fn lookahead(&self, places: u32) -> Lookahead {
        Lookahead::columns(cast_slice(&self.cells), places, self.stride(), self.len())
    }

    /// Asks for its sets of rows.
    #[inline]
    pub fn prefetch_sets(&self) {
        prefetch_first(&self.alive);
        prefetch_first(&self.dying);
    }

    /// Asks for where the next birth goes, in so many of the first columns.
    #[inline]
    pub fn prefetch_next_row(&self, columns: usize) {
        prefetch_strided(&self.cells[self.len() / WIDEST..], self.stride() / WIDEST, columns);
    }

    /// Takes `count` places at the end for the living, and gives their rows, padded.
    #[inline]
    pub fn push(&mut self, count: usize) -> Range<usize> {
        let start = self.len();
        self.len += count as u16;
        self.live += count as u16;
        row_set::insert_all(&mut self.alive, start..start + count);
        start..start + count.next_multiple_of(WIDEST)
    }

    /// Whether some births, and no more than a block, fit into rows whose padding has held particles before.
    #[inline]
    pub fn has_used_room_for(&self, count: usize) -> bool {
        (1..=self.room()).contains(&count)
            && self.column(Column::Life)[self.len() + WIDEST - 1] != 0.0
    }

    /// The row that the next birth gets. A whole block follows it.
    #[inline]
    pub fn next_row(&self) -> usize {
        self.len()
    }

    /// Fills `values` with a block's rows, one after another, from as many of the first columns as fit.
    pub fn read_block(&self, first_row: usize, values: &mut [f32]) {
        let width = values.len() / WIDEST;
        for index in 0..width {
            let cells = &self.cells_of(index)[first_row..][..WIDEST];
            for (row, &cell) in cells.iter().enumerate() {
                values[row * width + index] = cell;
            }
        }
    }

    /// Writes to one row of the first columns.
    #[inline]
    pub fn write_row(&mut self, row: usize, values: &[f32]) {
        let stride = self.stride();
        let cells: &mut [f32] = cast_slice_mut(&mut self.cells);
        for (index, &value) in values.iter().enumerate() {
            cells[index * stride + row] = value;
        }
    }

    /// Adds a living copy of one of `other`'s rows, which has the same layout, and gives its row.
    pub fn push_copy(&mut self, other: &Self, row: usize) -> usize {
        let place = self.push(1).start;
        for index in 0..self.cells.len() * WIDEST / self.stride() {
            self.cells_of_mut(index)[place] = other.cells_of(index)[row];
        }
        place
    }

    pub fn clear(&mut self) {
        let last = self.len() / WIDEST;
        self.alive[..=last].fill(0);
        self.dying[..=last].fill(0);
        self.len = 0;
        self.live = 0;
        self.waste = 0;
        self.awaits_compacting = false;
    }

    /// Takes a live particle out, with no death to report.
    pub fn remove(&mut self, index: usize) {
        row_set::remove(&mut self.alive, index);
        self.live -= 1;
    }

    /// Takes the dying from the living. They stay marked until [`Self::forget_deaths`].
    #[inline]
    pub fn settle_deaths(&mut self) {
        let words = self.blocks();
        for (word, dying) in self.dying[..words].iter_mut().enumerate() {
            if *dying != 0 {
                let alive = &mut self.alive[word];
                *dying &= *alive;
                *alive &= !*dying;
                self.live -= dying.count_ones() as u16;
                self.has_deaths = true;
            }
        }
    }

    /// For a kernel that has settled them itself.
    #[inline]
    pub fn count_deaths(&mut self, count: usize) {
        self.live -= count as u16;
        self.has_deaths |= count > 0;
    }

    #[inline]
    pub fn has_deaths(&self) -> bool {
        self.has_deaths
    }

    #[inline]
    pub fn forget_deaths(&mut self) {
        self.has_deaths = false;
        let last = self.len() / WIDEST;
        self.dying[..=last].fill(0);
    }

    /// Closes the gaps that the dead have left, keeping the order.
    pub fn compact(&mut self, simd: Simd) {
        if self.live == self.len {
            return;
        }
        let stride = self.stride();
        let rows = self.rows().end;
        let (alive, cells) = (&self.alive[..], cast_slice_mut::<_, f32>(&mut self.cells));
        vectorized!(simd, |lanes| {
            let (alive, stride) = (alive, stride);
            let mut kept = 0;
            for block in Block::all(lanes, rows) {
                let survive = block.bitmask(alive);
                let count = survive.count_ones() as usize;
                let is_in_place = kept == block.start && count == block.width();
                if count > 0 && !is_in_place {
                    let mut rest = &mut *cells;
                    while let Some(column) = rest.split_off_mut(..stride) {
                        block.at(kept).store_compressed(column, block.load(column), survive);
                    }
                }
                kept += count;
            }
        });
        let live = self.live();
        self.clear();
        self.push(live);
    }

    /// Moves all of `other`'s living to the end of this chunk, which must have room for them.
    pub fn absorb(&mut self, other: &mut Self, simd: Simd) {
        self.compact(simd);
        other.compact(simd);
        let start = self.len();
        let count = other.len();
        for index in 0..self.cells.len() * WIDEST / self.stride() {
            self.cells_of_mut(index)[start..][..count]
                .copy_from_slice(&other.cells_of(index)[..count]);
        }
        self.push(count);
        other.clear();
    }

    /// A chunk of the same particles in another layout. Columns that are new to it are zero.
    pub fn rearranged(&self, old: &Layout, new: &Layout) -> Self {
        let mut chunk = Self { cells: Self::new(new, self.capacity()).cells, ..self.clone() };
        for (here, there) in new.in_common(old) {
            chunk.copy_column(here, self, there);
        }
        chunk
    }

    pub fn add_to_column(&mut self, index: usize, amount: f32) {
        let len = self.len();
        self.cells_of_mut(index)[..len].iter_mut().for_each(|cell| *cell += amount);
    }

    /// Takes on the particles of `source`, which has the same layout. It keeps any further room that it has.
    pub fn copy_from(&mut self, source: &Self) {
        if self.capacity < source.capacity {
            *self = source.clone();
            return;
        }
        self.clear();
        let rows = source.rows();
        for index in 0..self.cells.len() * WIDEST / self.stride() {
            self.cells_of_mut(index)[rows.clone()]
                .copy_from_slice(&source.cells_of(index)[rows.clone()]);
        }
        self.alive[..source.alive().len()].copy_from_slice(source.alive());
        self.len = source.len;
        self.live = source.live;
        self.waste = source.waste;
        self.awaits_compacting = source.awaits_compacting;
    }

    pub fn copy_column(&mut self, here: usize, other: &Self, there: usize) {
        self.cells_of_mut(here).copy_from_slice(other.cells_of(there));
    }
}
