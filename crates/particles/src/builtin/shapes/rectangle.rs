use super::biased;
use crate::base::simd::{Float, Lanes, Vector, Xy, for_each_new_block};
use crate::hooks::{Births, Reach};
use crate::schema::Handle;
use crate::{Properties, Shape};

/// Particles start in or on a rectangle. Outward is through the nearest side.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Shapes")]
#[non_exhaustive]
pub struct Rectangle {
    /// Its full width and height.
    #[property(default = [100.0, 100.0], unit = "px", limits = 0.0..=1e6, slider = 0.0..=1000.0)]
    #[property(handle = Handle::Rectangle)]
    pub size: [f32; 2],
    /// Uses only the outline, clockwise from the top left corner.
    #[property]
    pub edge: bool,
    /// Spaces the particles evenly, in place of at random.
    #[property]
    pub even: bool,
    /// Crowds the particles toward the centre (−1) or the edge (1).
    #[property(limits = -1.0..=1.0, when = !self.edge)]
    pub bias: f32,
}

impl Shape for Rectangle {
    type Prepared = ();

    fn reach(&self, (): &(), reach: &mut Reach) {
        reach.displace_by(&[self.size.map(|side| side / 2.0)]);
    }

    fn goes_by_seeds_alone(&self) -> bool {
        true
    }

    fn place(&self, (): &(), births: &mut Births<'_>) {
        let shares = births.shares(self.even);
        for_each_new_block!(births.simd(), births.count, |block| {
            let shares = shares.at(block);
            let (position, outward) =
                if self.edge { self.on_edge(shares.x) } else { self.inside(shares) };
            block.store_xy(&mut births.position, position);
            block.store_xy(&mut births.outward, outward);
        });
    }
}

impl Rectangle {
    #[inline(always)]
    fn on_edge<L: Lanes>(&self, share: Float<L>) -> (Vector<L>, Vector<L>) {
        let [width, height] = self.size;
        // The bottom and the left side are the top and the right one, turned half round.
        let first_half = share.below(0.5);
        let travelled = first_half.select(share, share - 0.5) * (2.0 * (width + height));
        let position = Xy {
            x: travelled.min(width) - width / 2.0,
            y: (travelled - width).max(0.0) - height / 2.0,
        };
        let on_top = travelled.below(width);
        let outward = Xy { x: on_top.select(0.0, 1.0), y: on_top.select(-1.0, 0.0) };
        let turn = first_half.select(1.0, -1.0);
        (position * turn, outward * turn)
    }

    #[inline(always)]
    fn inside<L: Lanes>(&self, shares: Vector<L>) -> (Vector<L>, Vector<L>) {
        let [width, height] = self.size;
        let mut centred = Xy { x: shares.x - 0.5, y: shares.y - 0.5 };
        if self.bias != 0.0 {
            let out = centred.x.abs().max(centred.y.abs()) * 2.0;
            centred = centred.over(out) * biased(out * out, self.bias).sqrt();
        }
        let position = centred.scaled(self.size);
        let nearer_a_side = (position.x.abs() - width / 2.0).above(position.y.abs() - height / 2.0);
        let outward = Xy {
            x: nearer_a_side.select(centred.x.sign(), 0.0),
            y: nearer_a_side.select(0.0, centred.y.sign()),
        };
        (position, outward)
    }
}
