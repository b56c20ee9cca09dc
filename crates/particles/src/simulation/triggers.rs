//! The triggers of an instance that have not finished, and where each is.

use glam::Vec2;

use super::clock::Clock;
use super::spaces::Spaces;
use super::{Event, Trigger, TriggerId};
use crate::base::lists::push_sparingly;
use crate::base::random::RandomKey;
use crate::base::reusing_clone::reusing_clone;
use crate::base::simd::prefetch_first;
use crate::base::transform::{sanitized_point, shift};
use crate::hooks::Frame;
use crate::model::Schedule;
use crate::{EventKind, Transform};

/// A trigger that has not finished.
#[derive(Clone, Debug)]
pub(crate) struct ActiveTrigger {
    pub id: TriggerId,
    pub key: RandomKey,
    pub clock: Clock,
    pub emitting: bool,
    /// Its age when the game stopped it, or infinity, and when the game last cleared it, if it has.
    pub stopped_at: f64,
    pub cleared_at: Option<f64>,
    /// The age up to which its markers have been reported or skipped.
    pub markers_until: f64,
    /// Whether its emitters have been started.
    pub begun: bool,
    /// Its live particles, and its sub-emitters that are still emitting.
    pub holds: usize,
    /// How often it has been teleported.
    pub jumps: u32,
    pub velocity: [f32; 2],
    /// Where the game has put it.
    pub wanted: Transform,
    /// Where the game had put it at the last update.
    last_frame: Transform,
    /// Where it is at the end of the step.
    stepped: Transform,
    /// How fast it moved in that step.
    pace: Vec2,
    /// Whether the step's start and end can differ.
    is_moving: bool,
}

impl ActiveTrigger {
    pub fn stop(&mut self) {
        self.emitting = false;
        self.stopped_at = self.stopped_at.min(self.clock.time());
    }

    pub fn skip_markers(&mut self) {
        self.markers_until = self.clock.time() + Schedule::INSTANT;
    }

    /// How far the game has moved it since the last update.
    pub fn distance_to_go(&self) -> f32 {
        Vec2::from(self.wanted.position).distance(self.last_frame.position.into())
    }
}

/// An instance's triggers. A particle names its own by the slot.
#[derive(Debug, Default)]
pub(crate) struct Triggers {
    slots: Vec<Option<ActiveTrigger>>,
    free: Vec<u32>,
    next_serial: u64,
    /// Tells its ids from those of other instances.
    owner: u64,
    /// Whether the tables are due for a survey.
    stale: bool,
    shown_stale: bool,
    in_effect: Spaces,
    /// By the groups' places in the effect.
    pub(super) in_groups: Vec<Spaces>,
    /// Whether any has been teleported since the last step.
    pub has_jumped: bool,
    pub tints: Vec<[f32; 4]>,
    pub any_tinted: bool,
}

reusing_clone!(Triggers {
    slots,
    free,
    next_serial,
    owner,
    stale,
    shown_stale,
    in_effect,
    in_groups,
    has_jumped,
    tints,
    any_tinted,
});

impl Triggers {
    /// Those of a group, or of the effect itself.
    #[inline]
    pub fn spaces(&self, group: Option<usize>) -> &Spaces {
        group.and_then(|group| self.in_groups.get(group)).unwrap_or(&self.in_effect)
    }

