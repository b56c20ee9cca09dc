//! Sweeps each particle's move against all of its emitter's colliders at once.

mod contact;
mod planes;
mod vicinity;

use contact::Contact;
use planes::{Nearest, Sweep};
use vicinity::Vicinities;

use crate::Space;
use crate::base::simd::{Block, Flags, Float, Lanes, Vector, for_each_live_block};
use crate::hooks::{Context, Frames, LaneFrame, Obstacle, Particles};
use crate::storage::{Cause, lanes_of};

/// After this many hits in one step, a particle waits where it is for the next.
const MOST_HITS: usize = 8;
/// A hit soon after the last, and slower than this in px/s, is only resting.
const GENTLE: f32 = 60.0;
/// A stuck particle keeps this much speed, so that an arrow in a wall still points into it.
const TRACE: f32 = 1e-4;

/// `signals_all` asks for a signal even where the game is not told, for a sub-emitter.
pub(crate) fn collide(particles: &mut Particles<'_>, obstacles: &[Obstacle], signals_all: bool) {
    let Some(contacts) = particles.contact.take() else { return };
    let Some(previous) = particles.previous.take() else { return };
    let context = particles.context;
    let spaces = Spaces::of(context);
    let vicinities = spaces.vicinities(obstacles, context.dt());
    for_each_live_block!(context.simd(), particles.len(), particles.fates.alive, |block| {
        let contact = Contact::load(block, contacts);
        let start = block.load_xy(&previous);
        let is_stuck = contact.is_stuck();
        let end = block.load_xy(&particles.position);
        if (is_stuck | vicinities.all.meets(start, end)).bitmask() == 0 {
            contact.aged(context.dt()).store(block, contacts);
            continue;
        }
        let mut flight = Flight {
            start,
            end: Vector::select(is_stuck, start, end),
            velocity: block.load_xy(&particles.velocity),
            seconds: particles.lived_at(block),
            contact: contact.aged(context.dt()),
            is_free: block.flags(particles.fates.alive) & !is_stuck,
        };
        let frames = spaces.at(block, start);
        flight.fly(block, (obstacles, &vicinities), &frames, particles, signals_all);
        let is_stuck = flight.contact.is_stuck();
        if is_stuck.bitmask() != 0 {
            flight.velocity =
                Vector::select(is_stuck, flight.contact.direction() * TRACE, flight.velocity);
        }
        block.store_xy(&mut particles.position, flight.end);
        block.store_xy(&mut particles.velocity, flight.velocity);
        flight.contact.store(block, contacts);
    });
    particles.previous = Some(previous);
}

/// The effect's space and the world's, as the columns see them.
struct Spaces<'a> {
    is_local: bool,
    effect: Frames<'a>,
    world: Frames<'a>,
    to_effect: Frames<'a>,
    /// From the effect's space to the world's, at the start and at the end of the step.
    placed: [Frames<'a>; 2],
    per_second: f32,
    /// Whether all triggers are in one place, and stay there.
    is_still: bool,
}

impl<'a> Spaces<'a> {
    fn of(context: Context<'a>) -> Self {
        let inputs = context.inputs;
        let placed =
            [inputs.step_start, inputs.to_world].map(|table| table.for_particles(context.triggers));
        Self {
            is_local: inputs.space == Space::Local,
            effect: context.effect_frames(),
            world: context.world_frames(),
            to_effect: context.frames_to_effect(),
            placed,
            per_second: context.dt().recip(),
            is_still: placed[0].shared().is_some() && placed[0].shared() == placed[1].shared(),
        }
    }

    fn vicinities(&self, obstacles: &[Obstacle], dt: f32) -> Vicinities {
        match (self.effect.shared(), self.world.shared()) {
            (Some(effect), Some(world)) if self.is_still => {
                Vicinities::of(obstacles, effect, world, dt)
            }
            _ => Vicinities::EVERYWHERE,
        }
    }

    /// Each with how fast it is moving past `place`.
    #[inline(always)]
    fn at<L: Lanes>(&self, block: Block<L>, place: Vector<L>) -> [(LaneFrame<L>, Vector<L>); 2] {
        let effect = self.effect.at(block);
        let world = self.world.at(block);
        let still = block.splat_xy([0.0; 2]);
        if self.is_still {
            return [(effect, still), (world, still)];
        }
        let in_effect = self.to_effect.at(block).point(place);
        let carried = (self.placed[1].at(block).point(in_effect)
            - self.placed[0].at(block).point(in_effect))
            * self.per_second;
        if self.is_local {
            [(effect, still), (world, -world.vector(carried))]
        } else {
            [(effect, carried), (world, still)]
        }
    }
}

