//! Decides who is born in a step, and at which moment.

use glam::Vec2;

use super::clock::Clock;
use crate::base::HAS_SHORT_WAYS;
use crate::base::random::RandomKey;
use crate::model::{Schedule, Window, seconds};
use crate::program::EmitterProgram;
use crate::{Burst, EmitterId, Transform};

/// A rate is an `f32`, and 0.7 a second must still give 7 births in 10 s.
const ROUNDING: f64 = 1e-5;

/// The most of a birth that is carried into the next step, which no rounding makes a whole one.
const MOST_OWED: f64 = 1.0 - 2.0 * ROUNDING;

/// One emitter at work for one trigger, or for one particle that fired it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The trigger's slot.
    pub trigger: u32,
    pub key: RandomKey,
    pub clock: Clock,
    /// Whether it has yet to emit for its first moment.
    pub is_fresh: bool,
    /// Where the emitter stood in the effect at the end of the last step.
    pub last_placement: Option<([f32; 2], f32)>,
    pub parent: Option<Parent>,
    /// Names the unbroken run of births that it is in.
    pub strand: RandomKey,
    /// How many of its trigger's teleports it knows of.
    pub jumps_seen: u32,
    /// Whether it was still emitting at the end of the last step.
    pub is_in_window: bool,
    window: [u32; 2],
    /// From `key` and `window`.
    window_key: RandomKey,
    /// By rate, in this window.
    born: u32,
    /// The part of the next birth that the rate has paid for.
    owed: f64,
}

/// What a sub-emitter takes from the particle that fired it, in its own columns' space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parent {
    pub transform: Transform,
    pub heritage: Heritage,
    pub share_of_velocity: f32,
    pub following: Option<Following>,
}

/// What a sub-emitter that goes along with its particle knows of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Following {
    pub emitter: EmitterId,
    pub seed: u32,
    /// Where it was at the start of the step.
    pub last_position: [f32; 2],
    pub is_dead: bool,
}

/// What a source passes on to each birth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heritage {
    pub velocity: [f32; 2],
    pub color: [f32; 3],
    pub size: Option<f32>,
    pub rotation: Option<f32>,
    /// In a `Parent`, counted from the firing. In a `Path`, from the end of the step.
    pub life_left: Option<f32>,
}

impl Heritage {
    pub const NOTHING: Self =
        Self { velocity: [0.0; 2], color: [1.0; 3], size: None, rotation: None, life_left: None };
}

/// The way that a source goes during a step, in its columns' space, and what it passes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub from: Transform,
    pub to: Transform,
    pub heritage: Heritage,
}

/// Births from one source at evenly spaced moments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub trigger: u32,
    pub strand: u32,
    /// Its trigger's time, for an emitter with keys.
    pub key_time: f32,
    pub key: RandomKey,
    /// Each particle's number, with `key`, makes its seed.
    pub first_number: u32,
    pub count: u32,
    /// How old the first is at the end of the step, and how much younger each next one is.
    pub first_age: f64,
    pub age_gap: f64,
    /// The size of the burst that it is, or is a part of.
    pub burst: Option<u32>,
    /// What the first's life is multiplied by, and how much more each next one's is.
    pub life_scale: f32,
    pub life_scale_gap: f32,
    pub path: Path,
}

impl Run {
    /// Bursts beyond this are dropped, so that a cascade cannot plan without bound.
    const MOST_IN_A_STEP: usize = 1 << 19;

    /// Drops up to `count` births from the front, and says how many.
    #[inline]
    pub fn skip(&mut self, count: usize) -> usize {
        let count = self.count.min(count.try_into().unwrap_or(u32::MAX));
        self.count -= count;
        self.first_number = self.first_number.wrapping_add(count);
        self.first_age -= self.age_gap * f64::from(count);
        self.life_scale += self.life_scale_gap * count as f32;
        count as usize
    }
}

/// How strongly a source emits in this step.
#[derive(Clone, Copy)]
pub(crate) struct Strength {
    /// Of all births, from the quality setting.
    pub share: f32,
    /// Of the rate, from emitter modifiers.
    pub rate: f32,
    /// How far it moved, in the effect's pixels.
    pub distance: f32,
}

/// The part of a step that falls into one window.
struct Stretch<'a> {
    program: &'a EmitterProgram,
    window: &'a Window,
    /// The step, on the source's clock. `from` is negative for the first moment.
    from: f64,
    to: f64,
    strength: Strength,
}

