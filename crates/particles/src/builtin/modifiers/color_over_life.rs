use crate::base::simd::{Block, vectorized};
use crate::hooks::{Appearance, Coloring, Formula, Hook, Reach, Visibility};
use crate::storage::ModifierSlot;
use crate::{Color, Gradient, Modifier, Properties};

/// Multiplies each particle's colour by a gradient, from its birth to its death.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct ColorOverLife {
    /// The colours, with their opacity.
    #[property(default = Gradient::ramp(Color::WHITE, Color::new(1.0, 1.0, 1.0, 0.0)))]
    pub gradient: Gradient,
}

impl Modifier for ColorOverLife {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn visibility(&self) -> Visibility {
        Visibility::hidden_if(self.gradient.keys().iter().all(|key| key.value.a <= 0.0))
    }

    fn formula(&self, _: &ModifierSlot) -> Option<Formula> {
        Some(Formula::Coloring(Coloring::Gradient(self.gradient.clone())))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        vectorized!(appearance.context.simd(), |lanes| {
            let progress = appearance.progress;
            let len = progress.len();
            let [r, g, b, a] = &mut appearance.color;
            let mut color = [&mut r[..len], &mut g[..len], &mut b[..len], &mut a[..len]];
            for block in Block::all(lanes, len) {
                let factors = self.gradient.channels_at::<_, 4>(block.load(progress));
                for (channel, factor) in color.iter_mut().zip(factors) {
                    block.multiply(channel, factor);
                }
            }
        });
    }
}
