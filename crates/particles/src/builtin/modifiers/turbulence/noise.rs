//! The gradient of a gradient noise, turned a quarter: a flow without sources or sinks.

use crate::base::random::scramble;
use crate::base::simd::{Bits, Float, Lanes, Vector, Xy, sin_cos};

/// What a corner's number grows by, to the right and down.
const ACROSS: u32 = 0x9e37_79b1;
const DOWN: u32 = 0x85eb_ca77;

/// How far the corners' gradients have turned. Leaving the cosine to the end saves half the turning.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    tangent: f32,
    /// Times this, a flow's mean square speed is about 1.
    pub gain: f32,
}

impl Turn {
    pub fn of(turns: f64) -> Self {
        /// From a signed word to a part of a gradient.
        const SLOPE_SCALE: f32 = 1.2 / (1_u32 << 31) as f32;

        let (sin, cos) = sin_cos(turns as f32 * 360.0);
        let cos = cos.abs().max(1e-8).copysign(cos);
        Self { tangent: sin / cos, gain: cos * SLOPE_SCALE }
    }
}

/// A place in one of the noise's cells.
#[derive(Clone, Copy)]
pub(super) struct Spot<L: Lanes> {
    /// The number of the cell's top left corner.
    corner: Bits<L>,
    /// From there.
    offset: Vector<L>,
}

impl<L: Lanes> Spot<L> {
    /// `place` is measured in cells.
    #[inline(always)]
    pub fn of(place: Vector<L>, seed: u32) -> Self {
        let cell = Xy { x: place.x.floor(), y: place.y.floor() };
        let corner = cell.x.clamp(-1e9, 1e9).truncate() * ACROSS
            + cell.y.clamp(-1e9, 1e9).truncate() * DOWN
            + seed.wrapping_mul(0xc2b2_ae3d);
        Self { corner, offset: place - cell }
    }

    /// The flow there, before the turn's gain.
    #[inline(always)]
    pub fn curl(&self, turn: Turn) -> Vector<L> {
        let Self { corner, offset: Xy { x, y } } = *self;
        let [across, across_rate] = fade(x);
        let upper = Side::of(corner, Xy { x, y }, across, turn);
        let lower = Side::of(corner + DOWN, Xy { x, y: y - 1.0 }, across, turn);
        let [down, down_rate] = fade(y);
        let from_fading = Xy {
            x: across_rate * down.between(upper.rise, lower.rise),
            y: down_rate * (lower.value - upper.value),
        };
        (upper.slope + (lower.slope - upper.slope) * down + from_fading).perpendicular()
    }
}

/// The two corners at the top of a cell, or at its bottom, faded into each other.
struct Side<L: Lanes> {
    slope: Vector<L>,
    value: Float<L>,
    /// From the left corner's value to the right's.
    rise: Float<L>,
}

impl<L: Lanes> Side<L> {
    /// At a `place` that is counted from its left `corner`.
    #[inline(always)]
    fn of(corner: Bits<L>, place: Vector<L>, across: Float<L>, turn: Turn) -> Self {
        let [left, right] = [slope(corner, turn), slope(corner + ACROSS, turn)];
        let change = right - left;
        let rise = change.dot(place) - right.x;
        Self { slope: left + change * across, value: left.dot(place) + rise * across, rise }
    }
}

/// A corner's gradient. Half of them turn one way with time, and half the other.
#[inline(always)]
fn slope<L: Lanes>(corner: Bits<L>, turn: Turn) -> Vector<L> {
    // Each half, counted from the middle of its range, becomes the top of a signed word.
    let bits = scramble(corner) ^ 0x8000_8000;
    let still = Xy { x: (bits << 16).convert(), y: (bits & 0xffff_0000).convert() };
    let backward = still.x.splat(-turn.tangent);
    still + still.perpendicular() * backward.negated_by(bits << 31)
}

/// The quintic that is flat at 0 and at 1, and its slope.
#[inline(always)]
fn fade<L: Lanes>(t: Float<L>) -> [Float<L>; 2] {
    let square = t * t;
    let hump = t - square;
    [square * t * (t * (t * 6.0 - 15.0) + 10.0), hump * hump * 30.0]
}
