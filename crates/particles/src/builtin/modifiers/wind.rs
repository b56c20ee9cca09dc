use crate::base::simd::{Block, vectorized};
use crate::hooks::{Formula, Hook, LIGHTEST, Particles, Reach, Step, blown, sin_cos};
use crate::schema::Handle;
use crate::storage::ModifierSlot;
use crate::{Modifier, Properties, Range, Sector};

/// Blows in gusts that change strength and direction. Lighter particles are blown further.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Forces")]
#[non_exhaustive]
pub struct Wind {
    /// The acceleration of a particle of mass 1, from the lulls to the strongest gusts.
    #[property(default = 20.0..=120.0, unit = "px/s²", slider = 0.0..=1000.0)]
    pub strength: Range,
    /// The directions toward which it blows.
    #[property(default = Sector::new(340.0, 20.0), unit = "°", slider = 0.0..=360.0, handle = Handle::Sector)]
    pub angle: Sector,
    /// The time from one gust or lull to the next.
    #[property(default = 2.0, unit = "s", limits = 0.01..=1e4, slider = 0.1..=10.0)]
    pub gust_time: f32,
    /// Turns and mirrors with the effect, in place of keeping its direction in the world.
    #[property]
    pub local: bool,
    /// The part of a life in which it acts, from 0 at birth to 1 at death.
    #[property(default = Range::UNIT, limits = 0.0..=1.0)]
    pub during: Range,
}

impl Modifier for Wind {
    /// The present gust.
    type State = [f32; 2];
    const HOOKS: &[Hook] = &[Hook::Step, Hook::Update];

    fn reach(&self, reach: &mut Reach) {
        reach.accelerate(self.strength.magnitude() / reach.mass().min.max(LIGHTEST));
    }

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        (self.during == Range::UNIT).then_some(Formula::Gust { local: self.local })
    }

    fn step(&self, gust: &mut [f32; 2], step: &mut Step<'_>) {
        let strength = step.wander("strength", self.strength, self.gust_time);
        // On another beat than the strength, so that the two do not turn together.
        let (sin, cos) = sin_cos(step.wander("angle", self.angle.angles(), self.gust_time * 1.3));
        *gust = [cos * strength, sin * strength];
    }

    fn update(&self, gust: &[f32; 2], particles: &mut Particles<'_>) {
        vectorized!(particles.context.simd(), |lanes| {
            let len = particles.len();
            let force = particles.context.aim(*gust, self.local);
            let mass = particles.mass;
            let seconds = particles.exposure(self.during);
            let mut velocity = particles.velocity.first(len);
            for block in Block::all(lanes, len) {
                let change = blown(force.at(block), mass.at(block), seconds.at(block));
                block.add_xy(&mut velocity, change);
            }
        });
    }
}
