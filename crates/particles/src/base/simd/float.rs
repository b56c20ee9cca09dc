//! Lanes of numbers, bits and flags, with operators that also take a plain number on the right.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::lanes::inlined;
use super::{LaneSet, Lanes, ROW_WINDOW, Rows, Scalar, Shuffles, WIDEST};

#[derive(Clone, Copy)]
pub(crate) struct Float<L: Lanes>(pub(super) L, pub(super) L::Floats);

#[derive(Clone, Copy)]
pub(crate) struct Bits<L: Lanes>(pub(super) L, pub(super) L::Bits);

#[derive(Clone, Copy)]
pub(crate) struct Flags<L: Lanes>(pub(super) L, pub(super) L::Flags);

/// A [`Float`], or one `f32` that stands for all lanes.
pub(crate) trait Operand<L: Lanes>: Copy {
    fn raw(self, lanes: L) -> L::Floats;
}

impl<L: Lanes> Operand<L> for f32 {
    inlined! { fn raw(self, lanes: L) -> L::Floats { lanes.splat(self) } }
}

impl<L: Lanes> Operand<L> for Float<L> {
    inlined! { fn raw(self, _: L) -> L::Floats { self.1 } }
}

impl Float<Scalar> {
    inlined! {
        pub fn scalar(value: f32) -> Self { Self(Scalar, value) }
        pub fn get(self) -> f32 { self.1 }
    }
}

impl<L: Lanes> Float<L> {
    inlined! {
        /// `value` in as many lanes as `self` has.
        pub fn splat(self, value: f32) -> Self { Self(self.0, self.0.splat(value)) }
        pub fn min(self, other: impl Operand<L>) -> Self {
            Self(self.0, L::min(self.1, other.raw(self.0)))
        }
        pub fn max(self, other: impl Operand<L>) -> Self {
            Self(self.0, L::max(self.1, other.raw(self.0)))
        }
        pub fn clamp(self, min: impl Operand<L>, max: impl Operand<L>) -> Self {
            self.max(min).min(max)
        }
        pub fn saturate(self) -> Self { self.clamp(0.0, 1.0) }
        pub fn abs(self) -> Self { Self(self.0, L::abs(self.1)) }
        pub fn sqrt(self) -> Self { Self(self.0, L::sqrt(self.1)) }
        pub fn floor(self) -> Self { Self(self.0, L::floor(self.1)) }
        pub fn fract(self) -> Self { self - self.floor() }
        /// −1 below zero, else 1.
        pub fn sign(self) -> Self { self.below(0.0).select(-1.0, 1.0) }
        /// Each lane of `signs` is either 0, or just the sign bit, which negates that lane.
        pub fn negated_by(self, signs: Bits<L>) -> Self { (self.bits() ^ signs).as_float() }
        pub fn one_minus(self) -> Self { self.splat(1.0) - self }
        /// The value this share of the way from `from` to `to`.
        pub fn between(self, from: impl Operand<L>, to: impl Operand<L>) -> Self {
            let (from, to) = (from.raw(self.0), to.raw(self.0));
            Self(self.0, from + (to - from) * self.1)
        }
        pub fn below(self, other: impl Operand<L>) -> Flags<L> {
            Flags(self.0, L::less(self.1, other.raw(self.0)))
        }
        pub fn above(self, other: impl Operand<L>) -> Flags<L> {
            Flags(self.0, L::less(other.raw(self.0), self.1))
        }
        /// The whole part. Clamp first: levels disagree outside the range of `i32`.
        pub fn truncate(self) -> Bits<L> { Bits(self.0, L::truncate(self.1)) }
        pub fn bits(self) -> Bits<L> { Bits(self.0, L::to_bits(self.1)) }
        pub fn to_array(self) -> [f32; WIDEST] {
            let mut array = [0.0; WIDEST];
            L::store(self.1, &mut array[..L::WIDTH]);
            array
        }
    }
}