    /// The age of the one that was fired last.
    pub fn newest_age(&self) -> f64 {
        self.iter().max_by_key(|active| active.id.serial).map_or(0.0, |active| active.clock.time())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &ActiveTrigger> {
        self.slots.iter().flatten()
    }

    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut ActiveTrigger> {
        self.slots.iter_mut().flatten()
    }

    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<&ActiveTrigger> {
        self.slots.get(slot as usize)?.as_ref()
    }

    #[inline]
    pub fn in_slot_mut(&mut self, slot: u32) -> Option<&mut ActiveTrigger> {
        self.slots.get_mut(slot as usize)?.as_mut()
    }

    pub fn get(&self, id: TriggerId) -> Option<&ActiveTrigger> {
        self.in_slot(id.slot).filter(|active| active.id == id)
    }

    pub fn get_mut(&mut self, id: TriggerId) -> Option<&mut ActiveTrigger> {
        self.in_slot_mut(id.slot).filter(|active| active.id == id)
    }

    #[inline]
    pub fn hold(&mut self, slot: u32, count: usize) {
        if let Some(active) = self.in_slot_mut(slot) {
            active.holds += count;
        }
    }

    #[inline]
    pub fn release(&mut self, slot: u32, count: usize) {
        if let Some(active) = self.in_slot_mut(slot) {
            active.holds -= count;
        }
    }

    pub fn insert(&mut self, trigger: &Trigger, key: RandomKey) -> TriggerId {
        let slot = self.free.pop().unwrap_or_else(|| {
            push_sparingly(&mut self.slots, None);
            push_sparingly(&mut self.tints, [1.0; 4]);
            self.free.reserve(self.slots.len());
            self.slots.len() as u32 - 1
        });
        let id = TriggerId { slot, serial: self.next_serial, owner: self.owner };
        self.next_serial += 1;
        let transform = trigger.transform.sanitized(Transform::IDENTITY);
        self.tints[slot as usize] = trigger.tint.clamped().channels();
        self.slots[slot as usize] = Some(ActiveTrigger {
            id,
            key,
            clock: Clock::default(),
            emitting: true,
            stopped_at: f64::INFINITY,
            cleared_at: None,
            markers_until: -1.0,
            begun: false,
            holds: 0,
            jumps: 0,
            velocity: sanitized_point(trigger.velocity).unwrap_or_default(),
            wanted: transform,
            last_frame: transform,
            stepped: transform,
            pace: Vec2::ZERO,
            is_moving: false,
        });
        self.place(id, transform, true);
        id
    }

    /// Without `jump`, it travels there during the next update. False if it has finished.
    pub fn place(&mut self, id: TriggerId, transform: Transform, jump: bool) -> bool {
        let Some(active) = self.get_mut(id) else { return false };
        active.wanted = transform.sanitized(active.wanted);
        active.is_moving = true;
        let frame = Frame::from(active.wanted);
        if jump || !active.begun {
            let has_jumped = active.begun && active.stepped != active.wanted;
            active.last_frame = active.wanted;
            active.stepped = active.wanted;
            active.jumps = active.jumps.wrapping_add(has_jumped.into());
            self.has_jumped |= has_jumped;
            self.in_effect.step_start.set(id.slot, frame);
            self.in_effect.to_world.set(id.slot, frame);
            self.in_effect.from_world.set(id.slot, frame.inverse());
            self.stale = true;
        }
        self.in_effect.shown.set(id.slot, frame);
        self.shown_stale = true;
        true
    }

    /// Moves each trigger to where it is `share` of the way through the frame, for a step of `dt`.
    pub fn begin_step(&mut self, dt: f64, share: f32) {
        for active in self.slots.iter_mut().flatten() {
            active.clock.tick(dt);
            if !active.is_moving {
                continue;
            }
            self.in_effect
                .step_start
                .set(active.id.slot, *self.in_effect.to_world.get(active.id.slot));
            self.stale = true;
            let end = active.last_frame.toward(active.wanted, share);
            if dt > 0.0 {
                active.pace =
                    (Vec2::from(end.position) - Vec2::from(active.stepped.position)) / dt as f32;
            }
            if end == active.stepped {
                active.is_moving = end != active.wanted;
            } else {
                active.stepped = end;
                let frame = Frame::from(end);
                self.in_effect.to_world.set(active.id.slot, frame);
                self.in_effect.from_world.set(active.id.slot, frame.inverse());
            }
        }
        self.survey();
    }

    /// Puts each where it was `seconds` ago at its present pace, with no trace of a jump. It then has
    /// the way back to where the game wants it to go.
    pub fn retrace(&mut self, seconds: f32) {
        for slot in 0..self.slots.len() as u32 {
            let Some(active) = self.in_slot_mut(slot) else { continue };
            let ActiveTrigger { id, wanted, pace, .. } = *active;
            let position = (Vec2::from(wanted.position) - pace * seconds).into();
            self.place(id, Transform { position, ..wanted }, true);
            self.place(id, wanted, false);
        }
        self.has_jumped = false;
        self.survey();
    }

    pub fn shift(&mut self, by: [f32; 2]) {
        for active in self.iter_mut() {
            for transform in [&mut active.wanted, &mut active.last_frame, &mut active.stepped] {
                shift(&mut transform.position, by);
            }
        }
        for spaces in self.in_groups.iter_mut().chain([&mut self.in_effect]) {
            let Spaces { to_world, from_world, step_start, shown } = spaces;
            for table in [&mut *to_world, step_start, shown] {
                table.frames_mut().iter_mut().for_each(|frame| shift(&mut frame.origin, by));
            }
            for (back, forth) in from_world.frames_mut().iter_mut().zip(to_world.frames_mut()) {
                *back = forth.inverse();
            }
        }
    }

    pub fn prefetch(&self) {
        prefetch_first(&self.slots);
        self.in_effect.to_world.prefetch();
        self.in_effect.from_world.prefetch();
        self.in_effect.step_start.prefetch();
    }

    #[inline]
    pub fn end_frame(&mut self) {
        self.iter_mut().for_each(|active| active.last_frame = active.wanted);
    }

    /// Brings up to date what the kernels know about the live triggers.
    #[inline]
    pub fn survey(&mut self) {
        if self.stale || self.shown_stale {
            self.survey_again();
        }
    }

    fn survey_again(&mut self) {
        let slots = || self.slots.iter().flatten().map(|active| active.id.slot);
        if std::mem::take(&mut self.stale) {
            self.in_effect.to_world.survey(slots());
            self.in_effect.from_world.survey(slots());
            self.in_effect.step_start.survey(slots());
        }
        if std::mem::take(&mut self.shown_stale) {
            self.in_effect.shown.survey(slots());
            self.any_tinted = slots().any(|slot| self.tints[slot as usize] != [1.0; 4]);
        }
    }

    /// Frees the triggers that have finished, and tells the game.
    pub fn retire(&mut self, events: &mut Vec<Event>, last_marker: f64) {
        let has_finished = |active: &mut ActiveTrigger| {
            let awaits_marker =
                active.stopped_at.is_infinite() && active.markers_until < last_marker;
            !active.emitting && active.holds == 0 && !awaits_marker
        };
        let mut last = None;
        for slot in &mut self.slots {
            if let Some(ActiveTrigger { id, wanted, .. }) = slot.take_if(has_finished) {
                let kind = EventKind::TriggerFinished;
                last = Some(Event { kind, position: wanted.position, trigger: id, emitter: None });
                events.extend(last);
                self.free.push(id.slot);
                self.stale = true;
                self.shown_stale = true;
            }
        }
        if self.len() == 0 {
            events.extend(last.map(|event| Event { kind: EventKind::Finished, ..event }));
        }
    }

    /// For an instance that is new, or as new.
    pub fn belong_to(&mut self, owner: u64) {
        self.owner = owner;
        self.next_serial = 0;
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.free.clear();
        self.tints.clear();
        self.has_jumped = false;
    }
}
