//! The numbers, courses and colours that each particle draws from its seed.

use crate::base::random::{self, RandomKey};
use crate::base::simd::{Block, Float, Lanes};
use crate::{Animated, ColorRange, Range};

/// Turns any particle's seed into its draw from one range.
#[derive(Clone, Copy)]
pub struct Dice {
    /// Unless all have the `least`.
    salt: Option<u32>,
    least: f32,
    span: f32,
}

impl Dice {
    #[inline(always)]
    pub(crate) fn new(salt: RandomKey, name: &str, range: Range) -> Self {
        if range.is_fixed() {
            return Self { salt: None, least: range.min, span: 0.0 };
        }
        Self { salt: Some(salt.named(name).0), least: range.min, span: range.max - range.min }
    }

    #[inline(always)]
    pub(crate) fn roll<L: Lanes>(&self, block: Block<L>, seeds: &[u32]) -> Float<L> {
        match self.salt {
            Some(salt) => random::unit(block.load_bits(seeds), salt) * self.span + self.least,
            None => block.splat(self.least),
        }
    }
}

/// A number that each particle has drawn.
#[derive(Clone, Copy)]
pub struct Random<'a> {
    dice: Dice,
    seeds: &'a [u32],
}

impl<'a> Random<'a> {
    #[inline(always)]
    pub(crate) fn new(seeds: &'a [u32], salt: RandomKey, name: &str, range: Range) -> Self {
        Self { dice: Dice::new(salt, name, range), seeds }
    }

    /// The number of one particle.
    pub fn get(&self, index: usize) -> f32 {
        self.at(Block::single(index)).get()
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        self.dice.roll(block, self.seeds)
    }
}

/// Which ends of an [`Animated`] value each particle draws.
#[derive(Clone, Copy)]
enum Ends {
    /// The curve alone gives the value.
    None,
    /// The value holds for a life.
    Low(Dice),
    Both([Dice; 2]),
}

impl Ends {
    #[inline(always)]
    fn of(salt: RandomKey, name: &str, value: &Animated) -> Self {
        if value.is_plain_curve() {
            return Self::None;
        }
        let low = Dice::new(salt, name, value.low);
        if value.is_constant_for_life() {
            Self::Low(low)
        } else {
            Self::Both([low, Dice::new(salt.and(1), name, value.high)])
        }
    }

    #[inline(always)]
    fn values<L: Lanes, const N: usize>(
        &self,
        value: &Animated,
        block: Block<L>,
        seeds: &[u32],
        mut moments: [Float<L>; N],
    ) -> [Float<L>; N] {
        if let Self::Low(low) = self {
            return [low.roll(block, seeds); N];
        }
        for moment in &mut moments {
            *moment = value.curve.at(*moment);
        }
        if let Self::Both([low, high]) = self {
            let (low, high) = (low.roll(block, seeds), high.roll(block, seeds));
            let rise = if value.relative { high } else { high - low };
            for share in &mut moments {
                *share = low + rise * *share;
            }
        }
        moments
    }
}

/// An [`Animated`] value, with the ends that each particle has drawn.
#[derive(Clone, Copy)]
pub struct Animation<'a> {
    value: &'a Animated,
    ends: Ends,
    seeds: &'a [u32],
}

impl<'a> Animation<'a> {
    #[inline(always)]
    pub(super) fn new(seeds: &'a [u32], salt: RandomKey, name: &str, value: &'a Animated) -> Self {
        Self { value, ends: Ends::of(salt, name, value), seeds }
    }

    /// The value of one particle at `progress` of its life.
    pub fn get(&self, index: usize, progress: f32) -> f32 {
        self.at(Block::single(index), Float::scalar(progress)).get()
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>, progress: Float<L>) -> Float<L> {
        let [value] = self.at_each(block, [progress]);
        value
    }

    /// At several moments, for which the ends are drawn once.
    #[inline(always)]
    pub(crate) fn at_each<L: Lanes, const N: usize>(
        &self,
        block: Block<L>,
        moments: [Float<L>; N],
    ) -> [Float<L>; N] {
        self.ends.values(self.value, block, self.seeds, moments)
    }
}

/// An [`Animation`] that is kept from frame to frame, and so is for any particles.
pub struct KeptAnimation {
    pub(crate) value: Animated,
    ends: Ends,
}

impl KeptAnimation {
    pub(crate) fn new(salt: RandomKey, name: &str, value: &Animated) -> Self {
        Self { value: value.clone(), ends: Ends::of(salt, name, value) }
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(
        &self,
        block: Block<L>,
        seeds: &[u32],
        progress: Float<L>,
    ) -> Float<L> {
        let [value] = self.ends.values(&self.value, block, seeds, [progress]);
        value
    }
}

/// Turns any particle's seed into its draw from one range of colours.
#[derive(Clone, Copy)]
pub struct ColorDice {
    salt: RandomKey,
    /// The hash of its name.
    name: u32,
    range: ColorRange,
    per_channel: bool,
}

impl ColorDice {
    #[inline(always)]
    pub(crate) fn new(salt: RandomKey, name: &str, range: ColorRange, per_channel: bool) -> Self {
        Self { salt, name: random::hash_name(name), range, per_channel }
    }

    #[inline(always)]
    pub(crate) fn roll<L: Lanes>(&self, block: Block<L>, seeds: &[u32]) -> [Float<L>; 4] {
        let seeds = block.load_bits(seeds);
        let mut channels = [random::unit(seeds, self.salt.and(self.name).0); 4];
        if self.per_channel {
            for (number, channel) in (0..).zip(&mut channels) {
                *channel = random::unit(seeds, self.salt.and(number).and(self.name).0);
            }
        }
        let ends = self.range.from.channels().into_iter().zip(self.range.to.channels());
        for (channel, (from, to)) in channels.iter_mut().zip(ends) {
            *channel = channel.between(from, to);
        }
        channels
    }
}
