//! All the effects of a game.

use std::sync::{Arc, Weak};

use super::budget::fair_share;
use super::program::Program;

use super::{Event, Instance, Progress, Settings, lookahead, parallel};
use crate::draw::{Canvas, fill_in_parallel};
use crate::{Bounds, Collider, DrawData, Effect, Pointer, Sprite, Transform};

/// Names an instance in a [`System`]. Once that is gone it names nothing: no id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(u64);

/// Owns a game's instances, updates them across threads, and gathers what they draw and report.
#[derive(Default)]
pub struct System {
    settings: Settings,
    seed: u64,
    /// In order of their ids, which is the order in which they are drawn on a layer.
    entries: Vec<Entry>,
    next_id: u64,
    programs: Vec<Known>,
    /// What spare instances hold in place of their effects.
    placeholder: Arc<Effect>,
    pointer: Option<Pointer>,
    colliders: Vec<Collider>,
    /// The distinct priorities from the highest down, each with the live particles of those above.
    tiers: Vec<(i32, usize)>,
    events: Vec<(InstanceId, Event)>,
    coats: Vec<Coat>,
    draw_data: Option<DrawData>,
}

struct Entry {
    id: InstanceId,
    instance: Instance,
    frees_itself: bool,
    progress: Progress,
    /// When it was last updated. It saves a walk through its pools.
    particles: usize,
}

/// What one instance draws on one layer. They are drawn in their own order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Coat {
    layer_in_frame: i32,
    entry: usize,
    layer_in_effect: u32,
    sprites: usize,
}

