//! Changes what is running, and keeps the live particles.

use std::mem;
use std::sync::Arc;

use super::binding::{self, Within};
use super::birth::{draw_optional_values, place_late, run_spawn_hooks, start_motion};
use super::emission::Source;
use super::program::Program;
use super::recipe::Recipe;
use super::running::Running;
use super::simulation::{Simulation, surroundings};
use super::storage::{Layout, members};
use crate::hooks::Surroundings;
use crate::hooks::erased::State;
use crate::random::Key;
use crate::schema::Value;

impl Simulation {
    /// Switches to another program. Emitters are matched by id, and modifiers by salt.
    pub fn reload(&mut self, program: Arc<Program>) {
        let fresh = Self::new(program, self.key);
        self.program = fresh.program;
        let old_drivers = mem::replace(&mut self.drivers, fresh.drivers);
        for (driver, state) in &mut self.drivers {
            keep_state(
                state,
                driver.salt,
                old_drivers.iter().map(|(old, state)| (old.salt, state)),
            );
        }

        let mut old_emitters = mem::replace(&mut self.emitters, fresh.emitters);
        for running in &mut self.emitters {
            let recipe = Arc::clone(&running.recipe);
            let space = recipe.emitter.space;
            let matches =
                |old: &Running| old.recipe.id == recipe.id && old.recipe.emitter.space == space;
            if let Some(index) = old_emitters.iter().position(matches) {
                *running = old_emitters.swap_remove(index);
                running.sources.retain(|source| source.parent.is_some() == recipe.is_child);
                running.adopt(Arc::clone(&recipe), &surroundings!(self, space, self.last_dt));
            }
            if !recipe.is_child && running.sources.is_empty() {
                for live in self.triggers.iter().filter(|live| live.begun) {
                    let mut source = Source::new(live.id.slot, live.key, live.clock, None);
                    source.is_fresh = false;
                    running.sources.push(source);
                }
            }
        }
        self.recount_holds();
    }

    fn recount_holds(&mut self) {
        self.triggers.iter_mut().for_each(|live| live.holds = 0);
        for running in &self.emitters {
            for chunk in &running.pool.chunks {
                members(chunk.alive()).for_each(|row| self.triggers.hold(chunk.triggers()[row], 1));
            }
            for source in running.sources.iter().filter(|source| source.parent.is_some()) {
                self.triggers.hold(source.trigger, 1);
            }
        }
    }

    pub fn apply_parameters(&mut self, values: &[Value]) {
        for (driver, _) in &mut self.drivers {
            binding::apply(&driver.bindings, values, &mut driver.part, |(), part| {
                part.properties_mut()
            });
        }
        for running in
            self.emitters.iter_mut().filter(|running| !running.recipe.bindings.is_empty())
        {
            let recipe = running.recipe_mut();
            binding::apply(&recipe.bindings, values, &mut recipe.emitter, Within::of);
            if recipe.bindings.iter().any(|bound| bound.element == Within::Shape) {
                recipe.prepare_shape(&self.program.effect);
            }
            let space = recipe.emitter.space;
            running.refresh(&surroundings!(self, space, self.last_dt));
        }
    }
}

fn keep_state<'a>(state: &mut State, salt: Key, mut old: impl Iterator<Item = (Key, &'a State)>) {
    if let Some((_, kept)) = old.find(|(other, kept)| *other == salt && kept.is_like(state)) {
        state.clone_from(kept);
    }
}

impl Running {
    /// Catches up with a change of its own recipe.
    pub fn refresh(&mut self, surroundings: &Surroundings<'_>) {
        let old = self.recipe.missing_columns().next().map(|_| self.recipe.layout.clone());
        self.recipe_mut().refresh();
        if let Some(old) = old {
            self.rearrange(&old, surroundings);
        }
    }

    pub fn adopt(&mut self, recipe: Arc<Recipe>, surroundings: &Surroundings<'_>) {
        let old_states = mem::replace(&mut self.states, Self::new(&recipe).states);
        let old = mem::replace(&mut self.recipe, recipe);
        for (state, (salt, _)) in self.states.iter_mut().zip(&self.recipe.layout.own) {
            keep_state(state, *salt, old.layout.own.iter().map(|own| own.0).zip(&old_states));
        }
        if old.layout != self.recipe.layout {
            self.rearrange(&old.layout, surroundings);
        }
    }

    /// Moves the particles into the recipe's layout, and fills the new columns as at birth.
    fn rearrange(&mut self, old: &Layout, surroundings: &Surroundings<'_>) {
        let (recipe, new) = (&*self.recipe, &self.recipe.layout);
        self.pool.rearrange(old, new);
        let kept: Vec<usize> = new.in_common(old).map(|(here, _)| here).collect();
        for chunk in &mut self.pool.chunks {
            // Birth writes to every column, so it happens on a copy.
            let mut reborn = chunk.clone();
            let mut columns = reborn.columns(new, chunk.rows());
            draw_optional_values(&mut columns, &recipe.emitter, surroundings);
            start_motion(&mut columns);
            place_late(&mut columns, &recipe.emitter, surroundings);
            run_spawn_hooks(&mut columns, recipe, &self.states, surroundings);
            for index in (0..new.len()).filter(|index| !kept.contains(index)) {
                chunk.copy_column(index, &reborn, index);
            }
        }
    }
}
