//! A chain of lines that is measured, so that a share of its length can be found.

use glam::Vec2;

use crate::base::reusing_clone::reusing_clone;
use crate::base::spline::Piece;

#[derive(Debug, Default)]
pub struct Course {
    /// Each with the length of the way to it.
    corners: Vec<(Vec2, f32)>,
    /// What those were worked out from.
    points: Vec<[f32; 2]>,
    closed: bool,
    smooth: bool,
}

reusing_clone!(Course { corners, points, closed, smooth });

impl Course {
    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().map(|&(corner, _)| corner)
    }

    /// It is quick if nothing has changed since the last time.
    pub(crate) fn measure(&mut self, points: &[[f32; 2]], closed: bool, smooth: bool) {
        /// The straight pieces that stand for a curve between two corners.
        const PIECES: u32 = 24;
        if self.points == points && (self.closed, self.smooth) == (closed, smooth) {
            return;
        }
        points.clone_into(&mut self.points);
        (self.closed, self.smooth) = (closed, smooth);
        self.corners.clear();
        let count = points.len() as isize;
        let corner = |index: isize| {
            let index = if closed { index.checked_rem_euclid(count)? } else { index };
            points.get(usize::try_from(index).ok()?).copied().map(Vec2::from)
        };
        corner(0).into_iter().for_each(|first| self.go_to(first));
        for index in 0..count {
            let (Some(from), Some(to)) = (corner(index), corner(index + 1)) else { break };
            if smooth {
                let piece = Piece::new(corner(index - 1), [from, to], corner(index + 2));
                (1..PIECES).for_each(|step| self.go_to(piece.at(step as f32 / PIECES as f32)));
            }
            self.go_to(to);
        }
    }

    fn go_to(&mut self, point: Vec2) {
        match self.corners.last() {
            None => self.corners.push((point, 0.0)),
            Some(&(last, length)) if last != point => {
                self.corners.push((point, length + last.distance(point)));
            }
            Some(_) => {}
        }
    }

    /// The place `share` of the way along, and the direction there.
    pub(crate) fn at(&self, share: f32) -> (Vec2, Vec2) {
        let [.., _, (_, length)] = self.corners[..] else {
            return (self.corners.first().map_or(Vec2::ZERO, |only| only.0), Vec2::X);
        };
        let wanted = share * length;
        let next = self
            .corners
            .partition_point(|(_, so_far)| *so_far <= wanted)
            .clamp(1, self.corners.len() - 1);
        let (from, so_far) = self.corners[next - 1];
        let (to, _) = self.corners[next];
        let direction = (to - from).normalize_or(Vec2::X);
        (from + direction * (wanted - so_far), direction)
    }
}
