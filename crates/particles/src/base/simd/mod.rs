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

use std::mem::MaybeUninit;

pub(crate) use block::{Block, PartOfBlock, lanes_within};
pub(crate) use float::{Bits, Flags, Float};
pub(crate) use lanes::{LANES, Lanes, Narrow, Scalar, Wide};
pub(crate) use maths::fraction;
pub use maths::{decay, sin_cos};
pub(crate) use prefetch::{
    Lookahead, prefetch, prefetch_beyond, prefetch_first, prefetch_front, prefetch_room,
    prefetch_strided,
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
        if self == Self::On {
            return Some(fearless_simd::Level::new());
        }
        std::hint::cold_path();
        let has_vectors = self == Self::Baseline || cfg!(target_feature = "simd128");
        has_vectors.then(fearless_simd::Level::baseline)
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
            fearless_simd::dispatch!(level, token => $crate::base::simd::run_at(token, #[inline(always)] || {
                let $lanes = $crate::base::simd::$width(token);
                $body
            }))
        } else {
            $crate::base::simd::run_seldom(#[inline(always)] || {
                let $lanes = $crate::base::simd::Scalar;
                $body
            })
        }
    };
}

/// x86's baseline needs no further instructions, so its kernels alone would be inlined into their callers.
#[inline(always)]
pub(crate) fn run_at<R>(token: impl fearless_simd::Simd, kernel: impl FnOnce() -> R) -> R {
    match token.level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Sse2(_) => run_seldom(kernel),
        _ => {
            align_stack();
            kernel()
        }
    }
}

/// The compiler aligns a frame only for a variable that asks for it, and not for the vectors that it spills.
/// Those would straddle cache lines in some runs, which slows a heavy kernel by up to a quarter.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "only its place matters")] MaybeUninit<u8>);

    if cfg!(target_arch = "x86_64") {
        std::hint::black_box(&mut Line(MaybeUninit::uninit()));
    }
}

/// Keeps a kernel that few processors run from taking its caller's registers and stack.
#[inline(always)]
pub(crate) fn run_seldom<R>(kernel: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn apart<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
    std::hint::cold_path();
    apart(kernel)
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
    for_each_block!(simd, from.x.len(), |block| block.copy_xy(to, from));
}
