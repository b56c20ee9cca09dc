//! What the hook that runs once a step is given.

use super::Surroundings;
use crate::random::Key;
use crate::{Pointer, Range, Simd};

/// One step of an instance.
pub struct Step<'a> {
    pub(crate) surroundings: &'a Surroundings<'a>,
    /// Of the instance, the emitter and the modifier.
    pub(crate) key: Key,
}

impl Step<'_> {
    /// Which instructions the simulation is meant to use.
    pub fn simd(&self) -> Simd {
        self.surroundings.simd
    }

    /// The length of the step, in seconds. It is 0 when a trigger is fired between steps.
    pub fn dt(&self) -> f32 {
        self.surroundings.dt
    }

    /// How long the instance has been playing at the end of this step, in seconds.
    pub fn time(&self) -> f64 {
        self.surroundings.time
    }

    /// The game's pointer, in world space.
    pub fn pointer(&self) -> Option<Pointer> {
        self.surroundings.inputs.pointer
    }

    /// The instance's draw from `range`. It is the same in every step, and differs for each `name`.
    pub fn random(&self, name: &str, range: impl Into<Range>) -> f32 {
        range.into().at(self.key.named(name).unit())
    }

    /// Wanders smoothly within `range`, reaching a new random value every `period` seconds.
    pub fn wander(&self, name: &str, range: impl Into<Range>, period: f32) -> f32 {
        range.into().at(self.key.named(name).wander(self.time() / f64::from(period)))
    }
}
