//! Updates all instances, within one budget.

use super::{Entry, System};
use crate::base::parallel;
use crate::playing::budget::fair_share;
use crate::playing::lookahead;
use crate::{Instance, Progress, Settings};

/// The instances of one priority.
pub(super) struct Tier {
    pub priority: i32,
    /// Their live particles.
    own: usize,
    /// Those of all higher priorities, which are served first.
    above: usize,
}

impl System {
    /// Plays every instance on by a frame's time, in seconds. See [`Instance::update`].
    pub fn update(&mut self, seconds: f32) -> Progress {
        self.run(seconds, &|instance| instance.update(seconds))
    }

    /// Takes one step of `seconds` in every instance. See [`Instance::step_by`].
    pub fn step_by(&mut self, seconds: f32) {
        self.run(seconds, &|instance| instance.step_by(seconds));
    }

    fn run(
        &mut self,
        seconds: f32,
        advance: &(impl Fn(&mut Instance) -> Progress + Sync),
    ) -> Progress {
        /// What an instance costs before it has any particles, counted in particles.
        const OVERHEAD: usize = 64;

        self.rank_priorities();
        let awake = self.decide_who_sleeps(seconds);
        let settings = self.settings;
        let tiers = &self.tiers;
        let looks_ahead = lookahead::pays(awake);
        let work = |entry: &Entry| entry.notes.particles + OVERHEAD;
        parallel::for_each_run(&mut self.entries, settings.threads, &work, &|mut entries| {
            // From the last to the first, so that updating and drawing each begin with what the other left in the cache.
            while let Some(entry) = entries.split_off_last_mut() {
                if looks_ahead {
                    lookahead::for_step(
                        &mut entry.instance,
                        entries.iter().rev().map(|later| &later.instance),
                    );
                }
                let tier = tiers.iter().find(|tier| tier.priority == entry.instance.priority());
                let budget = settings.budget.saturating_sub(tier.map_or(0, |tier| tier.above));
                *entry.instance.settings_mut() = Settings { budget, ..settings };
                entry.give_up_if_frozen(seconds);
                entry.notes.progress = advance(&mut entry.instance);
                entry.notes.particles = entry.instance.particle_count();
            }
        });
        if self.noted_particles() > settings.budget {
            self.enforce_budget();
        }

        let mut progress = Progress::default();
        self.events.clear();
        for entry in &self.entries {
            self.events.extend(entry.instance.events().iter().map(|event| (entry.id, *event)));
            progress.steps = progress.steps.max(entry.notes.progress.steps);
            progress.dropped = progress.dropped.max(entry.notes.progress.dropped);
        }
        for entry in self
            .entries
            .extract_if(.., |entry| entry.notes.frees_itself && entry.instance.is_finished())
        {
            self.programs.keep_spare(entry.instance);
        }
        self.programs.forget_unloaded();
        progress
    }

    pub(super) fn rank_priorities(&mut self) {
        self.tiers.clear();
        let mut priorities = self.entries.iter().map(|entry| entry.instance.priority());
        let Some(first) = priorities.next() else { return };
        if priorities.all(|priority| priority == first) {
            self.tiers.push(Tier { priority: first, own: 0, above: 0 });
            return;
        }
        for Entry { instance, .. } in &self.entries {
            let priority = instance.priority();
            let count = instance.particle_count();
            match self.tiers.binary_search_by(|tier| priority.cmp(&tier.priority)) {
                Ok(index) => self.tiers[index].own += count,
                Err(index) => self.tiers.insert(index, Tier { priority, own: count, above: 0 }),
            }
        }
        let mut above = 0;
        for tier in &mut self.tiers {
            tier.above = above;
            above += tier.own;
        }
    }

    /// Instances are updated side by side, so together they can have gone over.
    pub(super) fn enforce_budget(&mut self) {
        let mut room = self.settings.budget;
        if self.particle_count() <= room {
            return;
        }
        for &Tier { priority, .. } in &self.tiers {
            let in_tier = |entry: &Entry| entry.instance.priority() == priority;
            let counts = self
                .entries
                .iter()
                .filter(|entry| in_tier(entry))
                .map(|entry| entry.instance.particle_count());
            let share = fair_share(&counts, room);
            // What does not divide evenly goes to the oldest instances.
            let mut remainder = room - counts.map(|count| count.min(share)).sum::<usize>();
            for entry in self.entries.iter_mut().filter(|entry| in_tier(entry)) {
                let extra = usize::from(remainder > 0 && entry.instance.particle_count() > share);
                remainder -= extra;
                entry.instance.simulation.shed_to(share + extra);
                room -= entry.instance.particle_count();
            }
        }
    }
}

impl Entry {
    /// A released instance is no longer the game's to resume.
    fn give_up_if_frozen(&mut self, seconds: f32) {
        let Some(frozen_for) = &mut self.notes.frozen_since_release else { return };
        if self.instance.is_frozen() {
            *frozen_for += seconds.max(0.0);
            if f64::from(*frozen_for) >= self.instance.simulation.extent().afterlife {
                self.instance.clear();
            }
        }
    }
}
