//! Turns strips into a batch's triangles.

use bytemuck::cast_slice_mut;
use glam::Vec2;

use super::Triangles;
use super::shading::Constants;
use super::strips::{Edge, Edges, NARROWEST, StripSink, Strips, Surface, VERTEX_WORDS};
use crate::base::simd::{Block, LANES, LaneSet, WIDEST, prefetch_beyond, vectorized};
use crate::storage::lanes_of;
use crate::{Material, Simd, Vertex};

/// Strips beyond this are left out, so that no effect can ask for gigabytes of them.
pub(super) const MOST_CORNERS: usize = 8_000_000;

/// The two triangles from one edge to the next, whose corners follow each other.
const PIECE: [u32; 6] = [0, 2, 3, 0, 3, 1];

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

/// The two [`Vertex`]es of an edge.
type EdgeWords = [f32; 2 * VERTEX_WORDS];

/// Adds to the batch whose corners begin at `first_corner`.
pub(super) struct Triangulator<'a> {
    pub strips: Strips<'a>,
    pub triangles: &'a mut Triangles,
    pub first_corner: usize,
    material: &'a Material,
    constants: Option<&'a Constants>,
}

impl<'a> Triangulator<'a> {
    /// Begins a batch.
    pub fn new(strips: Strips<'a>, triangles: &'a mut Triangles) -> Self {
        let (material, constants) = strips.ribbons.look.part(strips.underlay);
        Self { strips, first_corner: triangles.corners.count, triangles, material, constants }
    }
}

impl StripSink for Triangulator<'_> {
    fn add(&mut self, edges: &[Edge], surfaces: &[Surface]) {
        if self.is_full() {
            return;
        }
        let Triangles { corners, widths, indices, shades } = &mut *self.triangles;
        let first = (corners.count - self.first_corner) as u32;
        let pieces = indices.grow(6 * edges.len().saturating_sub(1)).as_chunks_mut().0;
        for (piece, top) in pieces.iter_mut().zip((first..).step_by(2)) {
            *piece = PIECE.map(|corner| top + corner);
        }
        for (pair, edge) in widths.grow(2 * edges.len()).as_chunks_mut().0.iter_mut().zip(edges) {
            *pair = [edge.width.max(NARROWEST); 2];
        }

        let shade_of = |edge: &Edge| surfaces[edge.surface as usize].shade;
        // A plain strip shows all of its picture, and a displaced one has room beyond it.
        let reach = self.constants.map_or(0.5, |constants| constants.growth()[1] / 2.0);
        // One strip shows one frame.
        let [left, top, right, bottom] = match (self.constants, edges.first()) {
            (Some(_), Some(first)) => self.material.frame(shade_of(first).frames[0]),
            _ => [0.0, 0.0, 1.0, 1.0],
        };
        for (pair, edge) in corners.grow(2 * edges.len()).as_chunks_mut().0.iter_mut().zip(edges) {
            let corner = |position: Vec2, v: f32| Vertex {
                position: position.into(),
                uv: [left + (right - left) * edge.u, top + (bottom - top) * v],
                color: edge.color,
                erosion: edge.erosion,
                padding: [0; 2],
            };
            *pair = [
                corner(edge.top, 0.5 - reach),
                corner(edge.bottom, 0.5 + reach * (2.0 * edge.depth - 1.0)),
            ];
        }
        if self.constants.is_some() {
            for (pair, edge) in shades.grow(2 * edges.len()).as_chunks_mut().0.iter_mut().zip(edges)
            {
                *pair = [shade_of(edge); 2];
            }
        }
    }

    fn add_abreast(&mut self, edges: &[Edges], lanes: LaneSet, simd: Simd) {
        if self.is_full() {
            return;
        }
        let Triangles { corners, widths, indices, .. } = &mut *self.triangles;
        let first = corners.count - self.first_corner;
        let most_edges = lanes.count_ones() as usize * edges.len() + 1;
        let pairs: &mut [EdgeWords] =
            cast_slice_mut(&mut corners.room(2 * most_edges)[..2 * most_edges]);
        let pair_widths = &mut widths.room(2 * most_edges).as_chunks_mut::<2>().0[..most_edges];
        let own_indices: &mut [f32] = cast_slice_mut(indices.room(6 * most_edges + WIDEST));
        let (edge_count, index_count) = vectorized!(simd, |simd_lanes| {
            // What a kernel only captures, it would load again after each store.
            let (pairs, pair_widths) = (&mut pairs[..most_edges], &mut pair_widths[..most_edges]);
            let (edges, first, own_indices) = (edges, first, &mut *own_indices);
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
                        prefetch_beyond::<1>(&pairs[edge_count], BYTES_AHEAD);
                        edge.write(lane, &mut pairs[edge_count], &mut pair_widths[edge_count]);
                        edge_count += usize::from(edge.lanes >> lane & 1);
                    }
                }
                let count = 6 * (edge_count - start - 1);
                let padded = count.next_multiple_of(WIDEST);
                let (places, pattern) =
                    (&mut own_indices[index_count..][..padded], &LONG_STRIP[..padded]);
                for block in Block::all(simd_lanes, padded) {
                    prefetch_beyond::<1>(&places[block.start..], BYTES_AHEAD);
                    let shifted = block.load_bits(pattern) + (first + 2 * start) as u32;
                    block.store(places, shifted.as_float());
                }
                index_count += count;
            }
            (edge_count, index_count)
        });
        corners.count += 2 * edge_count;
        widths.count += 2 * edge_count;
        indices.count += index_count;
    }

    fn is_full(&self) -> bool {
        self.triangles.corners.count >= MOST_CORNERS
    }
}
