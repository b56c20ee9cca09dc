//! All the effects of a game.

mod cache;
mod copying;
mod drawing;
mod sharing;
mod sleeping;
mod updating;

use std::sync::Arc;

use cache::ProgramCache;
use drawing::LayerDraw;
use updating::Tier;

use super::{Instance, Progress};
use crate::base::transform::{sanitized_point, shift};
use crate::drawing::Share;
use crate::{Bounds, Collider, DrawData, Effect, Event, InstanceId, Pointer, Settings, Transform};

/// Owns a game's instances, updates them across threads, and gathers what they draw and report.
#[derive(Default)]
pub struct System {
    settings: Settings,
    seed: u64,
    /// In order of their ids, which is the order in which equals are drawn on a layer.
    entries: Vec<Entry>,
    next_id: u64,
    programs: ProgramCache,
    pointer: Option<Pointer>,
    colliders: Vec<Collider>,
    /// What is outside it sleeps.
    view: Option<Bounds>,
    /// One for each distinct priority, from the highest down.
    tiers: Vec<Tier>,
    events: Vec<(InstanceId, Event)>,
    layer_draws: Vec<LayerDraw>,
    draw_data: Option<DrawData>,
    /// Where threads draw a few instances at a time.
    shares: Vec<Share>,
}

struct Entry {
    id: InstanceId,
    instance: Instance,
    notes: Notes,
}

/// What a system keeps about an instance.
#[derive(Clone, Copy, Default)]
struct Notes {
    frees_itself: bool,
    /// For how many seconds it has stood still since it was released, if it has been.
    frozen_since_release: Option<f32>,
    out_of_view_for: f32,
    progress: Progress,
    /// When it was last updated. It saves a walk through its pools.
    particles: usize,
}

impl System {
    /// A system with no instances.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed from which each new instance gets one of its own. It starts as 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How its instances are run.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How its instances are run, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Plays an effect at a position or a [`Transform`], and frees it when it has finished.
    pub fn play(&mut self, effect: &Arc<Effect>, at: impl Into<Transform>) -> InstanceId {
        let entry = self.insert(effect, true);
        entry.instance.teleport(at);
        entry.instance.play();
        entry.id
    }

    /// Adds an instance that waits to be played or triggered, and stays until it is removed.
    pub fn add(&mut self, effect: &Arc<Effect>) -> InstanceId {
        self.insert(effect, false).id
    }

    fn insert(&mut self, effect: &Arc<Effect>, frees_itself: bool) -> &mut Entry {
        let id = InstanceId(self.next_id);
        self.next_id += 1;
        let seed = self.seed.wrapping_add(id.0.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut instance = self.programs.instance_of(effect, seed);
        *instance.settings_mut() = self.settings;
        instance.set_pointer(self.pointer);
        instance.set_colliders(&self.colliders);
        instance.simulation.triggers.belong_to(id.0);
        self.entries.push_mut(Entry {
            id,
            instance,
            notes: Notes { frees_itself, ..Notes::default() },
        })
    }

    fn index_of(&self, id: InstanceId) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    /// An instance, unless it is gone.
    pub fn get(&self, id: InstanceId) -> Option<&Instance> {
        self.index_of(id).map(|index| &self.entries[index].instance)
    }

    /// An instance to change, unless it is gone.
    pub fn get_mut(&mut self, id: InstanceId) -> Option<&mut Instance> {
        self.index_of(id).map(|index| &mut self.entries[index].instance)
    }

    /// Calls `change` with an instance, and does nothing if that is gone.
    pub fn change<T>(
        &mut self,
        id: InstanceId,
        change: impl FnOnce(&mut Instance) -> T,
    ) -> Option<T> {
        self.get_mut(id).map(change)
    }

    /// Its instances, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (InstanceId, &Instance)> {
        self.entries.iter().map(|entry| (entry.id, &entry.instance))
    }

    /// Its instances, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (InstanceId, &mut Instance)> {
        self.entries.iter_mut().map(|entry| (entry.id, &mut entry.instance))
    }

    /// Takes an instance out at once, with its particles. False if it was already gone.
    pub fn remove(&mut self, id: InstanceId) -> bool {
        let Some(index) = self.index_of(id) else { return false };
        self.programs.keep_spare(self.entries.remove(index).instance);
        true
    }

    /// Stops an instance, and frees it when its particles have finished. False if it was already gone.
    ///
    /// One that is paused, or at a time scale of 0, plays on for that. If it is frozen later, it is freed
    /// once that has lasted for as long as its particles live.
    pub fn release(&mut self, id: InstanceId) -> bool {
        let Some(index) = self.index_of(id) else { return false };
        let Entry { instance, notes, .. } = &mut self.entries[index];
        instance.stop();
        instance.unfreeze();
        notes.frees_itself = true;
        notes.frozen_since_release = Some(0.0);
        true
    }

    /// For leaving a scene: [fades out](Instance::fade_out) every instance that is there now, and then frees it.
    pub fn fade_out(&mut self, seconds: f32) {
        for entry in &mut self.entries {
            entry.instance.fade_out(seconds);
            entry.notes.frees_itself = true;
        }
    }

    /// Makes `origin` the world's new origin, to keep a large world's numbers small. See [`Instance::shift_origin`].
    pub fn shift_origin(&mut self, origin: impl Into<[f32; 2]>) {
        let Some(origin) = sanitized_point(origin.into()) else { return };
        let offset = origin.map(|part| -part);
        self.entries.iter_mut().for_each(|entry| entry.instance.shift_origin(origin));
        let colliders = self.colliders.iter_mut().map(|collider| &mut collider.centre);
        let pointer = self.pointer.iter_mut().map(|pointer| &mut pointer.position);
        let events = self.events.iter_mut().map(|(_, event)| &mut event.position);
        colliders.chain(pointer).chain(events).for_each(|point| shift(point, offset));
        self.view.iter_mut().for_each(|view| view.shift(offset));
    }

    /// Switches every instance of `old` to `new`, keeping their live particles.
    pub fn reload(&mut self, old: &Arc<Effect>, new: &Arc<Effect>) {
        let program = self.programs.program_of(new);
        for entry in
            self.entries.iter_mut().filter(|entry| Arc::ptr_eq(entry.instance.effect(), old))
        {
            entry.instance.reload_program(Arc::clone(new), Arc::clone(&program));
        }
    }

    /// Tells every instance, and those added later, where the mouse or the finger is.
    pub fn set_pointer(&mut self, pointer: impl Into<Option<Pointer>>) {
        self.pointer = pointer.into();
        self.entries.iter_mut().for_each(|entry| entry.instance.set_pointer(self.pointer));
    }

    /// Gives every instance, and those added later, the game's colliders. See [`Instance::set_colliders`].
    pub fn set_colliders(&mut self, colliders: &[Collider]) {
        colliders.clone_into(&mut self.colliders);
        self.entries.iter_mut().for_each(|entry| entry.instance.set_colliders(colliders));
    }

    /// What happened during the last update. The instance of a `Finished` event may be gone already.
    pub fn events(&self) -> &[(InstanceId, Event)] {
        &self.events
    }

    /// The live particles of all its instances.
    pub fn particle_count(&self) -> usize {
        self.entries.iter().map(|entry| entry.instance.particle_count()).sum()
    }

    /// The same as of the last update, which takes no walk through their pools.
    fn noted_particles(&self) -> usize {
        self.entries.iter().map(|entry| entry.notes.particles).sum()
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
