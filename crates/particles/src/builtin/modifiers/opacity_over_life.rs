use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Coloring, Formula, Hook, KeptAnimation, Reach, Visibility};
use crate::storage::ModifierSlot;
use crate::{Animated, Curve, Modifier, Properties};

/// Multiplies each particle's opacity by a curve, from its birth to its death.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct OpacityOverLife {
    /// The factor.
    #[property(default = Curve::ramp(1.0, 0.0), unit = "×", limits = -100.0..=100.0, slider = 0.0..=1.0)]
    pub curve: Animated,
}

impl Modifier for OpacityOverLife {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn visibility(&self) -> Visibility {
        Visibility::hidden_if(self.curve.extent().max <= 0.0)
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        let factor = KeptAnimation::new(slot.salt, "curve", &self.curve);
        Some(Formula::Coloring(Coloring::Opacity(factor)))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let factor = appearance.context.animate("curve", &self.curve);
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            block.multiply(
                appearance.color[3],
                factor.at(block, block.load(appearance.progress)).max(0.0),
            );
        });
    }
}
