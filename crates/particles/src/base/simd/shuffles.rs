//! What moves numbers between lanes, to pack them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::lanes::inlined;
use super::scattering::{ROW_WINDOW, scatter};
use super::{LANES, LaneSet, Lanes, Scalar, Wide};

type Floats<S> = <Wide<S> as Lanes>::Floats;

/// Eight numbers for each lane. They are vectors, so that they can stay in registers.
pub(crate) type Rows<L> = [<L as Shuffles>::Row; LANES];

pub(crate) trait Shuffles: Lanes {
    type Row: Copy;

    /// Writes the lanes that are in `keep` to the front of `to`, and anything to the rest of its `WIDTH` items.
    fn store_compressed(self, values: Self::Floats, keep: LaneSet, to: &mut [f32]);
    /// The whole parts of four numbers as the bytes of a word, the first lowest. They stop at 0 and
    /// at 255, and what is not a number is 0.
    fn bytes(self, columns: [Self::Floats; 4]) -> Self::Bits;
    /// Turns eight columns into one row for each lane.
    fn transpose(columns: [Self::Floats; 8]) -> Rows<Self>;
    fn store_row(row: Self::Row, to: &mut [f32]);

    /// Writes the first `WORDS` columns of each lane in `keep` to the front of `to`, and anything behind them.
    #[inline(always)]
    fn store_rows<const WORDS: usize>(
        columns: [Self::Floats; 8],
        keep: LaneSet,
        to: &mut [f32; ROW_WINDOW],
    ) {
        scatter::<Self, WORDS>(&Self::transpose(columns), keep, to);
    }
}

impl Shuffles for Scalar {
    type Row = [f32; 8];

    inlined! {
        fn store_compressed(self, value: f32, _keep: LaneSet, to: &mut [f32]) { to[0] = value; }
        fn bytes(self, columns: [f32; 4]) -> u32 { shifted_bytes(self, columns) }
        fn transpose(columns: [f32; 8]) -> Rows<Self> { [columns; LANES] }
        fn store_row(row: [f32; 8], to: &mut [f32]) { to.copy_from_slice(&row); }
    }
}

impl<S: Simd> Shuffles for Wide<S> {
    type Row = f32x8<S>;

    inlined! {
        fn store_compressed(self, values: Floats<S>, keep: LaneSet, to: &mut [f32]) {
            #[cfg(target_arch = "x86_64")]
            if let fearless_simd::Level::Avx2(avx2) = self.0.level() {
                return super::avx2::store_compressed(avx2, values, keep, to);
            }
            values.compress(self.flags(keep)).store_slice(to);
        }
        fn bytes(self, columns: [Floats<S>; 4]) -> Self::Bits {
            #[cfg(target_arch = "x86_64")]
            if let fearless_simd::Level::Avx2(avx2) = self.0.level() {
                return super::avx2::bytes(avx2, columns).bitcast();
            }
            #[cfg(target_arch = "x86_64")]
            if let fearless_simd::Level::Avx512(avx512) = self.0.level() {
                return super::avx512::bytes(avx512, columns).bitcast();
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
        fn store_rows<const WORDS: usize>(columns: [Floats<S>; 8], keep: LaneSet, to: &mut [f32; ROW_WINDOW]) {
            #[cfg(target_arch = "x86_64")]
            if WORDS == 7 && let fearless_simd::Level::Avx512(avx512) = columns[0].simd.level() {
                return super::avx512::store_sevens(avx512, &columns, keep, to);
            }
            scatter::<Self, WORDS>(&Self::transpose(columns), keep, to);
        }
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
    use crate::base::simd::{Block, Float, Simd, WIDEST, vectorized};

    #[inline(always)]
    fn word_of<L: Shuffles>(lanes: L, [a, b, c, d]: [f32; 4]) -> u32 {
        let bytes = lanes.bytes([lanes.splat(a), lanes.splat(b), lanes.splat(c), lanes.splat(d)]);
        let mut words = [0.0; WIDEST];
        L::store(L::from_bits(bytes), &mut words[..L::WIDTH]);
        words[L::WIDTH - 1].to_bits()
    }

    /// Lane `n` of column `c` holds 10n + c.
    #[inline(always)]
    fn rows_of<L: Shuffles>(lanes: L, keep: LaneSet) -> Vec<f32> {
        let mut rows = Vec::new();
        for block in Block::all(lanes, WIDEST) {
            let mut columns = [block.rows().convert() * 10.0; 8];
            for (number, column) in (0_u8..).zip(&mut columns) {
                *column = *column + f32::from(number);
            }
            let kept = block.bitmask(&[keep]);
            let mut window = [0.0; ROW_WINDOW];
            Float::store_rows::<7>(columns, kept, &mut window);
            rows.extend(&window[..7 * kept.count_ones() as usize]);
        }
        rows
    }

    #[test]
    fn the_rows_of_any_set_of_lanes_follow_each_other_at_every_level() {
        for keep in (0..=LaneSet::MAX).step_by(51) {
            let kept = (0..16_u8).filter(|lane| keep >> lane & 1 == 1);
            let expected: Vec<f32> = kept
                .flat_map(|lane| (0..7).map(move |column| f32::from(10 * lane + column)))
                .collect();
            for simd in [Simd::On, Simd::Baseline, Simd::Off] {
                assert_eq!(vectorized!(simd, |lanes| rows_of(lanes, keep)), expected, "{simd:?}");
            }
        }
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
}
