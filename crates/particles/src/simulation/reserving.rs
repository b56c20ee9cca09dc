//! Sets memory aside when an instance is made, so that a step that is busy by chance need not allocate.

use super::{EmitterState, Simulation};
use crate::program::EmitterProgram;
use crate::storage::Column;

/// A file makes an instance reserve at most this many particles up front.
const MOST_RESERVED: usize = 65_536;

/// And at most this many more for the dead whose ribbons linger.
const MOST_LINGERING: usize = 512;

/// How many firings, events or deaths in one step need no allocation.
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
        let (mut all_firings, mut events, mut lingering) = (0, 0, 0);
        for EmitterState { program, sources, remains, drawn_ahead, .. } in &mut self.emitters {
            drawn_ahead.reserve(program, self.program.effect.step_rate);
            let busiest = program.capacity.min(BUSY_STEP);
            if program.is_child {
                let firings = (program.firings as usize).min(BUSY_STEP);
                sources.reserve(firings);
                self.runs.reserve(firings);
                all_firings += firings;
            }
            if program.layout.has(Column::Linger) {
                self.outbox.held.reserve(busiest);
                lingering += busiest;
                if lingering <= MOST_LINGERING {
                    remains.reserve(&program.layout, busiest, self.settings.simd);
                }
            }
            if may_report(program) {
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
    let is_chancy = program.is_fired_by_collisions && places < 256.0;
    if is_chancy { 2.0 * places } else { places }
}

/// A guess: what a modifier reports by itself is not known before.
fn may_report(EmitterProgram { emitter, layout, .. }: &EmitterProgram) -> bool {
    emitter.report_deaths || layout.has(Column::Contact) || layout.has(Column::Lift)
}
