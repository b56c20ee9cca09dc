//! The back ends of a kernel: plain numbers, and `fearless_simd` vectors.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
#[cfg(target_family = "wasm")]
use fearless_simd::{f32x4 as Floats, i32x4 as Signed, mask32x4 as Mask, u32x4 as Unsigned};
#[cfg(not(target_family = "wasm"))]
use fearless_simd::{f32x16 as Floats, i32x16 as Signed, mask32x16 as Mask, u32x16 as Unsigned};

use super::{LaneSet, WIDEST};

/// How many lanes a wide kernel has. WebAssembly's vectors have four, and more would only make its code longer.
pub(crate) const LANES: usize = if cfg!(target_family = "wasm") { 4 } else { WIDEST };

/// The raw operations behind [`super::Float`], [`super::Bits`] and [`super::Flags`].
pub(crate) trait Lanes: Copy {
    const WIDTH: usize;

    type Floats: Copy
        + Add<Output = Self::Floats>
        + Sub<Output = Self::Floats>
        + Mul<Output = Self::Floats>
        + Div<Output = Self::Floats>
        + Neg<Output = Self::Floats>;
    type Bits: Copy
        + BitAnd<Output = Self::Bits>
        + BitOr<Output = Self::Bits>
        + BitXor<Output = Self::Bits>
        + Shl<u32, Output = Self::Bits>
        + Shr<u32, Output = Self::Bits>;
    type Flags: Copy
        + BitAnd<Output = Self::Flags>
        + BitOr<Output = Self::Flags>
        + Not<Output = Self::Flags>;

