//! The shape of an emitter that names none.

use crate::base::simd::{Vector, for_each_new_block};
use crate::hooks::{Births, Reach};
use crate::{Properties, Shape};

/// Every particle starts at the emitter's position. Outward is any direction.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Shapes")]
#[non_exhaustive]
pub struct Point {}

impl Shape for Point {
    type Prepared = ();

    fn reach(&self, (): &(), _: &mut Reach) {}

    fn goes_by_seeds_alone(&self) -> bool {
        true
    }

    fn place(&self, (): &(), births: &mut Births<'_>) {
        let angle = births.random("outward", 0.0..=360.0);
        for_each_new_block!(births.simd(), births.count, |block| {
            block.store_xy(&mut births.position, block.splat_xy([0.0; 2]));
            if births.needs_outward {
                block.store_xy(&mut births.outward, Vector::from_degrees(angle.at(block)));
            }
        });
    }
}
