//! One emitter of one instance.

use std::sync::Arc;

use glam::Vec2;

use super::advance::Advance;
use super::birth::give_birth;
use super::clock::Clock;
use super::collision::Obstacle;
use super::emission::{Parent, Run, Source};
use super::recipe::Recipe;
use super::signal::{Cause, Signal};
use super::storage::{Chunk, Column, Pool, members};
use super::trigger::Triggers;
use super::{Event, EventKind, parallel};
use crate::hooks::erased::State;
use crate::hooks::{Frame, Step, Surroundings};
use crate::modifiers::{FireOn, SubEmitter};
use crate::random::Key;
use crate::{Space, WhenFull};

#[derive(Clone)]
pub(crate) struct Running {
    pub recipe: Arc<Recipe>,
    pub pool: Pool,
    /// One for each modifier.
    pub states: Vec<State>,
    pub sources: Vec<Source>,
    /// What the modifiers have put in the particles' way for this step.
    obstacles: Vec<Obstacle>,
    /// The births for which there was no room.
    pub skipped: u64,
    /// Since the frame began. A budget takes these back first.
    pub born: usize,
    /// Whether an emitter modifier has changed its recipe.
    pub is_overridden: bool,
    pub visible: bool,
    /// Whether it is in the frame that is being drawn: visible, and not culled.
    pub is_drawn: bool,
}

/// What leaves an emitter during its step.
#[derive(Clone, Default)]
pub(crate) struct Outbox {
    pub events: Vec<Event>,
    /// Each with the place of the emitter that is to run it. Its parent is still in world space.
    pub fired: Vec<(usize, Source)>,
    /// The slots of triggers, and how many of their particles are gone.
    pub released: Vec<(u32, usize)>,
}

impl Outbox {
    /// Beyond this many in one step, sub-emitters are not fired.
    pub const MOST_FIRED: usize = 1 << 18;

    fn release(&mut self, slot: u32) {
        match self.released.last_mut() {
            Some((last, count)) if *last == slot => *count += 1,
            _ => self.released.push((slot, 1)),
        }
    }
}

impl Running {
    pub fn new(recipe: &Arc<Recipe>) -> Self {
        Self {
            recipe: Arc::clone(recipe),
            pool: Pool::default(),
            states: recipe.modifiers().map(|(modifier, _)| modifier.new_state()).collect(),
            sources: Vec::new(),
            obstacles: Vec::new(),
            skipped: 0,
            born: 0,
            is_overridden: false,
            visible: true,
            is_drawn: false,
        }
    }

    /// The instance's own copy. Call [`Self::refresh`] after changing it.
    pub fn recipe_mut(&mut self) -> &mut Recipe {
        Arc::make_mut(&mut self.recipe)
    }

    pub fn run_step_hooks(&mut self, instance_key: Key, surroundings: &Surroundings<'_>) {
        self.obstacles.clear();
        for ((modifier, (salt, _)), state) in self.recipe.modifiers().zip(&mut self.states) {
            let key = Key(instance_key.0 ^ self.recipe.id.0 ^ salt.0);
            modifier.step(state, &mut Step { surroundings, key, obstacles: &mut self.obstacles });
        }
    }

    /// Cuts `runs` down to what the pool and the `allowance` have room for.
    pub fn make_room(
        &mut self,
        runs: &mut [Run],
        triggers: &mut Triggers,
        allowance: usize,
    ) -> usize {
        let wanted: usize = runs.iter().fold(0, |sum, run| sum.saturating_add(run.count as usize));
        let (live, capacity) =
            (self.pool.live(), self.recipe.capacity.saturating_mul(triggers.len()));
        let when_full = self.recipe.emitter.when_full;
        let room = match when_full {
            WhenFull::Grow => allowance,
            WhenFull::Skip => allowance.min(capacity.saturating_sub(live)),
            WhenFull::Recycle => capacity.min(live + allowance),
        };
        let count = wanted.min(room);
        if when_full == WhenFull::Recycle {
            self.pool.remove_oldest((live + count).saturating_sub(room), |slot| {
                triggers.release(slot, 1);
            });
            // The first of these would be recycled for the last at once.
            let mut surplus = wanted - count;
            for run in &mut *runs {
                surplus -= run.take(surplus).count as usize;
            }
        } else {
            self.skipped += (wanted - count) as u64;
        }
        let mut left = count;
        for run in runs {
            *run = run.take(left);
            left -= run.count as usize;
            triggers.hold(run.trigger, run.count as usize);
        }
        self.born += count;
        count
    }

    /// `runs` hold `count` births in all.
    pub fn spawn(
        &mut self,
        mut runs: &mut [Run],
        mut count: usize,
        triggers: &Triggers,
        surroundings: &Surroundings<'_>,
        outbox: &mut Outbox,
    ) {
        let recipe = &*self.recipe;
        while count > 0 {
            let chunk = self.pool.open_chunk(&recipe.layout, count, surroundings.simd);
            let batch = count.min(chunk.room());
            let (last, rest_of_last) = split_runs(runs, batch);
            let live_before = chunk.live();
            let rows = chunk.push(batch);
            chunk.has_newborns = true;
            let mut columns = chunk.columns(&recipe.layout, rows);
            give_birth(&mut columns, &runs[..=last], recipe, &self.states, surroundings);
            if recipe.fires_on(FireOn::Birth) {
                for row in 0..batch {
                    let (position, velocity) =
                        (columns.position.get(row), columns.velocity.get(row));
                    columns.fates.signal(
                        row,
                        Cause::Birth,
                        position,
                        velocity,
                        columns.age[row] + surroundings.dt,
                    );
                }
            }
            // A spawn hook may have killed some.
            chunk.settle_deaths();
            collect(chunk, live_before + batch != chunk.live(), recipe, triggers, outbox);
            runs[last] = rest_of_last;
            runs = &mut runs[last..];
            count -= batch;
        }
    }

