//! Plays keyframes and triggers' own parameters, which differ between the triggers that share a pool.
//!
//! Between steps an emitter's program holds the instance's parameters and the newest trigger's keys. Those stand for the
//! instance: step hooks and a material's constants go by them.

use std::sync::Arc;

use glam::Vec2;

use super::emission::Run;
use super::{EmitterState, Simulation, step_inputs};
use crate::ModifierPart;
use crate::hooks::erased::AnyModifier;
use crate::program::binding::Within;
use crate::program::{DrivenModifier, EmitterProgram};

/// Each trigger's own copies of the keyed modifiers, while those differ between triggers.
#[derive(Clone, Default)]
pub(crate) struct KeyedModifiers {
    keys_differ: bool,
    parameters_differ: bool,
    /// By trigger slot, and then in the order of the program's `driven_modifiers`.
    copies: Vec<Vec<ModifierPart>>,
    /// The time that the instance's keys were last played at.
    last_time: f32,
    /// Whether that did not follow on from the time before.
    pub starts_over: bool,
    /// Where the obstacles were in the last step.
    last_centres: Vec<[f32; 2]>,
}

/// One modifier's copies.
#[derive(Clone, Copy)]
pub(crate) struct Copies<'a> {
    all: &'a [Vec<ModifierPart>],
    index: usize,
}

impl<'a> Copies<'a> {
    /// A trigger that has not taken a step yet has none, and is the newest: `shared` has its values.
    pub fn of(self, slot: u32, shared: &'a dyn AnyModifier) -> &'a dyn AnyModifier {
        let own = self.all.get(slot as usize).and_then(|parts| parts.get(self.index));
        own.map_or(shared, |part| &*part.body)
    }
}

impl KeyedModifiers {
    /// For the modifier at `place`, if it differs between triggers. `driven` is the program's list.
    #[inline]
    pub fn copies(&self, driven: &[DrivenModifier], place: usize) -> Option<Copies<'_>> {
        if !self.keys_differ && !self.parameters_differ {
            return None;
        }
        let differs = |other: &DrivenModifier| {
            other.place == place && (other.is_keyed || self.parameters_differ)
        };
        Some(Copies { all: &self.copies, index: driven.iter().position(differs)? })
    }

    pub fn set_aside(&mut self) {
        self.keys_differ = false;
        self.parameters_differ = false;
    }

    /// Takes on the values of `source`, which belongs to the same program.
    pub fn copy_from(&mut self, source: &Self, program: &EmitterProgram) {
        self.keys_differ = source.keys_differ;
        self.parameters_differ = source.parameters_differ;
        self.last_time = source.last_time;
        self.starts_over = source.starts_over;
        self.last_centres.clone_from(&source.last_centres);
        for (slot, parts) in source.copies.iter().enumerate().filter(|(_, parts)| !parts.is_empty())
        {
            self.set(slot, program, |index, _| &parts[index]);
        }
    }

    /// `source` gives the values for a driven modifier, from its place among those and among all.
    fn set<'a>(
        &mut self,
        slot: usize,
        program: &EmitterProgram,
        source: impl Fn(usize, usize) -> &'a ModifierPart,
    ) {
        if self.copies.len() <= slot {
            self.copies.resize_with(slot + 1, Vec::new);
        }
        let copies = &mut self.copies[slot];
        for (index, driven) in program.driven_modifiers.iter().enumerate() {
            let part = source(index, driven.place);
            if index == copies.len() {
                copies.push(part.clone());
            }
            for bound in program
                .bindings
                .iter()
                .filter(|bound| bound.element == Within::Modifier(driven.place))
            {
                bound.copy(part.properties(), copies[index].properties_mut());
            }
        }
    }
}

impl Simulation {
    #[inline(never)]
    pub(super) fn key_for_instance(&mut self, index: usize, dt: f32) {
        let time = self.program.key_time(self.triggers.newest_age());
        let running = &mut self.emitters[index];
        let passed = time - std::mem::replace(&mut running.keyed.last_time, time);
        running.keyed.starts_over = (passed - dt).abs() >= dt / 2.0;
        running.program_mut().obey(self.parameters.of_instance(time));
        running.refresh(&step_inputs!(self, running.program.standpoint(), dt));
    }

    /// Gives keyed colliders the speed of their keys, so that a fast one does not jump over particles.
    #[inline(never)]
    pub(super) fn sweep_keyed_obstacles(&mut self, index: usize, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let EmitterState { keyed, obstacles, .. } = &mut self.emitters[index];
        if !keyed.starts_over && keyed.last_centres.len() == obstacles.len() {
            for (obstacle, &last) in obstacles.iter_mut().zip(&keyed.last_centres) {
                let collider = &mut obstacle.collider;
                if !obstacle.is_in_world && collider.velocity == [0.0; 2] {
                    collider.velocity =
                        ((Vec2::from(collider.centre) - Vec2::from(last)) / dt).into();
                }
            }
        }
        keyed.last_centres.clear();
        keyed.last_centres.extend(obstacles.iter().map(|obstacle| obstacle.collider.centre));
    }

    /// Gives birth to the planned runs, each with the values of its trigger.
    #[inline(never)]
    pub(super) fn spawn_keyed(&mut self, index: usize, dt: f32) {
        let running = &mut self.emitters[index];
        let inputs = step_inputs!(self, running.program.standpoint(), dt);
        let differ = self.parameters.differ;
        let are_alike =
            |a: &Run, b: &Run| a.key_time == b.key_time && (!differ || a.trigger == b.trigger);
        for runs in self.runs.chunk_by_mut(are_alike) {
            let program = running.program_mut();
            program.obey(self.parameters.of_trigger(runs[0].trigger, runs[0].key_time));
            if program
                .bindings
                .iter()
                .any(|bound| bound.element == Within::Shape && (differ || bound.is_keyed()))
            {
                program.prepare_shape(&self.program.effect);
            }
            let count = runs.iter().map(|run| run.count as usize).sum();
            running.spawn(runs, count, &self.triggers, &inputs, &mut self.outbox);
        }
    }

    /// Brings each trigger's modifiers up to date, and leaves the program with the instance's values.
    #[inline(never)]
    pub(super) fn key_for_each_trigger(&mut self, index: usize) {
        let newest = self.triggers.newest_age();
        let EmitterState { program, keyed, .. } = &mut self.emitters[index];
        let program = Arc::make_mut(program);
        keyed.parameters_differ = self.parameters.differ && !program.driven_modifiers.is_empty();
        keyed.keys_differ = program.driven_modifiers.iter().any(|driven| driven.is_keyed)
            && self.triggers.iter().any(|active| active.clock.time() != newest);
        if keyed.parameters_differ || keyed.keys_differ {
            for active in self.triggers.iter() {
                let slot = active.id.slot;
                program.obey(
                    self.parameters.of_trigger(slot, self.program.key_time(active.clock.time())),
                );
                keyed.set(slot as usize, program, |_, place| &program.emitter.modifiers[place]);
            }
        }
        program.obey(self.parameters.of_instance(self.program.key_time(newest)));
    }
}
