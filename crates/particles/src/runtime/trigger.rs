//! Each firing of an instance.

use super::clock::Clock;
use super::{Event, EventKind, lookahead};
use crate::hooks::{Frame, FrameTable};
use crate::random::Key;
use crate::simd::prefetch;
use crate::{Color, Transform};

/// Where and how an instance is fired once more. A position or a [`Transform`] converts into one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// Its place in the world, whatever the instance's own is.
    pub transform: Transform,
    /// Multiplies the colour of its particles.
    pub tint: Color,
    /// Makes it repeat exactly. Without one, each trigger of an instance differs.
    pub seed: Option<u64>,
    /// How fast whatever fired it was moving, for a first burst that inherits velocity.
    pub velocity: [f32; 2],
}

impl Trigger {
    /// A trigger at a position or a [`Transform`].
    pub fn at(transform: impl Into<Transform>) -> Self {
        Self { transform: transform.into(), ..Self::default() }
    }

    /// Sets the tint.
    pub fn with_tint(self, tint: impl Into<Color>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// Sets the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the velocity.
    pub fn with_velocity(self, velocity: impl Into<[f32; 2]>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }
}

impl<T: Into<Transform>> From<T> for Trigger {
    fn from(transform: T) -> Self {
        Self::at(transform)
    }
}

/// Names a trigger within its instance. Once the trigger has finished, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TriggerId {
    pub(crate) slot: u32,
    serial: u64,
}

/// A trigger that has not finished.
#[derive(Clone, Debug)]
pub(crate) struct Live {
    pub id: TriggerId,
    pub key: Key,
    pub clock: Clock,
    pub emitting: bool,
    /// Whether its emitters have been started.
    pub begun: bool,
    /// Its live particles, and its sub-emitters that are still emitting.
    pub holds: usize,
    pub velocity: [f32; 2],
    /// Where the game has put it.
    pub wanted: Transform,
    /// Where the game had put it at the last update.
    last_frame: Transform,
    /// Where it is at the end of the step.
    stepped: Transform,

    /// Whether the step's start and end can differ.
    is_moving: bool,
}

/// An instance's triggers. A particle names its own by the slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Triggers {
    slots: Vec<Option<Live>>,
    free: Vec<u32>,
    next_serial: u64,
    /// Whether the tables are due for a survey.
    stale: bool,
    shown_stale: bool,
    pub to_world: FrameTable,
    pub from_world: FrameTable,
    /// To world space as of the start of the step.
    pub step_start: FrameTable,
    /// Whether any has been teleported since the last step.
    pub has_jumped: bool,
    /// To world space as of this frame, which can be ahead of the last step.
    pub shown: FrameTable,
    pub tints: Vec<[f32; 4]>,
    pub any_tinted: bool,
}

impl Triggers {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Live> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Live> {
        self.slots.iter_mut().flatten()
    }

    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<&Live> {
        self.slots.get(slot as usize)?.as_ref()
    }

    #[inline]
    pub fn in_slot_mut(&mut self, slot: u32) -> Option<&mut Live> {
        self.slots.get_mut(slot as usize)?.as_mut()
    }

    pub fn get(&self, id: TriggerId) -> Option<&Live> {
        self.in_slot(id.slot).filter(|live| live.id == id)
    }

    pub fn get_mut(&mut self, id: TriggerId) -> Option<&mut Live> {
        self.in_slot_mut(id.slot).filter(|live| live.id == id)
    }

    #[inline]
    pub fn hold(&mut self, slot: u32, count: usize) {
        if let Some(live) = self.in_slot_mut(slot) {
            live.holds += count;
        }
    }

    #[inline]
    pub fn release(&mut self, slot: u32, count: usize) {
        if let Some(live) = self.in_slot_mut(slot) {
            live.holds -= count;
        }
    }

