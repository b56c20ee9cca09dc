//! The traits of `traits.rs` without their associated types, so that they fit in one list.

use std::any::{Any, TypeId};

use super::{
    Appearance, Births, Firing, Formula, Hook, MaterialPlan, Overrides, Particles, Placement,
    Reach, RibbonLook, RibbonPoint, Ribbons, Shift, Stage, Step, Visibility, Work,
};
use crate::storage::ModifierSlot;
use crate::{Effect, EmitterModifier, EmitterName, Modifier, Properties, Shape};

/// A modifier's state or a shape's prepared data.
pub struct State(Box<dyn AnyState>);

trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> State;
    fn reset(&mut self);
    /// False if it is of another type.
    fn take_on(&mut self, source: &dyn Any) -> bool;
}

impl<T: Any + Clone + Default + Send + Sync> AnyState for T {
    fn duplicate(&self) -> State {
        State(Box::new(self.clone()))
    }

    fn reset(&mut self) {
        // This keeps its memory.
        self.clone_from(&T::default());
    }

    fn take_on(&mut self, source: &dyn Any) -> bool {
        source.downcast_ref().map(|source| self.clone_from(source)).is_some()
    }
}

impl State {
    fn of<T: AnyState + Default>() -> Self {
        Self(Box::new(T::default()))
    }

    pub(crate) fn reset(&mut self) {
        self.0.as_mut().reset();
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&*self.0 as &dyn Any).type_id() == (&*other.0 as &dyn Any).type_id()
    }

    pub(crate) fn get<T: Any>(&self) -> &T {
        // Most states are `()`. That is known when this is compiled, which saves a load and a call.
        let state: &dyn Any = if TypeId::of::<T>() == TypeId::of::<()>() { &() } else { &*self.0 };
        state.downcast_ref().expect("a state stays with the part that made it")
    }

    fn get_mut<T: Any>(&mut self) -> &mut T {
        (&mut *self.0 as &mut dyn Any)
            .downcast_mut()
            .expect("a state stays with the part that made it")
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        self.0.as_ref().duplicate()
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.0.as_mut().take_on(&*source.0) {
            *self = source.clone();
        }
    }
}

pub trait AnyShape: Properties {
    fn clone_box(&self) -> Box<dyn AnyShape>;
    fn new_state(&self) -> State;
    fn prepare(&self, effect: &Effect, prepared: &mut State);
    fn colors(&self) -> bool;
    fn goes_by_seeds_alone(&self) -> bool;
    fn reach(&self, prepared: &State, reach: &mut Reach);
    fn work(&self, effect: &Effect) -> Work;
    fn place(&self, prepared: &State, births: &mut Births<'_>);
}

impl<T: Shape> AnyShape for T {
    fn clone_box(&self) -> Box<dyn AnyShape> {
        Box::new(self.clone())
    }

    fn new_state(&self) -> State {
        State::of::<T::Prepared>()
    }

    fn prepare(&self, effect: &Effect, prepared: &mut State) {
        *prepared.get_mut() = Shape::prepare(self, effect);
    }

    fn reach(&self, prepared: &State, reach: &mut Reach) {
        Shape::reach(self, prepared.get(), reach);
    }

    fn colors(&self) -> bool {
        Shape::colors(self)
    }

    fn goes_by_seeds_alone(&self) -> bool {
        Shape::goes_by_seeds_alone(self)
    }

    fn work(&self, effect: &Effect) -> Work {
        Shape::work(self, effect)
    }

