use super::nearness;
use crate::base::simd::for_each_block;
use crate::hooks::{Formula, Hook, Particles, Reach};
use crate::storage::ModifierSlot;
use crate::{Modifier, Properties, Range};

/// Pulls nearby particles toward the mouse or the finger while it is pressed. Heavier ones are
/// pulled harder.
#[derive(Clone, Debug, Properties)]
#[properties(name = "pointer", category = "Forces")]
#[non_exhaustive]
pub struct PointerPull {
    /// The acceleration of a particle of mass 1 at the pointer. Below zero it pushes away.
    #[property(default = 1500.0, unit = "px/s²", slider = -5000.0..=5000.0)]
    pub strength: f32,
    /// The distance at which the pull has faded to nothing.
    #[property(default = 300.0, unit = "px", limits = 0.01..=1e6, slider = 10.0..=1000.0)]
    pub radius: f32,
    /// The part of a life in which it acts, from 0 at birth to 1 at death.
    #[property(default = Range::UNIT, limits = 0.0..=1.0)]
    pub during: Range,
}

impl Modifier for PointerPull {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Update];

    fn reach(&self, reach: &mut Reach) {
        reach.accelerate(self.strength * reach.mass().max);
    }

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        Some(Formula::WhilePressed)
    }

    fn update(&self, (): &(), particles: &mut Particles<'_>) {
        let context = particles.context;
        let Some(pointer) = context.pointer().filter(|pointer| pointer.pressed) else { return };
        let world = context.world_frames();
        let effect = context.effect_frames();
        let mass = particles.mass;
        let seconds = particles.exposure(self.during);
        for_each_block!(context.simd(), particles.len(), |block| {
            let offset = world.at(block).point(block.splat_xy(pointer.position))
                - block.load_xy(&particles.position);
            let distance = offset.length();
            let scale = effect.at(block).scale;
            let pull = nearness(distance, Some(self.radius), scale)
                * mass.at(block)
                * scale
                * self.strength;
            block.add_xy(
                &mut particles.velocity,
                offset.over(distance) * (pull * seconds.at(block)),
            );
        });
    }
}
