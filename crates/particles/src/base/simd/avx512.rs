//! What AVX-512 does faster than the portable code.

use std::arch::x86_64::{
    __m512, _mm_setr_epi8, _mm512_broadcast_i32x4, _mm512_castsi512_ps, _mm512_cvttps_epi32,
    _mm512_mask_blend_ps, _mm512_mask_compress_ps, _mm512_min_ps, _mm512_packs_epi32,
    _mm512_packus_epi16, _mm512_permutex2var_ps, _mm512_set1_ps, _mm512_setzero_si512,
    _mm512_shuffle_epi8,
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
    let seven = own(avx512, columns);
    let vectors = to[..7 * 16].as_chunks_mut::<16>().0;
    for (places, vector) in vectors.iter_mut().zip(interleave(avx512, seven, keep)) {
        vector.store_slice(places);
    }
}

type Sixteen = f32x16<Avx512>;
type Seven = [Sixteen; 7];

/// The first `N` columns, as vectors that are known to be this level's.
#[inline(always)]
fn own<S: Simd, const N: usize>(avx512: Avx512, columns: &[f32x16<S>]) -> [Sixteen; N] {
    let mut vectors = [f32x16::splat(avx512, 0.0); N];
    for (vector, column) in vectors.iter_mut().zip(columns) {
        *vector = f32x16::from_slice(avx512, column.as_slice());
    }
    vectors
}

kernel!(
    /// Seven and sixteen share no factor, so a column's sixteen numbers all end up in different lanes.
    /// One shuffle takes each to its lane. Lane `n` of the results must then draw on the columns
    /// `n % 7` further on, which is done in strides of 1, with that shuffle, and of 2 and 4.
    #[inline(always)]
    fn interleave(avx512: Avx512, columns: Seven, keep: u16) -> Seven {
        let mut kept: [__m512; 7] = [columns[0].into(); 7];
        for (kept, column) in kept.iter_mut().zip(columns) {
            *kept = _mm512_mask_compress_ps(column.into(), keep, column.into());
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

/// See [`Shuffles::bytes`](super::Shuffles::bytes).
#[inline(always)]
pub(super) fn bytes<S: Simd>(avx512: Avx512, columns: [f32x16<S>; 4]) -> f32x16<S> {
    let words = narrow(avx512, own(avx512, &columns));
    f32x16::from_slice(columns[0].simd, words.as_slice())
}

kernel!(
    /// Packing stops at 0 and at 255 by itself. What is not a number converts to the lowest integer.
    #[inline(always)]
    fn narrow(avx512: Avx512, columns: [Sixteen; 4]) -> Sixteen {
        let mut whole = [_mm512_setzero_si512(); 4];
        for (whole, column) in whole.iter_mut().zip(columns) {
            *whole = _mm512_cvttps_epi32(_mm512_min_ps(_mm512_set1_ps(255.0), column.into()));
        }
        let [a, b, c, d] = whole;
        let by_column = _mm512_packus_epi16(_mm512_packs_epi32(a, b), _mm512_packs_epi32(c, d));
        let by_lane = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
        let words = _mm512_shuffle_epi8(by_column, _mm512_broadcast_i32x4(by_lane));
        _mm512_castsi512_ps(words).simd_into(avx512)
    }
);
