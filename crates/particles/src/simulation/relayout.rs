//! Keeps an emitter's live particles while its program changes.

use std::mem;
use std::sync::Arc;

use super::EmitterState;
use super::birth::give_birth_again;
use super::keys::KeyedModifiers;
use crate::base::random::RandomKey;
use crate::hooks::StepInputs;
use crate::hooks::erased::State;
use crate::program::EmitterProgram;
use crate::storage::Layout;

/// Carries over the state of the part that had this salt, if there was one.
pub(crate) fn keep_state<'a>(
    state: &mut State,
    salt: RandomKey,
    mut old: impl Iterator<Item = (RandomKey, &'a State)>,
) {
    if let Some((_, kept)) = old.find(|(other, kept)| *other == salt && kept.is_like(state)) {
        state.clone_from(kept);
    }
}

impl EmitterState {
    /// Catches up with a change of its own program.
    pub fn refresh(&mut self, inputs: &StepInputs<'_>) {
        let layout_grows = self.program.missing_columns().next().is_some();
        let old = layout_grows.then(|| self.program.layout.clone());
        self.program_mut().refresh();
        if let Some(old) = old {
            self.rearrange(&old, inputs);
        }
    }

    pub fn adopt(&mut self, program: Arc<EmitterProgram>, inputs: &StepInputs<'_>) {
        let old_states = mem::replace(&mut self.states, Self::new(&program).states);
        let old = self.replace_program(program);
        self.keyed = KeyedModifiers::default();
        for (state, slot) in self.states.iter_mut().zip(&self.program.layout.slots) {
            let old_salts = old.layout.slots.iter().map(|slot| slot.salt);
            keep_state(state, slot.salt, old_salts.zip(&old_states));
        }
        if old.layout != self.program.layout {
            self.rearrange(&old.layout, inputs);
        }
    }

    /// Moves the particles into the program's layout, and fills the new columns as at birth.
    fn rearrange(&mut self, old: &Layout, inputs: &StepInputs<'_>) {
        let program = &*self.program;
        let new = &self.program.layout;
        self.remains.rearrange(old, new);
        self.pool.rearrange(old, new);
        let kept: Vec<usize> = new.in_common(old).map(|(here, _)| here).collect();
        for chunk in &mut self.pool.chunks {
            // Birth writes to every column, so it happens on a copy.
            let mut reborn = chunk.clone();
            give_birth_again(&mut reborn, program, &self.states, inputs);
            for index in (0..new.len()).filter(|index| !kept.contains(index)) {
                chunk.copy_column(index, &reborn, index);
            }
        }
    }
}
