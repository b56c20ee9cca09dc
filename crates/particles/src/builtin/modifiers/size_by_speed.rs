use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Formula, Hook, Reach, Style, share_of_speed};
use crate::storage::ModifierSlot;
use crate::{Curve, Modifier, Properties, Range};

/// Multiplies each particle's size by a curve, from slow to fast.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct SizeBySpeed {
    /// The factor.
    #[property(default = Curve::ramp(0.25, 1.0), unit = "×", limits = 0.0..=1e3, slider = 0.0..=1.0)]
    pub curve: Curve,
    /// The speeds that its start and its end stand for.
    #[property(default = 0.0..=300.0, unit = "px/s", limits = 0.0..=1e6, slider = 0.0..=1000.0)]
    pub speed: Range,
}

impl Modifier for SizeBySpeed {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, reach: &mut Reach) {
        reach.enlarge(self.curve.extent().max);
    }

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        Some(Formula::Style(Style::SizeBySpeed(self.curve.clone(), self.speed)))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let frames = appearance.context.effect_frames();
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            let share = share_of_speed(
                block.load_xy(&appearance.velocity),
                self.speed,
                frames.scale_at(block),
            );
            let factor = self.curve.at(share).max(0.0);
            block.multiply(appearance.width, factor);
            block.multiply(appearance.height, factor);
        });
    }
}
