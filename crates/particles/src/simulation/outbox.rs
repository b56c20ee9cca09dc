//! What leaves an emitter during its step: events for the game, and firings for other emitters.

use glam::Vec2;

use super::emission::{Following, Heritage, Parent};
use super::triggers::Triggers;
use super::{Event, Row};
use crate::base::random::RandomKey;
use crate::base::reusing_clone::reusing_clone;
use crate::hooks::{FireOn, Firing, Ground};
use crate::program::EmitterProgram;
use crate::storage::{Cause, Chunk, Column, Signal, members};
use crate::{EventKind, Transform};

/// A firing on its way to its sub-emitter.
#[derive(Clone)]
pub(crate) struct Fired {
    /// The place of the emitter that is to run it.
    pub child: usize,
    /// The trigger's slot.
    pub trigger: u32,
    pub key: RandomKey,
    /// The seconds from then to the end of the step.
    pub lateness: f32,
    /// It is in world space until it is handed over.
    pub parent: Parent,
}

#[derive(Default)]
pub(crate) struct Outbox {
    pub events: Vec<Event>,
    pub fired: Vec<Fired>,
    /// The slots of triggers, and how many of their particles are gone.
    pub released: Vec<(u32, usize)>,
    /// The slot of each dead particle whose ribbons linger, and so keep its trigger from finishing.
    pub held: Vec<u32>,
}

reusing_clone!(Outbox { events, fired, released, held });

impl Outbox {
    /// Beyond this many in one step, sub-emitters are not fired.
    pub const MOST_FIRED: usize = 1 << 18;

    /// Beyond this many in one update, particles report nothing.
    const MOST_EVENTS: usize = 1 << 22;

    fn release(&mut self, slot: u32) {
        match self.released.last_mut() {
            Some((last, count)) if *last == slot => *count += 1,
            _ => self.released.push((slot, 1)),
        }
    }
}

/// Empties a chunk's buffers into the outbox, in order of birth.
#[inline(always)]
pub(super) fn collect(
    chunk: &mut Chunk,
    release_dead: bool,
    program: &EmitterProgram,
    triggers: &Triggers,
    dt: f32,
    outbox: &mut Outbox,
) {
    if chunk.has_deaths() {
        if release_dead {
            release_dying(chunk, outbox);
        }
        chunk.forget_deaths();
    }
    if !chunk.signals.is_empty() {
        deliver_all(chunk, program, triggers, dt, outbox);
    }
}

#[inline(never)]
pub(super) fn release_dying(chunk: &Chunk, outbox: &mut Outbox) {
    members(chunk.dying()).for_each(|row| outbox.release(chunk.triggers()[row]));
}

fn deliver_all(
    chunk: &mut Chunk,
    program: &EmitterProgram,
    triggers: &Triggers,
    dt: f32,
    outbox: &mut Outbox,
) {
    chunk.signals.sort_unstable_by_key(|signal| (signal.row, signal.number));
    for signal in &chunk.signals {
        deliver(signal, Row { chunk, index: signal.row as usize, program }, triggers, dt, outbox);
    }
    chunk.signals.clear();
}

fn deliver(signal: &Signal, row: Row<'_>, triggers: &Triggers, dt: f32, outbox: &mut Outbox) {
    let program = row.program;
    let slot = row.slot();
    let Some(trigger) = triggers.in_slot(slot) else { return };
    let to_world = &triggers.spaces(program.standpoint().group).to_world;
    let ground = row.ground(to_world);
    let is_landing = matches!(signal.cause, Cause::Landing { .. });
    let position = ground
        .show(signal.position, if is_landing { 0.0 } else { row.height(signal.lateness, dt) });

    let kind = match signal.cause {
        Cause::Report(kind) => Some(kind),
        Cause::Death => program.emitter.report_deaths.then_some(EventKind::Death),
        Cause::Collision { is_reported } | Cause::Landing { is_reported } => {
            is_reported.then_some(EventKind::Collision)
        }
        Cause::Birth | Cause::Along(_) => None,
    };
    if let Some(kind) = kind
        && outbox.events.len() < Outbox::MOST_EVENTS
    {
        outbox.events.push(Event {
            kind,
            position,
            trigger: trigger.id,
            emitter: Some(program.id),
        });
    }

    for (place, (firing, link)) in program.sub_emitters().enumerate() {
        if !answers(&firing, place, signal.cause) || outbox.fired.len() >= Outbox::MOST_FIRED {
            continue;
        }
        // A particle that fires more than once does so at different ages.
        let repeats = matches!(firing.on, FireOn::Way | FireOn::Collision);
        let moment = if repeats { row.get(Column::Age) - signal.lateness } else { 0.0 };
        let key = RandomKey(row.seed()).and(link.salt.0).and(moment.to_bits());
        if firing.chance < 1.0 && key.named("chance").unit() >= firing.chance {
            continue;
        }
        let following = Following {
            emitter: program.id,
            seed: row.seed(),
            last_position: position,
            is_dead: false,
        };
        let parent = Parent {
            transform: Transform { position, ..to_world.get(slot).place([0.0; 2], 0.0) },
            heritage: heritage(&firing, signal, row, &ground),
            share_of_velocity: firing.inherit_velocity,
            following: firing.follow.then_some(following),
        };
        let lateness = signal.lateness.max(0.0);
        outbox.fired.push(Fired { child: link.child, trigger: slot, key, lateness, parent });
    }
}

fn answers(firing: &Firing<'_>, place: usize, cause: Cause) -> bool {
    match cause {
        Cause::Birth => firing.on == FireOn::Birth,
        Cause::Death => firing.on == FireOn::Death,
        Cause::Collision { .. } | Cause::Landing { .. } => firing.on == FireOn::Collision,
        Cause::Along(asked) => usize::from(asked) == place,
        Cause::Report(_) => false,
    }
}

/// In world space.
fn heritage(firing: &Firing<'_>, signal: &Signal, row: Row<'_>, ground: &Ground) -> Heritage {
    let frame = &ground.to_world;
    // A newborn's age is not yet counted to the end of the step.
    let age = (row.get(Column::Age) - signal.lateness).max(0.0);
    let rotation = || row.get(Column::Rotation) + row.get_or(Column::Spin, 0.0) * age;
    let velocity = ground.show_velocity(signal.velocity, row.get_or(Column::Rise, 0.0));
    Heritage {
        velocity: (Vec2::from(velocity) * firing.inherit_velocity).into(),
        color: if firing.inherit_color { row.start_color() } else { [1.0; 3] },
        size: firing.inherit_size.then(|| row.get(Column::Size).abs() * frame.scale),
        rotation: firing.inherit_rotation.then(|| frame.rotation + rotation() * frame.hand),
        life_left: firing.inherit_life.then(|| row.get(Column::Life) - age),
    }
}
