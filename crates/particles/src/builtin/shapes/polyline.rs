use glam::Vec2;

use super::Course;
use crate::hooks::{Births, Reach, Work};
use crate::schema::Handle;
use crate::{Effect, Properties, Shape};

/// Particles start along a chain of lines, evenly by length. Outward is to the left of its way.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Shapes")]
#[non_exhaustive]
pub struct Polyline {
    /// Its corners, in order.
    #[property(default = vec![[-100.0, 0.0], [0.0, -60.0], [100.0, 0.0]], unit = "px", slider = -500.0..=500.0)]
    #[property(handle = Handle::Path)]
    pub points: Vec<[f32; 2]>,
    /// Joins the last corner to the first.
    #[property]
    pub closed: bool,
    /// Curves through the corners.
    #[property]
    pub smooth: bool,
    /// Spaces the particles evenly, in place of at random.
    #[property]
    pub even: bool,
}

impl Shape for Polyline {
    type Prepared = Course;

    fn reach(&self, course: &Course, reach: &mut Reach) {
        reach.displace(course.corners().map(Vec2::length).fold(0.0, f32::max));
    }

    fn prepare(&self, _: &Effect) -> Course {
        let mut course = Course::default();
        course.measure(&self.points, self.closed, self.smooth);
        course
    }

    fn work(&self, _: &Effect) -> Work {
        Work::for_each_particle(40.0)
    }

    fn goes_by_seeds_alone(&self) -> bool {
        true
    }

    fn place(&self, course: &Course, births: &mut Births<'_>) {
        let shares = births.shares(self.even);
        for index in 0..births.count {
            let (position, direction) = course.at(shares.get(index)[0]);
            births.position.set(index, position);
            births.outward.set(index, -direction.perp());
        }
        births.pad_with_the_first();
    }
}

impl Polyline {
    /// The points of the line as it is used, curves included, for a tool to draw.
    pub fn outline(&self) -> Vec<[f32; 2]> {
        let mut course = Course::default();
        course.measure(&self.points, self.closed, self.smooth);
        course.corners().map(Into::into).collect()
    }
}
