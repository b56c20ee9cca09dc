//! Turns strips into a batch's triangles.

use glam::Vec2;

use super::Triangles;
use super::backlog::Backlog;
use super::shading::Constants;
use super::strips::{Edge, Edges, NARROWEST, StripSink, Strips, Surface};
use super::triangles::{Mesh, PIECE};
use crate::base::simd::{LaneSet, WIDEST};
use crate::{Material, Simd, Vertex};

/// Strips beyond this are left out, so that no effect can ask for gigabytes of them.
pub(super) const MOST_CORNERS: usize = 8_000_000;

/// The edges of a block with fewer strips take more room than their triangles. Without SIMD, none has so many.
const FEWEST_TO_KEEP: u32 = 8;

/// Adds to the batch whose corners begin at `first_corner`.
pub(super) struct Triangulator<'a> {
    pub strips: Strips<'a>,
    pub triangles: &'a mut Triangles,
    pub first_corner: usize,
    backlog: &'a mut Backlog,
    /// Whether it may leave gaps in the triangles, for strips that wait in the backlog.
    leaves_gaps: bool,
    material: &'a Material,
    constants: Option<&'a Constants>,
}

impl<'a> Triangulator<'a> {
    /// Begins a batch.
    pub fn new(strips: Strips<'a>, triangles: &'a mut Triangles, backlog: &'a mut Backlog) -> Self {
        let (material, constants) = strips.ribbons.look.part(strips.underlay);
        Self {
            strips,
            first_corner: triangles.corners.count,
            triangles,
            backlog,
            leaves_gaps: false,
            material,
            constants,
        }
    }

    /// For a piece that a thread will take elsewhere.
    pub fn leaving_gaps(self, leaves_gaps: bool) -> Self {
        Self { leaves_gaps, ..self }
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

    fn room_abreast(&mut self, count: usize) -> &mut [Edges] {
        self.backlog.room(count)
    }

    fn add_abreast(&mut self, lanes: LaneSet, simd: Simd) {
        if self.is_full() {
            return;
        }
        let Triangles { corners, widths, indices, .. } = &mut *self.triangles;
        let strips = self.backlog.latest(lanes, simd);
        let (index, corner) = (indices.count, corners.count);
        let most_edges = lanes.count_ones() as usize * strips.edges.len();
        // A gap needs its places made too.
        let mesh = Mesh {
            corners: &mut corners.room(2 * most_edges)[..2 * most_edges],
            widths: widths.room(2 * most_edges),
            indices: indices.room(6 * most_edges + WIDEST),
        };
        let (index_count, corner_count) =
            if self.leaves_gaps && lanes.count_ones() >= FEWEST_TO_KEEP {
                self.backlog.keep(lanes, simd, index, corner)
            } else {
                strips.write((corner - self.first_corner) as u32, mesh)
            };
        corners.count += corner_count;
        widths.count += corner_count;
        indices.count += index_count;
    }

    fn is_full(&self) -> bool {
        self.triangles.corners.count >= MOST_CORNERS
    }
}
