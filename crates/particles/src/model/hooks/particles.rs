//! A chunk of particles, as the spawn and update hooks see it.

use super::{Context, Elevations, Ground, OwnColumns, Values, Xy};
use crate::base::simd::{Block, Float, LaneSet, Lanes, Vector, WIDEST};
use crate::storage::{Cause, Fates, ModifierSlot};
use crate::{EventKind, Range};

/// The columns of a chunk of particles. All have the same length.
#[non_exhaustive]
pub struct Particles<'a> {
    /// In pixels.
    pub position: Xy<&'a mut [f32]>,
    /// In pixels a second.
    pub velocity: Xy<&'a mut [f32]>,
    /// The position before this step. There is one if a modifier constrains or collides.
    pub previous: Option<Xy<&'a mut [f32]>>,
    /// Where the emitter was at the birth. There is one if a modifier says that it uses it.
    pub origin: Option<Xy<&'a [f32]>>,
    /// The start width, in pixels. It is negative for a particle that was born mirrored.
    pub size: &'a mut [f32],
    /// The start rotation, in degrees.
    pub rotation: &'a mut [f32],
    /// Seconds from the birth to the end of this step. At spawn it is not yet positive.
    pub age: &'a [f32],
    /// Seconds from the birth to the death.
    pub life: &'a [f32],
    /// The mass.
    pub mass: Values<'a>,
    /// How far off the ground they are. It is there if a modifier says that it lifts them.
    pub elevations: Option<Elevations<'a>>,
    /// The columns that this modifier asked for.
    pub own: OwnColumns<&'a mut [f32]>,
    /// Time, randomness, spaces and the game's inputs.
    pub context: Context<'a>,
    /// Whether keys have jumped: a loop has started over, or a newer trigger has taken over.
    pub(crate) keys_start_over: bool,
    pub(crate) squash: f32,
    /// Those of the own columns that hold the last bounces.
    pub(crate) bounces: std::ops::Range<usize>,
    pub(crate) contact: Option<&'a mut [f32]>,
    pub(crate) fates: Fates<'a>,
}

impl<'a> Particles<'a> {
    /// The length of each column.
    #[inline]
    pub fn len(&self) -> usize {
        self.age.len()
    }

    /// Whether the columns are empty.
    pub fn is_empty(&self) -> bool {
        self.age.is_empty()
    }

    /// Whether this place holds a live particle.
    pub fn is_alive(&self, index: usize) -> bool {
        self.fates.is_alive(index)
    }

    /// How far through its life a particle is, from 0 to 1.
    pub fn progress(&self, index: usize) -> f32 {
        self.progress_at(Block::single(index)).get()
    }

