//! What a particle remembers of its last collision.

use crate::base::simd::{Block, Flags, Float, Lanes, Vector};

/// Either how much longer its last hit counts as recent, or the heading at which it has stuck.
///
/// A particle is never both, so one column holds them: headings are moved down to where no time is.
/// Only this type knows that.
#[derive(Clone, Copy)]
pub(super) struct Contact<L: Lanes>(Float<L>);

/// For how many seconds a hit is recent.
const RECENT: f32 = 0.1;
/// What is added to a heading to keep it below zero.
const HEADING_OFFSET: f32 = -1000.0;

impl<L: Lanes> Contact<L> {
    #[inline(always)]
    pub fn load(block: Block<L>, column: &[f32]) -> Self {
        Self(block.load(column))
    }

    #[inline(always)]
    pub fn store(self, block: Block<L>, column: &mut [f32]) {
        block.store(column, self.0);
    }

    #[inline(always)]
    pub fn is_recent(self) -> Flags<L> {
        self.0.above(0.0)
    }

    #[inline(always)]
    pub fn is_stuck(self) -> Flags<L> {
        self.0.below(0.0)
    }

    /// The way that a stuck particle was going.
    #[inline(always)]
    pub fn direction(self) -> Vector<L> {
        Vector::from_degrees(self.0 - HEADING_OFFSET)
    }

    #[inline(always)]
    pub fn aged(self, seconds: f32) -> Self {
        Self(self.is_stuck().select(self.0, (self.0 - seconds).max(0.0)))
    }

    #[inline(always)]
    pub fn hit(self, is_hit: Flags<L>) -> Self {
        Self(is_hit.select(RECENT, self.0))
    }

    #[inline(always)]
    pub fn stuck(self, sticks: Flags<L>, travel: Vector<L>) -> Self {
        if sticks.bitmask() == 0 {
            return self;
        }
        Self(sticks.select(Float::heading(travel) + HEADING_OFFSET, self.0))
    }
}
