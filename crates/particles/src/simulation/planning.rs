//! Finds the way that each source goes in a step, and asks it for its births.

use std::sync::Arc;

use glam::Vec2;

use super::emission::{Following, Heritage, Parent, Path, Run, Source, Strength};
use super::parameters::Parameters;
use super::spaces::Spaces;
use super::triggers::{ActiveTrigger, Triggers};
use super::{EmitterState, Simulation};
use crate::base::HAS_SHORT_WAYS;
use crate::hooks::erased::State;
use crate::hooks::{Frame, Placement};
use crate::model::Schedule;
use crate::program::binding::Controls;
use crate::program::{Driver, EmitterProgram, Program};
use crate::storage::Column;
use crate::{Emitter, Space, Transform};

impl Simulation {
    /// Drops the sources that have no more to emit, and says whether any is born. Only then are `runs` this emitter's.
    #[inline(always)]
    pub(super) fn plan_births(&mut self, index: usize, dt: f64) -> bool {
        let conditions = self.conditions(index, dt);
        let EmitterState { program, sources, .. } = &mut self.emitters[index];
        // Most steps have no birth.
        let is_busy = |source: &mut Source| !conditions.lets_wait(source, program, &self.triggers);
        let Some(first) = sources.iter_mut().position(is_busy) else { return false };
        self.run_sources(first, index, dt);
        !self.runs.is_empty()
    }

    /// A second copy would add to the browser's download.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn conditions(&self, index: usize, dt: f64) -> Conditions {
        let program = &self.emitters[index].program;
        let differs = self.differs_by_trigger(index);
        let is_driven = program.is_driven;
        let is_plain = !differs && !is_driven && !program.layout.has(Column::Strand);
        let share = self.settings.quality.share_of_births(program.emitter.detail);
        Conditions { index, dt, differs, is_driven, is_plain, share }
    }

    /// Those before the `first` have waited, and that one cannot.
    #[inline(never)]
    fn run_sources(&mut self, first: usize, index: usize, dt: f64) {
        let conditions = &self.conditions(index, dt);
        self.runs.clear();
        let EmitterState { program, sources, .. } = &self.emitters[index];
        self.runs.reserve(sources.len());
        // A parameter or a reload may have made it so only now.
        let is_new_firing = |source: &Source| source.is_fresh && source.parent.is_some();
        if HAS_SHORT_WAYS
            && conditions.is_plain
            && program.is_over_at_once()
            && sources.iter().all(is_new_firing)
        {
            return self.plan_firings_at_once(conditions);
        }
        let mut kept = first;
        for place in first..sources.len() {
            let EmitterState { program, sources, .. } = &mut self.emitters[index];
            let waits =
                place > first && conditions.lets_wait(&mut sources[place], program, &self.triggers);
            if waits || self.run_source(place, conditions) {
                if kept < place {
                    self.emitters[index].sources.swap(kept, place);
                }
                kept += 1;
            }
        }
        self.emitters[index].sources.truncate(kept);
    }

    /// The short way for the commonest sub-emitters, whose every source is fresh, bursts and is done.
    #[inline(never)]
    fn plan_firings_at_once(&mut self, conditions: &Conditions) {
        let EmitterState { program, sources, .. } = &mut self.emitters[conditions.index];
        for source in &*sources {
            let Some(parent) = &source.parent else { continue };
            if self.triggers.in_slot(source.trigger).is_none() {
                continue;
            }
            if conditions.share > 0.0 {
                let placement = (program.emitter.position, program.emitter.orientation);
                let mut path = parent.path([placement; 2], source.clock.time());
                path.heritage.velocity[1] /= program.squash();
                source.burst_at_once(program, conditions.share, &path, &mut self.runs);
            }
            self.triggers.release(source.trigger, 1);
        }
        sources.clear();
    }

    /// Takes the source at `place` through a step, and says whether it has more to emit.
    #[inline]
    fn run_source(&mut self, place: usize, conditions: &Conditions) -> bool {
        let Self { emitters, triggers, runs, drivers, parameters, program: whole, .. } = self;
        let running = &mut emitters[conditions.index];
        if place == 0 {
            running.prefetch_for_births();
        }
        let EmitterState { program, sources, .. } = running;
        let source = &mut sources[place];
        let is_child = source.parent.is_some();
        let Some(active) = triggers.in_slot(source.trigger) else { return false };
        if !active.emitting && !is_child {
            return false;
        }
        if source.has_lost_its_parent() {
            triggers.release(source.trigger, 1);
            return false;
        }
        if conditions.dt == 0.0 && !source.is_fresh {
            return true;
        }
        let (from, to) = source.tick(conditions.dt);
        if is_child && conditions.is_plain && program.outlook.is_silent(from, to) {
            source.last_placement = Some((program.emitter.position, program.emitter.orientation));
        } else {
            let spaces = triggers.spaces(program.standpoint().group);
            let drivers = if conditions.is_driven { &mut drivers[..] } else { &mut [] };
            let moment = Moment { active, spaces, from, to, dt: conditions.dt };
            Planner { conditions, drivers, parameters, whole }.plan(source, program, &moment, runs);
        }
        let is_done = is_child && !Schedule::child_emits_after(&program.emitter, to);
        if is_done {
            triggers.release(source.trigger, 1);
        }
        !is_done
    }
}

