//! One step of a whole effect.

use std::sync::Arc;

use glam::Vec2;

use super::clock::Clock;
use super::emission::{Parent, Path, Run, Source, Strength};
use super::program::{Driver, Program};
use super::running::{Outbox, Running};
use super::trigger::{Live, Triggers};
use super::{Inputs, Settings, Trigger, TriggerId};
use crate::hooks::erased::State;
use crate::hooks::{Frame, Overrides, Placement, Step, Surroundings};
use crate::model::Schedule;
use crate::random::Key;
use crate::{Space, Transform};

/// A file makes an instance reserve at most this many particles up front.
const MOST_RESERVED: usize = 65_536;

/// All of an instance that a step reads or changes.
#[derive(Clone)]
pub(crate) struct Simulation {
    pub program: Arc<Program>,
    pub settings: Settings,
    pub key: Key,
    pub emitters: Vec<Running>,
    pub drivers: Vec<(Driver, State)>,
    pub triggers: Triggers,
    pub inputs: Inputs,
    /// Includes the prewarm.
    pub clock: Clock,
    pub last_dt: f32,
    /// How many triggers have taken their seed from `key`.
    fired: u32,
    pub has_unbegun: bool,
    pub outbox: Outbox,
    runs: Vec<Run>,
}

/// Borrows only what hooks read, so that the emitters stay free to change.
macro_rules! surroundings {
    ($simulation:expr, $space:expr, $dt:expr) => {
        $crate::hooks::Surroundings {
            simd: $simulation.settings.simd,
            threads: $simulation.settings.threads,
            dt: $dt,
            time: $simulation.clock.time(),
            space: $space,
            to_world: &$simulation.triggers.to_world,
            from_world: &$simulation.triggers.from_world,
            step_start: &$simulation.triggers.step_start,
            has_jumped: $simulation.triggers.has_jumped,
            inputs: &$simulation.inputs,
        }
    };
}
pub(crate) use surroundings;

impl Simulation {
    pub fn new(program: Arc<Program>, key: Key) -> Self {
        let with_state = |driver: &Driver| (driver.clone(), driver.part.body.new_state());
        Self {
            settings: Settings::default(),
            key,
            emitters: program.recipes.iter().map(Running::new).collect(),
            drivers: program.drivers.iter().map(with_state).collect(),
            triggers: Triggers::default(),
            inputs: Inputs::default(),
            clock: Clock::default(),
            last_dt: 0.0,
            fired: 0,
            has_unbegun: false,
            outbox: Outbox::default(),
            runs: Vec::new(),
            program,
        }
    }

    pub fn live(&self) -> usize {
        self.emitters.iter().map(|running| running.pool.live()).sum()
    }

    /// The length of a step, in seconds.
    pub fn step_length(&self) -> f64 {
        1.0 / f64::from(self.step_rate())
    }

    pub fn step_rate(&self) -> u32 {
        self.program.effect.step_rate.min(self.settings.quality.step_rate).max(1)
    }