    pub fn advance(
        &mut self,
        triggers: &Triggers,
        surroundings: &Surroundings<'_>,
        outbox: &mut Outbox,
    ) {
        let live_before = self.pool.live();
        if live_before == 0 {
            return;
        }
        let advance = Advance {
            recipe: &self.recipe,
            states: &self.states,
            obstacles: &self.obstacles,
            surroundings,
            looks_ahead: self.pool.outgrows_cache(),
        };
        parallel::for_each_run(
            &mut self.pool.chunks,
            surroundings.threads,
            &Chunk::live,
            &|chunks| {
                advance.chunks(chunks);
            },
        );

        // With one trigger, nobody needs to look up whose the dead were.
        let only_trigger = triggers.iter().next().filter(|_| triggers.len() == 1);
        for chunk in &mut self.pool.chunks {
            collect(chunk, only_trigger.is_none(), &self.recipe, triggers, outbox);
        }
        if let Some(trigger) = only_trigger {
            outbox.released.push((trigger.id.slot, live_before - self.pool.live()));
        }
        self.pool.tidy(surroundings.simd);
    }
}

/// Shortens the run in which birth number `count` falls. Gives its place, and what was cut off.
fn split_runs(runs: &mut [Run], mut count: usize) -> (usize, Run) {
    let mut last = 0;
    while (runs[last].count as usize) < count {
        count -= runs[last].count as usize;
        last += 1;
    }
    let mut rest = runs[last];
    runs[last] = rest.take(count);
    (last, rest)
}

/// Empties a chunk's buffers into the outbox, in order of birth.
fn collect(
    chunk: &mut Chunk,
    release_dead: bool,
    recipe: &Recipe,
    triggers: &Triggers,
    outbox: &mut Outbox,
) {
    if release_dead {
        members(chunk.dying()).for_each(|row| outbox.release(chunk.triggers()[row]));
    }
    chunk.forget_deaths();
    if chunk.signals.is_empty() {
        return;
    }
    chunk.signals.sort_unstable_by_key(|signal| signal.order);
    for signal in &chunk.signals {
        deliver(signal, chunk, recipe, triggers, outbox);
    }
    chunk.signals.clear();
}

fn deliver(
    signal: &Signal,
    chunk: &Chunk,
    recipe: &Recipe,
    triggers: &Triggers,
    outbox: &mut Outbox,
) {
    let row = signal.order.0 as usize;
    let slot = chunk.triggers()[row];
    let Some(trigger) = triggers.in_slot(slot) else { return };
    let effect = triggers.to_world.get(slot);
    let to_world = if recipe.emitter.space == Space::Local { effect } else { &Frame::IDENTITY };
    let position = to_world.point(signal.position);

    let kind = match signal.cause {
        Cause::Report(kind) => Some(kind),
        Cause::Death => recipe.emitter.report_deaths.then_some(EventKind::Death),
        Cause::Collision { is_reported } => is_reported.then_some(EventKind::Collision),
        Cause::Birth | Cause::Along(_) => None,
    };
    outbox.events.extend(kind.map(|kind| Event {
        kind,
        position,
        trigger: trigger.id,
        emitter: Some(recipe.id),
    }));

    for (place, (link, salt, child)) in recipe.sub_emitters().enumerate() {
        if !answers(link, place, signal.cause) || outbox.fired.len() >= Outbox::MOST_FIRED {
            continue;
        }
        // A particle that fires more than once does so at different ages.
        let repeats = matches!(link.on, FireOn::Way | FireOn::Collision);
        let moment = if repeats { chunk.column(Column::Age)[row] - signal.lateness } else { 0.0 };
        let key = Key(chunk.seeds()[row]).and(salt.0).and(moment.to_bits());
        if key.named("chance").unit() >= link.chance {
            continue;
        }
        let parent = Parent {
            transform: crate::Transform { position, ..effect.place([0.0; 2], 0.0) },
            velocity: (Vec2::from(to_world.vector(signal.velocity)) * link.inherit_velocity).into(),
            color: if link.inherit_color { start_color(chunk, row, recipe) } else { [1.0; 3] },
        };
        let clock = Clock::starting_at(f64::from(signal.lateness.max(0.0)));
        outbox.fired.push((child, Source::new(slot, key, clock, Some(parent))));
    }
}

fn answers(link: &SubEmitter, place: usize, cause: Cause) -> bool {
    match cause {
        Cause::Birth => link.on == FireOn::Birth,
        Cause::Death => link.on == FireOn::Death,
        Cause::Collision { .. } => link.on == FireOn::Collision,
        Cause::Along(asked) => usize::from(asked) == place,
        Cause::Report(_) => false,
    }
}

fn start_color(chunk: &Chunk, row: usize, recipe: &Recipe) -> [f32; 3] {
    let shared = recipe.emitter.color.from;
    [(Column::Red, shared.r), (Column::Green, shared.g), (Column::Blue, shared.b)].map(
        |(column, shared)| {
            chunk.optional(&recipe.layout, column).map_or(shared, |column| column[row])
        },
    )
}
