//! The triangles of a frame: corners, and indices into them.

use std::ops::Range;

use super::places::Planned;
use super::shading::Shade;
use super::{Batch, Geometry};
use crate::Vertex;

/// The two triangles from one edge of a strip to the next, whose corners follow each other.
pub(super) const PIECE: [u32; 6] = [0, 2, 3, 0, 3, 1];

/// Places for triangles that are not shaded.
pub(super) struct Mesh<'a> {
    pub corners: &'a mut [Vertex],
    pub widths: &'a mut [f32],
    pub indices: &'a mut [u32],
}

/// All triangles of a frame, as a GPU takes them.
///
/// A batch's [`Geometry::Triangles`] is a part of the indices, and they count from the start of its
/// [`corners`](Batch::corners).
#[derive(Clone, Default)]
pub struct Triangles {
    pub(super) corners: Planned<Vertex>,
    pub(super) widths: Planned<f32>,
    pub(super) indices: Planned<u32>,
    pub(super) shades: Planned<Shade>,
}

impl Triangles {
    /// Each is shared by the triangles that meet there.
    pub fn corners(&self) -> &[Vertex] {
        self.corners.as_slice()
    }

    /// For each corner, its strip's width there, which is above zero. Interpolate `v × width` and
    /// `width`, and divide in the fragment shader, or the picture zigzags where a strip tapers.
    pub fn widths(&self) -> &[f32] {
        self.widths.as_slice()
    }

    /// Three for each triangle.
    pub fn indices(&self) -> &[u32] {
        self.indices.as_slice()
    }

    /// One for each corner of the batches that are shaded.
    pub fn shades(&self) -> &[Shade] {
        self.shades.as_slice()
    }

    pub(super) fn clear(&mut self) {
        self.corners.count = 0;
        self.widths.count = 0;
        self.indices.count = 0;
        self.shades.count = 0;
    }

    /// The indices and the corners that there are so far.
    pub(super) fn counts(&self) -> (usize, usize) {
        (self.indices.count, self.corners.count)
    }

    /// A batch's corners and its indices into them.
    pub(super) fn of(&self, indices: Range<usize>, corners: Range<usize>) -> (&[Vertex], &[u32]) {
        self.corners().get(corners).zip(self.indices().get(indices)).unwrap_or_default()
    }

    /// Makes `list` three vertices for each triangle.
    pub(super) fn expand<'a>(
        &self,
        batches: impl Iterator<Item = &'a Batch>,
        list: &mut Vec<Vertex>,
    ) {
        list.resize(self.indices.count, Vertex::default());
        for batch in batches {
            let Geometry::Triangles(range) = &batch.geometry else { continue };
            let (corners, indices) = self.of(range.clone(), batch.corners.clone());
            for (vertex, &index) in list[range.clone()].iter_mut().zip(indices) {
                *vertex = corners[index as usize];
            }
        }
    }
}
