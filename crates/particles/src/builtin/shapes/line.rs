use glam::Vec2;

use crate::base::simd::for_each_new_block;
use crate::hooks::{Births, Reach};
use crate::schema::Handle;
use crate::{Properties, Shape};

/// Particles start along a line. Outward is at right angles to it: up, for one from left to right.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Shapes")]
#[non_exhaustive]
pub struct Line {
    /// One end.
    #[property(unit = "px", slider = -500.0..=500.0, handle = Handle::Position)]
    pub from: [f32; 2],
    /// The other end.
    #[property(default = [100.0, 0.0], unit = "px", slider = -500.0..=500.0, handle = Handle::Position)]
    pub to: [f32; 2],
    /// Spaces the particles evenly, in place of at random.
    #[property]
    pub even: bool,
}

impl Shape for Line {
    type Prepared = ();

    fn reach(&self, (): &(), reach: &mut Reach) {
        reach.displace_by(&[self.from, self.to]);
    }

    fn goes_by_seeds_alone(&self) -> bool {
        true
    }

    fn place(&self, (): &(), births: &mut Births<'_>) {
        let along = Vec2::from(self.to) - Vec2::from(self.from);
        let outward = -along.normalize_or(Vec2::X).perp();
        let shares = births.shares(self.even);
        for_each_new_block!(births.simd(), births.count, |block| {
            let offset = block.splat_xy(along.into()) * shares.at(block).x;
            block.store_xy(&mut births.position, block.splat_xy(self.from) + offset);
            block.store_xy(&mut births.outward, block.splat_xy(outward.into()));
        });
    }
}
