//! Gives out the places that a frame's triangles have to spare, for threads to fill.

use std::ops::Range;

use super::Triangles;
use super::backlog::Backlog;
use super::places::Spare;
use super::shading::Shade;
use super::triangles::Mesh;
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

/// One batch of a piece, and what is added to each of its indices on the way.
pub(super) struct Part {
    pub indices: Range<usize>,
    pub corners: Range<usize>,
    pub shift: u32,
}

impl Destination<'_> {
    /// The `parts` cover all of the `piece`, and the `backlog` fills its gaps.
    pub fn fill(mut self, piece: &Triangles, backlog: &Backlog, parts: &[Part]) {
        self.shades.copy_from_slice(piece.shades());
        for &Part { ref indices, ref corners, shift } in parts {
            let (mut index, mut corner) = (indices.start, corners.start);
            for (gap, strips) in backlog.gaps_within(indices) {
                self.copy(piece, index..gap.indices.start, corner..gap.corners.start, shift);
                let mesh = Mesh {
                    corners: &mut self.corners[gap.corners.clone()],
                    widths: &mut self.widths[gap.corners.clone()],
                    // What is overwritten beyond the gap is written again, as long as it is in this part.
                    indices: &mut self.indices[gap.indices.start..indices.end],
                };
                strips.write((gap.corners.start - corners.start) as u32 + shift, mesh);
                (index, corner) = (gap.indices.end, gap.corners.end);
            }
            self.copy(piece, index..indices.end, corner..corners.end, shift);
        }
    }

    fn copy(
        &mut self,
        piece: &Triangles,
        indices: Range<usize>,
        corners: Range<usize>,
        shift: u32,
    ) {
        self.corners[corners.clone()].copy_from_slice(&piece.corners()[corners.clone()]);
        self.widths[corners.clone()].copy_from_slice(&piece.widths()[corners]);
        let places = &mut self.indices[indices.clone()];
        for (place, index) in places.iter_mut().zip(&piece.indices()[indices]) {
            *place = index + shift;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Simd;

    #[test]
    fn a_gap_is_filled_between_what_is_copied_and_spills_into_no_other_part() {
        // A triangle, a gap for strips of three edges and of two, and a triangle in another part.
        let mut piece = Triangles::default();
        piece.corners.grow(3 + 10 + 3).fill(Vertex { uv: [9.0; 2], ..Vertex::default() });
        piece.widths.grow(3 + 10 + 3);
        piece.indices.extend([[0, 1, 2].as_slice(), &[99; 18], &[2, 1, 0]].concat().into_iter());
        let mut backlog = Backlog::default();
        for (edges, lanes) in backlog.room(3).iter_mut().zip([0b101, 0b101, 0b001]) {
            edges.lanes = lanes;
        }
        assert_eq!(backlog.keep(0b101, Simd::On, 3, 3), (18, 10));

        let mut frame = piece.clone();
        frame.clear();
        let parts = [
            Part { indices: 21..24, corners: 13..16, shift: 0 },
            Part { indices: 0..21, corners: 0..13, shift: 7 },
        ];
        Room::behind(&mut frame).split_off(&piece).unwrap().fill(&piece, &backlog, &parts);

        let quad = |top: u32| vec![top, top + 2, top + 3, top, top + 3, top + 1];
        let indices = [vec![7, 8, 9], quad(10), quad(12), quad(16), vec![2, 1, 0]];
        assert_eq!(frame.indices(), indices.concat());
        let downs: Vec<f32> = frame.corners().iter().map(|corner| corner.uv[1]).collect();
        assert_eq!(downs, [vec![9.0; 3], [0.0, 1.0].repeat(5), vec![9.0; 3]].concat());
    }
}
