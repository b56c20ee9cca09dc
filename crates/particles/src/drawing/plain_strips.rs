//! Writes the triangles of strips that were built side by side.

use bytemuck::cast_slice_mut;

use super::strips::{Edges, VERTEX_WORDS};
use super::triangles::{Mesh, PIECE};
use crate::Simd;
use crate::base::simd::{Block, LANES, LaneSet, Lanes, WIDEST, prefetch_beyond, vectorized};
use crate::storage::lanes_of;

/// The indices of a strip of 72 pieces, which is longer than any trail.
const LONG_STRIP: [u32; 6 * 72] = {
    let mut indices = [0; _];
    let mut place = 0;
    while place < indices.len() {
        indices[place] = PIECE[place % 6] + 2 * (place / 6) as u32;
        place += 1;
    }
    indices
};

/// How far ahead of where strips are written their places are fetched.
const BYTES_AHEAD: usize = 4096;

/// The two [`Vertex`](crate::Vertex)es of an edge.
type EdgeWords = [f32; 2 * VERTEX_WORDS];

/// One in each of the `lanes`.
#[derive(Clone, Copy)]
pub(super) struct PlainStrips<'a> {
    pub edges: &'a [Edges],
    pub lanes: LaneSet,
    pub simd: Simd,
}

impl PlainStrips<'_> {
    /// The indices and the corners that they make.
    pub fn counts(self) -> (usize, usize) {
        let Self { edges, lanes, .. } = self;
        let edge_count: u32 = edges.iter().map(|edge| (edge.lanes & lanes).count_ones()).sum();
        (6 * (edge_count - lanes.count_ones()) as usize, 2 * edge_count as usize)
    }

    /// Writes them to the front of `mesh`, and gives their [`counts`](Self::counts). It may overwrite the
    /// places behind them. Their indices count from `first`.
    #[inline]
    pub fn write(self, first: u32, mesh: Mesh<'_>) -> (usize, usize) {
        let Mesh { corners, widths, indices } = mesh;
        let room = corners.len() / 2;
        let pairs: &mut [EdgeWords] = cast_slice_mut(&mut corners[..2 * room]);
        let pair_widths = widths.as_chunks_mut::<2>().0;
        vectorized!(self.simd, |simd_lanes| {
            // What a kernel only captures, it would load again after each store.
            let (pairs, pair_widths) = (&mut pairs[..room], &mut pair_widths[..room]);
            let (Self { edges, lanes, .. }, first, indices) = (self, first, &mut *indices);
            let have_all = edges.iter().fold(lanes, |so_far, edge| so_far & edge.lanes);
            let mut edge_count = 0;
            let mut index_count = 0;
            for lane in lanes_of(lanes).map(|lane| lane % LANES) {
                let start = edge_count;
                prefetch_beyond::<2>(pair_widths[start..].as_flattened(), BYTES_AHEAD);
                if have_all >> lane & 1 == 1 {
                    edge_count += edges.len();
                    let places = pairs[start..edge_count]
                        .iter_mut()
                        .zip(&mut pair_widths[start..edge_count]);
                    for (edge, (pair, widths)) in edges.iter().zip(places) {
                        prefetch_beyond::<1>(pair, BYTES_AHEAD);
                        edge.write(lane, pair, widths);
                    }
                } else {
                    // An edge that a strip lacks is written too, where the next overwrites it: that costs less than a branch.
                    for edge in edges {
                        let Some(pair) = pairs.get_mut(edge_count) else { break };
                        prefetch_beyond::<1>(pair, BYTES_AHEAD);
                        edge.write(lane, pair, &mut pair_widths[edge_count]);
                        edge_count += usize::from(edge.lanes >> lane & 1);
                    }
                }
                let own_indices = 6 * (edge_count - start - 1);
                let places = &mut indices[index_count..];
                write_indices(simd_lanes, own_indices, first + 2 * start as u32, places);
                index_count += own_indices;
            }
            (index_count, 2 * edge_count)
        })
    }
}

/// Writes the `count` indices of one strip to the front of `places`. It may overwrite those behind.
#[inline(always)]
fn write_indices(lanes: impl Lanes, count: usize, first: u32, places: &mut [u32]) {
    let padded = count.next_multiple_of(WIDEST);
    let pattern = &LONG_STRIP[..padded];
    if let Some(places) = places.get_mut(..padded) {
        let places: &mut [f32] = cast_slice_mut(places);
        for block in Block::all(lanes, padded) {
            prefetch_beyond::<1>(&places[block.start..], BYTES_AHEAD);
            block.store(places, (block.load_bits(pattern) + first).as_float());
        }
    } else {
        write_last_indices(first, places);
    }
}

/// For where the `places` end too soon for whole vectors.
#[cold]
fn write_last_indices(first: u32, places: &mut [u32]) {
    for (place, index) in places.iter_mut().zip(&LONG_STRIP) {
        *place = first + index;
    }
}
