//! Starts new triggers, and plays their prewarm.

use std::sync::Arc;

use super::triggers::ActiveTrigger;
use super::{EmitterState, Rest, Simulation, Source, Trigger, step_inputs};
use crate::base::lists::push_sparingly;

impl Simulation {
    /// Starts the new triggers' emitters, and gives birth to what they emit at once.
    #[inline]
    pub fn begin_triggers(&mut self) {
        if std::mem::take(&mut self.has_unbegun) {
            self.begin_those_unbegun();
        }
    }

    #[inline(never)]
    fn begin_those_unbegun(&mut self) {
        // A trigger that finished with no step since has left its sources, and a new one may have its slot.
        for running in &mut self.emitters {
            let has_begun =
                |slot: u32| self.triggers.in_slot(slot).is_some_and(|active| active.begun);
            running.sources.retain(|source| has_begun(source.trigger));
        }
        if self.rest != Rest::Awake {
            return self.begin_sleeping_triggers();
        }
        let prewarms = self.program.effect.prewarm > 0.0;
        if prewarms && self.triggers.iter().any(|active| active.begun) {
            let unbegun: Vec<ActiveTrigger> =
                self.triggers.iter().filter(|active| !active.begun).cloned().collect();
            for active in &unbegun {
                let warm = self.prewarmed_apart(active);
                self.take_over(active, warm);
            }
            return;
        }
        for active in self.triggers.iter_mut().filter(|active| !active.begun) {
            active.begun = true;
            for running in self.emitters.iter_mut().filter(|running| !running.program.is_child) {
                let source = Source::new(active.id.slot, active.key, active.clock, None);
                push_sparingly(&mut running.sources, source);
            }
        }
        self.triggers.survey();
        self.run_emitters(0.0);
        if prewarms {
            self.prewarm();
            self.triggers.iter_mut().for_each(ActiveTrigger::skip_markers);
        }
    }

    pub fn prewarm_steps(&self) -> u32 {
        (self.program.effect.prewarm * self.step_rate() as f32).round() as u32
    }

    fn prewarm(&mut self) {
        let events_before = self.outbox.events.len();
        for _ in 0..self.prewarm_steps() {
            // No time passes that could pay for it. A little is kept for the births that follow.
            if self.work_owed > 0.9 * self.limit().work {
                break;
            }
            self.triggers.begin_step(self.step_length(), 1.0);
            self.run_emitters(self.step_length());
            self.outbox.events.truncate(events_before);
        }
    }

    /// Prewarms a new trigger in a simulation of its own, so that the others do not age.
    fn prewarmed_apart(&self, active: &ActiveTrigger) -> Self {
        let mut apart = Self::new(Arc::clone(&self.program), self.key);
        apart.settings = self.settings;
        apart.settings.budget = self.settings.budget.saturating_sub(self.live());
        apart.game.clone_from(&self.game);
        let target = self.game.trigger_targets.get(active.id.slot as usize).copied().flatten();
        apart.game.set_trigger_target(0, target);
        apart.emitters =
            self.emitters.iter().map(|running| EmitterState::new(&running.program)).collect();
        apart.drivers.clone_from(&self.drivers);
        apart.parameters.shared.clone_from(&self.parameters.shared);
        for (index, value) in self.parameters.own_of(active.id.slot).iter().enumerate() {
            if let Some(value) = value {
                apart.parameters.set_own(0, index, value.clone());
            }
        }

        let trigger = Trigger::at(active.wanted).with_velocity(active.velocity);
        apart.triggers.insert(&trigger, active.key);
        apart.triggers.iter_mut().for_each(|warm| warm.emitting = active.emitting);
        apart.has_unbegun = true;
        apart.begin_triggers();
        apart
    }

    /// Gives a trigger the particles and the clock of the only one in `apart`.
    fn take_over(&mut self, active: &ActiveTrigger, mut apart: Self) {
        let slot = active.id.slot;
        for (running, warm) in self.emitters.iter_mut().zip(&mut apart.emitters) {
            if running.program.layout != warm.program.layout {
                let inputs = step_inputs!(self, warm.program.standpoint(), 0.0);
                running.adopt(Arc::clone(&warm.program), &inputs);
            }
            for chunk in warm.pool.chunks.iter_mut().chain(&mut warm.remains.chunks) {
                chunk.triggers_mut().fill(slot);
            }
            warm.sources.iter_mut().for_each(|source| source.trigger = slot);
            running.pool.append(&mut warm.pool, &running.program.layout, self.settings.simd);
            running.remains.append(&mut warm.remains, &running.program.layout, self.settings.simd);
            running.sources.append(&mut warm.sources);
        }
        if let Some(own) = self.triggers.get_mut(active.id)
            && let Some(warm) = apart.triggers.iter().next()
        {
            own.begun = true;
            own.clock = warm.clock;
            own.skip_markers();
            own.emitting = warm.emitting;
            own.holds = warm.holds;
        }
        self.last_dt = apart.last_dt;
    }
}