    fn splat(self, value: f32) -> Self::Floats;
    fn splat_bits(self, value: u32) -> Self::Bits;
    /// `from` has exactly `WIDTH` items, as has `to` in `store`.
    fn load(self, from: &[f32]) -> Self::Floats;
    fn store(values: Self::Floats, to: &mut [f32]);
    /// Both give `b` when either is NaN, and when they are zeros of either sign, as x86 does.
    fn min(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn abs(a: Self::Floats) -> Self::Floats;
    fn sqrt(a: Self::Floats) -> Self::Floats;
    fn floor(a: Self::Floats) -> Self::Floats;
    fn less(a: Self::Floats, b: Self::Floats) -> Self::Flags;
    fn select(flags: Self::Flags, yes: Self::Floats, no: Self::Floats) -> Self::Floats;
    fn bitmask(flags: Self::Flags) -> LaneSet;
    fn flags(self, bitmask: LaneSet) -> Self::Flags;
    fn to_bits(a: Self::Floats) -> Self::Bits;
    fn from_bits(a: Self::Bits) -> Self::Floats;
    /// Both conversions are signed, and defined only within the range of `i32`.
    fn truncate(a: Self::Floats) -> Self::Bits;
    fn convert(a: Self::Bits) -> Self::Floats;
    fn wrapping_add(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn wrapping_mul(a: Self::Bits, b: Self::Bits) -> Self::Bits;
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

/// [`LANES`] lanes, which may take several registers. A light kernel then spends less on its loop.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(pub S);

/// The lanes of one register. A heavy kernel then spills less, and wastes less on a few particles.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<S>(pub S);

/// Defines methods that are always inlined, as everything in a kernel must be.
macro_rules! inlined {
    ($($item:item)*) => { $(#[inline(always)] $item)* };
}
pub(crate) use inlined;

impl Lanes for Scalar {
    const WIDTH: usize = 1;

    type Floats = f32;
    type Bits = u32;
    type Flags = bool;

    inlined! {
        fn splat(self, value: f32) -> f32 { value }
        fn splat_bits(self, value: u32) -> u32 { value }
        fn load(self, from: &[f32]) -> f32 { from[0] }
        fn store(value: f32, to: &mut [f32]) { to[0] = value; }
        // `f32::min` would skip a NaN on either side.
        fn min(a: f32, b: f32) -> f32 { if a < b { a } else { b } }
        fn max(a: f32, b: f32) -> f32 { if a > b { a } else { b } }
        fn abs(a: f32) -> f32 { a.abs() }
        fn sqrt(a: f32) -> f32 { a.sqrt() }
        fn floor(a: f32) -> f32 { a.floor() }
        fn less(a: f32, b: f32) -> bool { a < b }
        fn select(flag: bool, yes: f32, no: f32) -> f32 { if flag { yes } else { no } }
        fn bitmask(flag: bool) -> LaneSet { LaneSet::from(flag) }
        fn flags(self, bitmask: LaneSet) -> bool { bitmask & 1 != 0 }
        fn to_bits(a: f32) -> u32 { a.to_bits() }
        fn from_bits(a: u32) -> f32 { f32::from_bits(a) }
        fn truncate(a: f32) -> u32 { a as i32 as u32 }
        fn convert(a: u32) -> f32 { a as i32 as f32 }
        fn wrapping_add(a: u32, b: u32) -> u32 { a.wrapping_add(b) }
        fn wrapping_mul(a: u32, b: u32) -> u32 { a.wrapping_mul(b) }
    }
}

/// The `min` and `max` instructions of NEON and WebAssembly pass a NaN on, and put −0 below 0.
const IS_X86: bool = cfg!(target_arch = "x86_64");

macro_rules! lanes_of_vectors {
    ($name:ident, $floats:ty, $signed:ty, $unsigned:ty, $mask:ty) => {
        impl<S: Simd> Lanes for $name<S> {
            const WIDTH: usize = <$floats as SimdBase<S>>::LEN;

            type Floats = $floats;
            type Bits = $unsigned;
            type Flags = $mask;

            inlined! {
                fn splat(self, value: f32) -> Self::Floats { Self::Floats::splat(self.0, value) }
                fn splat_bits(self, value: u32) -> Self::Bits { Self::Bits::splat(self.0, value) }
                fn load(self, from: &[f32]) -> Self::Floats { Self::Floats::from_slice(self.0, from) }
                fn store(values: Self::Floats, to: &mut [f32]) { values.store_slice(to); }
                fn min(a: Self::Floats, b: Self::Floats) -> Self::Floats {
                    if IS_X86 { a.min(b) } else { a.simd_lt(b).select(a, b) }
                }
                fn max(a: Self::Floats, b: Self::Floats) -> Self::Floats {
                    if IS_X86 { a.max(b) } else { b.simd_lt(a).select(a, b) }
                }
                fn abs(a: Self::Floats) -> Self::Floats { a.abs() }
                fn sqrt(a: Self::Floats) -> Self::Floats { a.sqrt() }
                fn floor(a: Self::Floats) -> Self::Floats { a.floor() }
                fn less(a: Self::Floats, b: Self::Floats) -> Self::Flags { a.simd_lt(b) }
                fn select(flags: Self::Flags, yes: Self::Floats, no: Self::Floats) -> Self::Floats {
                    flags.select(yes, no)
                }
                fn bitmask(flags: Self::Flags) -> LaneSet { flags.to_bitmask() as LaneSet }
                fn flags(self, bitmask: LaneSet) -> Self::Flags {
                    Self::Flags::from_bitmask(self.0, u64::from(bitmask))
                }
                fn to_bits(a: Self::Floats) -> Self::Bits { a.bitcast() }
                fn from_bits(a: Self::Bits) -> Self::Floats { a.bitcast() }
                fn truncate(a: Self::Floats) -> Self::Bits { a.to_int::<$signed>().bitcast() }
                fn convert(a: Self::Bits) -> Self::Floats { a.bitcast::<$signed>().to_float() }
                fn wrapping_add(a: Self::Bits, b: Self::Bits) -> Self::Bits { a + b }
                fn wrapping_mul(a: Self::Bits, b: Self::Bits) -> Self::Bits { a * b }
            }
        }
    };
}

lanes_of_vectors!(Wide, Floats<S>, Signed<S>, Unsigned<S>, Mask<S>);
lanes_of_vectors!(Narrow, S::f32s, S::i32s, S::u32s, S::mask32s);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::{Simd, vectorized};

    #[inline(always)]
    fn bits_of_min_and_max<L: Lanes>(lanes: L, a: f32, b: f32) -> [u32; 2] {
        let [a, b] = [lanes.splat(a), lanes.splat(b)];
        let [mut min, mut max] = [[0.0; WIDEST]; 2];
        L::store(L::min(a, b), &mut min[..L::WIDTH]);
        L::store(L::max(a, b), &mut max[..L::WIDTH]);
        [min[0].to_bits(), max[0].to_bits()]
    }

    /// The cases are those of `MINPS` and `MAXPS`.
    #[test]
    fn min_and_max_give_the_second_of_two_numbers_that_have_no_order() {
        let nan = f32::NAN;
        let cases = [
            [1.0, 2.0, 1.0, 2.0],
            [2.0, 1.0, 1.0, 2.0],
            [nan, 1.0, 1.0, 1.0],
            [1.0, nan, nan, nan],
            [0.0, -0.0, -0.0, -0.0],
            [-0.0, 0.0, 0.0, 0.0],
        ];
        for simd in [Simd::On, Simd::Baseline, Simd::Off] {
            for [a, b, min, max] in std::hint::black_box(cases) {
                let found = vectorized!(simd, |lanes| bits_of_min_and_max(lanes, a, b));
                assert_eq!(found, [min.to_bits(), max.to_bits()], "{a} and {b} at {simd:?}");
            }
        }
    }
}