impl<L: Shuffles> Float<L> {
    inlined! {
        /// Four numbers from 0 to 1, each as the nearest of 0 to 255, in the bytes of a word.
        pub fn to_bytes(shares: [Self; 4]) -> Bits<L> {
            let mut columns = [shares[0].1; 4];
            for (column, share) in columns.iter_mut().zip(shares) {
                *column = (share * 255.0 + 0.5).1;
            }
            Bits(shares[0].0, shares[0].0.bytes(columns))
        }
        /// See [`Shuffles::store_rows`].
        pub fn store_rows<const WORDS: usize>(columns: [Self; 8], keep: LaneSet, to: &mut [f32; ROW_WINDOW]) {
            let [a, b, c, d, e, f, g, h] = columns;
            L::store_rows::<WORDS>([a.1, b.1, c.1, d.1, e.1, f.1, g.1, h.1], keep, to);
        }
        pub fn transpose([a, b, c, d, e, f, g, h]: [Self; 8]) -> Rows<L> {
            L::transpose([a.1, b.1, c.1, d.1, e.1, f.1, g.1, h.1])
        }
    }
}

impl Bits<Scalar> {
    inlined! {
        pub fn scalar(value: u32) -> Self { Self(Scalar, value) }
        pub fn get(self) -> u32 { self.1 }
    }
}

impl<L: Lanes> Bits<L> {
    inlined! {
        /// The same bits, read as floats.
        pub fn as_float(self) -> Float<L> { Float(self.0, L::from_bits(self.1)) }
        /// The same signed numbers, as floats.
        pub fn convert(self) -> Float<L> { Float(self.0, L::convert(self.1)) }
        pub fn to_array(self) -> [u32; WIDEST] { bytemuck::cast(self.as_float().to_array()) }
    }
}

impl<L: Lanes> Flags<L> {
    inlined! {
        pub fn select(self, yes: impl Operand<L>, no: impl Operand<L>) -> Float<L> {
            Float(self.0, L::select(self.1, yes.raw(self.0), no.raw(self.0)))
        }
        /// With the flags of some `lanes` replaced by `value`.
        pub fn set_where(self, lanes: Self, value: bool) -> Self {
            if value { self | lanes } else { self & !lanes }
        }
        pub fn bitmask(self) -> LaneSet { L::bitmask(self.1) }
    }
}

macro_rules! float_operators {
    ($($name:ident $method:ident),*) => {$(
        impl<L: Lanes, O: Operand<L>> $name<O> for Float<L> {
            type Output = Self;
            inlined! {
                fn $method(self, other: O) -> Self { Self(self.0, self.1.$method(other.raw(self.0))) }
            }
        }
    )*};
}
float_operators!(Add add, Sub sub, Mul mul, Div div);

macro_rules! bit_operators {
    ($($name:ident $method:ident $raw:path),*) => {$(
        impl<L: Lanes> $name for Bits<L> {
            type Output = Self;
            inlined! { fn $method(self, other: Self) -> Self { Self(self.0, $raw(self.1, other.1)) } }
        }
        impl<L: Lanes> $name<u32> for Bits<L> {
            type Output = Self;
            inlined! {
                fn $method(self, other: u32) -> Self {
                    Self(self.0, $raw(self.1, self.0.splat_bits(other)))
                }
            }
        }
    )*};
}
bit_operators!(
    Add add L::wrapping_add,
    Mul mul L::wrapping_mul,
    BitAnd bitand BitAnd::bitand,
    BitOr bitor BitOr::bitor,
    BitXor bitxor BitXor::bitxor
);

impl<L: Lanes> Neg for Float<L> {
    type Output = Self;
    inlined! { fn neg(self) -> Self { Self(self.0, -self.1) } }
}

impl<L: Lanes> Shl<u32> for Bits<L> {
    type Output = Self;
    inlined! { fn shl(self, by: u32) -> Self { Self(self.0, self.1 << by) } }
}

impl<L: Lanes> Shr<u32> for Bits<L> {
    type Output = Self;
    inlined! { fn shr(self, by: u32) -> Self { Self(self.0, self.1 >> by) } }
}

impl<L: Lanes> BitAnd for Flags<L> {
    type Output = Self;
    inlined! { fn bitand(self, other: Self) -> Self { Self(self.0, self.1 & other.1) } }
}

impl<L: Lanes> BitOr for Flags<L> {
    type Output = Self;
    inlined! { fn bitor(self, other: Self) -> Self { Self(self.0, self.1 | other.1) } }
}

impl<L: Lanes> Not for Flags<L> {
    type Output = Self;
    inlined! { fn not(self) -> Self { Self(self.0, !self.1) } }
}
