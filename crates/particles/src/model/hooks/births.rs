//! A batch of new particles, as a shape sees it.

use super::{Random, Xy};
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Lanes, Vector};
use crate::{Range, Simd};

/// A batch of new particles, in the emitter's own space. All columns have the same length.
#[non_exhaustive]
pub struct Births<'a> {
    /// To write: where each is born.
    pub position: Xy<&'a mut [f32]>,
    /// To write: the direction away from the shape at that place, of length 1.
    pub outward: Xy<&'a mut [f32]>,
    /// To multiply: red, green and blue. They are there if [`Shape::colors`](crate::Shape::colors).
    pub color: Option<[&'a mut [f32]; 3]>,
    /// The rows that need a place. The rest is padding.
    pub(crate) count: usize,
    pub(crate) even: Xy<&'a [f32]>,
    pub(crate) seeds: &'a [u32],
    pub(crate) simd: Simd,
    /// Whether the emitter launches by `outward`.
    pub(crate) needs_outward: bool,
}

impl<'a> Births<'a> {
    const SALT: RandomKey = RandomKey(0x5a9e);

    /// The length of each column.
    pub fn len(&self) -> usize {
        self.seeds.len()
    }

    /// Whether the columns are empty.
    pub fn is_empty(&self) -> bool {
        self.seeds.is_empty()
    }

    /// Which instructions the simulation is meant to use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Each particle's draw from `range`, which differs for each `name`.
    #[inline]
    pub fn random(&self, name: &str, range: impl Into<Range>) -> Random<'a> {
        Random::new(self.seeds, Self::SALT, name, range.into())
    }

    /// Two numbers from 0 up to 1 for each particle, either random or spread evenly.
    ///
    /// Spread evenly, the first is i/n for particle i of a burst of n, and together they cover a
    /// square without clumps.
    #[inline]
    pub fn shares(&self, even: bool) -> Shares<'a> {
        let random = [self.random("along", Range::UNIT), self.random("across", Range::UNIT)];
        Shares { even: even.then_some(self.even), random }
    }

    /// For a shape that places only the first `count`. Hooks see the padding too, so it needs sane places.
    pub(crate) fn pad_with_the_first(&mut self) {
        let Self { position, outward, count, .. } = self;
        for column in [&mut position.x, &mut position.y, &mut outward.x, &mut outward.y] {
            if let Some(([first, ..], padding)) = column.split_at_mut_checked(*count) {
                padding.fill(*first);
            }
        }
    }
}

/// Two numbers from 0 up to 1 for each new particle.
#[derive(Clone, Copy)]
pub struct Shares<'a> {
    even: Option<Xy<&'a [f32]>>,
    random: [Random<'a>; 2],
}

impl Shares<'_> {
    /// The numbers of one particle.
    #[inline]
    pub fn get(&self, index: usize) -> [f32; 2] {
        let shares = self.at(Block::single(index));
        [shares.x.get(), shares.y.get()]
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>) -> Vector<L> {
        match &self.even {
            Some(even) => block.load_xy(even),
            None => Xy { x: self.random[0].at(block), y: self.random[1].at(block) },
        }
    }
}
