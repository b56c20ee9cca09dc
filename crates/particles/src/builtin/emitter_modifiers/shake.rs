use crate::hooks::{Placement, Reach};
use crate::{EmitterModifier, EmitterName, Properties};

/// Moves and turns emitters at random, smoothly.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Whole emitters")]
#[non_exhaustive]
pub struct Shake {
    /// The one emitter that it acts on. Without one, all that are not sub-emitters.
    #[property]
    pub emitter: EmitterName,
    /// The furthest that they stray each way.
    #[property(default = [20.0, 20.0], unit = "px", limits = 0.0..=1e6, slider = 0.0..=200.0)]
    pub distance: [f32; 2],
    /// The furthest that they turn each way.
    #[property(unit = "°", limits = 0.0..=3600.0, slider = 0.0..=180.0)]
    pub angle: f32,
    /// How often they head somewhere new.
    #[property(default = 8.0, unit = "/s", limits = 0.001..=1e3, slider = 0.1..=30.0)]
    pub frequency: f32,
}

impl EmitterModifier for Shake {
    type State = ();

    fn reach(&self, reach: &mut Reach) {
        reach.displace_by(&[self.distance]);
        reach.turn();
    }

    fn emitter(&self) -> Option<&EmitterName> {
        Some(&self.emitter)
    }

    fn place(&self, (): &(), placement: &mut Placement<'_>) {
        let period = self.frequency.recip();
        let [across, down] = self.distance;
        let x = placement.wander("x", -across..=across, period);
        let y = placement.wander("y", -down..=down, period);
        let turn = placement.wander("angle", -self.angle..=self.angle, period);
        placement.shift([x, y]);
        placement.orientation += turn;
    }
}
