//! A kernel's place in its columns.

use std::ops::Range;

use super::lanes::inlined;
use super::{Bits, Flags, Float, LaneSet, Lanes, Scalar, Shuffles, Vector, WIDEST, Xy};

/// As many neighbouring particles as there are lanes.
#[derive(Clone, Copy)]
pub(crate) struct Block<L> {
    lanes: L,
    pub start: usize,
}

impl Block<Scalar> {
    inlined! { pub fn single(index: usize) -> Self { Self { lanes: Scalar, start: index } } }
}

impl<L: Lanes> Block<L> {
    inlined! {
        pub fn first(lanes: L) -> Self { Self { lanes, start: 0 } }
        pub fn all(lanes: L, len: usize) -> Blocks<L> { Blocks { next: Self::first(lanes), len } }
        /// As many as it takes to hold `count` rows.
        pub fn reaching(lanes: L, count: usize) -> Blocks<L> { Self::all(lanes, count + L::WIDTH - 1) }
        #[expect(clippy::unused_self, reason = "a kernel's body cannot name `L`")]
        pub fn width(self) -> usize { L::WIDTH }
        pub fn at(self, start: usize) -> Self { Self { start, ..self } }
        /// The blocks that hold any of `rows`, each with the lanes that do.
        pub fn covering(lanes: L, rows: Range<usize>) -> Covering<L> {
            Covering { next: Self { lanes, start: rows.start / L::WIDTH * L::WIDTH }, rows }
        }
        /// The number of each lane's row.
        pub fn rows(self) -> Bits<L> {
            const LANES: [u32; WIDEST] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
            self.at(0).load_bits(&LANES) + self.start as u32
        }
        pub fn splat(self, value: f32) -> Float<L> { Float(self.lanes, self.lanes.splat(value)) }
        pub fn splat_xy(self, [x, y]: [f32; 2]) -> Vector<L> {
            Xy { x: self.splat(x), y: self.splat(y) }
        }

        pub fn load(self, column: &[f32]) -> Float<L> {
            Float(self.lanes, self.lanes.load(&column[self.start..self.start + L::WIDTH]))
        }
        pub fn load_or(self, column: Option<&[f32]>, absent: f32) -> Float<L> {
            match column {
                Some(column) => self.load(column),
                None => self.splat(absent),
            }
        }
        pub fn load_bits(self, column: &[u32]) -> Bits<L> {
            Bits(self.lanes, L::to_bits(self.load(bytemuck::cast_slice(column)).1))
        }
        pub fn load_xy(self, columns: &Xy<impl AsRef<[f32]>>) -> Vector<L> {
            Xy { x: self.load(columns.x.as_ref()), y: self.load(columns.y.as_ref()) }
        }
        /// Looks up one entry for each lane. An index past the end gives zero.
        pub fn gather(self, table: &[f32], indices: Bits<L>) -> Float<L> {
            let mut values = [0.0; WIDEST];
            for (value, index) in values.iter_mut().zip(indices.to_array()).take(L::WIDTH) {
                *value = table.get(index as usize).copied().unwrap_or(0.0);
            }
            self.at(0).load(&values)
        }

        pub fn store(self, column: &mut [f32], values: Float<L>) {
            L::store(values.1, &mut column[self.start..self.start + L::WIDTH]);
        }
        /// Stores the lanes in `keep` with no gaps between them. It may overwrite the rest of the block.
        pub fn store_compressed(self, column: &mut [f32], values: Float<L>, keep: LaneSet)
        where
            L: Shuffles,
        {
            self.lanes.store_compressed(values.1, keep, &mut column[self.start..self.start + L::WIDTH]);
        }
        pub fn store_xy(self, columns: &mut Xy<&mut [f32]>, values: Vector<L>) {
            self.store(columns.x, values.x);
            self.store(columns.y, values.y);
        }
        /// With both loaded first, they would go by way of the stack.
        pub fn copy_xy(self, to: &mut Xy<&mut [f32]>, from: &Xy<impl AsRef<[f32]>>) {
            self.store(to.x, self.load(from.x.as_ref()));
            self.store(to.y, self.load(from.y.as_ref()));
        }
        pub fn store_where(self, flags: Flags<L>, column: &mut [f32], values: Float<L>) {
            // If the compiler knew that the other lanes stay as they are, it would use a masked store,
            // which AMD's processors are slow at.
            let old = self.load_bits(bytemuck::cast_slice(column)) ^ std::hint::black_box(0);
            self.store(column, flags.select(values, old.as_float()));
        }
        pub fn store_xy_where(self, flags: Flags<L>, columns: &mut Xy<&mut [f32]>, values: Vector<L>) {
            self.store_where(flags, columns.x, values.x);
            self.store_where(flags, columns.y, values.y);
        }
        pub fn add(self, column: &mut [f32], change: Float<L>) {
            self.store(column, self.load(column) + change);
        }
        pub fn add_xy(self, columns: &mut Xy<&mut [f32]>, change: Vector<L>) {
            self.add(columns.x, change.x);
            self.add(columns.y, change.y);
        }
        pub fn multiply(self, column: &mut [f32], factor: Float<L>) {
            self.store(column, self.load(column) * factor);
        }

        /// This block's bits of a set that has one bit for each particle.
        pub fn bitmask(self, set: &[LaneSet]) -> LaneSet {
            (set[self.start / WIDEST] >> (self.start % WIDEST)) & (LaneSet::MAX >> (WIDEST - L::WIDTH))
        }
        pub fn flags(self, set: &[LaneSet]) -> Flags<L> {
            self.flags_of(self.bitmask(set))
        }
        pub fn flags_of(self, lanes: LaneSet) -> Flags<L> { Flags(self.lanes, self.lanes.flags(lanes)) }
        pub fn insert(self, set: &mut [LaneSet], bitmask: LaneSet) {
            set[self.start / WIDEST] |= bitmask << (self.start % WIDEST);
        }
        pub fn remove(self, set: &mut [LaneSet], bitmask: LaneSet) {
            set[self.start / WIDEST] &= !(bitmask << (self.start % WIDEST));
        }
    }
}

