//! The three traits that a game implements to add to the vocabulary.

use super::{
    Appearance, Births, Firing, Formula, MaterialPlan, Overrides, Particles, Placement, Reach,
    RibbonLook, RibbonPoint, Ribbons, Shift, Step, Visibility, Work,
};
use crate::storage::ModifierSlot;
use crate::{Effect, EmitterName, Properties};

/// Gives new particles their places.
pub trait Shape: Properties + Clone {
    /// What is worked out once from the properties, such as a table of lengths. `()` for nothing.
    type Prepared: Clone + Default + Send + Sync + 'static;

    /// Works out what [`place`](Self::place) needs. The effect is there for its textures.
    fn prepare(&self, _effect: &Effect) -> Self::Prepared {
        Self::Prepared::default()
    }

    /// Whether it multiplies [`Births::color`].
    fn colors(&self) -> bool {
        false
    }

    /// What it costs.
    fn work(&self, _effect: &Effect) -> Work {
        Work::LIGHT
    }

    /// How far it can take particles. Unless it says, its effect never sleeps for being out of view.
    fn reach(&self, _prepared: &Self::Prepared, reach: &mut Reach) {
        reach.go_anywhere();
    }

    /// Whether a particle's place follows from its own random numbers and shares, whenever it is asked for.
    #[doc(hidden)]
    fn goes_by_seeds_alone(&self) -> bool {
        false
    }

    /// Writes every position and outward direction of a batch.
    fn place(&self, prepared: &Self::Prepared, births: &mut Births<'_>);
}

/// When in a step a modifier's [`update`](Modifier::update) runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// First. Changes to the velocity last.
    Force,
    /// Next. The velocity is a copy that moves the particles in this step, and is then forgotten.
    Steer,
    /// After the particles have moved and collided. [`Particles::previous`] is where they were.
    Constrain,
    /// Last, when the particles are where the step leaves them.
    Observe,
}

/// One of the methods of a [`Modifier`] that are called in every step or frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hook {
    /// [`Modifier::step`].
    Step,
    /// [`Modifier::spawn`].
    Spawn,
    /// [`Modifier::update`].
    Update,
    /// [`Modifier::after_move`].
    AfterMove,
    /// [`Modifier::draw`].
    Draw,
}

/// Acts on an emitter's particles, a chunk at a time. Every hook is optional.
///
/// ```
/// use particles::{Modifier, Properties, hooks::Particles};
///
/// /// Pushes particles to the right.
/// #[derive(Clone, Debug, Properties)]
/// #[properties(name = "acme.push")]
/// struct Push {
///     /// How hard.
///     #[property(default = 50.0, unit = "px/s²")]
///     strength: f32,
/// }
///
/// impl Modifier for Push {
///     type State = ();
///
///     fn update(&self, _: &(), particles: &mut Particles<'_>) {
///         let elapsed = particles.elapsed();
///         for (index, speed) in particles.velocity.x.iter_mut().enumerate() {
///             *speed += self.strength * elapsed.get(index);
///         }
///     }
/// }
/// ```
pub trait Modifier: Properties + Clone {
    /// What it keeps for each instance, such as a wind's gust. `()` for nothing.
    type State: Clone + Default + Send + Sync + 'static;

    /// When its [`update`](Self::update) runs. Within a stage, modifiers run in their list's order.
    const STAGE: Stage = Stage::Force;

    /// Which of these hooks it has. No other is called, which saves time in small effects.
    const HOOKS: &[Hook] = &[Hook::Step, Hook::Spawn, Hook::Update, Hook::AfterMove, Hook::Draw];

    /// What it costs.
    fn work(&self) -> Work {
        Work::LIGHT
    }

    /// How far it can take particles. Unless it says, its effect never sleeps for being out of view.
    fn reach(&self, reach: &mut Reach) {
        reach.go_anywhere();
    }

    /// Whether it hides its particles, so that the artist is warned of an emitter that cannot show.
    fn visibility(&self) -> Visibility {
        Visibility::Unchanged
    }

    /// How many numbers it keeps for each particle, in [`Particles::own`].
    fn own_columns(&self) -> usize {
        0
    }

