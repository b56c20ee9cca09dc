//! Turns strips into a batch's triangles, on several threads if there are many.

use std::ops::Range;

use bytemuck::cast_slice_mut;
use glam::Vec2;

use super::shading::{Constants, Shade};
use super::strips::{Edge, Edges, NARROWEST, StripSink, Strips, Surface, VERTEX_WORDS};
use super::{Canvas, Painter, Triangles};
use crate::base::parallel;
use crate::base::simd::{Block, LANES, LaneSet, WIDEST, vectorized};
use crate::storage::lanes_of;
use crate::{Material, Simd, Vertex};

/// Strips beyond this are left out, so that no effect can ask for gigabytes of them.
pub(crate) const MOST_CORNERS: usize = 8_000_000;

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

/// The two [`Vertex`]es of an edge.
type EdgeWords = [f32; 2 * VERTEX_WORDS];

/// Adds to the batch whose corners begin at `first_corner`.
struct Triangulator<'a> {
    triangles: &'a mut Triangles,
    first_corner: usize,
    most_corners: usize,
    material: &'a Material,
    constants: Option<&'a Constants>,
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
        for (pair, edge) in corners.grow(2 * edges.len()).as_chunks_mut().0.iter_mut().zip(edges) {
            let [left, top, right, bottom] = match self.constants {
                Some(_) => self.material.frame(shade_of(edge).frames[0]),
                None => [0.0, 0.0, 1.0, 1.0],
            };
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
                if have_all >> lane & 1 == 1 {
                    edge_count += edges.len();
                    let places = pairs[start..edge_count]
                        .iter_mut()
                        .zip(&mut pair_widths[start..edge_count]);
                    for (edge, (pair, widths)) in edges.iter().zip(places) {
                        edge.write(lane, pair, widths);
                    }
                } else {
                    // An edge that a strip lacks is written too, where the next overwrites it: that costs less than a branch.
                    for edge in edges {
                        edge.write(lane, &mut pairs[edge_count], &mut pair_widths[edge_count]);
                        edge_count += usize::from(edge.lanes >> lane & 1);
                    }
                }
                let count = 6 * (edge_count - start - 1);
                for block in Block::all(simd_lanes, count.next_multiple_of(WIDEST)) {
                    let shifted = block.load_bits(&LONG_STRIP) + (first + 2 * start) as u32;
                    block.store(&mut own_indices[index_count..], shifted.as_float());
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
        self.triangles.corners.count >= self.most_corners
    }
}

impl Painter<'_> {
    /// Adds one batch to `triangles`. Other threads build their shares in `spares`.
    pub(super) fn triangulate(
        &self,
        strips: Strips<'_>,
        triangles: &mut Triangles,
        spares: &mut Vec<Triangles>,
        canvas: &mut Canvas,
    ) {
        /// A particle's strip takes at least as long as this many sprites.
        const WEIGHT: usize = 16;
        let first_corner = triangles.corners.count;
        let is_worth_it = !strips.ribbons.has_strands
            && parallel::worth_splitting(self.inputs.threads, 2, || {
                WEIGHT * self.running.pool.live()
            });
        if !is_worth_it {
            return self.triangulate_share(strips, 0..usize::MAX, triangles, MOST_CORNERS, canvas);
        }

        let batches = self.batches_of(strips.ribbons).count();
        let shares = parallel::thread_count().min(batches);
        if spares.len() < shares - 1 {
            spares.resize_with(shares - 1, Triangles::default);
        }
        let spares = &mut spares[..shares - 1];
        let room = (MOST_CORNERS - first_corner) / shares;
        let share = |number: usize| batches * number / shares..batches * (number + 1) / shares;
        parallel::join(
            || self.triangulate_share(strips, share(0), triangles, first_corner + room, canvas),
            || {
                parallel::for_each_item(spares, 1, &|number, spare| {
                    spare.clear();
                    self.triangulate_share(strips, share(number), spare, room, &mut Canvas::new());
                });
            },
        );

        let next_corner = (triangles.corners.count - first_corner) as u32;
        let total = |count: fn(&Triangles) -> usize| spares.iter().map(count).sum();
        let places = Places {
            corners: triangles.corners.grow(total(|spare| spare.corners.count)),
            widths: triangles.widths.grow(total(|spare| spare.widths.count)),
            indices: triangles.indices.grow(total(|spare| spare.indices.count)),
            shades: triangles.shades.grow(total(|spare| spare.shades.count)),
        };
        places.fill(spares, next_corner);
    }

    fn triangulate_share(
        &self,
        strips: Strips<'_>,
        batches: Range<usize>,
        triangles: &mut Triangles,
        most_corners: usize,
        canvas: &mut Canvas,
    ) {
        let (material, constants) = strips.ribbons.look.part(strips.underlay);
        let first_corner = triangles.corners.count;
        self.build(
            strips,
            batches,
            canvas,
            &mut Triangulator { triangles, first_corner, most_corners, material, constants },
        );
    }
}

/// Where the other threads' shares go.
struct Places<'a> {
    corners: &'a mut [Vertex],
    widths: &'a mut [f32],
    indices: &'a mut [u32],
    shades: &'a mut [Shade],
}

impl Places<'_> {
    /// The first of `shares` begins at this corner of the batch.
    fn fill(mut self, shares: &[Triangles], first_corner: u32) {
        let Some((first, later)) = shares.split_first() else { return };
        let corners = self.corners.split_off_mut(..first.corners.count).unwrap_or_default();
        let widths = self.widths.split_off_mut(..first.widths.count).unwrap_or_default();
        let indices = self.indices.split_off_mut(..first.indices.count).unwrap_or_default();
        let shades = self.shades.split_off_mut(..first.shades.count).unwrap_or_default();
        let copy_the_rest = || {
            widths.copy_from_slice(first.widths());
            shades.copy_from_slice(first.shades());
            for (index, own) in indices.iter_mut().zip(first.indices()) {
                *index = first_corner + own;
            }
        };
        parallel::join(
            || parallel::join(|| corners.copy_from_slice(first.corners()), copy_the_rest),
            || self.fill(later, first_corner + first.corners.count as u32),
        );
    }
}
