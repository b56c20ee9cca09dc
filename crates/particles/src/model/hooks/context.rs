//! What every hook on particles knows: time, randomness, spaces and the game's inputs.

use super::{FrameTable, Frames, StepInputs};
use crate::base::random::{self, RandomKey};
use crate::base::simd::{Block, Float, Lanes, Vector};
use crate::{Animated, ColorRange, Pointer, Range, Simd, Space};

/// Time, randomness, spaces and the game's inputs, for a chunk of particles.
///
/// The columns are in world space, or in the effect's for an emitter in local space. The frames
/// carry what a hook knows into theirs.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) inputs: &'a StepInputs<'a>,
    pub(crate) seeds: &'a [u32],
    pub(crate) triggers: &'a [u32],
    /// Tells this element's random numbers from those of any other with the same property names.
    pub(crate) salt: RandomKey,
}

impl<'a> Context<'a> {
    /// Which instructions the simulation is meant to use.
    #[inline]
    pub fn simd(&self) -> Simd {
        self.inputs.simd
    }

    /// The length of the step, in seconds.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.inputs.dt
    }

    /// How long the instance has been playing, in seconds.
    pub fn time(&self) -> f64 {
        self.inputs.time
    }

    /// The game's pointer, in world space.
    pub fn pointer(&self) -> Option<Pointer> {
        self.inputs.game.pointer
    }

    /// The game's target for the whole instance, in world space.
    pub fn target(&self) -> Option<[f32; 2]> {
        self.inputs.game.target
    }

    /// The game's target for one particle, in world space: its trigger's, or else the instance's.
    pub fn target_of(&self, index: usize) -> Option<[f32; 2]> {
        self.inputs.game.target_of(*self.triggers.get(index)?)
    }

    /// Each particle's draw from `range`. It is the same in every step, and differs for each `name`.
    #[inline(always)]
    pub fn random(&self, name: &str, range: impl Into<Range>) -> Random<'a> {
        Random::new(self.seeds, self.salt, name, range.into())
    }

    /// Each particle's own course of `value`.
    #[inline(always)]
    pub fn animate<'v>(&self, name: &str, value: &'v Animated) -> Animation<'v>
    where
        'a: 'v,
    {
        if value.is_plain_curve() {
            return Animation { value, low: None, high: None };
        }
        let high = if value.is_constant_for_life() {
            None
        } else {
            Some(Random::new(self.seeds, self.salt.and(1), name, value.high))
        };
        Animation { value, low: Some(self.random(name, value.low)), high }
    }

    /// From the effect's space, which is the file's, to that of the columns.
    #[inline]
    pub fn effect_frames(&self) -> Frames<'a> {
        self.frames_if(Space::World, self.inputs.to_world)
    }

    /// The same, as of the start of the step.
    pub(crate) fn effect_frames_before(&self) -> Frames<'a> {
        self.frames_if(Space::World, self.inputs.step_start)
    }

    /// From world space to that of the columns.
    #[inline]
    pub fn world_frames(&self) -> Frames<'a> {
        self.frames_if(Space::Local, self.inputs.from_world)
    }

    /// From the columns' space to world space.
    #[inline]
    pub fn frames_to_world(&self) -> Frames<'a> {
        self.frames_if(Space::Local, self.inputs.to_world)
    }

    /// From the columns' space to the effect's.
    #[inline]
    pub fn frames_to_effect(&self) -> Frames<'a> {
        self.frames_if(Space::World, self.inputs.from_world)
    }

    #[inline]
    fn frames_if(&self, space: Space, table: &'a FrameTable) -> Frames<'a> {
        if self.inputs.space == space {
            table.for_particles(self.triggers)
        } else {
            Frames::IDENTITY
        }
    }

    /// A vector from the file that scales with the effect, and turns with it only if `local`.
    #[inline(always)]
    pub(crate) fn aim(&self, vector: [f32; 2], local: bool) -> Aim<'a> {
        let effect = self.effect_frames();
        let world = self.world_frames();
        match effect.shared_axes().zip(world.shared_axes()) {
            Some((effect, world)) => {
                let shared = Aiming { vector, local, effect, world }.at(Block::single(0));
                Aim { shared: [shared.x.get(), shared.y.get()], by_trigger: None }
            }
            None => {
                Aim { shared: vector, by_trigger: Some(Aiming { vector, local, effect, world }) }
            }
        }
    }

    /// Each particle's draw from a range of colours, channel by channel.
    #[inline(always)]
    pub(crate) fn random_color(
        &self,
        name: &str,
        range: ColorRange,
        per_channel: bool,
    ) -> RandomColor<'a> {
        let name = random::hash_name(name);
        RandomColor { seeds: self.seeds, salt: self.salt, name, range, per_channel }
    }
}

