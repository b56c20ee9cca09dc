use glam::Vec2;

use super::drawn_part;
use super::lightning::Kinks;
use crate::base::random::RandomKey;
use crate::base::simd::Float;
use crate::hooks::{
    Appearance, Hook, Reach, RibbonLook, RibbonPoint, Ribbons, Work, counted_age, sin_cos,
};
use crate::schema::Handle;
use crate::{Animated, Color, Curve, Gradient, Modifier, Properties, Range};

/// Draws each particle as a strip, its size wide, from where it is to a point or to the game's
/// target: a laser or, with jitter, lightning. The picture's left side is at the particle.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Forms")]
#[non_exhaustive]
pub struct Beam {
    /// Where it ends in the effect, unless the game sets a target.
    #[property(default = [200.0, 0.0], unit = "px", slider = -500.0..=500.0, handle = Handle::Position)]
    pub to: [f32; 2],
    /// Counts that point from the particle, and turns it with the particle, for rays and sparks.
    #[property]
    pub relative: bool,
    /// Keeps to that point even if the game sets a target.
    #[property(when = !self.relative)]
    pub ignore_target: bool,
    /// Moves each particle's end by up to this much, in a direction of its own.
    #[property(unit = "px", limits = 0.0..=1e5, slider = 0.0..=200.0)]
    pub scatter: f32,
    /// How far its middle bows to the left of its way. Below zero, to the right.
    #[property(unit = "px", limits = -1e5..=1e5, slider = -200.0..=200.0)]
    pub bow: Range,
    /// How far along its way it begins. Rising, it draws back towards its end.
    #[property(default = 0.0, limits = 0.0..=1.0)]
    pub tail: Animated,
    /// How far along its way it ends. Rising, it shoots out.
    #[property(default = 1.0, limits = 0.0..=1.0)]
    pub head: Animated,
    /// Multiplies its width, from its tail to its head.
    #[property(unit = "×", limits = 0.0..=1e3, slider = 0.0..=1.0)]
    pub taper: Curve,
    /// Multiplies its colour, from its tail to its head.
    #[property]
    pub gradient: Gradient,
    /// Repeats the picture this often along it. Unset, it is stretched over the whole.
    #[property(unit = "px", limits = 0.01..=1e6, slider = 1.0..=500.0)]
    pub tile: Option<f32>,

    /// The most that it strays sideways. Its ends stay.
    #[property(group = "Lightning", unit = "px", limits = 0.0..=1e5, slider = 0.0..=100.0)]
    pub jitter: f32,
    /// Each step doubles its kinks.
    #[property(default = 5, limits = 1.0..=8.0, when = self.jitter > 0.0)]
    pub detail: u32,
    /// How often it jumps to a new shape. At 0 it keeps one for life.
    #[property(unit = "/s", limits = 0.0..=1e3, slider = 0.0..=60.0, when = self.jitter > 0.0)]
    pub jump_rate: f32,
    /// How many forks leave it.
    #[property(limits = 0.0..=16.0, when = self.jitter > 0.0)]
    pub branches: u32,
    /// How long each fork is, as a share of the whole.
    #[property(default = 0.15..=0.35, limits = 0.0..=1.0, when = self.jitter > 0.0 && self.branches > 0)]
    pub branch_length: Range,
}

/// The way of a bolt or of one of its forks, in world space.
struct Course {
    from: Vec2,
    to: Vec2,
    bow: f32,
    jitter: f32,
    kinks: Kinks,
    /// Its kinks, or more where it curves or changes along its way.
    pieces: usize,
}

impl Course {
    fn at(&self, share: f32) -> Vec2 {
        let left = -(self.to - self.from).perp().normalize_or_zero();
        let aside = self.bow * 4.0 * share * (1.0 - share) + self.jitter * self.kinks.at(share);
        self.from.lerp(self.to, share) + left * aside
    }

    /// The ends of `part` and the kinks between them, from its head back.
    fn shares(&self, part: Range) -> impl Iterator<Item = f32> {
        let pieces = self.pieces;
        let kinks = (1..pieces).rev().map(move |kink| kink as f32 / pieces as f32);
        let between = kinks.filter(move |&share| part.min < share && share < part.max);
        [part.max].into_iter().chain(between).chain([part.min])
    }
}

/// What one particle draws.
struct Bolt {
    course: Course,
    part: Range,
    width: f32,
    color: Color,
    key: RandomKey,
}

impl Modifier for Beam {
    type State = ();
    const HOOKS: &[Hook] = &[];

    fn reach(&self, reach: &mut Reach) {
        reach.enlarge(2.0 * self.taper.extent().max);
        reach.widen(self.scatter + self.bow.magnitude() + 2.0 * self.jitter);
        let length = Vec2::from(self.to).length();
        let forks = if self.branches > 0 { length * self.branch_length.magnitude() } else { 0.0 };
        if self.relative {
            reach.widen(length + forks);
        } else {
            reach.visit(self.to, forks);
            if !self.ignore_target {
                reach.visit_target();
            }
        }
    }

    fn work(&self) -> Work {
        let kinks = if self.jitter > 0.0 { (self.detail as f32).exp2() } else { 0.0 };
        let forks = self.branches as f32 * kinks / 4.0;
        Work::for_each_particle(50.0)
            .with_ribbon_points(kinks.max(self.fewest_pieces() as f32) + forks + 1.0)
    }