/// What is left of each particle's step.
struct Flight<L: Lanes> {
    start: Vector<L>,
    end: Vector<L>,
    velocity: Vector<L>,
    seconds: Float<L>,
    contact: Contact<L>,
    /// Alive, and not stuck.
    is_free: Flags<L>,
}

impl<L: Lanes> Flight<L> {
    #[inline(always)]
    fn fly(
        &mut self,
        block: Block<L>,
        (obstacles, vicinities): (&[Obstacle], &Vicinities),
        [effect, world]: &[(LaneFrame<L>, Vector<L>); 2],
        particles: &mut Particles<'_>,
        signals_all: bool,
    ) {
        let scale = effect.0.scale;
        for hits in 1..=MOST_HITS {
            let sweep = Sweep::new(self.start, self.end, self.seconds, scale);
            let mut nearest = Nearest::nothing(block);
            for (place, obstacle) in obstacles.iter().enumerate() {
                if (vicinities.get(place).meets(self.start, self.end) & self.is_free).bitmask() == 0
                {
                    continue;
                }
                sweep.against(
                    block,
                    obstacle,
                    if obstacle.is_in_world { world } else { effect },
                    &mut nearest,
                );
            }
            let is_hit = nearest.is_hit() & self.is_free;
            if is_hit.bitmask() == 0 {
                return;
            }
            let counts = self.respond(is_hit, &sweep, &nearest, scale);
            if hits == MOST_HITS {
                self.end = Vector::select(is_hit, self.start, self.end);
            }
            let dies = counts & nearest.dies;
            block.insert(particles.fates.dying, dies.bitmask());
            let is_reported = nearest.is_reported;
            self.note_bounces(block, counts, particles);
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
        // All but the place of the hit is worked out as the surface sees it.
        let normal = hit.normal;
        let carried = hit.velocity * self.seconds;
        let travel = self.end - self.start - carried;
        let left = hit.share.one_minus();
        let place = self.start + (self.end - self.start) * hit.share;
        let rest = travel * left;
        let approach = -travel.dot(normal);
        let is_resting = self.contact.is_recent() & approach.below(self.seconds * scale * GENTLE);
        let stops = hit.dies | hit.sticks;
        // One that is born on a surface and leaves it has hit nothing.
        let touches = approach.above(0.0) | hit.depth.above(sweep.skin * 2.0);
        let counts = is_hit & touches & (stops | !is_resting);
        let stops = counts & stops;

        let bounce = is_resting.select(0.0, hit.bounce);
        let clear = normal * (hit.depth + sweep.skin * 0.5);
        let deflected =
            place + carried * left + deflect(rest, normal, bounce, hit.friction) + clear;
        // Lifted clear and falling back in each step, it would walk down a slope that friction holds it on.
        let is_held = self.contact.is_recent()
            & !bounce.above(0.0)
            & (approach * hit.share).below(sweep.skin * 2.0)
            & is_gripped(travel, normal, hit.friction);
        let held = self.start + carried + normal * hit.depth;
        let end = Vector::select(stops, place, Vector::select(is_held, held, deflected));

        let relative = self.velocity - hit.velocity;
        let is_still = !bounce.above(0.0) & is_gripped(relative, normal, hit.friction);
        let velocity = hit.velocity
            + deflect(relative, normal, bounce, hit.friction) * is_still.select(0.0, 1.0);
        let velocity = velocity * (stops & hit.sticks).select(0.0, 1.0);
        self.start = Vector::select(is_hit, place, self.start);
        self.end = Vector::select(is_hit, end, self.end);
        self.velocity = Vector::select(is_hit, velocity, self.velocity);
        self.seconds = is_hit.select(self.seconds * left, self.seconds);
        self.contact = self.contact.hit(is_hit).stuck(stops, travel);
        self.is_free = self.is_free & !stops;
        counts
    }

    #[inline(always)]
    fn note_bounces(&self, block: Block<L>, hits: Flags<L>, particles: &mut Particles<'_>) {
        if particles.bounces.is_empty() {
            return;
        }
        let [x, y] = [self.start.x.to_array(), self.start.y.to_array()];
        let seconds = self.seconds.to_array();
        for lane in lanes_of(hits.bitmask()) {
            let index = block.start + lane;
            particles.note_bounce(
                index,
                [x[lane], y[lane]],
                particles.height(index),
                seconds[lane],
            );
        }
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
        let seconds = self.seconds.to_array();
        let is_reported = is_reported.bitmask();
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

/// Whether friction takes all of a `motion` that does not bounce.
#[inline(always)]
fn is_gripped<L: Lanes>(motion: Vector<L>, normal: Vector<L>, friction: Float<L>) -> Flags<L> {
    motion.dot(normal.perpendicular()).abs().below(-motion.dot(normal) * friction)
}
