//! Holds an instance to its limits as it plays. It goes by counts, never by time, so a run repeats.
//!
//! The live particles may take only so much memory, and so much work in a second. Births are work too,
//! but come in bursts, so they are paid from a second's worth that fills up again as time passes.

use super::{EmitterState, Simulation};
use crate::model::cost::Price;

/// What an instance's live particles and firings take, or the most that they may.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    particles: usize,
    bytes: f64,
    /// In a second, with drawing.
    pub work: f64,
}

impl Load {
    /// Adds the memory and the work of so many more.
    #[inline]
    fn add(&mut self, particles: f64, sources: f64, price: &Price) {
        self.bytes += particles * price.particle.bytes + sources * price.source.bytes;
        self.work += particles * price.particle.second + sources * price.source.second;
    }
}

/// How many an emitter has of what costs anything.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Census {
    living: u32,
    lingering: u32,
    sources: u32,
}

impl Census {
    #[inline]
    pub fn step_work(self, price: &Price) -> f64 {
        f64::from(self.living + self.lingering) * price.particle.step
            + f64::from(self.sources) * price.source.step
    }
}

impl EmitterState {
    #[inline]
    pub(super) fn census(&self) -> Census {
        Census {
            living: self.pool.live() as u32,
            lingering: self.remains.live() as u32,
            sources: self.sources.len() as u32,
        }
    }
}

/// The load as it changes during a step.
pub(super) struct Tally {
    load: Load,
    limit: Load,
}

impl Tally {
    #[inline]
    pub fn replace(&mut self, before: Census, after: Census, price: &Price) {
        if before == after {
            return;
        }
        let particles =
            f64::from(after.living + after.lingering) - f64::from(before.living + before.lingering);
        let sources = f64::from(after.sources) - f64::from(before.sources);
        let load = &mut self.load;
        load.particles = load.particles + after.living as usize - before.living as usize;
        load.add(particles, sources, price);
    }

    /// Counts one more firing, if there is room for it.
    pub fn admit_source(&mut self, price: &Price, work_owed: f64) -> bool {
        let Self { load, limit } = *self;
        let has_room = load.bytes + price.source.bytes <= limit.bytes
            && (load.work + price.source.second).max(work_owed) <= limit.work;
        if has_room {
            self.replace(Census::default(), Census { sources: 1, ..Census::default() }, price);
        }
        has_room
    }

    /// How many particles of this price may be born now.
    #[inline]
    pub fn allowance(&self, price: &Price, work_owed: f64) -> usize {
        let Self { load, limit } = *self;
        let by_memory = (limit.bytes - load.bytes) / price.particle.bytes;
        let by_upkeep = (limit.work - load.work) / price.particle.second;
        let by_births = (limit.work - work_owed) / price.birth;
        let affordable = by_memory.min(by_upkeep).min(by_births) as u32;
        limit.particles.saturating_sub(load.particles).min(affordable as usize)
    }
}

impl Simulation {
    #[inline]
    pub(super) fn tally(&self) -> Tally {
        let mut load = Load::default();
        for running in &self.emitters {
            let Census { living, lingering, sources } = running.census();
            load.particles += living as usize;
            load.add(f64::from(living + lingering), f64::from(sources), &running.program.price);
        }
        Tally { load, limit: self.limit() }
    }

    #[inline]
    pub(super) fn limit(&self) -> Load {
        let limits = &self.program.effect.limits.0;
        let triggers = self.triggers.len();
        Load {
            particles: self.settings.budget.min(limits.particles.saturating_mul(triggers)),
            bytes: limits.memory_bytes as f64 * f64::from(triggers as u32),
            work: limits.work.min(self.settings.work) * f64::from(triggers as u32),
        }
    }
}