    pub fn insert(&mut self, trigger: &Trigger, key: Key) -> TriggerId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.tints.push([1.0; 4]);
            self.free.reserve(self.slots.len());
            self.slots.len() as u32 - 1
        });
        let id = TriggerId { slot, serial: self.next_serial };
        self.next_serial += 1;
        let transform = trigger.transform.tamed(Transform::IDENTITY);
        self.tints[slot as usize] = trigger.tint.clamped().channels();
        self.slots[slot as usize] = Some(Live {
            id,
            key,
            clock: Clock::default(),
            emitting: true,
            begun: false,
            holds: 0,
            velocity: crate::transform::tame_point(trigger.velocity).unwrap_or_default(),
            wanted: transform,
            last_frame: transform,
            stepped: transform,

            is_moving: false,
        });
        self.place(id, transform, true);
        id
    }

    /// Without `jump`, it travels there during the next update. False if it has finished.
    pub fn place(&mut self, id: TriggerId, transform: Transform, jump: bool) -> bool {
        let Some(live) = self.get_mut(id) else { return false };
        live.wanted = transform.tamed(live.wanted);
        live.is_moving = true;
        let frame = Frame::from(live.wanted);
        if jump || !live.begun {
            let has_jumped = live.begun && live.stepped != live.wanted;
            (live.last_frame, live.stepped) = (live.wanted, live.wanted);
            self.has_jumped |= has_jumped;
            self.step_start.set(id.slot, frame);
            self.to_world.set(id.slot, frame);
            self.from_world.set(id.slot, frame.inverse());
            self.stale = true;
        }
        self.shown.set(id.slot, frame);
        self.shown_stale = true;
        true
    }

    /// Moves each trigger to where it is `share` of the way through the frame, for a step of `dt`.
    pub fn begin_step(&mut self, dt: f64, share: f32) {
        for live in self.slots.iter_mut().flatten() {
            live.clock.tick(dt);
            if !live.is_moving {
                continue;
            }
            self.step_start.set(live.id.slot, *self.to_world.get(live.id.slot));
            self.stale = true;
            let end = live.last_frame.toward(live.wanted, share);
            if end == live.stepped {
                live.is_moving = end != live.wanted;
            } else {
                live.stepped = end;
                let frame = Frame::from(end);
                self.to_world.set(live.id.slot, frame);
                self.from_world.set(live.id.slot, frame.inverse());
            }
        }
        self.survey();
    }

    pub fn prefetch(&self) {
        prefetch(lookahead::first(&self.slots));
        [&self.to_world, &self.from_world, &self.step_start]
            .into_iter()
            .for_each(FrameTable::prefetch);
    }

    pub fn end_frame(&mut self) {
        self.iter_mut().for_each(|live| live.last_frame = live.wanted);
    }

    /// Brings up to date what the kernels know about the live triggers.
    pub fn survey(&mut self) {
        let slots = || self.slots.iter().flatten().map(|live| live.id.slot);
        if std::mem::take(&mut self.stale) {
            self.to_world.survey(slots());
            self.from_world.survey(slots());
            self.step_start.survey(slots());
        }
        if std::mem::take(&mut self.shown_stale) {
            self.shown.survey(slots());
            self.any_tinted = slots().any(|slot| self.tints[slot as usize] != [1.0; 4]);
        }
    }

    /// Frees the triggers that have finished, and tells the game.
    pub fn retire(&mut self, events: &mut Vec<Event>) {
        let mut last = None;
        for slot in &mut self.slots {
            if let Some(Live { id, wanted, .. }) =
                slot.take_if(|live| !live.emitting && live.holds == 0)
            {
                let kind = EventKind::TriggerFinished;
                last = Some(Event { kind, position: wanted.position, trigger: id, emitter: None });
                events.extend(last);
                self.free.push(id.slot);
                (self.stale, self.shown_stale) = (true, true);
            }
        }
        if self.len() == 0 {
            events.extend(last.map(|event| Event { kind: EventKind::Finished, ..event }));
        }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.free.clear();
        self.tints.clear();
    }
}
