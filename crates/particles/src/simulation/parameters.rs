//! Puts the game's parameters to work.

use std::sync::Arc;

use super::{Simulation, step_inputs};
use crate::base::reusing_clone::reusing_clone;
use crate::program::binding::Controls;
use crate::schema::Value;

#[derive(Default)]
pub(crate) struct Parameters {
    /// The instance's values that were last applied.
    pub shared: Vec<Value>,
    /// A row for each trigger slot, with the values that it has of its own.
    own: Vec<Option<Value>>,
    row_length: usize,
    /// Whether any trigger has some, or has had since the parameters were last applied.
    pub differ: bool,
}

reusing_clone!(Parameters { shared, own, row_length, differ });

impl Parameters {
    pub fn new(count: usize) -> Self {
        Self { row_length: count, ..Self::default() }
    }

    pub fn of_instance(&self, time: f32) -> Controls<'_> {
        Controls::new(&self.shared, time)
    }

    pub fn of_trigger(&self, slot: u32, time: f32) -> Controls<'_> {
        Controls { own: self.own_of(slot), ..self.of_instance(time) }
    }

    pub fn own_of(&self, slot: u32) -> &[Option<Value>] {
        let first = slot as usize * self.row_length;
        self.own.get(first..first + self.row_length).unwrap_or_default()
    }

    pub fn set_own(&mut self, slot: u32, index: usize, value: Value) {
        let first = slot as usize * self.row_length;
        if self.own.len() <= first {
            self.own.resize(first + self.row_length, None);
        }
        self.own[first + index] = Some(value);
        self.differ = true;
    }

    pub fn forget_own(&mut self, slot: u32) {
        let first = slot as usize * self.row_length;
        self.own.get_mut(first..first + self.row_length).unwrap_or_default().fill(None);
    }
}

impl Simulation {
    pub fn apply_parameters(&mut self, values: &[Value]) {
        values.clone_into(&mut self.parameters.shared);
        let has_own = |slot: u32| self.parameters.own_of(slot).iter().any(Option::is_some);
        self.parameters.differ = self.triggers.iter().any(|active| has_own(active.id.slot));
        self.extent = None;

        let are_as_set = values == self.program.initial_parameters;
        let controls = Controls::new(values, self.program.key_time(self.triggers.newest_age()));
        self.drivers.iter_mut().for_each(|(driver, _)| driver.obey(controls));
        for (index, running) in self.emitters.iter_mut().enumerate() {
            if running.program.bindings.is_empty() {
                continue;
            }
            let as_set = &self.program.emitters_as_set[index];
            let is_untouched = [as_set, &self.program.emitters[index]]
                .into_iter()
                .any(|shared| Arc::ptr_eq(shared, &running.program));
            if are_as_set
                && is_untouched
                && !as_set.is_keyed
                && as_set.layout == running.program.layout
            {
                running.replace_program(Arc::clone(as_set));
            } else {
                running.program_mut().obey_parameters(controls, &self.program.effect);
                running.refresh(&step_inputs!(self, as_set.standpoint(), self.last_dt));
            }
        }
        for index in 0..self.emitters.len() {
            if self.differs_by_trigger(index) {
                self.key_for_each_trigger(index);
            } else {
                self.emitters[index].keyed.set_aside();
            }
        }
    }

    /// Whether keys, or triggers' own parameters, drive the emitter at `index`.
    #[inline]
    pub(super) fn differs_by_trigger(&self, index: usize) -> bool {
        let program = &self.emitters[index].program;
        program.is_keyed || (self.parameters.differ && !program.bindings.is_empty())
    }
}
