//! What AVX2 does faster than the portable code. Moving numbers between a vector's halves is slow there.

use std::arch::x86_64::{
    _mm_cvtsi64_si128, _mm_setr_epi8, _mm256_broadcastsi128_si256, _mm256_castsi256_ps,
    _mm256_cvtepu8_epi32, _mm256_cvttps_epi32, _mm256_min_ps, _mm256_packs_epi32,
    _mm256_packus_epi16, _mm256_permute2f128_ps, _mm256_permutevar8x32_ps, _mm256_set1_ps,
    _mm256_setzero_si256, _mm256_shuffle_epi8, _mm256_shuffle_ps, _mm256_unpackhi_ps,
    _mm256_unpacklo_ps,
};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, f32x8, f32x16, kernel};

/// Turns eight columns into sixteen rows.
#[inline(always)]
pub(super) fn transpose<S: Simd>(avx2: Avx2, columns: [f32x16<S>; 8]) -> [f32x8<S>; 16] {
    let mut rows = [f32x8::splat(columns[0].simd, 0.0); 16];
    // A build with one codegen unit would not unroll a loop over these, and keep all the vectors in memory.
    let (low, high) = rows.split_at_mut(8);
    transpose_half(avx2, &columns, 0, low);
    transpose_half(avx2, &columns, 1, high);
    rows
}

#[inline(always)]
fn transpose_half<S: Simd>(
    avx2: Avx2,
    columns: &[f32x16<S>; 8],
    half: usize,
    rows: &mut [f32x8<S>],
) {
    let mut square = [f32x8::splat(avx2, 0.0); 8];
    for (part, column) in square.iter_mut().zip(columns) {
        *part = halves(avx2, *column)[half];
    }
    for (row, turned) in rows.iter_mut().zip(transpose_square(avx2, square)) {
        *row = f32x8::from_slice(columns[0].simd, turned.as_slice());
    }
}

type Eight = f32x8<Avx2>;

#[inline(always)]
fn transpose_square(avx2: Avx2, [a, b, c, d, e, f, g, h]: [Eight; 8]) -> [Eight; 8] {
    let left = transpose_each_half(avx2, [a, b, c, d]);
    let right = transpose_each_half(avx2, [e, f, g, h]);
    let mut rows = [a; 8];
    for row in 0..4 {
        [rows[row], rows[row + 4]] = pair_halves(avx2, left[row], right[row]);
    }
    rows
}

kernel!(
    /// The first halves are one square of four by four, and the second halves another.
    #[inline(always)]
    fn transpose_each_half(avx2: Avx2, columns: [Eight; 4]) -> [Eight; 4] {
        let [a, b, c, d] = columns;
        let ab_first = _mm256_unpacklo_ps(a.into(), b.into());
        let ab_last = _mm256_unpackhi_ps(a.into(), b.into());
        let cd_first = _mm256_unpacklo_ps(c.into(), d.into());
        let cd_last = _mm256_unpackhi_ps(c.into(), d.into());
        [
            _mm256_shuffle_ps::<0b01_00_01_00>(ab_first, cd_first).simd_into(avx2),
            _mm256_shuffle_ps::<0b11_10_11_10>(ab_first, cd_first).simd_into(avx2),
            _mm256_shuffle_ps::<0b01_00_01_00>(ab_last, cd_last).simd_into(avx2),
            _mm256_shuffle_ps::<0b11_10_11_10>(ab_last, cd_last).simd_into(avx2),
        ]
    }
);

kernel!(
    /// Both first halves, and both second halves.
    #[inline(always)]
    fn pair_halves(avx2: Avx2, left: Eight, right: Eight) -> [Eight; 2] {
        [
            _mm256_permute2f128_ps::<0x20>(left.into(), right.into()).simd_into(avx2),
            _mm256_permute2f128_ps::<0x31>(left.into(), right.into()).simd_into(avx2),
        ]
    }
);

/// Writes the lanes that have a bit in `keep` to the front of `to`, which has sixteen places.
#[inline(always)]
pub(super) fn store_compressed<S: Simd>(avx2: Avx2, values: f32x16<S>, keep: u16, to: &mut [f32]) {
    let [low, high] = halves(avx2, values);
    let [keep_low, keep_high] = keep.to_le_bytes();
    let low_count = keep_low.count_ones() as usize;
    compress(avx2, low, keep_low).store_slice(&mut to[..8]);
    compress(avx2, high, keep_high).store_slice(&mut to[low_count..low_count + 8]);
}

#[inline(always)]
fn halves<S: Simd>(avx2: Avx2, values: f32x16<S>) -> [Eight; 2] {
    let (low, high) = values.as_slice().split_at(8);
    [f32x8::from_slice(avx2, low), f32x8::from_slice(avx2, high)]
}

/// For each set of eight lanes, its members in rising order, a byte for each.
const MEMBERS: [i64; 256] = {
    let mut members = [0; 256];
    let mut set: usize = 1;
    while set < 256 {
        let without_lowest = set & (set - 1);
        members[set] = members[without_lowest] << 8 | set.trailing_zeros() as i64;
        set += 1;
    }
    members
};

kernel!(
    #[inline(always)]
    fn compress(avx2: Avx2, values: Eight, keep: u8) -> Eight {
        let lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(MEMBERS[usize::from(keep)]));
        _mm256_permutevar8x32_ps(values.into(), lanes).simd_into(avx2)
    }
);

/// See [`Shuffles::bytes`](super::Shuffles::bytes).
#[inline(always)]
pub(super) fn bytes<S: Simd>(avx2: Avx2, [a, b, c, d]: [f32x16<S>; 4]) -> f32x16<S> {
    let [[a0, a1], [b0, b1]] = [halves(avx2, a), halves(avx2, b)];
    let [[c0, c1], [d0, d1]] = [halves(avx2, c), halves(avx2, d)];
    let mut words = [0.0; 16];
    narrow(avx2, [a0, b0, c0, d0]).store_slice(&mut words[..8]);
    narrow(avx2, [a1, b1, c1, d1]).store_slice(&mut words[8..]);
    f32x16::from_slice(a.simd, &words)
}

kernel!(
    /// Packing stops at 0 and at 255 by itself. What is not a number converts to the lowest integer.
    #[inline(always)]
    fn narrow(avx2: Avx2, columns: [Eight; 4]) -> Eight {
        let mut whole = [_mm256_setzero_si256(); 4];
        for (whole, column) in whole.iter_mut().zip(columns) {
            *whole = _mm256_cvttps_epi32(_mm256_min_ps(_mm256_set1_ps(255.0), column.into()));
        }
        let [a, b, c, d] = whole;
        let by_column = _mm256_packus_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
        let by_lane = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
        let words = _mm256_shuffle_epi8(by_column, _mm256_broadcastsi128_si256(by_lane));
        _mm256_castsi256_ps(words).simd_into(avx2)
    }
);
