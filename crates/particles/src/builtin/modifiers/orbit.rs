use crate::base::simd::{Block, Float, Lanes, Vector, vectorized};
use crate::hooks::{
    Animation, Context, Frames, Hook, Particles, Random, Reach, Stage, Work, ages, lived, progress,
};
use crate::{Animated, Modifier, Properties, Range, Sector};

/// Carries each particle round the place where it would otherwise be, at a radius that can change.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Motion")]
#[non_exhaustive]
pub struct Orbit {
    /// How far out it is, over its life.
    #[property(default = 60.0, unit = "px", slider = 0.0..=300.0)]
    pub radius: Animated,
    /// How fast it goes round, clockwise.
    #[property(default = 180.0, unit = "°/s", slider = -720.0..=720.0)]
    pub speed: Range,
    /// Where on the circle it starts.
    #[property(default = Sector::FULL, unit = "°", slider = 0.0..=360.0)]
    pub angle: Sector,
    /// The circle's height over its width, for one that is seen from the side.
    #[property(default = 1.0, unit = "×", limits = 0.0..=100.0, slider = 0.0..=1.0)]
    pub squash: f32,
}

/// Each particle's own circle.
struct Circles<'a> {
    radius: Animation<'a>,
    speed: Random<'a>,
    angle: Random<'a>,
    squash: f32,
    frames: Frames<'a>,
    life: &'a [f32],
}

impl Orbit {
    #[inline(always)]
    fn circles<'a>(&'a self, context: Context<'a>, life: &'a [f32]) -> Circles<'a> {
        Circles {
            radius: context.animate("radius", &self.radius),
            speed: context.random("speed", self.speed),
            angle: context.random("angle", self.angle.angles()),
            squash: self.squash,
            frames: context.effect_frames(),
            life,
        }
    }
}

impl Circles<'_> {
    /// Where each is on its circle at these ages, in the effect's space.
    #[inline(always)]
    fn offsets<L: Lanes, const N: usize>(
        &self,
        block: Block<L>,
        ages: [Float<L>; N],
    ) -> [Vector<L>; N] {
        let life = block.load(self.life);
        let mut moments = ages;
        for moment in &mut moments {
            *moment = progress(*moment, life);
        }
        let radii = self.radius.at_each(block, moments);
        let (angle, speed) = (self.angle.at(block), self.speed.at(block));
        let mut offsets = [block.splat_xy([0.0; 2]); N];
        for (index, offset) in offsets.iter_mut().enumerate() {
            let direction = Vector::from_degrees(angle + speed * ages[index]);
            *offset = direction.scaled([1.0, self.squash]) * radii[index];
        }
        offsets
    }
}

impl Modifier for Orbit {
    type State = ();
    const STAGE: Stage = Stage::Steer;
    const HOOKS: &[Hook] = &[Hook::Spawn, Hook::Update];

    fn reach(&self, reach: &mut Reach) {
        reach.displace(self.radius.extent().magnitude() * self.squash.max(1.0));
    }

    fn work(&self) -> Work {
        Work::for_each_particle(5.0)
    }

    fn spawn(&self, (): &(), particles: &mut Particles<'_>) {
        vectorized!(particles.context.simd(), |lanes| {
            let len = particles.len();
            let circles = self.circles(particles.context, &particles.life[..len]);
            let mut positions = particles.position.first(len);
            for block in Block::all(lanes, len) {
                let [offset] = circles.offsets(block, [block.splat(0.0)]);
                block.add_xy(&mut positions, circles.frames.at(block).vector(offset));
            }
        });
    }

    fn update(&self, (): &(), particles: &mut Particles<'_>) {
        vectorized!(particles.context.simd(), |lanes| {
            let (len, dt) = (particles.len(), particles.context.dt());
            let circles = self.circles(particles.context, &particles.life[..len]);
            let mut velocities = particles.velocity.first(len);
            for block in Block::all(lanes, len) {
                let (age, life) = (block.load(particles.age), block.load(circles.life));
                // Along the chord, so that the radius never drifts.
                let [begin, end] = circles.offsets(block, ages(age, life, dt));
                let chord = circles.frames.at(block).vector(end - begin);
                block.add_xy(&mut velocities, chord.over(lived(age, life, dt).max(1e-6)));
            }
        });
    }
}
