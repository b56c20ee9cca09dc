use crate::base::simd::{Block, vectorized};
use crate::hooks::{Damping, Formula, Hook, Particles, Reach, slowed};
use crate::storage::ModifierSlot;
use crate::{Modifier, Properties, Range};

/// Slows particles down, as air or water does.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Forces")]
#[non_exhaustive]
pub struct Drag {
    /// Speed falls by e^(−strength × time): at 1, a particle keeps 37% of it after a second.
    #[property(default = 1.0, unit = "/s", limits = 0.0..=1e4, slider = 0.0..=10.0)]
    pub strength: Range,
    /// The part of a life in which it acts, from 0 at birth to 1 at death.
    #[property(default = Range::UNIT, limits = 0.0..=1.0)]
    pub during: Range,
}

impl Modifier for Drag {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Update];

    fn reach(&self, reach: &mut Reach) {
        if self.during == Range::UNIT {
            reach.drag += self.strength.ordered().min;
        }
    }

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        let is_plain = self.during == Range::UNIT && self.strength.is_fixed();
        is_plain.then_some(Formula::Drag(self.strength.min))
    }

    fn update(&self, (): &(), particles: &mut Particles<'_>) {
        vectorized!(particles.context.simd(), |lanes| {
            let context = particles.context;
            let damping = Damping::new(self.strength.min, context.dt());
            let strength = context.random("strength", self.strength);
            let seconds = particles.exposure(self.during);
            let len = particles.len();
            let mut velocity = particles.velocity.first(len);
            for block in Block::all(lanes, len) {
                let kept = if self.strength.is_fixed() {
                    damping.kept(seconds.at(block))
                } else {
                    (strength.at(block) * seconds.at(block)).decay()
                };
                let slowed = slowed(block.load_xy(&velocity), kept);
                block.store_xy(&mut velocity, slowed);
            }
        });
    }
}