impl Source {
    #[inline]
    pub fn new(trigger: u32, key: RandomKey, clock: Clock, parent: Option<Parent>) -> Self {
        Self {
            trigger,
            key,
            clock,
            is_fresh: true,
            last_placement: None,
            parent,
            strand: key,
            jumps_seen: 0,
            is_in_window: false,
            window: [0; 2],
            window_key: key.and(0).and(0),
            born: 0,
            owed: 0.0,
        }
    }

    /// Moves its clock on, and gives the time that the step covers.
    #[inline]
    pub fn tick(&mut self, dt: f64) -> (f64, f64) {
        if std::mem::take(&mut self.is_fresh) {
            return (-1.0, self.clock.time());
        }
        let from = self.clock.time();
        self.clock.tick(dt);
        (from, self.clock.time())
    }

    /// The number of its next birth by rate.
    #[inline]
    pub fn next_number(&self) -> u32 {
        self.born
    }

    /// The short way through most steps: if no birth can fall into one of `dt`, it takes that and says so.
    #[inline(always)]
    pub fn wait(&mut self, program: &EmitterProgram, dt: f64, share: f32) -> bool {
        let EmitterProgram { emitter, outlook, .. } = program;
        if self.is_fresh || dt == 0.0 {
            return false;
        }
        let mut clock = self.clock;
        clock.tick(dt);
        let (from, to) = (self.clock.time(), clock.time());
        if outlook.is_steady_after(from) {
            let owed = self.owed + f64::from(emitter.rate) * f64::from(share) * (to - from);
            if owed >= MOST_OWED {
                return false;
            }
            self.owed = owed;
        } else if !outlook.is_silent(from, to) {
            return false;
        }
        self.clock = clock;
        self.last_placement = Some((emitter.position, emitter.orientation));
        true
    }

    /// Whether the particle that it goes along with is dead.
    #[inline]
    pub fn has_lost_its_parent(&self) -> bool {
        self.parent.as_ref().and_then(|parent| parent.following).is_some_and(|it| it.is_dead)
    }

    /// Adds runs whose paths are left for the caller to fill in.
    #[inline]
    pub fn emit(
        &mut self,
        program: &EmitterProgram,
        (from, to): (f64, f64),
        strength: Strength,
        runs: &mut Vec<Run>,
    ) {
        let emitter = &program.emitter;
        // The short way, for most emitters that go on for ever.
        if HAS_SHORT_WAYS && self.window == [0; 2] && program.outlook.is_steady_after(from) {
            let window = program.schedule.endless_window(emitter);
            self.is_in_window = true;
            return self.steadily(&Stretch { program, window: &window, from, to, strength }, runs);
        }
        self.is_in_window = false;
        program.schedule.for_each_window(emitter, from, to, |window| {
            if emitter.lasting && window.id != [0; 2] {
                return;
            }
            self.is_in_window = window.end > to || window.is_followed;
            if window.id != self.window {
                self.window = window.id;
                self.window_key = self.key.and(window.id[0]).and(window.id[1]);
                self.born = 0;
            }
            let stretch = Stretch { program, window: &window, from, to, strength };
            for (place, burst) in emitter.bursts.iter().enumerate() {
                self.burst(&stretch, burst, place as u32, runs);
            }
            if !emitter.lasting {
                self.steadily(&stretch, runs);
            } else if emitter.bursts.is_empty() {
                self.burst(&stretch, &Burst::of(1), 0, runs);
            }
        });
    }

    #[inline(never)]
    fn burst(&self, stretch: &Stretch<'_>, burst: &Burst, place: u32, runs: &mut Vec<Run>) {
        let first = stretch.window.start + seconds(burst.time);
        let interval = seconds(burst.interval);
        let after = stretch.from + Schedule::INSTANT;
        let until = stretch.to.min(stretch.window.end) + Schedule::INSTANT;
        let earliest = if burst.repeats == 0 { 0 } else { ((after - first) / interval) as u32 };
        for repeat in earliest..=burst.repeats {
            let time = first + f64::from(repeat) * interval;
            // A repeat that would fall on the next window's start leaves the moment to that.
            let is_on_seam = repeat > 0
                && stretch.window.is_followed
                && time + Schedule::INSTANT > stretch.window.end;
            if time > until || is_on_seam || runs.len() >= Run::MOST_IN_A_STEP {
                break;
            }
            if time <= after {
                continue;
            }
            if let Some((key, count)) =
                self.draw_burst(stretch.program, burst, [place, repeat], stretch.strength.share)
            {
                runs.push(Run { key, count, burst: Some(count), ..self.run_at(stretch, time) });
            }
        }
    }

