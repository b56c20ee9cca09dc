use glam::Vec2;

use super::biased;
use crate::base::simd::{Vector, Xy, for_each_new_block};
use crate::hooks::{Births, Reach, sin_cos};
use crate::schema::Handle;
use crate::{Effect, Properties, Sector, Shape};

/// Particles start in or on an ellipse, a ring or an arc.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Shapes")]
#[non_exhaustive]
pub struct Ellipse {
    /// Its full width and height.
    #[property(default = [100.0, 100.0], unit = "px", limits = 0.0..=1e6, slider = 0.0..=1000.0)]
    #[property(handle = Handle::Ellipse)]
    pub size: [f32; 2],
    /// Uses only the outline.
    #[property]
    pub edge: bool,
    /// Spaces the particles evenly, in place of at random.
    #[property]
    pub even: bool,
    /// The size of an empty middle, as a share of the whole, which makes it a ring.
    #[property(limits = 0.0..=1.0, when = !self.edge)]
    pub hole: f32,
    /// Crowds the particles toward the centre (−1) or the edge (1).
    #[property(limits = -1.0..=1.0, when = !self.edge)]
    pub bias: f32,
    /// The part of it that is used, clockwise from one angle to the other.
    #[property(default = Sector::FULL, unit = "°", slider = 0.0..=360.0)]
    pub arc: Sector,
}

const PIECES: usize = 128;

/// The angles that cut an ellipse's arc into pieces of equal length.
#[derive(Clone)]
pub struct EqualArcs([f32; PIECES + 2]);

impl Default for EqualArcs {
    fn default() -> Self {
        Self([0.0; PIECES + 2])
    }
}

impl Shape for Ellipse {
    type Prepared = EqualArcs;

    fn reach(&self, _: &EqualArcs, reach: &mut Reach) {
        reach.displace(Vec2::from(self.size).abs().max_element() / 2.0);
    }

    fn prepare(&self, _: &Effect) -> EqualArcs {
        const SAMPLES: usize = 4 * PIECES;
        let mut arcs = EqualArcs::default();
        if !self.needs_equal_arcs() {
            return arcs;
        }
        let angle = |sample: f32| self.arc.angles().at(sample / SAMPLES as f32);
        let mut lengths = [0.0; SAMPLES + 1];
        for sample in 0..SAMPLES {
            let (sin, cos) = sin_cos(angle(sample as f32 + 0.5));
            lengths[sample + 1] =
                lengths[sample] + (Vec2::from(self.size) * Vec2::new(sin, cos)).length();
        }
        for (piece, cut) in arcs.0.iter_mut().enumerate() {
            let wanted = lengths[SAMPLES] * piece.min(PIECES) as f32 / PIECES as f32;
            let after = lengths.partition_point(|&length| length < wanted).clamp(1, SAMPLES);
            let past = (lengths[after] - wanted) / (lengths[after] - lengths[after - 1]).max(1e-12);
            *cut = angle(after as f32 - past);
        }
        arcs
    }

    fn goes_by_seeds_alone(&self) -> bool {
        true
    }

    fn place(&self, arcs: &EqualArcs, births: &mut Births<'_>) {
        let shares = births.shares(self.even);
        let angles = self.arc.angles();
        let [half_width, half_height] = self.size.map(|side| side / 2.0);
        // The gradient of the ellipse's equation, scaled to survive a side of zero.
        let normal = if self.size == [0.0; 2] {
            [1.0; 2]
        } else {
            [half_height.max(1e-6), half_width.max(1e-6)]
        };
        for_each_new_block!(births.simd(), births.count, |block| {
            let Xy { x: along, y: across } = shares.at(block);
            let angle = if self.needs_equal_arcs() {
                let piece = along * PIECES as f32;
                let cut = piece.truncate();
                piece.fract().between(block.gather(&arcs.0, cut), block.gather(&arcs.0, cut + 1))
            } else {
                along.between(angles.min, angles.max)
            };
            // Area grows with the square of the radius.
            let radius = biased(across, self.bias).between(self.hole * self.hole, 1.0).sqrt();
            let direction = Vector::from_degrees(angle);
            let on_circle = if self.edge { direction } else { direction * radius };
            block.store_xy(&mut births.position, on_circle.scaled([half_width, half_height]));
            block.store_xy(&mut births.outward, direction.scaled(normal).normalized());
        });
    }
}

impl Ellipse {
    /// Equal angles are equal lengths only on a circle.
    #[inline(always)]
    fn needs_equal_arcs(&self) -> bool {
        self.edge && self.size[0] != self.size[1]
    }
}
