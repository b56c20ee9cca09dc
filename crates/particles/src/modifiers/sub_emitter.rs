use crate::{Choice, EmitterName, Modifier, Properties};

/// When a particle fires a sub-emitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum FireOn {
    /// When it is born.
    Birth,
    /// When it dies.
    #[default]
    Death,
    /// Each time that it hits a collider.
    Collision,
    /// Again and again along its way.
    Way,
}

/// Lets each particle fire another emitter where it is. That emitter then waits to be fired, and
/// plays its bursts and its duration once each time.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Collision and events")]
#[non_exhaustive]
pub struct SubEmitter {
    /// The emitter that is fired.
    #[property]
    pub emitter: EmitterName,
    /// When it is fired.
    #[property]
    pub on: FireOn,
    /// How often each particle fires it.
    #[property(default = 30.0, unit = "/s", limits = 0.01..=960.0, slider = 1.0..=120.0)]
    #[property(when = self.on == FireOn::Way)]
    pub rate: f32,
    /// How likely each firing is.
    #[property(default = 1.0, limits = 0.0..=1.0)]
    pub chance: f32,
    /// The share of the particle's velocity that the new ones get.
    #[property(unit = "×", limits = -2.0..=2.0, slider = 0.0..=1.0)]
    pub inherit_velocity: f32,
    /// Multiplies the new particles' colour by the one that this particle was born with.
    #[property]
    pub inherit_color: bool,
}

/// It has no hooks: firing crosses from one pool to another, so the simulation does it.
impl Modifier for SubEmitter {
    type State = ();
}

impl SubEmitter {
    /// About how many firings have live particles, for each particle that the parent has room for.
    pub(crate) fn firings_alive(&self, parent_life: f32, child_life: f32) -> f64 {
        let each_second =
            if self.on == FireOn::Way { self.rate } else { parent_life.max(0.05).recip() };
        f64::from((each_second * child_life).ceil().max(1.0))
    }
}
