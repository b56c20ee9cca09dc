//! Kernels that are written once and run on single numbers or on up to sixteen at a time.
//!
//! Only operations that IEEE 754 rounds exactly are offered, so every level gives the same bits.
//! Everything that a kernel calls must be `#[inline(always)]`, and a kernel holds no closures:
//! code that is not inlined loses the instruction set that [`vectorized!`] chose.
//! What a kernel only captures, it loads again after each store, so the hottest begin by
//! binding their columns to local names.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
mod float;
mod lanes;
mod maths;
mod prefetch;
mod scattering;
mod shuffles;
mod vector;

pub(crate) use block::{Block, PartOfBlock, lanes_within};
pub(crate) use float::{Bits, Flags, Float};
pub(crate) use lanes::{LANES, Lanes, Narrow, Scalar, Wide, inlined};
pub(crate) use maths::fraction;
pub use maths::{decay, sin_cos};
pub(crate) use prefetch::{
    Lookahead, prefetch, prefetch_beyond, prefetch_first, prefetch_room, prefetch_strided,
};
pub(crate) use scattering::ROW_WINDOW;
pub(crate) use shuffles::{Rows, Shuffles};
pub(crate) use vector::Vector;
pub use vector::Xy;

/// Columns are padded to a multiple of this, so that no kernel needs a loop for the remainder.
/// It is two AVX2 vectors, which halves what a loop spends on bounds checks and branches.
pub(crate) const WIDEST: usize = 16;

/// One bit for each lane, the first lane lowest.
pub(crate) type LaneSet = u16;

/// Which instructions the simulation uses. All levels give the same result, bit for bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest vectors that this processor has.
    #[default]
    On,
    /// Only what every processor of this architecture has, such as SSE2.
    Baseline,
    /// One particle at a time. WebAssembly that is built with SIMD leaves this out, to be smaller.
    Off,
}

impl Simd {
    #[inline(always)]
    pub(crate) fn level(self) -> Option<fearless_simd::Level> {
        match self {
            Self::On => Some(fearless_simd::Level::new()),
            Self::Baseline => Some(fearless_simd::Level::baseline()),
            Self::Off if cfg!(target_feature = "simd128") => Some(fearless_simd::Level::baseline()),
            Self::Off => None,
        }
    }
}

/// Compiles `$body` for each instruction set, and runs the one that `$simd` selects.
/// Its lanes are [`Wide`], unless it says `|lanes: Narrow|`.
///
/// An unoptimised build has only the scalar one. Its vector code would overflow a stack of 1 MB, and
/// take minutes to compile.
macro_rules! vectorized {
    ($simd:expr, |$lanes:ident| $body:expr) => {
        $crate::base::simd::vectorized!($simd, |$lanes: Wide| $body)
    };
    ($simd:expr, |$lanes:ident: $width:ident| $body:expr) => {
        if !cfg!(unoptimized) && let Some(level) = $simd.level() {
            fearless_simd::dispatch!(level, token => {
                let $lanes = $crate::base::simd::$width(token);
                $body
            })
        } else {
            let $lanes = $crate::base::simd::Scalar;
            $body
        }
    };
}

/// Runs `$body` for each [`Block`] of `$len` padded items.
macro_rules! for_each_block {
    ($simd:expr, $len:expr, |$block:ident| $body:expr) => {{
        let len: usize = $len;
        $crate::base::simd::vectorized!($simd, |lanes| {
            for $block in $crate::base::simd::Block::all(lanes, len) {
                $body
            }
        })
    }};
}

/// Runs a heavy `$body` for each [`Narrow`] block of `$len` padded rows that has any of the `$alive`.
macro_rules! for_each_live_block {
    ($simd:expr, $len:expr, $alive:expr, |$block:ident| $body:expr) => {{
        let (len, alive): (usize, &[$crate::base::simd::LaneSet]) = ($len, $alive);
        $crate::base::simd::vectorized!($simd, |lanes: Narrow| {
            for $block in $crate::base::simd::Block::all(lanes, len) {
                if $block.bitmask(alive) != 0 {
                    $body
                }
            }
        })
    }};
}

/// Runs `$body` for each [`Narrow`] block that has any of the first `$count` rows. Most steps have few births.
macro_rules! for_each_new_block {
    ($simd:expr, $count:expr, |$block:ident| $body:expr) => {{
        let count: usize = $count;
        $crate::base::simd::vectorized!($simd, |lanes: Narrow| {
            for $block in $crate::base::simd::Block::reaching(lanes, count) {
                $body
            }
        })
    }};
}

pub(crate) use {for_each_block, for_each_live_block, for_each_new_block, vectorized};

/// For padded columns. Those of a small effect are so short that calling `memcpy` takes longer.
#[inline]
pub(crate) fn copy_pairs(simd: Simd, from: &Xy<&mut [f32]>, to: &mut Xy<&mut [f32]>) {
    for_each_block!(simd, from.x.len(), |block| block.store_xy(to, block.load_xy(from)));
}
