//! Sets memory aside when an instance is made, so that playing it allocates nothing.

use super::{EmitterState, Simulation};
use crate::program::EmitterProgram;
use crate::storage::Column;

/// A file makes an instance reserve at most this many particles up front.
const MOST_RESERVED: usize = 65_536;

/// How many firings, events or deaths of one emitter in one step need no allocation.
const BUSY_STEP: usize = 128;

impl Simulation {
    /// Makes room for what `triggers` triggers need, up to `most` particles in all.
    pub fn reserve(&mut self, triggers: usize, most: usize) {
        let need = |running: &EmitterState| places_needed(&running.program, triggers);
        // A particle with many columns counts as several.
        let weight = |running: &EmitterState| {
            need(running) * (running.program.layout.len() as f64 / 32.0).max(1.0)
        };
        let share = (most as f64 / self.emitters.iter().map(weight).sum::<f64>()).min(1.0);
        for running in &mut self.emitters {
            let particles = (need(running) * share) as usize;
            running.pool.reserve(&running.program.layout, particles, self.settings.simd);
        }
    }

    pub fn reserve_ahead(&mut self) {
        self.reserve(1, MOST_RESERVED);
        let (mut all_firings, mut events) = (0, 0);
        for EmitterState { program, sources, pool, remains, .. } in &mut self.emitters {
            let busiest = program.capacity.min(BUSY_STEP);
            if program.is_child {
                let firings = (program.firings as usize).min(BUSY_STEP);
                sources.reserve(firings);
                self.runs.reserve(firings);
                all_firings += firings;
            }
            if program.layout.has(Column::Linger) {
                remains.reserve(&program.layout, busiest.min(pool.reserved()), self.settings.simd);
                self.outbox.held.reserve(busiest);
            }
            if can_report(program) {
                events += busiest;
            }
        }
        self.outbox.fired.reserve(all_firings.min(BUSY_STEP));
        self.outbox.events.reserve(events.min(BUSY_STEP));
    }
}

fn places_needed(program: &EmitterProgram, triggers: usize) -> f64 {
    // The dead hold their places for a while too.
    let places = program.capacity as f64 * triggers as f64 * 1.25;
    // The capacity counts one collision for each parent. Among a few, chance can well make that two.
    let for_bounces = if program.is_fired_by_collisions { places.min(64.0) } else { 0.0 };
    places + for_bounces
}

fn can_report(EmitterProgram { emitter, layout, .. }: &EmitterProgram) -> bool {
    emitter.report_deaths || layout.has(Column::Contact) || layout.has(Column::Lift)
}
