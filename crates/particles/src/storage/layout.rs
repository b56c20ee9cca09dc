//! Which columns an emitter's particles have.

use std::ops::Range;

use crate::base::random::RandomKey;

/// The runtime's own columns, in the order in which a chunk holds those that exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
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
    /// What the particle remembers of its last collision.
    Contact,
    /// How far off the ground it is, how fast it rises, and how high it was before the last step.
    Lift,
    Rise,
    PreviousLift,
    /// Which unbroken run of births it belongs to.
    Strand,
    /// Of a lasting particle, whose life is stretched: what that was at first, and how much is used.
    StartLife,
    LifeUsed,
    /// The seconds for which a dead particle's ribbons are still drawn.
    Linger,
}

impl Column {
    /// One bit for each.
    #[inline(always)]
    pub const fn set(columns: &[Self]) -> u32 {
        let (mut set, mut rest) = (0, columns);
        while let [column, after @ ..] = rest {
            set |= 1 << *column as u32;
            rest = after;
        }
        set
    }
}

/// What an emitter sets aside for one of its modifiers.
#[derive(Clone, Debug, PartialEq)]
pub struct ModifierSlot {
    /// Sets its random numbers apart from the others', and finds it again after a reload.
    pub(crate) salt: RandomKey,
    /// Its share of the columns that follow the runtime's.
    pub(crate) columns: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// One bit for each [`Column`].
    present: u32,
    /// For each, how many of those before it are there. Not every processor can count bits quickly.
    places: [u8; 32],
    pub slots: Vec<ModifierSlot>,
    /// Among the own columns. If there are any, the last slot is theirs.
    pub bounces: Range<usize>,
}

fn places(present: u32) -> [u8; 32] {
    std::array::from_fn(|bit| (present & ((1 << bit) - 1)).count_ones() as u8)
}

impl Layout {
    /// How many columns every layout has.
    pub const BASIC: usize = Column::Spin as usize;
    const ALWAYS: u32 = (1 << Self::BASIC) - 1;

    /// From each modifier's salt and the number of columns that it asks for.
    pub fn new(modifiers: impl IntoIterator<Item = (RandomKey, usize)>) -> Self {
        let mut end = 0;
        let slot = |(salt, count): (RandomKey, usize)| {
            end += count;
            ModifierSlot { salt, columns: end - count..end }
        };
        Self {
            present: Self::ALWAYS,
            places: places(Self::ALWAYS),
            slots: modifiers.into_iter().map(slot).collect(),
            bounces: 0..0,
        }
    }

    /// Sets own columns aside for the last bounces, after those of all modifiers.
    pub fn add_bounces(&mut self, count: usize) {
        let start = self.len() - self.first_own();
        self.slots.push(ModifierSlot {
            salt: RandomKey(0).named("bounces"),
            columns: start..start + count,
        });
        self.bounces = start..start + count;
    }

    pub fn add(&mut self, column: Column) {
        self.present |= 1 << column as u32;
        self.places = places(self.present);
    }

    #[inline]
    pub fn has(&self, column: Column) -> bool {
        self.present & (1 << column as u32) != 0
    }

    #[inline(always)]
    pub fn has_any(&self, columns: &[Column]) -> bool {
        self.present & Column::set(columns) != 0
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
        self.places[bit as usize].into()
    }

    /// How many of the first columns hold start values.
    #[inline]
    pub fn start_columns(&self) -> usize {
        self.index_of_bit(Column::Alpha as u32 + 1)
    }

    /// The index of the first column that a modifier keeps.
    #[inline]
    pub fn first_own(&self) -> usize {
        self.index_of_bit(Column::Linger as u32 + 1)
    }

    /// One bit for the place of each of these columns that it has.
    pub fn places_of(&self, columns: &[Column]) -> u32 {
        let places = columns.iter().filter_map(|&column| self.index(column));
        places.fold(0, |set, place| set | 1 << place)
    }

    /// Those of all modifiers, counted from the first of them.
    #[inline]
    pub fn own_columns(&self) -> Range<usize> {
        0..self.slots.last().map_or(0, |slot| slot.columns.end)
    }

    pub fn len(&self) -> usize {
        self.first_own() + self.own_columns().end
    }

    /// The indices of a modifier's columns.
    fn indices_of(&self, slot: &ModifierSlot) -> Range<usize> {
        self.first_own() + slot.columns.start..self.first_own() + slot.columns.end
    }

    /// Each column that `old` has too, as its index here and there.
    pub fn in_common<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = (usize, usize)> + 'a {
        let in_both = self.present & old.present;
        let runtime = (0..u32::BITS)
            .filter(move |bit| in_both >> bit & 1 != 0)
            .map(|bit| (self.index_of_bit(bit), old.index_of_bit(bit)));
        let modifiers = self.slots.iter().filter_map(|slot| {
            let is_same = |other: &&ModifierSlot| {
                other.salt == slot.salt && other.columns.len() == slot.columns.len()
            };
            let kept = old.slots.iter().find(is_same)?;
            Some(self.indices_of(slot).zip(old.indices_of(kept)))
        });
        runtime.chain(modifiers.flatten())
    }
}