/// An effect that has been played, with instances of it to use again.
struct Known {
    effect: Weak<Effect>,
    program: Arc<Program>,
    spare: Vec<Instance>,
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
        let known = self.known(effect);
        let mut instance = match known.spare.pop() {
            Some(mut spare) => {
                spare.renew(Arc::clone(effect), seed);
                spare
            }
            None => Instance::with_program(Arc::clone(effect), Arc::clone(&known.program), seed),
        };
        *instance.settings_mut() = self.settings;
        instance.set_pointer(self.pointer);
        instance.set_colliders(&self.colliders);
        self.entries.push_mut(Entry {
            id,
            instance,
            frees_itself,
            progress: Progress::default(),
            particles: 0,
        })
    }

    fn known(&mut self, effect: &Arc<Effect>) -> &mut Known {
        let is_it = |known: &Known| known.effect.as_ptr() == Arc::as_ptr(effect);
        if let Some(index) = self.programs.iter().position(is_it) {
            return &mut self.programs[index];
        }
        let program = Arc::new(Program::new(effect));
        self.programs.push_mut(Known { effect: Arc::downgrade(effect), program, spare: Vec::new() })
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

    /// Its instances, in the order in which they were added, and are drawn on a layer.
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
        keep_spare(&mut self.programs, &self.placeholder, self.entries.remove(index).instance);
        true
    }

    /// Stops an instance, and frees it when its particles have finished. False if it was already gone.
    pub fn release(&mut self, id: InstanceId) -> bool {
        let Some(index) = self.index_of(id) else { return false };
        self.entries[index].instance.stop();
        self.entries[index].frees_itself = true;
        true
    }

    /// Switches every instance of `old` to `new`, keeping their live particles.
    pub fn reload(&mut self, old: &Arc<Effect>, new: &Arc<Effect>) {
        let program = Arc::clone(&self.known(new).program);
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

    /// Plays every instance on by a frame's time, in seconds. See [`Instance::update`].
    pub fn update(&mut self, seconds: f32) -> Progress {
        self.run(&|instance| instance.update(seconds))
    }

    /// Takes one step of `seconds` in every instance. See [`Instance::step_by`].
    pub fn step_by(&mut self, seconds: f32) {
        self.run(&|instance| instance.step_by(seconds));
    }

    fn run(&mut self, advance: &(impl Fn(&mut Instance) -> Progress + Sync)) -> Progress {
        /// What an instance costs before it has any particles, counted in particles.
        const OVERHEAD: usize = 64;

        self.rank_priorities();
        let (settings, tiers) = (self.settings, &self.tiers);
        let looks_ahead = lookahead::pays(self.entries.len());
        let work = |entry: &Entry| entry.particles + OVERHEAD;
        parallel::for_each_run(&mut self.entries, settings.threads, &work, &|mut entries| {
            while let Some(entry) = entries.split_off_first_mut() {
                if looks_ahead {
                    lookahead::for_step(entries.iter().map(|later| &later.instance));
                }
                let tier =
                    tiers.iter().find(|(priority, _)| *priority == entry.instance.priority());
                let budget = settings.budget.saturating_sub(tier.map_or(0, |tier| tier.1));
                *entry.instance.settings_mut() = Settings { budget, ..settings };
                entry.progress = advance(&mut entry.instance);
                entry.particles = entry.instance.particle_count();
            }
        });
        if self.entries.iter().map(|entry| entry.particles).sum::<usize>() > settings.budget {
            self.enforce_budget();
        }

        let mut progress = Progress::default();
        self.events.clear();
        for entry in &self.entries {
            self.events.extend(entry.instance.events().iter().map(|event| (entry.id, *event)));
            progress.steps = progress.steps.max(entry.progress.steps);
            progress.dropped = progress.dropped.max(entry.progress.dropped);
        }
        for entry in
            self.entries.extract_if(.., |entry| entry.frees_itself && entry.instance.is_finished())
        {
            keep_spare(&mut self.programs, &self.placeholder, entry.instance);
        }
        self.programs.retain(|known| known.effect.strong_count() > 0);
        progress
    }

    fn rank_priorities(&mut self) {
        self.tiers.clear();
        let lowest = self.entries.iter().map(|entry| entry.instance.priority()).min();
        for Entry { instance, .. } in &self.entries {
            let priority = instance.priority();
            // Nobody comes after the lowest, which is usually all of them.
            let count = if Some(priority) == lowest { 0 } else { instance.particle_count() };
            match self.tiers.binary_search_by(|(other, _)| priority.cmp(other)) {
                Ok(index) => self.tiers[index].1 += count,
                Err(index) => self.tiers.insert(index, (priority, count)),
            }
        }
        let mut above = 0;
        for (_, count) in &mut self.tiers {
            above += std::mem::replace(count, above);
        }
    }

    /// Instances are updated side by side, so together they can have gone over.
    fn enforce_budget(&mut self) {
        let mut room = self.settings.budget;
        if self.particle_count() <= room {
            return;
        }
        for &(priority, _) in &self.tiers {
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

    /// What happened during the last update. The instance of a `Finished` event may be gone already.
    pub fn events(&self) -> &[(InstanceId, Event)] {
        &self.events
    }

    /// The live particles of all its instances.
    pub fn particle_count(&self) -> usize {
        self.entries.iter().map(|entry| entry.instance.particle_count()).sum()
    }

    /// Works out what is to be drawn now.
    pub fn draw(&mut self) -> &DrawData {
        self.draw_within(None)
    }

    /// As [`draw`](Self::draw), without the emitters of which nothing is in this part of the world.
    pub fn draw_within(&mut self, view: impl Into<Option<Bounds>>) -> &DrawData {
        let mut data = self.draw_data.take().unwrap_or_default();
        data.clear();
        data.set_view(view);
        self.draw_into(&mut data);
        self.draw_data.insert(data)
    }

    /// Adds what is to be drawn now to `data`, on top of what is there on each layer.
    pub fn draw_into(&mut self, data: &mut DrawData) {
        if self.entries.iter().any(|entry| entry.instance.simulation.has_unbegun) {
            self.entries.iter_mut().for_each(|entry| entry.instance.catch_up_with_game());
            self.rank_priorities();
            self.enforce_budget();
        }
        self.list_coats();
        let first = data.sprites().len();
        let looks_ahead = lookahead::pays(self.entries.len());
        let mut coats = &mut self.coats[..];
        while let Some(coat) = coats.split_off_first_mut() {
            if looks_ahead {
                lookahead::for_counting(
                    coats.iter().map(|later| &self.entries[later.entry].instance),
                );
            }
            let before = data.sprites_planned();
            self.entries[coat.entry].instance.plan_drawing(coat.layer_in_effect, data);
            coat.sprites = data.sprites_planned() - before;
        }

        let instance = |coat: &Coat| &self.entries[coat.entry].instance;
        let fill = |mut coats: &[Coat], mut sprites: &mut [Sprite], canvas: &mut Canvas| {
            while let Some(coat) = coats.split_off_first() {
                if looks_ahead {
                    lookahead::for_fill(coats.iter().map(instance));
                }
                let own = sprites.split_off_mut(..coat.sprites).unwrap_or_default();
                instance(coat).fill(coat.layer_in_effect, own, canvas);
            }
        };
        let (sprites, canvas) = data.sprites_to_fill(first);
        fill_in_parallel(
            &self.coats,
            sprites,
            canvas,
            self.settings.threads,
            &|coat| coat.sprites,
            &fill,
        );
    }

    fn list_coats(&mut self) {
        self.coats.clear();
        for (entry, Entry { instance, .. }) in self.entries.iter().enumerate() {
            self.coats.extend(instance.simulation.program.layers.iter().map(|&layer| Coat {
                layer_in_frame: instance.layer_in_frame(layer),
                entry,
                layer_in_effect: layer,
                sprites: 0,
            }));
        }
        self.coats.sort_unstable();
    }
}

fn keep_spare(programs: &mut [Known], placeholder: &Arc<Effect>, mut instance: Instance) {
    let is_its = |known: &&mut Known| Arc::ptr_eq(&known.program, &instance.simulation.program);
    if let Some(known) = programs.iter_mut().find(is_its) {
        instance.park(placeholder);
        known.spare.push(instance);
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