/// A colour that each particle has drawn.
#[derive(Clone, Copy)]
pub(crate) struct RandomColor<'a> {
    seeds: &'a [u32],
    salt: RandomKey,
    /// The hash of its name.
    name: u32,
    range: ColorRange,
    per_channel: bool,
}

impl RandomColor<'_> {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, block: Block<L>) -> [Float<L>; 4] {
        let seeds = block.load_bits(self.seeds);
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

/// A number that each particle has drawn.
#[derive(Clone, Copy)]
pub struct Random<'a> {
    /// Unless all have the `least`.
    seeds: Option<&'a [u32]>,
    salt: u32,
    least: f32,
    span: f32,
}

impl<'a> Random<'a> {
    #[inline(always)]
    pub(crate) fn new(seeds: &'a [u32], salt: RandomKey, name: &str, range: Range) -> Self {
        let fixed = Self { seeds: None, salt: 0, least: range.min, span: 0.0 };
        if range.is_fixed() {
            return fixed;
        }
        Self { seeds: Some(seeds), salt: salt.named(name).0, span: range.max - range.min, ..fixed }
    }

    /// The number of one particle.
    pub fn get(&self, index: usize) -> f32 {
        self.at(Block::single(index)).get()
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        match self.seeds {
            Some(seeds) => random::unit(block.load_bits(seeds), self.salt) * self.span + self.least,
            None => block.splat(self.least),
        }
    }
}

/// An [`Animated`] value, with the ends that each particle has drawn.
#[derive(Clone, Copy)]
pub struct Animation<'a> {
    value: &'a Animated,
    /// A plain curve needs neither, and a value that holds only the first.
    low: Option<Random<'a>>,
    high: Option<Random<'a>>,
}

impl Animation<'_> {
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
        mut moments: [Float<L>; N],
    ) -> [Float<L>; N] {
        if let (Some(low), None) = (&self.low, &self.high) {
            return [low.at(block); N];
        }
        for moment in &mut moments {
            *moment = self.value.curve.at(*moment);
        }
        if let (Some(low), Some(high)) = (&self.low, &self.high) {
            let (low, high) = (low.at(block), high.at(block));
            let rise = if self.value.relative { high } else { high - low };
            for share in &mut moments {
                *share = low + rise * *share;
            }
        }
        moments
    }
}

/// A number for each particle, which takes a column only where they differ.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub(crate) column: Option<&'a [f32]>,
    pub(crate) shared: f32,
}

impl Values<'_> {
    /// The number of one particle.
    pub fn get(&self, index: usize) -> f32 {
        self.column.map_or(self.shared, |column| column[index])
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        block.load_or(self.column, self.shared)
    }
}

/// A force's vector in the columns' space. As an enum, it would be slower to build.
pub(crate) struct Aim<'a> {
    shared: [f32; 2],
    /// It takes the place of that, where triggers differ.
    by_trigger: Option<Aiming<'a>>,
}

impl Aim<'_> {
    /// If it is the same for all particles.
    #[inline(always)]
    pub fn shared(&self) -> Option<[f32; 2]> {
        self.by_trigger.is_none().then_some(self.shared)
    }

    #[inline(always)]
    pub fn at<L: Lanes>(&self, block: Block<L>) -> Vector<L> {
        match &self.by_trigger {
            Some(aiming) => aiming.at(block),
            None => block.splat_xy(self.shared),
        }
    }
}

/// A vector from the file, and the frames that carry it into the columns' space.
pub(crate) struct Aiming<'a> {
    vector: [f32; 2],
    local: bool,
    effect: Frames<'a>,
    world: Frames<'a>,
}

impl Aiming<'_> {
    #[inline(always)]
    fn at<L: Lanes>(&self, block: Block<L>) -> Vector<L> {
        let vector = block.splat_xy(self.vector);
        let effect = self.effect.at(block);
        if self.local {
            effect.vector(vector)
        } else {
            self.world.at(block).direction(vector) * effect.scale
        }
    }
}
