//! Checkpoints of a whole system, for rollback.

use std::sync::Arc;

use super::{Entry, System};

/// A clone goes on bit for bit as the original would, and the ids of instances and triggers hold in both.
///
/// `clone_from` keeps the memory, and allocates only for more instances or particles than it has yet
/// held. What was last drawn is not copied.
impl Clone for System {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            settings,
            seed,
            entries,
            next_id,
            programs,
            pointer,
            colliders,
            view,
            events,
            // These are worked out afresh before each use.
            tiers: _,
            layer_draws: _,
            draw_data: _,
            shares: _,
        } = source;
        self.settings = *settings;
        self.seed = *seed;
        self.next_id = *next_id;
        self.pointer = *pointer;
        self.view = *view;
        self.colliders.clone_from(colliders);
        self.events.clone_from(events);
        self.programs.learn_from(programs);
        self.copy_entries(entries);
    }
}

impl System {
    /// An instance that both have is copied in place, and any other into a spare of its effect.
    fn copy_entries(&mut self, source: &[Entry]) {
        let twin_of = |entry: &Entry| {
            let twin = &source[source.binary_search_by_key(&entry.id, |other| other.id).ok()?];
            Arc::ptr_eq(&twin.instance.simulation.program, &entry.instance.simulation.program)
                .then_some(twin)
        };
        for entry in self.entries.extract_if(.., |entry| twin_of(entry).is_none()) {
            self.programs.keep_spare(entry.instance);
        }
        let kept = self.entries.len();
        let mut next = 0;
        for theirs in source {
            if next < kept && self.entries[next].id == theirs.id {
                self.entries[next].instance.clone_from(&theirs.instance);
                self.entries[next].notes = theirs.notes;
                next += 1;
            } else {
                self.entries
                    .push(Entry { instance: self.programs.copy_of(&theirs.instance), ..*theirs });
            }
        }
        self.entries.sort_unstable_by_key(|entry| entry.id);
    }
}
