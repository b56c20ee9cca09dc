//! Which of a picture's frames each particle shows.

use super::Dice;
use crate::base::simd::{Block, Float, Lanes};

/// A way through a picture's frames, however many there are.
#[derive(Clone, Copy)]
pub struct FramePlay {
    pub(crate) pace: FramePace,
    /// The share of the frames that each particle leaves out at first.
    pub(crate) start: Dice,
    /// Starting over takes a division, which most flipbooks can do without.
    pub(crate) starts_over: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum FramePace {
    Still,
    CyclesInALife(f32),
    FramesInASecond(f32),
}

impl FramePlay {
    /// The frame that each begins with, out of `count`.
    #[inline(always)]
    pub(crate) fn first<L: Lanes>(&self, block: Block<L>, seeds: &[u32], count: f32) -> Float<L> {
        (self.start.roll(block, seeds) * count).floor()
    }

    /// How many frames each has gone through, and how far it is into the next.
    #[inline(always)]
    pub(crate) fn played<L: Lanes>(
        &self,
        age: Float<L>,
        progress: Float<L>,
        dt: f32,
        count: f32,
    ) -> Float<L> {
        match self.pace {
            FramePace::Still => age.splat(0.0),
            FramePace::CyclesInALife(cycles) => {
                let progress = progress * (counted_age(age, dt) / age.max(1e-5));
                progress.min(0.999_99) * (count * cycles)
            }
            FramePace::FramesInASecond(rate) => counted_age(age, dt) * rate,
        }
    }
}

/// The frame that is shown after `number` others, out of `count`.
#[inline(always)]
pub(crate) fn frame_after<L: Lanes>(number: Float<L>, count: f32, starts_over: bool) -> Float<L> {
    let frame = if starts_over { number - (number / count).floor() * count } else { number };
    frame.clamp(0.0, count - 1.0)
}

/// Raised by as much as its rounding can have cost it, for counting whole frames.
///
/// An age is a sum of steps of `dt`, each rounded to 24 bits. Without this, a frame that is due exactly
/// at a step would come now on time and now one step late.
#[inline(always)]
pub(crate) fn counted_age<L: Lanes>(age: Float<L>, dt: f32) -> Float<L> {
    let dt = dt.max(1e-6);
    age + (age * age * (f32::EPSILON / 4.0 / dt) + 1e-5).min(dt / 4.0 + 1e-5)
}
