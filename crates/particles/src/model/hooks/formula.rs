//! What the commonest modifiers do, as data.
//!
//! Calling a hook takes longer than its work on a handful of particles, and on many it is one more
//! pass over their columns. A formula is worked into a pass that the runtime makes anyway.

use super::Context;
use crate::base::simd::{Block, Float, Lanes, Vector};
use crate::{Curve, Gradient, Range};

/// All that a modifier's `update` or `draw` hook does, throughout a life.
pub enum Formula {
    /// Pulls in proportion to the mass. It turns with the effect if it is `local`.
    Acceleration { vector: [f32; 2], local: bool },
    /// Slows by e<sup>−strength × time</sup>.
    Drag(Range),
    /// Multiplies the colour.
    Color(Gradient),
    /// Multiplies the opacity, by no less than 0.
    Opacity(Curve),
    /// Multiplies the width and the height, by no less than 0.
    Size(Curve),
}

/// Drag during steps of one length.
#[derive(Clone, Copy)]
pub(crate) struct Damping {
    strength: Range,
    dt: f32,
    /// If all particles have one strength.
    kept_in_a_step: Option<f32>,
}

impl Damping {
    #[inline(always)]
    pub fn new(strength: Range, dt: f32) -> Self {
        let kept = Float::scalar(strength.min * dt).decay().get();
        Self { strength, dt, kept_in_a_step: strength.is_fixed().then_some(kept) }
    }

    #[inline(always)]
    pub fn for_step_of(&self, dt: f32) -> Self {
        if dt == self.dt { *self } else { Self::new(self.strength, dt) }
    }

    /// The share of its speed that each particle keeps over its `seconds`.
    #[inline(always)]
    pub fn kept<L: Lanes>(
        &self,
        block: Block<L>,
        seconds: Float<L>,
        context: &Context<'_>,
    ) -> Float<L> {
        match self.kept_in_a_step {
            // Only a block with newborns, or at an end of `during`, is slowed for less than a step.
            Some(kept) if seconds.below(self.dt).bitmask() == 0 => block.splat(kept),
            _ => (context.random("strength", self.strength).at(block) * seconds).decay(),
        }
    }
}

#[inline(always)]
pub(crate) fn slowed<L: Lanes>(velocity: Vector<L>, kept: Float<L>) -> Vector<L> {
    // Adding and taking away this much rounds a vanishing speed to zero. Left to fade, it would become
    // a subnormal number, which many processors multiply slowly.
    let flush = kept.splat(1e-20);
    let flush = Vector { x: flush, y: flush };
    velocity * kept + flush - flush
}
