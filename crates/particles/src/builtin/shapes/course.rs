//! A chain of lines that is measured, so that a share of its length can be found.

use glam::Vec2;

use crate::base::reusing_clone::reusing_clone;
use crate::base::spline::Piece;

#[derive(Debug, Default)]
pub struct Course {
    corners: Vec<Corner>,
    /// What those were worked out from.
    points: Vec<[f32; 2]>,
    closed: bool,
    smooth: bool,
}

reusing_clone!(Course { corners, points, closed, smooth });

#[derive(Clone, Copy, Debug)]
struct Corner {
    point: Vec2,
    /// The length of the way to it.
    so_far: f32,
    /// Of the line that ends here.
    direction: Vec2,
}

impl Course {
    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().map(|corner| corner.point)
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
            None => self.corners.push(Corner { point, so_far: 0.0, direction: Vec2::X }),
            Some(&last) if last.point != point => self.corners.push(Corner {
                point,
                so_far: last.so_far + last.point.distance(point),
                direction: (point - last.point).normalize_or(Vec2::X),
            }),
            Some(_) => {}
        }
    }

    /// The place `share` of the way along, and the direction there.
    #[inline]
    pub(crate) fn at(&self, share: f32) -> (Vec2, Vec2) {
        let corners = &self.corners[..];
        let [_, between @ .., last] = corners else {
            return (corners.first().map_or(Vec2::ZERO, |only| only.point), Vec2::X);
        };
        let wanted = share * last.so_far;
        let passed = between.partition_point(|corner| corner.so_far <= wanted);
        let (from, direction) = (corners[passed], corners[passed + 1].direction);
        (from.point + direction * (wanted - from.so_far), direction)
    }
}
