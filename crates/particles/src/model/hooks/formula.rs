//! What the commonest modifiers do, as data.
//!
//! Calling a hook takes longer than its work on a handful of particles, and on many it is one more
//! pass over their columns. A formula is worked into a pass that the runtime makes anyway.

use super::{Context, Random};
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

/// Drag during one step.
pub(crate) struct Damping<'a, L: Lanes> {
    strength: Random<'a>,
    dt: f32,
    /// If all particles have one strength.
    kept_in_a_step: Option<Float<L>>,
}

impl<'a, L: Lanes> Damping<'a, L> {
    #[inline(always)]
    pub fn new(lanes: L, context: &Context<'a>, strength: Range) -> Self {
        let dt = context.dt();
        let kept = Block::first(lanes).splat(strength.min * dt).decay();
        Self {
            strength: context.random("strength", strength),
            dt,
            kept_in_a_step: strength.is_fixed().then_some(kept),
        }
    }

    /// The share of its speed that each particle keeps over its `seconds`.
    #[inline(always)]
    pub fn kept(&self, block: Block<L>, seconds: Float<L>) -> Float<L> {
        match self.kept_in_a_step {
            // Only a block with newborns, or at an end of `during`, is slowed for less than a step.
            Some(kept) if seconds.below(self.dt).bitmask() == 0 => kept,
            _ => (self.strength.at(block) * seconds).decay(),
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