    pub fn surroundings(&self, space: Space) -> Surroundings<'_> {
        surroundings!(self, space, self.last_dt)
    }

    /// Makes room for what `triggers` triggers need, up to `most` particles in all.
    pub fn reserve(&mut self, triggers: usize, most: usize) {
        // The dead hold their places for a while too.
        let need = |running: &Running| running.recipe.capacity as f64 * triggers as f64 * 1.25;
        // A particle with many columns counts as several.
        let weight = |running: &Running| {
            need(running) * (running.recipe.layout.len() as f64 / 32.0).max(1.0)
        };
        let share = (most as f64 / self.emitters.iter().map(weight).sum::<f64>()).min(1.0);
        for running in &mut self.emitters {
            let particles = (need(running) * share) as usize;
            running.pool.reserve(&running.recipe.layout, particles, self.settings.simd);
        }
    }

    pub fn reserve_ahead(&mut self) {
        /// How many firings of a sub-emitter in one step need no allocation.
        const BUSY_STEP: f64 = 128.0;
        self.reserve(1, MOST_RESERVED);
        for running in self.emitters.iter_mut().filter(|running| running.recipe.is_child) {
            let firings = running.recipe.firings.min(BUSY_STEP) as usize;
            running.sources.reserve(firings);
            self.outbox.fired.reserve(firings);
            self.runs.reserve(firings);
        }
    }

    /// It begins at the next update or draw, so that the game can still place it.
    pub fn fire(&mut self, trigger: &Trigger) -> TriggerId {
        let key = trigger
            .seed
            .map_or_else(|| self.key.and(self.fired), |seed| Key::from_seed(seed).and(0));
        self.fired = self.fired.wrapping_add(u32::from(trigger.seed.is_none()));
        self.has_unbegun = true;
        self.triggers.insert(trigger, key)
    }

    /// Takes out all particles and the sub-emitters that they fired.
    pub fn clear(&mut self) {
        for running in &mut self.emitters {
            running.pool.clear();
            running.sources.retain(|source| source.parent.is_none());
        }
        self.triggers.iter_mut().for_each(|live| live.holds = 0);
    }

    /// Back to before the first trigger, keeping the memory.
    pub fn rewind(&mut self) {
        self.clear();
        self.triggers.clear();
        for (running, recipe) in self.emitters.iter_mut().zip(&self.program.recipes) {
            if std::mem::take(&mut running.is_overridden) {
                running.adopt(Arc::clone(recipe), &surroundings!(self, recipe.emitter.space, 0.0));
            }
            running.sources.clear();
            running.states.iter_mut().for_each(State::reset);
            running.skipped = 0;
        }
        self.drivers.iter_mut().for_each(|(_, state)| state.reset());
        self.outbox.events.clear();
        (self.clock, self.fired, self.last_dt) = (Clock::default(), 0, 0.0);
    }

    /// Starts the new triggers' emitters, and gives birth to what they emit at once.
    pub fn begin_triggers(&mut self) {
        if !std::mem::take(&mut self.has_unbegun) {
            return;
        }
        let prewarms = self.program.effect.prewarm > 0.0;
        if prewarms && self.triggers.iter().any(|live| live.begun) {
            return self.prewarm_apart();
        }
        for live in self.triggers.iter_mut().filter(|live| !live.begun) {
            live.begun = true;
            for running in self.emitters.iter_mut().filter(|running| !running.recipe.is_child) {
                running.sources.push(Source::new(live.id.slot, live.key, live.clock, None));
            }
        }
        self.triggers.survey();
        self.run_emitters(0.0);
        if prewarms {
            let events_before = self.outbox.events.len();
            for _ in 0..(self.program.effect.prewarm * self.step_rate() as f32).round() as u32 {
                self.triggers.begin_step(self.step_length(), 1.0);
                self.run_emitters(self.step_length());
                self.outbox.events.truncate(events_before);
            }
        }
    }

    /// Prewarms each new trigger in a simulation of its own, so that the others do not age.
    fn prewarm_apart(&mut self) {
        let unbegun: Vec<Live> = self.triggers.iter().filter(|live| !live.begun).cloned().collect();
        for live in unbegun {
            let mut apart = Self::new(Arc::clone(&self.program), self.key);
            (apart.settings, apart.inputs) = (self.settings, self.inputs.clone());
            apart.settings.budget = self.settings.budget.saturating_sub(self.live());
            apart.emitters =
                self.emitters.iter().map(|running| Running::new(&running.recipe)).collect();
            apart.drivers.clone_from(&self.drivers);
            let id = apart
                .triggers
                .insert(&Trigger::at(live.wanted).with_velocity(live.velocity), live.key);
            apart.triggers.iter_mut().for_each(|warm| warm.emitting = live.emitting);
            apart.has_unbegun = true;
            apart.begin_triggers();

            let slot = live.id.slot;
            for (running, warm) in self.emitters.iter_mut().zip(&mut apart.emitters) {
                if running.recipe.layout != warm.recipe.layout {
                    running.adopt(
                        Arc::clone(&warm.recipe),
                        &surroundings!(self, warm.recipe.emitter.space, 0.0),
                    );
                }
                warm.pool.chunks.iter_mut().for_each(|chunk| chunk.triggers_mut().fill(slot));
                warm.sources.iter_mut().for_each(|source| source.trigger = slot);
                running.pool.append(&mut warm.pool, &running.recipe.layout, self.settings.simd);
                running.sources.append(&mut warm.sources);
            }
            if let (Some(live), Some(warm)) =
                (self.triggers.get_mut(live.id), apart.triggers.get(id))
            {
                (live.begun, live.clock, live.emitting, live.holds) =
                    (true, warm.clock, warm.emitting, warm.holds);
            }
            self.last_dt = apart.last_dt;
        }
    }

    /// Takes a step of `dt`, which ends `share_of_frame` of the way to where the triggers are wanted.
    pub fn step(&mut self, dt: f64, share_of_frame: f32) {
        self.begin_triggers();
        self.triggers.begin_step(dt, share_of_frame);
        self.run_emitters(dt);
        self.triggers.has_jumped = false;
        self.retire_triggers();
    }

    pub fn retire_triggers(&mut self) {
        self.triggers.retire(&mut self.outbox.events);
    }

    /// With a `dt` of 0, only fresh sources emit, and nothing moves.
    fn run_emitters(&mut self, dt: f64) {
        self.clock.tick(dt);
        if dt > 0.0 {
            self.last_dt = dt as f32;
        }
        self.run_drivers(dt as f32);
        let mut live = self.live();
        let most = self
            .settings
            .budget
            .min(self.program.effect.particle_limit.0.saturating_mul(self.triggers.len()));
        for turn in 0..self.emitters.len() {
            let index = self.program.order[turn];
            let others = live - self.emitters[index].pool.live();
            self.run_emitter(index, dt, most.saturating_sub(live));
            live = others + self.emitters[index].pool.live();
            self.hand_out();
        }
        let emits_until = self.program.emits_until - Schedule::INSTANT;
        if emits_until.is_finite() {
            self.triggers
                .iter_mut()
                .for_each(|live| live.emitting &= live.clock.time() < emits_until);
        }
    }

    fn run_drivers(&mut self, dt: f32) {
        for (driver, state) in &mut self.drivers {
            let surroundings = surroundings!(self, Space::World, dt);
            let modifier = &driver.part.body;
            let (key, obstacles) = (self.key.and(driver.salt.0), &mut Vec::new());
            modifier.step(state, &mut Step { surroundings: &surroundings, key, obstacles });
            for (index, running) in
                self.emitters.iter_mut().enumerate().filter(|(index, _)| driver.concerns[*index])
            {
                let original = &self.program.recipes[index].emitter;
                let mut overrides =
                    Overrides { original, running, time: surroundings.time, changed: false };
                modifier.change(state, &mut overrides);
                if overrides.changed {
                    running.is_overridden = true;
                    running.refresh(&Surroundings { space: original.space, ..surroundings });
                }
            }
        }
    }

    fn run_emitter(&mut self, index: usize, dt: f64, allowance: usize) {
        let space = self.emitters[index].recipe.emitter.space;
        self.emitters[index].run_step_hooks(self.key, &surroundings!(self, space, dt as f32));
        self.plan_births(index, dt);

        let running = &mut self.emitters[index];
        let births = if self.runs.is_empty() {
            0
        } else {
            running.make_room(&mut self.runs, &mut self.triggers, allowance)
        };
        let surroundings = surroundings!(self, space, dt as f32);
        running.spawn(&mut self.runs, births, &self.triggers, &surroundings, &mut self.outbox);
        if dt > 0.0 {
            running.advance(&self.triggers, &surroundings, &mut self.outbox);
        }
    }

    /// Fills `runs`, and drops the sources that have no more to emit.
    fn plan_births(&mut self, index: usize, dt: f64) {
        let Running { recipe, sources, .. } = &mut self.emitters[index];
        let share = self.settings.quality.share_of_births(recipe.emitter.detail);
        let (triggers, runs) = (&mut self.triggers, &mut self.runs);
        runs.clear();
        runs.reserve(sources.len());
        sources.retain_mut(|source| {
            let is_child = source.parent.is_some();
            let Some(live) =
                triggers.in_slot(source.trigger).filter(|live| live.emitting || is_child)
            else {
                return false;
            };
            if dt == 0.0 && !source.is_fresh {
                return true;
            }
            let span = source.tick(dt);
            let mut placement = Placement {
                position: recipe.emitter.position,
                orientation: recipe.emitter.orientation,
                rate: 1.0,
                time: span.1,
                round_time: recipe.schedule.time_in_round(span.1),
                dt: dt as f32,
                jumped: false,
                key: source.key,
                from_world: triggers.from_world.get(source.trigger),
            };
            for (driver, state) in self.drivers.iter().filter(|(driver, _)| driver.concerns[index])
            {
                placement.key = source.key.and(driver.salt.0);
                driver.part.body.place(state, &mut placement);
            }
            let frames =
                [&triggers.step_start, &triggers.to_world].map(|table| table.get(source.trigger));
            let (path, distance) =
                path_of(source, &placement, &recipe.emitter, live, frames, dt as f32);
            if share > 0.0 {
                source.emit(
                    recipe,
                    span,
                    Strength { share, rate: placement.rate, distance },
                    &path,
                    runs,
                );
            }
            let is_done = is_child && !Schedule::child_emits_after(&recipe.emitter, span.1);
            triggers.release(source.trigger, usize::from(is_done));
            !is_done
        });
    }

    /// Passes on what an emitter's step left in the outbox.
    fn hand_out(&mut self) {
        for (child, mut source) in self.outbox.fired.drain(..) {
            let running = &mut self.emitters[child];
            if running.sources.len() >= Outbox::MOST_FIRED {
                continue;
            }
            if let Some(parent) =
                source.parent.as_mut().filter(|_| running.recipe.emitter.space == Space::Local)
            {
                let frame = self.triggers.from_world.get(source.trigger);
                parent.transform = Transform::at(frame.point(parent.transform.position));
                parent.velocity = frame.vector(parent.velocity);
            }
            self.triggers.hold(source.trigger, 1);
            running.sources.push(source);
        }
        for (slot, count) in self.outbox.released.drain(..) {
            self.triggers.release(slot, count);
        }
    }
}