    /// Whether it reads [`Particles::origin`].
    fn uses_origin(&self) -> bool {
        false
    }

    /// Whether it calls [`Step::add_collider`].
    fn collides(&self) -> bool {
        false
    }

    /// Whether it moves [`Particles::elevations`]. Its spawn hook then runs before the others'.
    fn lifts(&self) -> bool {
        false
    }

    /// The emitter that its particles fire, if they fire one. That crosses from one pool to another,
    /// which no hook can do, so the simulation does it.
    fn firing(&self) -> Option<Firing<'_>> {
        None
    }

    /// All that its `update` or `draw` does, if that is a formula. The hook must do the same, since it is
    /// still called where the formula has no place.
    #[doc(hidden)]
    fn formula(&self, _slot: &ModifierSlot) -> Option<Formula> {
        None
    }

    /// Runs once a step, before any particle is born or moved. Only this hook changes the state.
    fn step(&self, _state: &mut Self::State, _step: &mut Step<'_>) {}

    /// Runs when the world's origin moves, for the places in the world that it keeps.
    fn shift_origin(&self, _state: &mut Self::State, _shift: &mut Shift<'_>) {}

    /// Runs on new particles, once they have their start values. It fills its own columns here.
    fn spawn(&self, _state: &Self::State, _particles: &mut Particles<'_>) {}

    /// Runs on every chunk in every step, on any thread.
    fn update(&self, _state: &Self::State, _particles: &mut Particles<'_>) {}

    /// Runs between [`Stage::Constrain`] and [`Stage::Observe`], whatever its own stage, for what
    /// must test a particle's whole way. The velocity is the one that it moved with, steering included.
    fn after_move(&self, _state: &Self::State, _particles: &mut Particles<'_>) {}

    /// Changes how particles look in this frame. Nothing of it is stored.
    fn draw(&self, _state: &Self::State, _appearance: &mut Appearance<'_>) {}

    /// Adds to the material that its emitter's particles are drawn with.
    fn material<'a>(&'a self, _plan: &mut MaterialPlan<'a>) {}

    /// What its ribbons are drawn with, if it draws any.
    fn ribbon_look(&self) -> Option<RibbonLook<'_>> {
        None
    }

    /// Adds ribbons behind the particles, whose appearance is final and in world space.
    fn draw_ribbons(
        &self,
        _state: &Self::State,
        _appearance: &Appearance<'_>,
        _ribbons: &mut Ribbons<'_>,
    ) {
    }

    /// Finishes a strand that [`Ribbons::join`] has gathered. Its newest point comes first.
    fn shape_strand(&self, _points: &mut [RibbonPoint]) {}
}

/// Moves, turns or changes an effect's emitters. Every hook is optional.
pub trait EmitterModifier: Properties + Clone {
    /// What it keeps for each instance. `()` for nothing.
    type State: Clone + Default + Send + Sync + 'static;

    /// The one emitter that it acts on. Otherwise it acts on all that are not sub-emitters.
    fn emitter(&self) -> Option<&EmitterName> {
        None
    }

    /// The most that it multiplies [`Placement::rate`] by, so that pools have room for it.
    fn highest_rate(&self) -> f32 {
        1.0
    }

    /// How far it can take particles. Unless it says, its effect never sleeps for being out of view.
    fn reach(&self, reach: &mut Reach) {
        reach.go_anywhere();
    }

    /// Runs when the world's origin moves, to add `offset` to the places in the world that it keeps.
    fn shift_origin(&self, _state: &mut Self::State, _offset: [f32; 2]) {}

    /// Runs once a step, first. Only this hook changes the state.
    fn step(&self, _state: &mut Self::State, _step: &mut Step<'_>) {}

    /// Runs once a step for each emitter, to change its properties for the whole instance.
    fn change(&self, _state: &Self::State, _overrides: &mut Overrides<'_>) {}

    /// Runs once a step for each emitter of each trigger, to move it, turn it or scale its rate.
    fn place(&self, _state: &Self::State, _placement: &mut Placement<'_>) {}
}
