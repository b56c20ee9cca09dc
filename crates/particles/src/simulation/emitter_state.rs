//! One emitter of one instance.

use std::hint::cold_path;
use std::mem::offset_of;
use std::sync::Arc;

use super::advance::Advance;
use super::birth::{MOST_AT_ONCE, give_birth, give_birth_singly};
use super::drawn_ahead::DrawnAhead;
use super::emission::{Run, Source};
use super::first_pass::FirstPass;
use super::keys::KeyedModifiers;
use super::outbox::{Outbox, collect};
use super::triggers::Triggers;
use crate::base::random::RandomKey;
use crate::base::simd::{Lookahead, prefetch_front};
use crate::hooks::erased::State;
use crate::hooks::{FireOn, Obstacle, Step, StepInputs};
use crate::program::EmitterProgram;
use crate::storage::{Cause, Chunk, Column, Pool};
use crate::{Emitter, WhenFull};

/// What all drawing reads comes first, in two cache lines.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct EmitterState {
    pub program: Arc<EmitterProgram>,
    /// Whether an emitter modifier has changed its program.
    pub is_overridden: bool,
    pub visible: bool,
    /// Whether places have been planned for it to fill: it is visible, and not culled.
    pub is_drawn: bool,
    pub pool: Pool,
    /// The dead whose ribbons linger.
    pub remains: Pool,
    /// One for each modifier.
    pub states: Vec<State>,
    pub keyed: KeyedModifiers,
    pub sources: Vec<Source>,
    pub drawn_ahead: DrawnAhead,
    /// What the modifiers have put in the particles' way for this step.
    pub(super) obstacles: Vec<Obstacle>,
    /// The births for which there was no room.
    pub skipped: u64,
    /// Since the frame began. A budget takes these back first.
    pub born: usize,
    /// What its next step is to fetch for another instance.
    pub ahead: Lookahead,
}

impl EmitterState {
    pub fn new(program: &Arc<EmitterProgram>) -> Self {
        Self {
            program: Arc::clone(program),
            pool: Pool::default(),
            remains: Pool::default(),
            states: program.modifiers().map(|(modifier, _)| modifier.new_state()).collect(),
            keyed: KeyedModifiers::default(),
            sources: Vec::new(),
            drawn_ahead: DrawnAhead::default(),
            obstacles: Vec::new(),
            skipped: 0,
            born: 0,
            is_overridden: false,
            visible: true,
            is_drawn: false,
            ahead: Lookahead::NOTHING,
        }
    }

    /// The instance's own copy. Call [`Self::refresh`] after changing it.
    pub fn program_mut(&mut self) -> &mut EmitterProgram {
        self.drawn_ahead.forget();
        Arc::make_mut(&mut self.program)
    }

    /// Gives the old one. The particles' layout is left to the caller.
    pub(super) fn replace_program(&mut self, program: Arc<EmitterProgram>) -> Arc<EmitterProgram> {
        self.drawn_ahead.forget();
        std::mem::replace(&mut self.program, program)
    }

