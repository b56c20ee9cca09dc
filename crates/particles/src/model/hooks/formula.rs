//! What the commonest modifiers do, as data.
//!
//! Calling a hook takes longer than its work on a handful of particles, and on many it is one more
//! pass over their columns. A formula is worked into a pass that the runtime makes anyway.

use super::{Coloring, Style};
use crate::base::simd::{Float, Lanes, Vector};

/// All that a modifier's `update` or `draw` hook does, throughout a life.
pub enum Formula {
    /// Pulls in proportion to the mass. It turns with the effect if it is `local`.
    Acceleration { vector: [f32; 2], local: bool },
    /// Pushes with the `[f32; 2]` that is its state, and lighter particles further.
    Gust { local: bool },
    /// Does nothing unless the game's pointer is pressed, and then what only its hook knows.
    WhilePressed,
    /// Slows by e<sup>−strength × time</sup>.
    Drag(f32),
    /// Changes their colours.
    Coloring(Coloring),
    /// Changes the rest of how they look.
    Style(Style),
}

/// Drag of one strength, during steps of one length.
#[derive(Clone, Copy)]
pub(crate) struct Damping {
    strength: f32,
    dt: f32,
    kept_in_a_step: f32,
}

impl Damping {
    #[inline(always)]
    pub fn new(strength: f32, dt: f32) -> Self {
        Self { strength, dt, kept_in_a_step: Float::scalar(strength * dt).decay().get() }
    }

    #[inline(always)]
    pub fn for_step_of(self, dt: f32) -> Self {
        if dt == self.dt { self } else { Self::new(self.strength, dt) }
    }

    /// The share of its speed that each particle keeps over its `seconds`.
    #[inline(always)]
    pub fn kept<L: Lanes>(&self, seconds: Float<L>) -> Float<L> {
        // Only a block with newborns, or at an end of `during`, is slowed for less than a step.
        if seconds.below(self.dt).bitmask() == 0 {
            seconds.splat(self.kept_in_a_step)
        } else {
            (seconds * self.strength).decay()
        }
    }
}

/// Lighter particles than this are blown no further.
pub(crate) const LIGHTEST: f32 = 0.01;

/// What a `force` adds to a velocity.
#[inline(always)]
pub(crate) fn blown<L: Lanes>(force: Vector<L>, mass: Float<L>, seconds: Float<L>) -> Vector<L> {
    force * (seconds / mass.max(LIGHTEST))
}

#[inline(always)]
pub(crate) fn slowed<L: Lanes>(velocity: Vector<L>, kept: Float<L>) -> Vector<L> {
    // Adding and taking away this much rounds a vanishing speed to zero. Left to fade, it would become
    // a subnormal number, which many processors multiply slowly.
    let flush = kept.splat(1e-20);
    let flush = Vector { x: flush, y: flush };
    velocity * kept + flush - flush
}