/// What is the same for all of an emitter's sources.
struct Conditions {
    /// The emitter's place.
    index: usize,
    dt: f64,
    /// Whether its keys or parameters differ between triggers.
    differs: bool,
    /// Whether an emitter modifier acts on it.
    is_driven: bool,
    /// Whether nothing needs to know what a source does between its births.
    is_plain: bool,
    /// Of all births, from the quality setting.
    share: f32,
}

impl Conditions {
    /// Takes `source` through the step if it can [wait](Source::wait), and says so.
    #[inline(always)]
    fn lets_wait(
        &self,
        source: &mut Source,
        program: &EmitterProgram,
        triggers: &Triggers,
    ) -> bool {
        self.is_plain
            && source.parent.is_none()
            && triggers.in_slot(source.trigger).is_some_and(|active| active.emitting)
            && source.wait(program, self.dt, self.share)
    }
}

/// What moves and changes an emitter for one source.
struct Planner<'a> {
    conditions: &'a Conditions,
    drivers: &'a mut [(Driver, State)],
    parameters: &'a Parameters,
    whole: &'a Program,
}

/// One source's step.
struct Moment<'a> {
    active: &'a ActiveTrigger,
    spaces: &'a Spaces,
    /// On its own clock.
    from: f64,
    to: f64,
    dt: f64,
}

impl Planner<'_> {
    #[inline(always)]
    fn plan(
        &mut self,
        source: &mut Source,
        program: &mut Arc<EmitterProgram>,
        moment: &Moment<'_>,
        runs: &mut Vec<Run>,
    ) {
        let Self { conditions: &Conditions { differs, share, .. }, parameters, whole, .. } = *self;
        let Moment { active, spaces, from, to, dt } = *moment;
        let slot = source.trigger;
        let keys_at = |ago: f64| {
            parameters.of_trigger(slot, whole.key_time((active.clock.time() - ago).max(0.0)))
        };
        let has_jumped =
            differs && follow_keys(Arc::make_mut(program), [dt, dt / 2.0, 0.0].map(keys_at));
        let mut placement = Placement {
            position: program.emitter.position,
            orientation: program.emitter.orientation,
            rate: 1.0,
            time: to,
            round_time: to,
            dt: dt as f32,
            jumped: has_jumped,
            key: source.key,
            from_world: &Frame::IDENTITY,
        };
        if !self.drivers.is_empty() {
            let round_time = program.schedule.time_in_round(to);
            let from_world = spaces.from_world.get(slot);
            placement =
                self.drive(Placement { round_time, from_world, ..placement }, || keys_at(0.0));
        }
        if program.layout.has(Column::Strand) {
            source.follow_strand(active, program.emitter.space, placement.jumped);
        }
        let now = (placement.position, placement.orientation);
        let last = source.last_placement.replace(now);
        if share <= 0.0 {
            return;
        }

        let before = if placement.jumped { now } else { last.unwrap_or(now) };
        let mut distance = 0.0;
        // A trigger goes nowhere in no time, but a firing's particle may have moved already.
        let can_have_moved = dt > 0.0 || source.parent.is_some();
        if program.emitter.by_distance > 0.0 && can_have_moved {
            let (from, to) = ends_of_path(source, [before, now], moment);
            distance = Path::length(from, to);
        }
        let first = runs.len();
        source.emit(program, (from, to), Strength { share, rate: placement.rate, distance }, runs);
        // Many steps have no birth, and so need no path.
        if runs.len() > first {
            let mut path = path_of(source, [before, now], &program.emitter, moment);
            // It is a velocity as it is seen, and will be squashed.
            path.heritage.velocity[1] /= program.squash();
            let key_time = if differs { keys_at(0.0).time } else { 0.0 };
            for run in &mut runs[first..] {
                run.path = path;
                run.key_time = key_time;
            }
        }
    }

    /// Lets the emitter modifiers have their say. `placement` comes with its source's key.
    #[inline(never)]
    fn drive<'p, 'c>(
        &mut self,
        mut placement: Placement<'p>,
        controls: impl Fn() -> Controls<'c>,
    ) -> Placement<'p> {
        let key = placement.key;
        let concerned =
            self.drivers.iter_mut().filter(|(driver, _)| driver.concerns[self.conditions.index]);
        for (driver, state) in concerned {
            if self.parameters.differ || driver.is_keyed() {
                driver.obey(controls());
            }
            placement.key = key.and(driver.salt.0);
            driver.part.body.place(state, &mut placement);
        }
        placement
    }
}

