use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Hook, Reach};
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

impl Modifier for RandomFlip {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let across = appearance.context.random("horizontal", Range::UNIT);
        let down = appearance.context.random("vertical", Range::UNIT);
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            block.multiply(
                appearance.width,
                across.at(block).below(self.horizontal).select(-1.0, 1.0),
            );
            block
                .multiply(appearance.height, down.at(block).below(self.vertical).select(-1.0, 1.0));
        });
    }
}
