use glam::Vec2;

use crate::base::simd::{Block, vectorized};
use crate::hooks::{Formula, Hook, Particles, Reach};
use crate::schema::Handle;
use crate::storage::ModifierSlot;
use crate::{Modifier, Properties, Range};

/// Pulls every particle one way. Heavier particles fall faster.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Forces")]
#[non_exhaustive]
pub struct Gravity {
    /// The acceleration of a particle of mass 1.
    #[property(default = [0.0, 300.0], unit = "px/s²", slider = -1000.0..=1000.0, handle = Handle::Vector)]
    pub acceleration: [f32; 2],
    /// Turns and mirrors with the effect, in place of keeping its direction in the world.
    #[property]
    pub local: bool,
    /// The part of a life in which it acts, from 0 at birth to 1 at death.
    #[property(default = Range::UNIT, limits = 0.0..=1.0)]
    pub during: Range,
}

impl Modifier for Gravity {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Update];

    fn reach(&self, reach: &mut Reach) {
        reach.accelerate(Vec2::from(self.acceleration).length() * reach.mass().max);
    }

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        let acceleration = Formula::Acceleration { vector: self.acceleration, local: self.local };
        (self.during == Range::UNIT).then_some(acceleration)
    }

    fn update(&self, (): &(), particles: &mut Particles<'_>) {
        let acceleration = particles.context.aim(self.acceleration, self.local);
        let mass = particles.mass;
        let seconds = particles.exposure(self.during);
        let len = particles.len();
        vectorized!(particles.context.simd(), |lanes| {
            let mut velocity = particles.velocity.first(len);
            for block in Block::all(lanes, velocity.x.len()) {
                let change = acceleration.at(block) * (mass.at(block) * seconds.at(block));
                block.add_xy(&mut velocity, change);
            }
        });
    }
}