    /// All that a fresh source emits, if its emitter [is over at once](EmitterProgram::is_over_at_once).
    #[inline(always)]
    pub fn burst_at_once(
        &self,
        program: &EmitterProgram,
        share: f32,
        path: &Path,
        runs: &mut Vec<Run>,
    ) {
        for (place, burst) in (0..).zip(&program.emitter.bursts) {
            if runs.len() < Run::MOST_IN_A_STEP
                && let Some((key, count)) = self.draw_burst(program, burst, [place, 0], share)
            {
                let run = self.empty_run(self.clock.time());
                runs.push(Run { key, count, burst: Some(count), path: *path, ..run });
            }
        }
    }

    /// The key and the count of one repeat of the burst at a place, unless it comes to nothing.
    #[inline]
    fn draw_burst(
        &self,
        program: &EmitterProgram,
        burst: &Burst,
        [place, repeat]: [u32; 2],
        share: f32,
    ) -> Option<(RandomKey, u32)> {
        let key = self.window_key.and(program.random_id).named("burst").and(place).and(repeat);
        let range = burst.count.ordered().map(|count| rounded(count) as f32);
        let draw = if range.is_fixed() { 0.0 } else { key.named("count").unit() };
        let drawn = (range.min + (range.max - range.min + 1.0) * draw).min(range.max) as u32;
        let is_skipped = burst.chance < 1.0 && key.named("chance").unit() >= burst.chance;
        (drawn > 0 && !is_skipped).then(|| (key, rounded(drawn as f32 * share).max(1)))
    }

    #[inline(always)]
    fn steadily(&mut self, stretch: &Stretch<'_>, runs: &mut Vec<Run>) {
        let Stretch { program, window, from, to, strength, .. } = *stretch;
        let emitter = &program.emitter;
        let (begin, end) = (from.max(window.start), to.min(window.end));
        if end <= begin {
            return;
        }
        let boost = emitter
            .rate_curve
            .as_ref()
            .map_or(1.0, |curve| curve.sample(progress(window, f64::midpoint(begin, end))));
        let mut rate = f64::from(emitter.rate) * f64::from((boost * strength.rate).max(0.0));
        if strength.distance > 0.0 {
            rate += f64::from(emitter.by_distance * strength.distance) / (to - from);
        }
        rate *= f64::from(strength.share);

        let owed_before = self.owed;
        let owed = owed_before + rate * (end - begin);
        let count = (owed + ROUNDING) as u32;
        self.owed = (owed - f64::from(count)).min(MOST_OWED);
        if count > 0 {
            let first = (begin + (1.0 - owed_before) / rate).min(end);
            let key = self.window_key.and(program.random_id);
            let run = self.run_at(stretch, first);
            let last = (first + f64::from(count - 1) / rate).min(end);
            let life_scale_gap =
                (life_scale(stretch, last) - run.life_scale) / (count - 1).max(1) as f32;
            runs.push(Run {
                key,
                first_number: self.born,
                count,
                age_gap: rate.recip(),
                life_scale_gap,
                ..run
            });
            self.born = self.born.wrapping_add(count);
        }
    }

    /// An empty run that starts at `time`.
    fn run_at(&self, stretch: &Stretch<'_>, time: f64) -> Run {
        Run { life_scale: life_scale(stretch, time), ..self.empty_run(stretch.to - time) }
    }

    #[inline]
    fn empty_run(&self, first_age: f64) -> Run {
        Run {
            trigger: self.trigger,
            strand: self.strand.0,
            key_time: 0.0,
            key: self.key,
            first_number: 0,
            count: 0,
            first_age,
            age_gap: 0.0,
            burst: None,
            life_scale: 1.0,
            life_scale_gap: 0.0,
            path: Path::STILL,
        }
    }
}

/// On a processor's baseline, `round` is a call.
#[inline]
fn rounded(count: f32) -> u32 {
    (f64::from(count) + 0.5) as u32
}

#[inline]
fn life_scale(stretch: &Stretch<'_>, time: f64) -> f32 {
    let curve = stretch.program.emitter.life_curve.as_ref();
    curve.map_or(1.0, |curve| curve.sample(progress(stretch.window, time)).max(0.0))
}

/// How far through its curves an emitter is. One that never ends goes through them again and again.
fn progress(window: &Window, time: f64) -> f32 {
    let share = (time - window.start) / window.span.max(Schedule::INSTANT);
    (if window.end.is_finite() { share } else { share.fract() }) as f32
}

impl Path {
    const STILL: Self =
        Self { from: Transform::IDENTITY, to: Transform::IDENTITY, heritage: Heritage::NOTHING };

    /// How far it leads, in the effect's pixels.
    pub fn length(from: Transform, to: Transform) -> f32 {
        Vec2::from(from.position).distance(to.position.into()) / to.scale
    }
}
