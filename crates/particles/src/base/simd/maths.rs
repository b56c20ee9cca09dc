//! Trigonometry and decay from additions and multiplications, which every platform rounds alike.

use std::f32::consts::{LN_2, LOG2_E, PI};

use super::{Float, Lanes, Vector};

/// The sine and cosine of an angle in degrees, with the same bits on every platform.
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = Float::scalar(degrees).sin_cos();
    (sin.get(), cos.get())
}

/// e<sup>−x</sup> for x ≥ 0, with the same bits on every platform.
pub fn decay(x: f32) -> f32 {
    Float::scalar(x).decay().get()
}

/// How far a number is past the whole one below it. On a processor's baseline, `floor` is a call.
#[inline]
pub(crate) fn fraction(number: f64) -> f64 {
    let rest = number - number as i64 as f64;
    if (0.0..1.0).contains(&rest) { rest } else { number.rem_euclid(1.0) }
}

impl<L: Lanes> Float<L> {
    /// Of an angle in degrees. Exact at the quarter turns.
    #[inline(always)]
    pub fn sin_cos(self) -> (Self, Self) {
        // Of their kind, these polynomials stray least up to 45°: by less than a rounding does.
        const SINE: [f32; 4] = [PI / 180.0, -8.860_946e-7, 1.349_317_3e-11, -9.600_954e-17];
        const COSINE: [f32; 4] = [1.0, -1.523_083_9e-4, 3.865_357_5e-9, -3.843_392_6e-14];

        /// A sum with this has no fraction, and its last bits are those of the nearest whole number.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        const SIGN: u32 = 1 << 31;

        let rounded = self * (1.0 / 90.0) + ROUNDER;
        let rest = (self - (rounded - ROUNDER) * 90.0).clamp(-46.0, 46.0);
        let square = rest * rest;
        let (sin, cos) = (rest * square.polynomial(SINE), square.polynomial(COSINE));

        // Each quarter turn makes the cosine the sine, and the sine the cosine's opposite.
        let quarters = rounded.bits();
        let is_odd = (quarters & 1).convert().above(0.0);
        let sin_sign = (quarters << 30) & SIGN;
        let cos_sign = ((quarters + 1) << 30) & SIGN;
        (is_odd.select(cos, sin).negated_by(sin_sign), is_odd.select(sin, cos).negated_by(cos_sign))
    }

    /// e<sup>−self</sup>.
    #[inline(always)]
    pub fn decay(self) -> Self {
        const SERIES: [f32; 8] =
            [1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0];

        let x = self.clamp(0.0, 40.0);
        let halvings = (x * LOG2_E + 0.5).floor();
        let power_of_two = ((-halvings + 127.0).truncate() << 23).as_float();
        (halvings * LN_2 - x).polynomial(SERIES) * power_of_two
    }

    /// Coefficients from the constant term upward. Taken in pairs, they halve the operations that wait for each other.
    #[inline(always)]
    fn polynomial<const N: usize>(self, coefficients: [f32; N]) -> Self {
        let pairs = (N - 1) / 2;
        let mut sum = self.splat(coefficients[N - 1]);
        if N.is_multiple_of(2) {
            sum = sum * self + coefficients[N - 2];
        }
        let square = self * self;
        for pair in (0..pairs).rev() {
            sum = sum * square + (self * coefficients[2 * pair + 1] + coefficients[2 * pair]);
        }
        sum
    }

    /// The direction of a vector, from −180° to 180°; 0° for the zero vector.
    #[inline(always)]
    pub fn heading(vector: Vector<L>) -> Self {
        /// In degrees, over the slope. Of its kind, this polynomial strays least up to a slope of 1: by 0.00002°.
        const ARCTANGENT: [f32; 7] =
            [57.295_555, -19.089_445, 11.349_042, -7.582_146_6, 4.562_100_4, -1.92538, 0.390_287];

        let (x, y) = (vector.x.abs(), vector.y.abs());
        let slope = x.min(y) / x.max(y).max(f32::MIN_POSITIVE);
        let angle = slope * (slope * slope).polynomial(ARCTANGENT);
        let angle = y.above(x).select(-angle + 90.0, angle);
        vector.x.below(0.0).select(-angle + 180.0, angle) * vector.y.sign()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::Xy;

    #[test]
    fn sine_and_cosine_match_the_standard_library() {
        for tenth in -10_000..10_000 {
            let degrees = tenth as f32 / 10.0;
            let (sin, cos) = sin_cos(degrees);
            let (true_sin, true_cos) = f64::from(degrees).to_radians().sin_cos();
            assert!((f64::from(sin) - true_sin).abs() < 3e-7, "sin {degrees}");
            assert!((f64::from(cos) - true_cos).abs() < 3e-7, "cos {degrees}");
        }
        assert_eq!(sin_cos(270.0), (-1.0, 0.0));
    }

    #[test]
    fn decay_matches_the_standard_library() {
        for hundredth in 0..2000 {
            let x = hundredth as f32 / 100.0;
            let ratio = f64::from(decay(x)) / (-f64::from(x)).exp();
            assert!((ratio - 1.0).abs() < 2e-6, "{x}");
        }
        assert_eq!(decay(0.0), 1.0);
    }

    #[test]
    fn heading_inverts_sine_and_cosine() {
        for degrees in -179..=180 {
            let (y, x) = (degrees as f32).to_radians().sin_cos();
            let vector = Xy { x: Float::scalar(x * 7.0), y: Float::scalar(y * 7.0) };
            let error = (Float::heading(vector).get() - degrees as f32 + 180.0).rem_euclid(360.0);
            assert!((error - 180.0).abs() < 1e-4, "{degrees}");
        }
    }
}
