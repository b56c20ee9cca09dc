//! What AVX-512 does faster than the portable code.

use std::arch::x86_64::{
    __m512, _mm512_mask_blend_ps, _mm512_maskz_compress_ps, _mm512_permutex2var_ps,
};

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x16, kernel, u32x16};

/// Writes seven numbers for each lane that has a bit in `keep`, one lane after another.
#[inline(always)]
pub(super) fn store_sevens<S: Simd>(
    avx512: Avx512,
    columns: &[f32x16<S>],
    keep: u16,
    to: &mut [f32],
) {
    let mut seven = [f32x16::splat(avx512, 0.0); 7];
    for (own, column) in seven.iter_mut().zip(columns) {
        *own = f32x16::from_slice(avx512, column.as_slice());
    }
    let vectors = to[..7 * 16].as_chunks_mut::<16>().0;
    for (places, vector) in vectors.iter_mut().zip(interleave(avx512, seven, keep)) {
        vector.store_slice(places);
    }
}

type Seven = [f32x16<Avx512>; 7];

kernel!(
    /// Seven and sixteen share no factor, so a column's sixteen numbers all end up in different lanes.
    /// One shuffle takes each to its lane. Lane `n` of the results must then draw on the columns
    /// `n % 7` further on, which is done in strides of 1, with that shuffle, and of 2 and 4.
    #[inline(always)]
    fn interleave(avx512: Avx512, columns: Seven, keep: u16) -> Seven {
        let mut kept: [__m512; 7] = [columns[0].into(); 7];
        for (kept, column) in kept.iter_mut().zip(columns) {
            *kept = _mm512_maskz_compress_ps(keep, column.into());
        }
        let [mut by_one, mut by_two] = [kept; 2];
        for column in 0..7 {
            let sources = u32x16::from_slice(avx512, &SOURCES[column]).into();
            by_one[column] = _mm512_permutex2var_ps(kept[column], sources, kept[(column + 1) % 7]);
        }
        for column in 0..7 {
            let further = by_one[(column + 2) % 7];
            by_two[column] = _mm512_mask_blend_ps(const { striding(2) }, by_one[column], further);
        }
        let mut results = columns;
        for (number, result) in results.iter_mut().enumerate() {
            let first = 16 * number % 7;
            let further = by_two[(first + 4) % 7];
            *result = _mm512_mask_blend_ps(const { striding(4) }, by_two[first], further)
                .simd_into(avx512);
        }
        results
    }
);

/// The lanes whose way to their column has this stride in it.
const fn striding(stride: usize) -> u16 {
    let (mut lanes, mut lane) = (0, 0);
    while lane < 16 {
        if (lane % 7) & stride != 0 {
            lanes |= 1 << lane;
        }
        lane += 1;
    }
    lanes
}

/// For each column and the next, which of their 32 numbers each lane takes.
const SOURCES: [[u32; 16]; 7] = {
    let mut sources = [[0; 16]; 7];
    let mut place = 0;
    while place < 7 * 16 {
        let (row, column, lane) = (place / 7, place % 7, place % 16);
        if striding(1) >> lane & 1 == 0 {
            sources[column][lane] = row as u32;
        } else {
            sources[(column + 6) % 7][lane] = 16 + row as u32;
        }
        place += 1;
    }
    sources
};