    /// How much of this step each particle has lived: less than all, if it was born in it.
    #[inline]
    pub fn elapsed(&self) -> Exposure<'a> {
        self.exposure(Range::UNIT)
    }

    /// How much of this step each particle has spent in a part of its life.
    #[inline]
    pub fn exposure(&self, during: Range) -> Exposure<'a> {
        let during = (during != Range::UNIT).then(|| during.ordered());
        Exposure { age: self.age, life: self.life, dt: self.context.dt(), during }
    }

    /// Ends a particle's life with this step.
    pub fn kill(&mut self, index: usize) {
        self.fates.kill(index);
    }

    /// Sends the game an event about a particle, at a place in the columns' space.
    pub fn report(&mut self, index: usize, kind: EventKind, position: impl Into<[f32; 2]>) {
        let velocity = self.velocity.get(index);
        self.fates.signal(index, Cause::Report(kind), position.into(), velocity, 0.0);
    }

    /// Says that a particle came down on the ground at `position`, `lateness` seconds before the end of
    /// the step. That counts as a collision, for sub-emitters and, if it `is_reported`, for the game.
    pub fn land(
        &mut self,
        index: usize,
        position: impl Into<[f32; 2]>,
        lateness: f32,
        is_reported: bool,
    ) {
        let position = position.into();
        let velocity = self.velocity.get(index);
        self.fates.signal(index, Cause::Landing { is_reported }, position, velocity, lateness);
        self.note_bounce(index, position, 0.0, lateness);
    }

    /// Whether a place can be seen elsewhere than it is.
    pub(crate) fn is_seen_from_above(&self) -> bool {
        self.squash != 1.0 || self.elevations.is_some()
    }

    pub(crate) fn ground(&self, index: usize) -> Ground {
        Ground {
            to_world: self.context.frames_to_world().get(index),
            squash: self.squash,
            origin: self.origin.as_ref().map_or([0.0; 2], |origin| origin.get(index)),
        }
    }

    pub(crate) fn height(&self, index: usize) -> f32 {
        self.elevations.as_ref().map_or(0.0, |elevations| elevations.height[index])
    }

    /// Gives the next hook its modifier's own randomness and columns.
    #[inline]
    pub(crate) fn turn_to(&mut self, slot: &ModifierSlot) {
        self.context.salt = slot.salt;
        self.own.columns = slot.columns.clone();
    }

    #[inline(always)]
    pub(crate) fn progress_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        progress(block.load(self.age), block.load(self.life))
    }

    /// The seconds of this step that lie between the birth and the death: how long each moves for.
    #[inline(always)]
    pub(crate) fn lived_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        lived(block.load(self.age), block.load(self.life), self.context.dt())
    }

    /// Where each began this step, once they have moved.
    #[inline(always)]
    pub(crate) fn start_at<L: Lanes>(&self, block: Block<L>) -> Vector<L> {
        match &self.previous {
            Some(previous) => block.load_xy(previous),
            None => {
                block.load_xy(&self.position) - block.load_xy(&self.velocity) * self.lived_at(block)
            }
        }
    }

    /// The ages at which that time begins and ends.
    #[inline(always)]
    pub(crate) fn ages_at<L: Lanes>(&self, block: Block<L>) -> [Float<L>; 2] {
        ages(block.load(self.age), block.load(self.life), self.context.dt())
    }

    /// The progress in the middle of that time, which makes a straight piece of a curve add up exactly.
    #[inline(always)]
    pub(crate) fn mid_progress_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        mid_progress(block.load(self.age), block.load(self.life), self.context.dt())
    }

    /// A bit for each lane whose age has reached its life.
    #[inline(always)]
    pub(crate) fn expiring_at<L: Lanes>(&self, block: Block<L>) -> LaneSet {
        expiring(block.load(self.age), block.load(self.life))
    }

    /// Moves each for as much of the step as it lives, and marks those whose life runs out.
    #[inline(always)]
    pub(crate) fn integrate<L: Lanes>(&mut self, lanes: L) {
        let (len, dt) = (self.len(), self.context.dt());
        let (ages, lives) = (self.age, &self.life[..len]);
        let mut positions = self.position.first(len);
        let velocities = self.velocity.first(len);
        let mut previous = self.previous.as_mut().map(|previous| previous.first(len));
        let alive = &self.fates.alive[..len / WIDEST];
        let dying = &mut self.fates.dying[..len / WIDEST];
        for block in Block::all(lanes, len) {
            let (age, life) = (block.load(ages), block.load(lives));
            let start = block.load_xy(&positions);
            if let Some(previous) = &mut previous {
                block.store_xy(previous, start);
            }
            let end = start + block.load_xy(&velocities) * lived(age, life, dt);
            block.store_xy(&mut positions, end);
            block.insert(dying, expiring(age, life) & block.bitmask(alive));
        }
    }
}

/// The seconds of a step that lie between the birth and the death.
#[inline(always)]
pub(crate) fn lived<L: Lanes>(age: Float<L>, life: Float<L>, dt: f32) -> Float<L> {
    (life - age + dt).min(life).clamp(0.0, age.min(dt))
}

/// The ages at which that time begins and ends.
#[inline(always)]
pub(crate) fn ages<L: Lanes>(age: Float<L>, life: Float<L>, dt: f32) -> [Float<L>; 2] {
    [(age - dt).max(0.0), age.min(life)]
}

/// The progress in the middle of that time.
#[inline(always)]
pub(crate) fn mid_progress<L: Lanes>(age: Float<L>, life: Float<L>, dt: f32) -> Float<L> {
    let [begin, end] = ages(age, life, dt);
    progress((begin + end) * 0.5, life)
}

#[inline(always)]
pub(crate) fn expiring<L: Lanes>(age: Float<L>, life: Float<L>) -> LaneSet {
    // Ages are sums of steps, and must not miss a life of whole steps by their rounding.
    const ALMOST: f32 = 0.999_99;
    (!age.below(life * ALMOST)).bitmask()
}

#[inline(always)]
pub(crate) fn progress<L: Lanes>(age: Float<L>, life: Float<L>) -> Float<L> {
    (age / life.max(1e-9)).saturate()
}

/// The seconds of this step for which something acts on each particle.
#[derive(Clone, Copy)]
pub struct Exposure<'a> {
    age: &'a [f32],
    life: &'a [f32],
    dt: f32,
    during: Option<Range>,
}

impl Exposure<'_> {
    /// The seconds of one particle.
    pub fn get(&self, index: usize) -> f32 {
        self.at(Block::single(index)).get()
    }

    /// The share of its step for which each is exposed, from 0 to 1.
    #[inline(always)]
    pub(crate) fn share_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        if self.during.is_none() {
            return block.splat(1.0);
        }
        self.at(block) / block.load(self.age).clamp(1e-9, self.dt)
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        let age = block.load(self.age);
        let Some(during) = self.during else { return age.min(self.dt) };
        let life = block.load(self.life);
        let (begins, ends) = (life * during.min, life * during.max);
        (age - begins).min(ends - age + self.dt).min(ends - begins).clamp(0.0, self.dt)
    }
}
