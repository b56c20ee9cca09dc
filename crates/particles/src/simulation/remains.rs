//! Dead particles whose ribbons linger. They have a pool of their own, so nothing else sees them.

use super::EmitterState;
use super::outbox::{Outbox, release_dying};
use crate::hooks::StepInputs;
use crate::hooks::erased::AnyModifier;
use crate::storage::{Column, members};

fn lingers_for(modifier: &dyn AnyModifier) -> f32 {
    modifier.ribbon_look().map_or(0.0, |look| look.lingers_for)
}

impl EmitterState {
    /// Copies the particles that have died in this step.
    #[inline(never)]
    pub(super) fn keep_remains(&mut self, inputs: &StepInputs<'_>, outbox: &mut Outbox) {
        let layout = &self.program.layout;
        let seconds =
            self.program.modifiers().map(|(modifier, _)| lingers_for(modifier)).fold(0.0, f32::max);
        for chunk in &self.pool.chunks {
            for row in members(chunk.dying()) {
                // A trail that is far longer than a life must not gather the dead without end.
                if self.remains.live() >= 4 * self.pool.reserved().max(1024) {
                    return;
                }
                let grave = self.remains.open_chunk(layout, 1, inputs.simd);
                let place = grave.push_copy(chunk, row);
                let mut columns = grave.columns(layout, place..place + 1);
                if let Some(linger) = columns.optional.one(Column::Linger) {
                    linger[0] = seconds;
                }
                outbox.held.push(chunk.triggers()[row]);
            }
        }
    }

    #[inline(never)]
    pub(super) fn age_remains(&mut self, inputs: &StepInputs<'_>, outbox: &mut Outbox) {
        let program = &*self.program;
        for chunk in &mut self.remains.chunks {
            let mut columns = chunk.columns(&program.layout, chunk.rows());
            columns.age.iter_mut().for_each(|age| *age += inputs.dt);
            if let Some(linger) = columns.optional.one(Column::Linger) {
                for (row, seconds) in linger.iter_mut().enumerate() {
                    *seconds -= inputs.dt;
                    if *seconds <= 0.0 {
                        columns.fates.kill(row);
                    }
                }
            } else {
                (0..columns.age.len()).for_each(|row| columns.fates.kill(row));
            }

            let (mut particles, _) = columns.into_particles(program, inputs);
            if let Some(previous) = &mut particles.previous {
                previous.x.copy_from_slice(particles.position.x);
                previous.y.copy_from_slice(particles.position.y);
            }
            if let Some(elevations) = &mut particles.elevations {
                elevations.previous.copy_from_slice(elevations.height);
            }
            for ((modifier, slot), state) in program.modifiers().zip(&self.states) {
                if lingers_for(modifier) > 0.0 {
                    particles.turn_to(slot);
                    modifier.update(state, &mut particles);
                }
            }
            chunk.signals.clear();
            chunk.settle_deaths();
            release_dying(chunk, outbox);
            chunk.forget_deaths();
            if chunk.dead() > chunk.live() {
                chunk.compact(inputs.simd);
            }
        }
        self.remains.tidy(inputs.simd);
    }
}
