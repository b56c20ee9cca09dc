use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Formula, Hook, KeptAnimation, Reach, Style};
use crate::storage::ModifierSlot;
use crate::{Animated, Modifier, Properties};

/// Adds a curve to each particle's rotation, from its birth to its death.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct RotationOverLife {
    /// How far it is turned, clockwise.
    #[property(default = Animated::between(0.0, 360.0), unit = "°", slider = -360.0..=360.0)]
    pub curve: Animated,
}

impl Modifier for RotationOverLife {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        Some(Formula::Style(Style::Turn(KeptAnimation::new(slot.salt, "curve", &self.curve))))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let angle = appearance.context.animate("curve", &self.curve);
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            let angle = angle.at(block, block.load(appearance.progress));
            block.add(appearance.rotation, angle * block.load(appearance.size).sign());
        });
    }
}
