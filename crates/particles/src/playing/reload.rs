//! Changes what is running, and keeps the live particles.

use std::mem;
use std::sync::Arc;

use crate::Parameter;
use crate::program::Program;
use crate::simulation::{EmitterState, Rest, Simulation, Source, keep_state, step_inputs};
use crate::storage::members;

impl Simulation {
    /// Switches to another program. Emitters are matched by id, and modifiers by salt.
    pub fn reload(&mut self, program: Arc<Program>) {
        let fresh = Self::new(program, self.key);
        let mut parameters = fresh.parameters;
        for (index, parameter) in fresh.program.effect.parameters.iter().enumerate() {
            let is_same =
                |old: &Parameter| old.name == parameter.name && old.kind == parameter.kind;
            let Some(old) = self.program.effect.parameters.iter().position(is_same) else {
                continue;
            };
            for slot in self.triggers.iter().map(|active| active.id.slot) {
                if let Some(Some(value)) = self.parameters.own_of(slot).get(old) {
                    parameters.set_own(slot, index, value.clone());
                }
            }
        }
        self.parameters = parameters;
        self.program = fresh.program;
        self.groups = fresh.groups;
        self.place_groups(0.0);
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
            let program = Arc::clone(&running.program);
            let space = program.emitter.space;
            let matches = |old: &EmitterState| {
                old.program.id == program.id && old.program.emitter.space == space
            };
            if let Some(index) = old_emitters.iter().position(matches) {
                *running = old_emitters.swap_remove(index);
                running.sources.retain(|source| source.parent.is_some() == program.is_child);
                running.adopt(
                    Arc::clone(&program),
                    &step_inputs!(self, program.standpoint(), self.last_dt),
                );
            }
            running.drawn_ahead.reserve(&program, self.program.effect.step_rate);
            if !program.is_child && running.sources.is_empty() && self.rest == Rest::Awake {
                for active in self.triggers.iter().filter(|active| active.begun) {
                    let mut source = Source::new(active.id.slot, active.key, active.clock, None);
                    source.is_fresh = false;
                    running.sources.push(source);
                }
            }
        }
        self.recount_holds();
    }

    fn recount_holds(&mut self) {
        self.triggers.iter_mut().for_each(|active| active.holds = 0);
        for running in &self.emitters {
            for chunk in running.remains.chunks.iter().chain(&running.pool.chunks) {
                members(chunk.alive()).for_each(|row| self.triggers.hold(chunk.triggers()[row], 1));
            }
            for source in running.sources.iter().filter(|source| source.parent.is_some()) {
                self.triggers.hold(source.trigger, 1);
            }
        }
    }
}
