use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Coloring, Formula, Hook, Reach, share_of_speed};
use crate::storage::ModifierSlot;
use crate::{Color, Gradient, Modifier, Properties, Range};

/// Multiplies each particle's colour by a gradient, from slow to fast.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct ColorBySpeed {
    /// The colours, with their opacity.
    #[property(default = Gradient::ramp(Color::new(1.0, 0.2, 0.0, 1.0), Color::WHITE))]
    pub gradient: Gradient,
    /// The speeds that its start and its end stand for.
    #[property(default = 0.0..=300.0, unit = "px/s", limits = 0.0..=1e6, slider = 0.0..=1000.0)]
    pub speed: Range,
}

impl Modifier for ColorBySpeed {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        Some(Formula::Coloring(Coloring::BySpeed(self.gradient.clone(), self.speed)))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let frames = appearance.context.effect_frames();
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            let share = share_of_speed(
                block.load_xy(&appearance.velocity),
                self.speed,
                frames.scale_at(block),
            );
            for (channel, factor) in
                appearance.color.iter_mut().zip(self.gradient.channels_at::<_, 4>(share))
            {
                block.multiply(channel, factor);
            }
        });
    }
}
