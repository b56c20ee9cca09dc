use crate::base::simd::{Block, vectorized};
use crate::hooks::{Appearance, Formula, Hook, KeptAnimation, Reach, Style, Visibility};
use crate::storage::ModifierSlot;
use crate::{Animated, Curve, Modifier, Properties};

/// Multiplies each particle's size by a curve, from its birth to its death.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct SizeOverLife {
    /// The factor for the width, and for the height unless that has its own.
    #[property(default = Curve::ramp(1.0, 0.0), unit = "×", limits = -1e5..=1e5, slider = 0.0..=1.0)]
    pub curve: Animated,
    /// A separate factor for the height.
    #[property(unit = "×", limits = -1e5..=1e5, slider = 0.0..=1.0)]
    pub height: Option<Animated>,
    /// Lets a factor below zero mirror the picture, as a flipping coin needs. Otherwise it stops at zero.
    #[property]
    pub mirror: bool,
}

impl SizeOverLife {
    #[inline(always)]
    fn least_factor(&self) -> f32 {
        if self.mirror { f32::MIN } else { 0.0 }
    }
}

impl Modifier for SizeOverLife {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, reach: &mut Reach) {
        let height = self.height.as_ref().unwrap_or(&self.curve);
        reach.enlarge(self.curve.extent().magnitude().max(height.extent().magnitude()));
    }

    fn visibility(&self) -> Visibility {
        let is_nothing = |factor: &Animated| {
            let extent = factor.extent();
            extent.max <= 0.0 && (!self.mirror || extent.min == 0.0)
        };
        Visibility::hidden_if(
            is_nothing(&self.curve) || self.height.as_ref().is_some_and(is_nothing),
        )
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        Some(Formula::Style(Style::Size {
            across: KeptAnimation::new(slot.salt, "curve", &self.curve),
            down: self.height.as_ref().map(|down| KeptAnimation::new(slot.salt, "height", down)),
            least: self.least_factor(),
        }))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let context = appearance.context;
        let across = context.animate("curve", &self.curve);
        let down = self.height.as_ref().map(|height| context.animate("height", height));
        vectorized!(context.simd(), |lanes| {
            let least = self.least_factor();
            let progress = appearance.progress;
            let width = &mut appearance.width[..progress.len()];
            let height = &mut appearance.height[..progress.len()];
            for block in Block::all(lanes, progress.len()) {
                let progress = block.load(progress);
                let across = across.at(block, progress).max(least);
                let down = match &down {
                    Some(down) => down.at(block, progress).max(least),
                    None => across,
                };
                block.multiply(width, across);
                block.multiply(height, down);
            }
        });
    }
}
