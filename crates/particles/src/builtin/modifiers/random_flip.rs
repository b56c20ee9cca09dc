use crate::base::random::RandomKey;
use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Dice, Flip, Formula, Hook, Reach, Style};
use crate::storage::ModifierSlot;
use crate::{Modifier, Properties, Range};

/// Mirrors some particles' pictures, so that one picture looks like several.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct RandomFlip {
    /// How likely left and right are to be swapped.
    #[property(default = 0.5, limits = 0.0..=1.0)]
    pub horizontal: f32,
    /// How likely top and bottom are to be swapped.
    #[property(limits = 0.0..=1.0)]
    pub vertical: f32,
}

impl RandomFlip {
    #[inline]
    fn flips(&self, salt: RandomKey) -> [Flip; 2] {
        [
            Flip { dice: Dice::new(salt, "horizontal", Range::UNIT), chance: self.horizontal },
            Flip { dice: Dice::new(salt, "vertical", Range::UNIT), chance: self.vertical },
        ]
    }
}

impl Modifier for RandomFlip {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        Some(Formula::Style(Style::Flip(self.flips(slot.salt))))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let context = appearance.context;
        let [across, down] = self.flips(context.salt);
        for_each_block!(context.simd(), appearance.len(), |block| {
            let width = across.mirror(block, context.seeds, block.load(appearance.width));
            let height = down.mirror(block, context.seeds, block.load(appearance.height));
            block.store(appearance.width, width);
            block.store(appearance.height, height);
        });
    }
}
