//! What the hook that runs once a step is given.

use super::{Obstacle, StepInputs, Surface};
use crate::base::random::RandomKey;
use crate::{Collider, Pointer, Range, Simd};

/// One step of an instance.
pub struct Step<'a> {
    pub(crate) inputs: &'a StepInputs<'a>,
    /// Of the instance, the emitter and the modifier.
    pub(crate) key: RandomKey,
    pub(crate) obstacles: &'a mut Vec<Obstacle>,
}

impl Step<'_> {
    /// Which instructions the simulation is meant to use.
    pub fn simd(&self) -> Simd {
        self.inputs.simd
    }

    /// The length of the step, in seconds. It is 0 when a trigger is fired between steps.
    pub fn dt(&self) -> f32 {
        self.inputs.dt
    }

    /// How long the instance has been playing at the end of this step, in seconds.
    pub fn time(&self) -> f64 {
        self.inputs.time
    }

    /// The game's pointer, in world space.
    pub fn pointer(&self) -> Option<Pointer> {
        self.inputs.game.pointer
    }

    /// Puts a collider, in the effect's space, in the way of the emitter's particles for this step.
    /// All of an emitter's colliders are swept together, so no bounce leads through another.
    pub fn add_collider(&mut self, collider: Collider, surface: Surface) {
        self.obstacles.extend(collider.sanitized().map(|collider| Obstacle {
            collider,
            surface,
            is_in_world: false,
        }));
    }

    /// Does the same with all the colliders that the game has supplied.
    pub fn add_game_colliders(&mut self, surface: Surface) {
        let supplied = self.inputs.game.colliders.iter();
        self.obstacles.extend(supplied.map(|&collider| Obstacle {
            collider,
            surface,
            is_in_world: true,
        }));
    }

    /// The instance's draw from `range`. It is the same in every step, and differs for each `name`.
    #[inline]
    pub fn random(&self, name: &str, range: impl Into<Range>) -> f32 {
        range.into().at(self.key.named(name).unit())
    }

    /// Wanders smoothly within `range`, reaching a new random value every `period` seconds.
    #[inline]
    pub fn wander(&self, name: &str, range: impl Into<Range>, period: f32) -> f32 {
        range.into().at(self.key.named(name).wander(self.time() / f64::from(period)))
    }
}
