//! Which columns an emitter's particles have.

use std::ops::Range;

use crate::random::Key;

/// The runtime's own columns, in the order in which a chunk holds those that exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    // These two are seldom read, and stand apart so that the others can be prefetched together.
    Seed,
    Trigger,
    X,
    Y,
    VelocityX,
    VelocityY,
    Age,
    Life,
    Size,
    Rotation,
    // The rest exist only where the emitter uses them.
    Spin,
    Mass,
    Height,
    Red,
    Green,
    Blue,
    Alpha,
    /// The velocity after steering, which moved the particle in the last step.
    MotionX,
    MotionY,
    PreviousX,
    PreviousY,
    /// Where the emitter was at the birth.
    OriginX,
    OriginY,
    /// The seconds for which a collision still counts as recent, or below zero once it has stuck.
    Contact,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// One bit for each [`Column`].
    present: u32,
    /// Each modifier's salt, and its share of the columns that follow the runtime's.
    pub own: Vec<(Key, Range<usize>)>,
}

impl Layout {
    const ALWAYS: u32 = (1 << Column::Spin as u32) - 1;

    pub fn new(own_columns: impl IntoIterator<Item = (Key, usize)>) -> Self {
        let mut end = 0;
        let share = |(salt, count): (Key, usize)| {
            end += count;
            (salt, end - count..end)
        };
        Self { present: Self::ALWAYS, own: own_columns.into_iter().map(share).collect() }
    }

    pub fn add(&mut self, column: Column) {
        self.present |= 1 << column as u32;
    }

    #[inline]
    pub fn has(&self, column: Column) -> bool {
        self.present & (1 << column as u32) != 0
    }

    #[inline]
    pub fn has_more_than_spin(&self) -> bool {
        self.present >> Column::Mass as u32 != 0
    }

    #[inline]
    pub fn index(&self, column: Column) -> Option<usize> {
        self.has(column).then(|| self.index_of_bit(column as u32))
    }

    #[inline]
    fn index_of_bit(&self, bit: u32) -> usize {
        (self.present & ((1 << bit) - 1)).count_ones() as usize
    }

    /// The index of the first column that a modifier keeps.
    #[inline]
    pub fn first_own(&self) -> usize {
        self.present.count_ones() as usize
    }

    /// The places of the columns that every step goes through.
    pub const STEPPED: Range<usize> = Column::X as usize..Column::Life as usize + 1;

    /// The places of the columns that drawing is likely to read.
    #[inline]
    pub fn drawn(&self) -> Range<usize> {
        Column::X as usize..self.index_of_bit(Column::OriginX as u32)
    }

    pub fn len(&self) -> usize {
        self.first_own() + self.own.last().map_or(0, |(_, columns)| columns.end)
    }

    /// The columns of a modifier that `old` has too, as indices here and there.
    pub fn own_in_common(&self, old: &Self, modifier: usize) -> Option<(usize, usize, usize)> {
        let (salt, new) = &self.own[modifier];
        let (_, kept) =
            old.own.iter().find(|(other, kept)| other == salt && kept.len() == new.len())?;
        Some((self.first_own() + new.start, old.first_own() + kept.start, new.len()))
    }

    /// Each column that `old` has too, as its index here and there.
    pub fn in_common<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = (usize, usize)> + 'a {
        let shared = (0..u32::BITS).filter(|bit| (self.present & old.present) >> bit & 1 != 0);
        let own = (0..self.own.len()).filter_map(|modifier| self.own_in_common(old, modifier));
        shared
            .map(|bit| (self.index_of_bit(bit), old.index_of_bit(bit)))
            .chain(own.flat_map(|(here, there, count)| (here..).zip(there..).take(count)))
    }
}