    fn place(&self, prepared: &State, births: &mut Births<'_>) {
        Shape::place(self, prepared.get(), births);
    }
}

pub trait AnyModifier: Properties {
    fn clone_box(&self) -> Box<dyn AnyModifier>;
    fn new_state(&self) -> State;
    fn stage(&self) -> Stage;
    fn hooks(&self) -> &'static [Hook];
    fn work(&self) -> Work;
    fn visibility(&self) -> Visibility;
    fn reach(&self, reach: &mut Reach);
    fn shift_origin(&self, state: &mut State, shift: &mut Shift<'_>);
    fn own_columns(&self) -> usize;
    fn uses_origin(&self) -> bool;
    fn collides(&self) -> bool;
    fn lifts(&self) -> bool;
    fn firing(&self) -> Option<Firing<'_>>;
    fn formula(&self, slot: &ModifierSlot) -> Option<Formula>;
    fn step(&self, state: &mut State, step: &mut Step<'_>);
    fn spawn(&self, state: &State, particles: &mut Particles<'_>);
    fn update(&self, state: &State, particles: &mut Particles<'_>);
    fn after_move(&self, state: &State, particles: &mut Particles<'_>);
    fn draw(&self, state: &State, appearance: &mut Appearance<'_>);
    fn material<'a>(&'a self, plan: &mut MaterialPlan<'a>);
    fn ribbon_look(&self) -> Option<RibbonLook<'_>>;
    fn draw_ribbons(&self, state: &State, appearance: &Appearance<'_>, ribbons: &mut Ribbons<'_>);
    fn shape_strand(&self, points: &mut [RibbonPoint]);
}

impl<T: Modifier> AnyModifier for T {
    fn clone_box(&self) -> Box<dyn AnyModifier> {
        Box::new(self.clone())
    }

    fn new_state(&self) -> State {
        State::of::<T::State>()
    }

    fn stage(&self) -> Stage {
        T::STAGE
    }

    fn hooks(&self) -> &'static [Hook] {
        T::HOOKS
    }

    fn work(&self) -> Work {
        Modifier::work(self)
    }

    fn visibility(&self) -> Visibility {
        Modifier::visibility(self)
    }

    fn reach(&self, reach: &mut Reach) {
        Modifier::reach(self, reach);
    }

    fn shift_origin(&self, state: &mut State, shift: &mut Shift<'_>) {
        Modifier::shift_origin(self, state.get_mut(), shift);
    }

    fn own_columns(&self) -> usize {
        Modifier::own_columns(self)
    }

    fn uses_origin(&self) -> bool {
        Modifier::uses_origin(self)
    }

    fn collides(&self) -> bool {
        Modifier::collides(self)
    }

    fn lifts(&self) -> bool {
        Modifier::lifts(self)
    }

    fn firing(&self) -> Option<Firing<'_>> {
        Modifier::firing(self)
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        Modifier::formula(self, slot)
    }

    fn step(&self, state: &mut State, step: &mut Step<'_>) {
        Modifier::step(self, state.get_mut(), step);
    }

    fn spawn(&self, state: &State, particles: &mut Particles<'_>) {
        Modifier::spawn(self, state.get(), particles);
    }

    fn update(&self, state: &State, particles: &mut Particles<'_>) {
        Modifier::update(self, state.get(), particles);
    }

    fn after_move(&self, state: &State, particles: &mut Particles<'_>) {
        Modifier::after_move(self, state.get(), particles);
    }

    fn draw(&self, state: &State, appearance: &mut Appearance<'_>) {
        Modifier::draw(self, state.get(), appearance);
    }

    fn material<'a>(&'a self, plan: &mut MaterialPlan<'a>) {
        Modifier::material(self, plan);
    }

    fn ribbon_look(&self) -> Option<RibbonLook<'_>> {
        Modifier::ribbon_look(self)
    }

    fn draw_ribbons(&self, state: &State, appearance: &Appearance<'_>, ribbons: &mut Ribbons<'_>) {
        Modifier::draw_ribbons(self, state.get(), appearance, ribbons);
    }

    fn shape_strand(&self, points: &mut [RibbonPoint]) {
        Modifier::shape_strand(self, points);
    }
}

pub trait AnyEmitterModifier: Properties {
    fn clone_box(&self) -> Box<dyn AnyEmitterModifier>;
    fn new_state(&self) -> State;
    fn emitter(&self) -> Option<&str>;
    fn highest_rate(&self) -> f32;
    fn reach(&self, reach: &mut Reach);
    fn shift_origin(&self, state: &mut State, offset: [f32; 2]);
    fn step(&self, state: &mut State, step: &mut Step<'_>);
    fn change(&self, state: &State, overrides: &mut Overrides<'_>);
    fn place(&self, state: &State, placement: &mut Placement<'_>);
}

impl<T: EmitterModifier> AnyEmitterModifier for T {
    fn clone_box(&self) -> Box<dyn AnyEmitterModifier> {
        Box::new(self.clone())
    }

    fn new_state(&self) -> State {
        State::of::<T::State>()
    }

    fn emitter(&self) -> Option<&str> {
        EmitterModifier::emitter(self).and_then(EmitterName::get)
    }

    fn reach(&self, reach: &mut Reach) {
        EmitterModifier::reach(self, reach);
    }

    fn shift_origin(&self, state: &mut State, offset: [f32; 2]) {
        EmitterModifier::shift_origin(self, state.get_mut(), offset);
    }

    fn highest_rate(&self) -> f32 {
        EmitterModifier::highest_rate(self)
    }

    fn step(&self, state: &mut State, step: &mut Step<'_>) {
        EmitterModifier::step(self, state.get_mut(), step);
    }

    fn change(&self, state: &State, overrides: &mut Overrides<'_>) {
        EmitterModifier::change(self, state.get(), overrides);
    }

    fn place(&self, state: &State, placement: &mut Placement<'_>) {
        EmitterModifier::place(self, state.get(), placement);
    }
}