    fn ribbon_look(&self) -> Option<RibbonLook<'_>> {
        Some(RibbonLook::form(self.tile.is_some()))
    }

    fn draw_ribbons(&self, (): &(), appearance: &Appearance<'_>, ribbons: &mut Ribbons<'_>) {
        for index in appearance.live() {
            let Some(bolt) = self.bolt(appearance, index) else { continue };
            ribbons.turn_to(appearance, index);
            if self.jitter > 0.0 {
                (0..self.branches).for_each(|number| self.add_fork(&bolt, number, ribbons));
            }
            ribbons.add_points(bolt.course.shares(bolt.part).map(|share| self.point(&bolt, share)));
        }
    }
}

impl Beam {
    fn bolt(&self, appearance: &Appearance<'_>, index: usize) -> Option<Bolt> {
        let part = drawn_part(appearance, index, &self.tail, &self.head)?;
        let context = appearance.context;
        let scale = context.effect_frames().get(index).scale()
            * context.frames_to_world().get(index).scale();
        let hand = appearance.width[index].signum();
        let from = Vec2::from(appearance.position.get(index));

        let (sin, cos) = sin_cos(context.random("heading", 0.0..=360.0).get(index));
        let stray = context.random("scatter", Range::UNIT).get(index).sqrt() * self.scatter * scale;
        let to = self.end(appearance, index, scale) + Vec2::new(cos, sin) * stray;

        let age = counted_age(Float::scalar(appearance.age[index]), appearance.context.dt());
        let jumps = (age.get() * self.jump_rate) as u32;
        let key = RandomKey(context.random("shape", 0.0..=1e7).get(index) as u32).and(jumps);
        let detail = if self.jitter > 0.0 { self.detail } else { 0 };
        let bow = context.random("bow", self.bow).get(index) * scale * hand;
        let course = Course {
            from,
            to,
            bow,
            jitter: self.jitter * scale * hand,
            kinks: Kinks::new(key, detail),
            pieces: self.fewest_pieces().max(1 << detail),
        };
        Some(Bolt {
            course,
            part,
            width: appearance.width[index].abs(),
            color: appearance.color_of(index),
            key,
        })
    }

    fn end(&self, appearance: &Appearance<'_>, index: usize, scale: f32) -> Vec2 {
        let context = appearance.context;
        if self.relative {
            let (sin, cos) = sin_cos(appearance.rotation[index]);
            let offset =
                Vec2::from(self.to) * Vec2::new(appearance.width[index].signum(), 1.0) * scale;
            let on_ground = Vec2::new(cos, sin).rotate(offset) * Vec2::new(1.0, appearance.squash);
            return Vec2::from(appearance.position.get(index)) + on_ground;
        }
        match context.target_of(index) {
            Some(target) if !self.ignore_target => target.into(),
            _ => context
                .frames_to_world()
                .get(index)
                .point(context.effect_frames().get(index).point(self.to))
                .into(),
        }
    }

    /// A straight, even beam is one piece.
    fn fewest_pieces(&self) -> usize {
        let is_even = self.taper.keys().len() == 1 && self.gradient.keys().len() == 1;
        if is_even && self.bow == Range::default() { 1 } else { 32 }
    }

    fn point(&self, bolt: &Bolt, share: f32) -> RibbonPoint {
        let Bolt { course, part, .. } = bolt;
        let along = (share - part.min) / (part.max - part.min);
        // Tiles stay where they are while it shoots out.
        let u = self.tile.map_or(along, |tile| share * course.from.distance(course.to) / tile);
        let width = bolt.width * self.taper.sample(along).max(0.0);
        let point =
            RibbonPoint::new(course.at(share), width, bolt.color * self.gradient.sample(along), u);
        RibbonPoint { descent: if self.relative { 0.0 } else { share }, ..point }
    }

    /// A fork grows once the bolt's head has passed its root, and thins to nothing.
    fn add_fork(&self, bolt: &Bolt, number: u32, ribbons: &mut Ribbons<'_>) {
        const THINNER: f32 = 0.6;
        let key = bolt.key.named("fork").and(number);
        let root_share = Range::new(0.1, 0.8)
            .at((number as f32 + key.named("root").unit()) / self.branches as f32);
        let length = self.branch_length.at(key.named("length").unit());
        if root_share < bolt.part.min || root_share >= bolt.part.max || length <= 0.0 {
            return;
        }
        let grown = if bolt.part.max < 1.0 {
            ((bolt.part.max - root_share) / length).min(1.0)
        } else {
            1.0
        };
        let side = if key.named("side").unit() < 0.5 { -1.0 } else { 1.0 };
        let (sin, cos) = sin_cos(Range::new(20.0, 50.0).at(key.named("angle").unit()) * side);

        let root = self.point(bolt, root_share);
        let from = Vec2::from(root.position);
        let to = from + Vec2::new(cos, sin).rotate(bolt.course.to - bolt.course.from) * length;
        let kinks = Kinks::new(key, self.detail.saturating_sub(2).max(1));
        let course = Course {
            from,
            to,
            bow: 0.0,
            jitter: bolt.course.jitter * length.sqrt(),
            pieces: kinks.pieces(),
            kinks,
        };
        let u_gained = self.tile.map_or(length.min(1.0 - root.u), |tile| from.distance(to) / tile);
        ribbons.add_points(course.shares(Range::new(0.0, grown)).map(|share| {
            let width = root.width * THINNER * (1.0 - share / grown);
            RibbonPoint {
                position: course.at(share).into(),
                width,
                u: root.u + u_gained * share,
                ..root
            }
        }));
    }
}
