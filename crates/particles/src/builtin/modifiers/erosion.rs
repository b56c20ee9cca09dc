use crate::base::simd::for_each_block;
use crate::hooks::{
    Appearance, Formula, Hook, KeptAnimation, MaterialPlan, Reach, Style, Tiling, Visibility,
};
use crate::storage::ModifierSlot;
use crate::{Animated, Color, Curve, Modifier, Properties, TextureName};

/// Eats each particle's picture away over its life, its faintest parts first, or in the order that a
/// second picture gives.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Material")]
#[non_exhaustive]
pub struct Erosion {
    /// How much is gone: nothing at 0, and all at 1.
    #[property(default = Curve::ramp(0.0, 1.0), limits = 0.0..=1.0)]
    pub curve: Animated,
    /// How gradual the edge is. At 0 it is cut sharply.
    #[property(default = 0.2, limits = 0.0..=1.0)]
    pub softness: f32,
    /// A picture, such as a noise, whose darkest parts go first. Without one, the faintest parts of the
    /// particle's own do.
    #[property]
    pub texture: TextureName,
    /// How many times it repeats across and down the particle.
    #[property(default = [1.0, 1.0], unit = "×", limits = -1e3..=1e3, slider = 0.0..=8.0)]
    #[property(when = self.texture.get().is_some())]
    pub tiles: [f32; 2],
    /// How fast it slides right and down, in tiles for each second of the particle's age.
    #[property(unit = "/s", limits = -1e3..=1e3, slider = -4.0..=4.0)]
    #[property(when = self.texture.get().is_some())]
    pub speed: [f32; 2],
    /// Starts each particle at a place of its own in it.
    #[property(when = self.texture.get().is_some())]
    pub random_start: bool,
    /// How much of what is about to go burns in the edge's colour, on the scale of the curve.
    #[property(limits = 0.0..=1.0, slider = 0.0..=0.3)]
    pub edge_width: f32,
    /// The colour of the burning edge. The particle's colour does not multiply it.
    #[property(default = Color::from_bytes([0xff, 0x80, 0x20, 0xff]), when = self.edge_width > 0.0)]
    pub edge_color: Color,
    /// Multiplies the edge's colour, above 1 too.
    #[property(default = 1.0, unit = "×", limits = 0.0..=100.0, slider = 0.0..=4.0, when = self.edge_width > 0.0)]
    pub edge_brightness: f32,
}

impl Modifier for Erosion {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn visibility(&self) -> Visibility {
        Visibility::hidden_if(self.curve.extent().min >= 1.0)
    }

    fn material<'a>(&'a self, plan: &mut MaterialPlan<'a>) {
        if self.texture.get().is_some() {
            plan.erode_by(&self.texture, Tiling::new(self.tiles, self.speed, self.random_start));
        }
        if self.edge_width > 0.0 {
            plan.burn_edge(self.edge_width, self.edge_color, self.edge_brightness);
        }
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        let threshold = KeptAnimation::new(slot.salt, "curve", &self.curve);
        Some(Formula::Style(Style::Erosion { threshold, softness: self.softness }))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let threshold = appearance.context.animate("curve", &self.curve);
        appearance.softness = Some(self.softness);
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            block.store(appearance.erosion, threshold.at(block, block.load(appearance.progress)));
        });
    }
}
