//! Gives out the places that a frame's triangles have to spare, for threads to copy theirs into.

use std::ops::Range;

use super::Triangles;
use super::places::Spare;
use super::shading::Shade;
use super::triangulating::MOST_CORNERS;
use crate::Vertex;

pub(super) struct Room<'a> {
    corners: Spare<'a, Vertex>,
    widths: Spare<'a, f32>,
    indices: Spare<'a, u32>,
    shades: Spare<'a, Shade>,
}

impl<'a> Room<'a> {
    pub fn behind(Triangles { corners, widths, indices, shades }: &'a mut Triangles) -> Self {
        Self {
            corners: corners.spare(),
            widths: widths.spare(),
            indices: indices.spare(),
            shades: shades.spare(),
        }
    }

    /// The places for `piece`, if there are enough.
    pub fn split_off(&mut self, piece: &Triangles) -> Option<Destination<'a>> {
        let fits = self.corners.counted() + piece.corners.count < MOST_CORNERS
            && self.corners.len() >= piece.corners.count
            && self.widths.len() >= piece.widths.count
            && self.indices.len() >= piece.indices.count
            && self.shades.len() >= piece.shades.count;
        fits.then(|| Destination {
            start: Start {
                corner: self.corners.counted(),
                index: self.indices.counted(),
                shade: self.shades.counted(),
            },
            corners: self.corners.take(piece.corners.count),
            widths: self.widths.take(piece.widths.count),
            indices: self.indices.take(piece.indices.count),
            shades: self.shades.take(piece.shades.count),
        })
    }
}

/// The places of a piece's first corner, index and shade among all the frame's.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub corner: usize,
    pub index: usize,
    pub shade: usize,
}

/// Where one piece goes.
pub(super) struct Destination<'a> {
    pub start: Start,
    corners: &'a mut [Vertex],
    widths: &'a mut [f32],
    indices: &'a mut [u32],
    shades: &'a mut [Shade],
}

/// Some of a piece's indices, and what is added to each on its way.
pub(super) struct Shift {
    pub indices: Range<usize>,
    pub by: u32,
}

impl Destination<'_> {
    /// The `shifts` cover all the indices.
    pub fn fill(self, piece: &Triangles, shifts: &[Shift]) {
        self.corners.copy_from_slice(piece.corners());
        self.widths.copy_from_slice(piece.widths());
        self.shades.copy_from_slice(piece.shades());
        for &Shift { ref indices, by } in shifts {
            let places = &mut self.indices[indices.clone()];
            for (place, index) in places.iter_mut().zip(&piece.indices()[indices.clone()]) {
                *place = index + by;
            }
        }
    }
}
