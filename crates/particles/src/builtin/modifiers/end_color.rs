use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, ColorDice, Coloring, Formula, Hook, Reach, Visibility};
use crate::storage::ModifierSlot;
use crate::{Color, ColorRange, Curve, Modifier, Properties};

/// Takes each particle from its start colour to an end colour that it draws separately. Put it
/// before the modifiers that multiply the colour.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct EndColor {
    /// The colour and the opacity at the end. With two, each particle takes one between them.
    #[property(default = Color::new(1.0, 1.0, 1.0, 0.0))]
    pub color: ColorRange,
    /// Draws red, green, blue and alpha separately.
    #[property(when = self.color.from != self.color.to)]
    pub per_channel: bool,
    /// How far it has gone from the start colour to the end colour.
    #[property(default = Curve::ramp(0.0, 1.0), limits = 0.0..=1.0)]
    pub curve: Curve,
}

impl Modifier for EndColor {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn visibility(&self) -> Visibility {
        let is_clear = self.color.from.a.max(self.color.to.a) <= 0.0;
        if is_clear { Visibility::Unchanged } else { Visibility::Revealed }
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        let ends = ColorDice::new(slot.salt, "color", self.color, self.per_channel);
        Some(Formula::Coloring(Coloring::Toward(ends, self.curve.clone())))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let context = appearance.context;
        let ends = ColorDice::new(context.salt, "color", self.color, self.per_channel);
        for_each_block!(context.simd(), appearance.len(), |block| {
            let share = self.curve.at(block.load(appearance.progress));
            for (channel, end) in appearance.color.iter_mut().zip(ends.roll(block, context.seeds)) {
                block.store(channel, share.between(block.load(channel), end));
            }
        });
    }
}
