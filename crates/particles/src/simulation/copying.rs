//! Checkpoints: a whole new copy of a simulation, or one into the memory of another.

use std::sync::Arc;

use super::{EmitterState, Simulation};

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self {
            program: Arc::clone(&self.program),
            emitters: self.emitters.clone(),
            drivers: self.drivers.clone(),
            groups: self.groups.clone(),
            parameters: self.parameters.clone(),
            triggers: self.triggers.clone(),
            game: self.game.clone(),
            outbox: self.outbox.clone(),
            runs: Vec::new(),
            whereabouts: Vec::new(),
            extents: Vec::new(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.program, &source.program) {
            *self = source.clone();
            return;
        }
        let Self {
            settings,
            key,
            emitters,
            drivers,
            parameters,
            triggers,
            game,
            clock,
            last_dt,
            work_owed,
            fired,
            has_unbegun,
            rest,
            extent,
            outbox,
            // These are the same, or are worked out afresh before each use.
            program: _,
            groups: _,
            runs: _,
            whereabouts: _,
            extents: _,
        } = source;
        for (own, theirs) in self.emitters.iter_mut().zip(emitters) {
            own.copy_from(theirs);
        }
        for ((driver, state), (theirs, their_state)) in self.drivers.iter_mut().zip(drivers) {
            for bound in theirs.bindings.iter() {
                bound.copy(theirs.part.properties(), driver.part.properties_mut());
            }
            state.clone_from(their_state);
        }
        self.parameters.clone_from(parameters);
        self.triggers.clone_from(triggers);
        self.game.clone_from(game);
        self.outbox.clone_from(outbox);
        self.settings = *settings;
        self.key = *key;
        self.clock = *clock;
        self.last_dt = *last_dt;
        self.work_owed = *work_owed;
        self.fired = *fired;
        self.has_unbegun = *has_unbegun;
        self.rest = *rest;
        self.extent = *extent;
    }
}

impl EmitterState {
    /// `source` is the same emitter of the same program.
    fn copy_from(&mut self, source: &Self) {
        let Self {
            program,
            pool,
            remains,
            states,
            keyed,
            sources,
            drawn_ahead: _,
            obstacles: _,
            skipped,
            born,
            is_overridden,
            visible,
            is_drawn,
            ahead: _,
        } = source;
        if self.program.layout != program.layout {
            *self = source.clone();
            return;
        }
        self.drawn_ahead.forget();
        // If the two shared one copy, the next key or parameter would have to make another.
        match Arc::get_mut(&mut self.program) {
            Some(own) if !self.is_overridden && !is_overridden => own.copy_from(program),
            _ => self.program = Arc::clone(program),
        }
        self.pool.copy_from(pool);
        self.remains.copy_from(remains);
        self.states.clone_from(states);
        self.keyed.copy_from(keyed, program);
        self.sources.clone_from(sources);
        self.skipped = *skipped;
        self.born = *born;
        self.is_overridden = *is_overridden;
        self.visible = *visible;
        self.is_drawn = *is_drawn;
    }
}