    /// Whether a step would do nothing to it.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.sources.is_empty() && self.program.hooks.step.is_empty() && !self.has_particles()
    }

    /// The living, and the dead whose ribbons linger.
    #[inline]
    pub fn live_and_lingering(&self) -> usize {
        self.pool.live() + self.remains.live()
    }

    #[inline]
    pub fn has_particles(&self) -> bool {
        self.live_and_lingering() > 0
    }

    #[inline]
    pub fn has_anything_to_draw(&self) -> bool {
        self.visible && self.has_particles()
    }

    pub fn run_step_hooks(&mut self, instance_key: RandomKey, inputs: &StepInputs<'_>) {
        self.obstacles.clear();
        for &place in &self.program.hooks.step {
            let (modifier, slot) = self.program.modifier(place);
            let state = &mut self.states[place];
            let key = RandomKey(instance_key.0 ^ self.program.random_id ^ slot.salt.0);
            modifier.step(state, &mut Step { inputs, key, obstacles: &mut self.obstacles });
        }
    }

    #[inline]
    pub fn prefetch_for_drawing(&self) {
        const { assert!(offset_of!(Self, states) <= 2 * align_of::<Self>()) };
        prefetch_front::<2>(self);
    }

    /// Planning its births takes about as long as fetching what they need.
    #[inline]
    pub fn prefetch_for_births(&self) {
        if let (Some(chunk), Some(source)) = (self.pool.chunks.last(), self.sources.first()) {
            chunk.prefetch_next_row(self.program.layout.first_own());
            self.drawn_ahead.prefetch(source.next_number());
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
        let live = self.pool.live();
        let capacity = self.program.capacity.saturating_mul(triggers.len());
        let when_full = self.program.emitter.when_full;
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
                surplus -= run.skip(surplus);
            }
        } else {
            self.skipped += (wanted - count) as u64;
        }
        let mut left = count;
        for run in runs {
            run.count = (run.count as usize).min(left) as u32;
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
        inputs: &StepInputs<'_>,
        outbox: &mut Outbox,
    ) {
        let program = &*self.program;
        if let ([run], [_]) = (&*runs, &self.sources[..])
            && let Some(chunk) = self.pool.chunks.last_mut()
            && chunk.has_used_room_for(count)
            && self.drawn_ahead.takes_on(run, program)
        {
            let drawn = &mut self.drawn_ahead;
            let rows = give_birth_singly(chunk, run, drawn, program, &self.states, inputs);
            return announce_births(chunk, rows.start, program, triggers, inputs.dt, outbox);
        }
        while count > 0 {
            let chunk = self.pool.open_chunk(&program.layout, count, inputs.simd);
            let batch = count.min(chunk.room()).min(MOST_AT_ONCE);
            let (last, cut_off) = shorten(runs, batch);
            let rows = give_birth(chunk, &runs[..=last], batch, program, &self.states, inputs);
            announce_births(chunk, rows.start, program, triggers, inputs.dt, outbox);
            count -= batch;
            runs = &mut runs[last..];
            let born = runs[0].count;
            runs[0].count += cut_off;
            runs[0].skip(born as usize);
        }
    }

    pub fn advance(&mut self, triggers: &Triggers, inputs: &StepInputs<'_>, outbox: &mut Outbox) {
        if self.remains.live() > 0 {
            cold_path();
            self.age_remains(inputs, outbox);
        }
        let live_before = self.pool.live();
        if live_before == 0 {
            return;
        }
        if self.program.emitter.lasting {
            cold_path();
            self.stretch_lives(triggers, inputs.dt);
        }
        // With one trigger, nobody needs to look up whose the dead were.
        let has_one_trigger = triggers.len() == 1;
        let lingers = self.program.layout.has(Column::Linger);
        let advance = Advance {
            program: &self.program,
            states: &self.states,
            keyed: &self.keyed,
            obstacles: &self.obstacles,
            inputs,
            first_pass: FirstPass::of(&self.program, &self.states, inputs),
            needs_the_dead: lingers || !has_one_trigger,
            looks_ahead: self.pool.outgrows_cache(),
        };
        match &mut self.pool.chunks[..] {
            [only] => advance.chunk(only, std::mem::take(&mut self.ahead)),
            chunks => advance.chunks(chunks),
        }

        if lingers {
            self.keep_remains(inputs, outbox);
        }
        for chunk in &mut self.pool.chunks {
            collect(chunk, !has_one_trigger, &self.program, triggers, inputs.dt, outbox);
        }
        let died = live_before - self.pool.live();
        if has_one_trigger
            && died > 0
            && let Some(trigger) = triggers.iter().next()
        {
            outbox.released.push((trigger.id.slot, died));
        }
        self.pool.tidy(inputs.simd);
    }
}

/// Lets an emitter modifier change the instance's own copy of the emitter.
impl AsMut<Emitter> for EmitterState {
    fn as_mut(&mut self) -> &mut Emitter {
        &mut self.program_mut().emitter
    }
}

/// Passes on what the births from `first_row` on have fired or reported.
#[inline(always)]
fn announce_births(
    chunk: &mut Chunk,
    first_row: usize,
    program: &EmitterProgram,
    triggers: &Triggers,
    dt: f32,
    outbox: &mut Outbox,
) {
    if program.fires_on(FireOn::Birth) {
        signal_births(chunk, first_row, program, dt);
    }
    if !program.hooks.spawn.is_empty() {
        // One of those may have killed some.
        chunk.settle_deaths();
    }
    collect(chunk, true, program, triggers, dt, outbox);
}

#[inline(never)]
fn signal_births(chunk: &mut Chunk, first_row: usize, program: &EmitterProgram, dt: f32) {
    let mut columns = chunk.columns(&program.layout, first_row..chunk.next_row());
    for row in 0..columns.age.len() {
        let (position, velocity) = (columns.position.get(row), columns.velocity.get(row));
        columns.fates.signal(row, Cause::Birth, position, velocity, columns.age[row] + dt);
    }
}

/// Shortens the run in which birth number `count` falls. Gives its place, and how many were cut off.
fn shorten(runs: &mut [Run], mut count: usize) -> (usize, u32) {
    let mut last = 0;
    while (runs[last].count as usize) < count {
        count -= runs[last].count as usize;
        last += 1;
    }
    let cut_off = runs[last].count - count as u32;
    runs[last].count = count as u32;
    (last, cut_off)
}