/// The way that a source goes in this step, and how far that is through the world.
#[inline]
fn path_of(
    source: &mut Source,
    placement: &Placement<'_>,
    emitter: &crate::Emitter,
    live: &Live,
    [start, end]: [&Frame; 2],
    dt: f32,
) -> (Path, f32) {
    let now = (placement.position, placement.orientation);
    let before = source.last_placement.replace(now).filter(|_| !placement.jumped).unwrap_or(now);
    let between =
        |start: &Frame, end: &Frame| (start.place(before.0, before.1), end.place(now.0, now.1));

    if let Some(Parent { transform, velocity, color }) = source.parent {
        let frame = Frame::from(transform);
        let (from, to) = between(&frame, &frame);
        return (Path { from, to, velocity, color }, Path::length(from, to));
    }
    let (from, to) = between(start, end);
    let distance = if emitter.by_distance > 0.0 && dt > 0.0 { Path::length(from, to) } else { 0.0 };
    let still = Path { from, to, velocity: [0.0; 2], color: [1.0; 3] };
    let path = if emitter.space == Space::Local {
        let (from, to) = between(&Frame::IDENTITY, &Frame::IDENTITY);
        Path { from, to, ..still }
    } else if emitter.inherit_velocity == 0.0 {
        still
    } else {
        let travel = Vec2::from(to.position) - Vec2::from(from.position);
        let velocity = if dt > 0.0 { travel / dt } else { live.velocity.into() };
        Path { velocity: (velocity * emitter.inherit_velocity).into(), ..still }
    };
    (path, distance)
}
