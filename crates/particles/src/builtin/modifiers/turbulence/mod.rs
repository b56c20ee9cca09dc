mod noise;

use glam::Vec2;
use noise::{Spot, Turn};

use crate::base::simd::{Block, Float, Lanes, Vector, WIDEST, Xy, fraction, vectorized};
use crate::hooks::{Hook, Particles, Reach, Shift, Stage, Step, Work, mid_progress};
use crate::{Animated, Modifier, Properties, Range, Space};

/// Carries particles along swirling currents, which neither gather them nor spread them out.
/// The currents stay where they are in the world, unless the emitter is in local space.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Motion")]
#[non_exhaustive]
pub struct Turbulence {
    /// The typical speed of the currents, over a particle's life.
    #[property(default = 60.0, unit = "px/s", slider = 0.0..=300.0)]
    pub strength: Animated,
    /// How far apart the swirls are.
    #[property(default = 100.0, unit = "px", limits = 0.1..=1e6, slider = 5.0..=500.0)]
    pub size: f32,
    /// How quickly the currents change.
    #[property(default = 0.3, unit = "/s", limits = 0.0..=100.0, slider = 0.0..=3.0)]
    pub change: f32,
    /// Layers of ever finer swirls. Each costs as much as the first.
    #[property(default = 1, limits = 1.0..=4.0)]
    pub detail: u32,
    /// The part of a life in which it acts, from 0 at birth to 1 at death.
    #[property(default = Range::UNIT, limits = 0.0..=1.0)]
    pub during: Range,
}

/// One instance's currents.
#[derive(Clone, Default)]
pub struct Currents {
    seed: u32,
    /// How far the noise's gradients have turned, in turns.
    phase: f64,
    /// Where the world's first origin now is, so that they stay as they were when it moves.
    origin: Vec2,
}

impl Modifier for Turbulence {
    type State = Currents;
    const STAGE: Stage = Stage::Steer;
    const HOOKS: &[Hook] = &[Hook::Step, Hook::Update];

    fn shift_origin(&self, currents: &mut Currents, shift: &mut Shift<'_>) {
        if shift.space() == Space::World {
            currents.origin += Vec2::from(shift.offset());
        }
    }

    fn reach(&self, reach: &mut Reach) {
        // A current is seldom twice as fast as the typical one, and never for long.
        reach.carry(self.strength.mean_magnitude() * 2.0 * (self.detail as f32).sqrt());
    }

    fn work(&self) -> Work {
        Work::for_each_particle(5.0 * self.detail as f32)
    }

    fn step(&self, currents: &mut Currents, step: &mut Step<'_>) {
        currents.seed = step.random("seed", 0.0..=1.0).to_bits();
        currents.phase = fraction(currents.phase + f64::from(self.change * step.dt()));
    }

    fn update(&self, currents: &Currents, particles: &mut Particles<'_>) {
        let turn = Turn::of(currents.phase);
        vectorized!(particles.context.simd(), |lanes: Narrow| {
            let (context, len) = (particles.context, particles.len());
            let exposure = particles.exposure(self.during);
            let frames = context.effect_frames();
            let strength = context.animate("strength", &self.strength);
            let (ages, lives) = (particles.age, &particles.life[..len]);
            let alive = &particles.fates.alive[..len / WIDEST];
            let positions = particles.position.first(len);
            let mut velocities = particles.velocity.first(len);
            let (origin, seed, size, dt) =
                (currents.origin, currents.seed, self.size, context.dt());
            let mut blocks = Block::all(lanes, len);
            let mut probes = [None; BLOCKS_AT_ONCE];
            loop {
                let mut count = 0;
                while count < BLOCKS_AT_ONCE
                    && let Some(block) = blocks.next()
                {
                    if block.bitmask(alive) == 0 {
                        continue;
                    }
                    let scale = frames.scale_at(block);
                    let position = block.load_xy(&positions) - block.splat_xy(origin.into());
                    let place = position.over(scale * size);
                    let progress = mid_progress(block.load(ages), block.load(lives), dt);
                    let speed = strength.at(block, progress) * (scale * turn.gain);
                    let speed = speed * exposure.share_at(block);
                    probes[count] = Some(Probe::new(block, place, speed, seed));
                    count += 1;
                }
                self.carry(&mut probes[..count], seed, turn, &mut velocities);
                if count < BLOCKS_AT_ONCE {
                    break;
                }
            }
        });
    }
}

impl Turbulence {
    /// Adds the flow of each layer, starting from the `probes` of the first.
    #[inline(always)]
    fn carry<L: Lanes>(
        &self,
        probes: &mut [Option<Probe<L>>],
        seed: u32,
        turn: Turn,
        velocities: &mut Xy<&mut [f32]>,
    ) {
        for layer in 1..=self.detail {
            for probe in probes.iter_mut().flatten() {
                probe.block.add_xy(velocities, probe.spot.curl(turn) * probe.speed);
                if layer < self.detail {
                    *probe = probe.finer(seed.wrapping_add(layer));
                }
            }
        }
    }
}

/// So many are found in the noise before it is read for any. Doing both in one pass is a chain of
/// operations too long for a processor to overlap with the next block's.
const BLOCKS_AT_ONCE: usize = 8;

/// A block of particles in one layer of swirls.
#[derive(Clone, Copy)]
struct Probe<L: Lanes> {
    block: Block<L>,
    /// Measured in swirls.
    place: Vector<L>,
    spot: Spot<L>,
    speed: Float<L>,
}

impl<L: Lanes> Probe<L> {
    #[inline(always)]
    fn new(block: Block<L>, place: Vector<L>, speed: Float<L>, seed: u32) -> Self {
        // So that no layer's grid meets another's, or the origin.
        let place = place + block.splat_xy([0.37, 0.61]);
        Self { block, place, spot: Spot::of(place, seed), speed }
    }

    /// In the next layer.
    #[inline(always)]
    fn finer(&self, seed: u32) -> Self {
        Self::new(self.block, self.place * 2.0, self.speed * 0.6, seed)
    }
}
