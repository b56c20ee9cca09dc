//! The formulas of draw hooks that change colours. They work on colours that are still in registers.

use super::{ColorDice, KeptAnimation, StyleInputs};
use crate::base::simd::{Block, Float, Lanes};
use crate::{Curve, Gradient, Range};

/// All that a modifier's `draw` hook does, if it changes nothing but the colour.
#[repr(u8)]
pub enum Coloring {
    /// Multiplies the colour.
    Gradient(Gradient),
    /// Multiplies the opacity, by no less than 0.
    Opacity(KeptAnimation),
    /// Goes from the colour to another, along a curve.
    Toward(ColorDice, Curve),
    /// Multiplies the colour, from the least of these speeds to the most.
    BySpeed(Gradient, Range),
}

impl Coloring {
    #[inline(always)]
    pub(crate) fn apply<L: Lanes>(
        &self,
        block: Block<L>,
        inputs: &StyleInputs<'_>,
        progress: Float<L>,
        color: &mut [Float<L>; 4],
    ) {
        let seeds = inputs.context.seeds;
        match self {
            Self::Gradient(gradient) => gradient.multiply(color, progress),
            Self::Opacity(factor) => {
                color[3] = color[3] * factor.at(block, seeds, progress).max(0.0);
            }
            Self::Toward(ends, curve) => {
                let share = curve.at(progress);
                for (channel, end) in color.iter_mut().zip(ends.roll(block, seeds)) {
                    *channel = share.between(*channel, end);
                }
            }
            Self::BySpeed(gradient, speeds) => {
                gradient.multiply(color, inputs.share_of_speed(block, *speeds));
            }
        }
    }
}
