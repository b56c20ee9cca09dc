//! What every hook on particles knows: time, randomness, spaces and the game's inputs.

use super::{Animation, FrameTable, Frames, Random, StepInputs};
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Vector};
use crate::{Animated, Pointer, Range, Simd, Space};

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
        Animation::new(self.seeds, self.salt, name, value)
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
