//! Sweeps each particle's move against all of its emitter's colliders at once.

mod collider;
mod planes;

pub(crate) use collider::Obstacle;
pub use collider::{Collider, OnHit, Surface};
use planes::{Nearest, Sweep};

use super::Cause;
use super::storage::row_set::lanes_of;
use crate::hooks::{Frames, Particles};
use crate::simd::{Block, Flags, Float, Lanes, Vector, for_each_block};

/// After this many hits in one step, a particle waits where it is for the next.
const MOST_HITS: usize = 8;
/// A hit within this many seconds of the last, and slower than this in px/s, is only resting.
const RECENT: f32 = 0.1;
const GENTLE: f32 = 60.0;
const STUCK: f32 = -1.0;

/// `signals_all` asks for a signal even where the game is not told, for a sub-emitter.
pub(crate) fn collide(particles: &mut Particles<'_>, obstacles: &[Obstacle], signals_all: bool) {
    let Some(contacts) = particles.contact.take() else { return };
    let Some(previous) = particles.previous.take() else { return };
    let context = particles.context;
    let frames = [context.effect_frames(), context.world_frames()];
    for_each_block!(context.simd(), particles.len(), |block| {
        let (contact, start) = (block.load(contacts), block.load_xy(&previous));
        let is_stuck = contact.below(0.0);
        let mut flight = Flight {
            start,
            end: Vector::select(is_stuck, start, block.load_xy(&particles.position)),
            velocity: block.load_xy(&particles.velocity) * is_stuck.select(0.0, 1.0),
            seconds: particles.lived_at(block),
            contact: is_stuck.select(STUCK, (contact - context.dt()).max(0.0)),
            is_free: block.flags(particles.fates.alive) & !is_stuck,
        };
        flight.fly(block, obstacles, &frames, particles, signals_all);
        block.store_xy(&mut particles.position, flight.end);
        block.store_xy(&mut particles.velocity, flight.velocity);
        block.store(contacts, flight.contact);
    });
    particles.previous = Some(previous);
}

/// What is left of each particle's step.
struct Flight<L: Lanes> {
    start: Vector<L>,
    end: Vector<L>,
    velocity: Vector<L>,
    seconds: Float<L>,
    contact: Float<L>,
    /// Alive, and not stuck.
    is_free: Flags<L>,
}

impl<L: Lanes> Flight<L> {
    #[inline(always)]
    fn fly(
        &mut self,
        block: Block<L>,
        obstacles: &[Obstacle],
        frames: &[Frames<'_>; 2],
        particles: &mut Particles<'_>,
        signals_all: bool,
    ) {
        let [effect, world] = [frames[0].at(block), frames[1].at(block)];
        for hits in 1..=MOST_HITS {
            let sweep = Sweep::new(self.start, self.end, effect.scale);
            let mut nearest = Nearest::nothing(block);
            for obstacle in obstacles {
                sweep.against(
                    block,
                    obstacle,
                    if obstacle.is_in_world { &world } else { &effect },
                    &mut nearest,
                );
            }
            let is_hit = nearest.is_hit() & self.is_free;
            if is_hit.bitmask() == 0 {
                return;
            }
            let counts = self.respond(is_hit, &sweep, &nearest, effect.scale);
            if hits == MOST_HITS {
                self.end = Vector::select(is_hit, self.start, self.end);
            }
            let dies = counts & nearest.dies.above(0.5);
            block.insert(particles.fates.dying, dies.bitmask());
            let is_reported = nearest.is_reported.above(0.5);
            self.signal(
                block,
                if signals_all { counts } else { counts & is_reported },
                is_reported,
                particles,
            );
        }
    }

    /// Moves on to the hit and turns the rest of the way. Gives the hits that are more than resting.
    #[inline(always)]
    fn respond(
        &mut self,
        is_hit: Flags<L>,
        sweep: &Sweep<L>,
        hit: &Nearest<L>,
        scale: Float<L>,
    ) -> Flags<L> {
        let (travel, normal) = (self.end - self.start, hit.normal);
        let (place, rest) = (self.start + travel * hit.share, travel * hit.share.one_minus());
        let approach = -travel.dot(normal);
        let is_resting = self.contact.above(0.0) & approach.below(self.seconds * scale * GENTLE);
        let stops = (hit.dies + hit.sticks).above(0.5);
        // One that is born on a surface and leaves it has hit nothing.
        let touches = approach.above(0.0) | hit.depth.above(sweep.skin * 2.0);
        let counts = is_hit & touches & (stops | !is_resting);
        let stops = counts & stops;

        let bounce = is_resting.select(0.0, hit.bounce);
        let clear = normal * (hit.depth + sweep.skin * 0.5);
        let end = Vector::select(
            stops,
            place,
            place + deflect(rest, normal, bounce, hit.friction) + clear,
        );
        let velocity = deflect(self.velocity, normal, bounce, hit.friction)
            * (stops & hit.sticks.above(0.5)).select(0.0, 1.0);
        self.start = Vector::select(is_hit, place, self.start);
        self.end = Vector::select(is_hit, end, self.end);
        self.velocity = Vector::select(is_hit, velocity, self.velocity);
        self.seconds = is_hit.select(self.seconds * hit.share.one_minus(), self.seconds);
        self.contact = stops.select(STUCK, is_hit.select(RECENT, self.contact));
        self.is_free = self.is_free & !stops;
        counts
    }

    #[inline(always)]
    fn signal(
        &self,
        block: Block<L>,
        wanted: Flags<L>,
        is_reported: Flags<L>,
        particles: &mut Particles<'_>,
    ) {
        if wanted.bitmask() == 0 {
            return;
        }
        let [x, y] = [self.start.x.to_array(), self.start.y.to_array()];
        let [across, down] = [self.velocity.x.to_array(), self.velocity.y.to_array()];
        let (seconds, is_reported) = (self.seconds.to_array(), is_reported.bitmask());
        for lane in lanes_of(wanted.bitmask()) {
            let cause = Cause::Collision { is_reported: is_reported >> lane & 1 != 0 };
            particles.fates.signal(
                block.start + lane,
                cause,
                [x[lane], y[lane]],
                [across[lane], down[lane]],
                seconds[lane],
            );
        }
    }
}

/// Reverses the part of `motion` that goes into a surface. Friction takes from the part along it in
/// proportion to that change, so sliding slows alike at any step rate.
#[inline(always)]
fn deflect<L: Lanes>(
    motion: Vector<L>,
    normal: Vector<L>,
    bounce: Float<L>,
    friction: Float<L>,
) -> Vector<L> {
    let push = (-motion.dot(normal)).max(0.0) * (bounce + 1.0);
    let tangent = normal.perpendicular();
    let grip = motion.dot(tangent).clamp(-push * friction, push * friction);
    motion + normal * push - tangent * grip
}
