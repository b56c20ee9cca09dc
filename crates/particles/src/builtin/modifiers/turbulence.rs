use glam::Vec2;

use crate::base::HAS_SHORT_WAYS;
use crate::base::random::scramble;
use crate::base::simd::{Bits, Block, Float, Lanes, Vector, Xy, fraction, vectorized};
use crate::hooks::{Hook, Particles, Reach, Shift, Stage, Step, Work, mid_progress, sin_cos};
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
        let (sin, cos) = sin_cos(currents.phase as f32 * 360.0);
        let turn = [cos * SLOPE_SCALE, sin * SLOPE_SCALE];
        vectorized!(particles.context.simd(), |lanes: Narrow| {
            let (context, len) = (particles.context, particles.len());
            let exposure = particles.exposure(self.during);
            let frames = context.effect_frames();
            let strength = context.animate("strength", &self.strength);
            let (ages, lives) = (particles.age, &particles.life[..len]);
            let positions = particles.position.first(len);
            let mut velocities = particles.velocity.first(len);
            for block in Block::all(lanes, len) {
                if block.bitmask(particles.fates.alive) == 0 {
                    continue;
                }
                let scale = frames.scale_at(block);
                let progress = mid_progress(block.load(ages), block.load(lives), context.dt());
                let speed = strength.at(block, progress) * scale * exposure.share_at(block);
                let position = block.load_xy(&positions) - block.splat_xy(currents.origin.into());
                let flow = self.flow(position.over(scale * self.size), currents.seed, turn);
                block.add_xy(&mut velocities, flow * speed);
            }
        });
    }
}

impl Turbulence {
    /// The sum of all layers, at a place that is measured in swirls.
    #[inline(always)]
    fn flow<L: Lanes>(&self, mut place: Vector<L>, seed: u32, turn: [f32; 2]) -> Vector<L> {
        // So that no layer's grid meets another's, or the origin.
        let shift = Xy { x: place.x.splat(0.37), y: place.y.splat(0.61) };
        // Most have one layer, which is quicker outside a loop.
        if HAS_SHORT_WAYS && self.detail == 1 {
            return curl(place + shift, seed, turn);
        }
        let mut flow = shift * 0.0;
        let mut weight = 1.0;
        for layer in 0..self.detail {
            place = place + shift;
            flow = flow + curl(place, seed.wrapping_add(layer), turn) * weight;
            place = place * 2.0;
            weight *= 0.6;
        }
        flow
    }
}

/// The gradient of a gradient noise, turned a quarter: a flow without sources or sinks, whose mean
/// square speed is about 1.
#[inline(always)]
fn curl<L: Lanes>(place: Vector<L>, seed: u32, turn: [f32; 2]) -> Vector<L> {
    let cell = Xy { x: place.x.floor(), y: place.y.floor() };
    let Xy { x, y } = place - cell;
    let left = cell.x.clamp(-1e9, 1e9).truncate() * 0x9e37_79b1;
    let top = cell.y.clamp(-1e9, 1e9).truncate() * 0x85eb_ca77 + seed.wrapping_mul(0xc2b2_ae3d);
    let [right, bottom] = [left + 0x9e37_79b1, top + 0x85eb_ca77];
    let slopes = [
        slope(left + top, turn),
        slope(right + top, turn),
        slope(left + bottom, turn),
        slope(right + bottom, turn),
    ];
    let [a, b, c, d] = [
        slopes[0].dot(Xy { x, y }),
        slopes[1].dot(Xy { x: x - 1.0, y }),
        slopes[2].dot(Xy { x, y: y - 1.0 }),
        slopes[3].dot(Xy { x: x - 1.0, y: y - 1.0 }),
    ];
    let [across, across_rate] = fade(x);
    let [down, down_rate] = fade(y);
    let [upper, lower] = [
        slopes[0] + (slopes[1] - slopes[0]) * across,
        slopes[2] + (slopes[3] - slopes[2]) * across,
    ];
    let from_fading = Xy {
        x: across_rate * down.between(b - a, d - c),
        y: down_rate * across.between(c - a, d - b),
    };
    (upper + (lower - upper) * down + from_fading).perpendicular()
}

/// From a signed word to a part of a gradient.
const SLOPE_SCALE: f32 = 1.2 / (1_u32 << 31) as f32;

/// A corner's gradient. Half of them turn one way with time, and half the other.
#[inline(always)]
fn slope<L: Lanes>(corner: Bits<L>, [cos, sin]: [f32; 2]) -> Vector<L> {
    // Each half, counted from the middle of its range, becomes the top of a signed word.
    let bits = scramble(corner) ^ 0x8000_8000;
    let still = Xy { x: (bits << 16).convert(), y: (bits & 0xffff_0000).convert() };
    let backward = still.x.splat(-sin);
    still * cos + still.perpendicular() * backward.negated_by(bits << 31)
}

/// The quintic that is flat at 0 and at 1, and its slope.
#[inline(always)]
fn fade<L: Lanes>(t: Float<L>) -> [Float<L>; 2] {
    let hump = t * t.one_minus();
    [t * t * t * (t * (t * 6.0 - 15.0) + 10.0), hump * hump * 30.0]
}