pub(crate) struct Blocks<L> {
    next: Block<L>,
    len: usize,
}

impl<L: Lanes> Iterator for Blocks<L> {
    type Item = Block<L>;

    #[inline(always)]
    fn next(&mut self) -> Option<Block<L>> {
        let block = self.next;
        self.next.start += L::WIDTH;
        (self.next.start <= self.len).then_some(block)
    }
}

pub(crate) struct Covering<L> {
    next: Block<L>,
    rows: Range<usize>,
}

impl<L: Lanes> Iterator for Covering<L> {
    type Item = PartOfBlock<L>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let block = self.next;
        if block.start >= self.rows.end {
            return None;
        }
        self.next.start += L::WIDTH;
        let is_whole = self.rows.start <= block.start && self.next.start <= self.rows.end;
        let lanes = if is_whole {
            None
        } else {
            Some(block.flags_of(lanes_within(block.start, &self.rows)))
        };
        Some(PartOfBlock { block, lanes })
    }
}

/// Writes to some of a block's lanes, and leaves the others as they are.
#[derive(Clone, Copy)]
pub(crate) struct PartOfBlock<L: Lanes> {
    pub block: Block<L>,
    /// Unless they are all.
    lanes: Option<Flags<L>>,
}

impl<L: Lanes> PartOfBlock<L> {
    inlined! {
        pub fn store(self, column: &mut [f32], values: Float<L>) {
            match self.lanes {
                Some(lanes) => self.block.store_where(lanes, column, values),
                None => self.block.store(column, values),
            }
        }
        pub fn store_xy(self, columns: &mut Xy<&mut [f32]>, values: Vector<L>) {
            self.store(columns.x, values.x);
            self.store(columns.y, values.y);
        }
        pub fn multiply(self, column: &mut [f32], factor: Float<L>) {
            self.store(column, self.block.load(column) * factor);
        }
    }
}

/// The lanes of the block that begins at `first` which are among `rows`.
#[inline(always)]
pub(crate) fn lanes_within(first: usize, rows: &Range<usize>) -> LaneSet {
    let below = |row: usize| (1_u32 << row.saturating_sub(first).min(WIDEST)) - 1;
    (below(rows.end) & !below(rows.start)) as LaneSet
}