/// Gives the emitter its values for one trigger's step, and says whether a loop has put it back at its start.
fn follow_keys(program: &mut EmitterProgram, [start, middle, end]: [Controls<'_>; 3]) -> bool {
    // The rate in the middle of a step adds up exactly, along a straight line.
    program.obey_for_emission(middle);
    let rate = program.emitter.rate;
    let starts_over = end.time < start.time;
    if starts_over {
        program.obey_for_emission(start);
    }
    let last_position = program.emitter.position;
    program.obey_for_emission(end);
    program.emitter.rate = rate;
    program.renew_outlook();
    starts_over && last_position != program.emitter.position
}

impl Source {
    /// Begins a new strand if its run of births has been broken.
    fn follow_strand(&mut self, active: &ActiveTrigger, space: Space, has_jumped: bool) {
        let is_left_behind = space == Space::World && self.is_teleported(active);
        if is_left_behind || has_jumped || !self.is_in_window {
            self.strand = self.strand.and(1);
        }
        self.jumps_seen = active.jumps;
    }

    /// Whether its trigger has jumped since its last step. A firing stays with its particle.
    pub fn is_teleported(&self, active: &ActiveTrigger) -> bool {
        self.parent.is_none() && self.jumps_seen != active.jumps
    }
}

/// An emitter's position and orientation in the effect, before a step and after it.
type Placements = [([f32; 2], f32); 2];

/// Both placements, seen from outside a space that goes from `start` to `end` during the step.
#[inline(always)]
fn placed([before, now]: Placements, start: &Frame, end: &Frame) -> (Transform, Transform) {
    (start.place(before.0, before.1), end.place(now.0, now.1))
}

impl Parent {
    #[inline(always)]
    fn ends_of_path(&self, placements: Placements) -> (Transform, Transform) {
        let Self { transform, following, .. } = *self;
        let Some(Following { last_position: position, .. }) = following else {
            let frame = transform.into();
            return placed(placements, &frame, &frame);
        };
        placed(placements, &Transform { position, ..transform }.into(), &transform.into())
    }

    /// In a step that ends so many seconds after the firing.
    #[inline(always)]
    fn path(&self, placements: Placements, seconds: f64) -> Path {
        let (from, to) = self.ends_of_path(placements);
        let life_left = self.heritage.life_left.map(|left| left - seconds as f32);
        Path { from, to, heritage: Heritage { life_left, ..self.heritage } }
    }
}

/// Where a source is before this step and after it: in the world or, for a firing, in the space of its particles.
#[inline(always)]
fn ends_of_path(
    source: &Source,
    placements: Placements,
    Moment { spaces, .. }: &Moment<'_>,
) -> (Transform, Transform) {
    if let Some(parent) = &source.parent {
        return parent.ends_of_path(placements);
    }
    placed(placements, spaces.step_start.get(source.trigger), spaces.to_world.get(source.trigger))
}

/// The way that a source goes in this step. It is inlined, since copying a path that has just been written stalls.
#[inline(always)]
fn path_of(
    source: &Source,
    placements: Placements,
    emitter: &Emitter,
    moment: &Moment<'_>,
) -> Path {
    if let Some(parent) = &source.parent {
        return parent.path(placements, moment.to);
    }
    if emitter.space == Space::Local {
        let (from, to) = placed(placements, &Frame::IDENTITY, &Frame::IDENTITY);
        return Path { from, to, heritage: Heritage::NOTHING };
    }
    let (from, to) = ends_of_path(source, placements, moment);
    let mut heritage = Heritage::NOTHING;
    if emitter.inherit_velocity != 0.0 {
        let dt = moment.dt as f32;
        let travel = Vec2::from(to.position) - Vec2::from(from.position);
        let velocity = if dt > 0.0 { travel / dt } else { moment.active.velocity.into() };
        heritage.velocity = (velocity * emitter.inherit_velocity).into();
    }
    Path { from, to, heritage }
}
