//! The two back ends of a kernel: plain numbers, and `fearless_simd` vectors.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
#[cfg(target_family = "wasm")]
use fearless_simd::{f32x4 as Floats, i32x4 as Signed, mask32x4 as Mask, u32x4 as Unsigned};
#[cfg(not(target_family = "wasm"))]
use fearless_simd::{f32x16 as Floats, i32x16 as Signed, mask32x16 as Mask, u32x16 as Unsigned};

use super::{LaneSet, WIDEST};

/// How many lanes a wide kernel has. WebAssembly's vectors have four, and more would only make its code longer.
pub(crate) const LANES: usize = if cfg!(target_family = "wasm") { 4 } else { WIDEST };

/// Eight numbers for each lane. They are vectors, so that they can stay in registers.
pub(crate) type Rows<L> = [<L as Lanes>::Row; LANES];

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
    type Row: Copy;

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
    /// Writes the lanes that are in `keep` to the front of `to`, and anything to the rest of its `WIDTH` items.
    fn store_compressed(self, values: Self::Floats, keep: LaneSet, to: &mut [f32]);
    fn to_bits(a: Self::Floats) -> Self::Bits;
    fn from_bits(a: Self::Bits) -> Self::Floats;
    /// Both conversions are signed, and defined only within the range of `i32`.
    fn truncate(a: Self::Floats) -> Self::Bits;
    fn convert(a: Self::Bits) -> Self::Floats;
    fn wrapping_add(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn wrapping_mul(a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// The whole parts of four numbers as the bytes of a word, the first lowest. They stop at 0 and
    /// at 255, and what is not a number is 0.
    fn bytes(self, columns: [Self::Floats; 4]) -> Self::Bits;
    /// Turns eight columns into one row for each lane.
    fn transpose(columns: [Self::Floats; 8]) -> Rows<Self>;
    fn store_row(row: Self::Row, to: &mut [f32]);
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(pub S);

/// Defines methods that are always inlined, as everything in a kernel must be.
macro_rules! inlined {
    ($($item:item)*) => { $(#[inline(always)] $item)* };
}
pub(super) use inlined;

impl Lanes for Scalar {
    const WIDTH: usize = 1;

    type Floats = f32;
    type Bits = u32;
    type Flags = bool;
    type Row = [f32; 8];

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
        fn store_compressed(self, value: f32, _keep: LaneSet, to: &mut [f32]) { to[0] = value; }
        fn to_bits(a: f32) -> u32 { a.to_bits() }
        fn from_bits(a: u32) -> f32 { f32::from_bits(a) }
        fn truncate(a: f32) -> u32 { a as i32 as u32 }
        fn convert(a: u32) -> f32 { a as i32 as f32 }
        fn wrapping_add(a: u32, b: u32) -> u32 { a.wrapping_add(b) }
        fn wrapping_mul(a: u32, b: u32) -> u32 { a.wrapping_mul(b) }
        fn bytes(self, columns: [f32; 4]) -> u32 { shifted_bytes(self, columns) }
        fn transpose(columns: [f32; 8]) -> Rows<Self> { [columns; LANES] }
        fn store_row(row: [f32; 8], to: &mut [f32]) { to.copy_from_slice(&row); }
    }
}

/// The `min` and `max` instructions of NEON and WebAssembly pass a NaN on, and put −0 below 0.
const IS_X86: bool = cfg!(target_arch = "x86_64");

impl<S: Simd> Lanes for Wide<S> {
    const WIDTH: usize = LANES;

    type Floats = Floats<S>;
    type Bits = Unsigned<S>;
    type Flags = Mask<S>;
    type Row = f32x8<S>;

    inlined! {
        fn splat(self, value: f32) -> Floats<S> { Floats::splat(self.0, value) }
        fn splat_bits(self, value: u32) -> Unsigned<S> { Unsigned::splat(self.0, value) }
        fn load(self, from: &[f32]) -> Floats<S> { Floats::from_slice(self.0, from) }
        fn store(values: Floats<S>, to: &mut [f32]) { values.store_slice(to); }
        fn min(a: Floats<S>, b: Floats<S>) -> Floats<S> {
            if IS_X86 { a.min(b) } else { a.simd_lt(b).select(a, b) }
        }
        fn max(a: Floats<S>, b: Floats<S>) -> Floats<S> {
            if IS_X86 { a.max(b) } else { b.simd_lt(a).select(a, b) }
        }
        fn abs(a: Floats<S>) -> Floats<S> { a.abs() }
        fn sqrt(a: Floats<S>) -> Floats<S> { a.sqrt() }
        fn floor(a: Floats<S>) -> Floats<S> { a.floor() }
        fn less(a: Floats<S>, b: Floats<S>) -> Mask<S> { a.simd_lt(b) }
        fn select(flags: Mask<S>, yes: Floats<S>, no: Floats<S>) -> Floats<S> {
            flags.select(yes, no)
        }
        fn bitmask(flags: Mask<S>) -> LaneSet { flags.to_bitmask() as LaneSet }
        fn flags(self, bitmask: LaneSet) -> Mask<S> {
            Mask::from_bitmask(self.0, u64::from(bitmask))
        }
        fn store_compressed(self, values: Floats<S>, keep: LaneSet, to: &mut [f32]) {
            #[cfg(target_arch = "x86_64")]
            if let fearless_simd::Level::Avx2(avx2) = self.0.level() {
                return super::avx2::store_compressed(avx2, values, keep, to);
            }
            values.compress(self.flags(keep)).store_slice(to);
        }
        fn to_bits(a: Floats<S>) -> Unsigned<S> { a.bitcast() }
        fn from_bits(a: Unsigned<S>) -> Floats<S> { a.bitcast() }
        fn truncate(a: Floats<S>) -> Unsigned<S> { a.to_int::<Signed<S>>().bitcast() }
        fn convert(a: Unsigned<S>) -> Floats<S> { a.bitcast::<Signed<S>>().to_float() }
        fn wrapping_add(a: Unsigned<S>, b: Unsigned<S>) -> Unsigned<S> { a + b }
        fn wrapping_mul(a: Unsigned<S>, b: Unsigned<S>) -> Unsigned<S> { a * b }
        fn bytes(self, columns: [Floats<S>; 4]) -> Unsigned<S> {
            #[cfg(target_arch = "x86_64")]
            if let fearless_simd::Level::Avx2(avx2) = self.0.level() {
                return super::avx2::bytes(avx2, columns).bitcast();
            }
            shifted_bytes(self, columns)
        }
        fn transpose(columns: [Floats<S>; 8]) -> Rows<Self> {
            #[cfg(target_arch = "x86_64")]
            if let fearless_simd::Level::Avx2(avx2) = columns[0].simd.level() {
                return super::avx2::transpose(avx2, columns);
            }
            in_eights(riffle(riffle(riffle(columns))))
        }
        fn store_row(row: f32x8<S>, to: &mut [f32]) { row.store_slice(to); }
    }
}

#[inline(always)]
fn shifted_bytes<L: Lanes>(lanes: L, columns: [L::Floats; 4]) -> L::Bits {
    let mut word = lanes.splat_bits(0);
    for (place, column) in (0..).zip(columns) {
        let byte = L::truncate(L::min(L::max(column, lanes.splat(0.0)), lanes.splat(255.0)));
        word = word | byte << (8 * place);
    }
    word
}

#[cfg(not(target_family = "wasm"))]
#[inline(always)]
fn in_eights<S: Simd>(vectors: [Floats<S>; 8]) -> [f32x8<S>; LANES] {
    let mut rows = [vectors[0].split().0; LANES];
    for (pair, vector) in rows.as_chunks_mut::<2>().0.iter_mut().zip(vectors) {
        *pair = vector.split().into();
    }
    rows
}

#[cfg(target_family = "wasm")]
#[inline(always)]
fn in_eights<S: Simd>([a, b, c, d, e, f, g, h]: [Floats<S>; 8]) -> [f32x8<S>; LANES] {
    [a.combine(b), c.combine(d), e.combine(f), g.combine(h)]
}

/// Interleaves the first half of all the numbers with the second, as one shuffles cards.
#[inline(always)]
fn riffle<S: Simd>([a, b, c, d, e, f, g, h]: [Floats<S>; 8]) -> [Floats<S>; 8] {
    let ae = a.interleave(e);
    let bf = b.interleave(f);
    let cg = c.interleave(g);
    let dh = d.interleave(h);
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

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

    #[inline(always)]
    fn word_of<L: Lanes>(lanes: L, [a, b, c, d]: [f32; 4]) -> u32 {
        let bytes = lanes.bytes([lanes.splat(a), lanes.splat(b), lanes.splat(c), lanes.splat(d)]);
        let mut words = [0.0; WIDEST];
        L::store(L::from_bits(bytes), &mut words[..L::WIDTH]);
        words[L::WIDTH - 1].to_bits()
    }

    #[test]
    fn bytes_stop_at_their_ends_at_every_level() {
        let cases = [
            ([1.9, 2.0, 127.5, 254.9], [1, 2, 127, 254]),
            ([-0.5, -300.0, 255.5, 70_000.0], [0, 0, 255, 255]),
            ([f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e20], [0, 255, 0, 255]),
        ];
        for simd in [Simd::On, Simd::Baseline, Simd::Off] {
            for (numbers, bytes) in std::hint::black_box(cases) {
                let word = vectorized!(simd, |lanes| word_of(lanes, numbers));
                assert_eq!(word.to_le_bytes(), bytes, "{numbers:?} at {simd:?}");
            }
        }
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
