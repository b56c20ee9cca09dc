//! Plays a document's effect, and replays it to any step.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;
use particles::schema::Value;
use particles::{Effect, Emitter, Instance, Mode, Pointer, Transform};

/// What a frame spends on simulating before it leaves the rest for later.
const FRAME_BUDGET: Duration = Duration::from_millis(12);

/// Particles times steps.
const MOST_PREWARM_WORK: f32 = 3e7;

/// How the preview moves the effect by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    #[default]
    Still,
    Line,
    Circle,
}

/// All that a replay depends on, besides the effect.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staging {
    pub seed: u32,
    pub transform: Transform,
    pub motion: Motion,
    /// The parameters that are being tried at other values than their own.
    pub parameters: HashMap<String, Value>,
}

impl Staging {
    /// Where the effect is at `time`.
    pub fn transform_at(&self, time: f64) -> Transform {
        const REACH: f32 = 200.0;
        const SECONDS_A_ROUND: f64 = 3.0;
        let phase =
            Vec2::from_angle((time / SECONDS_A_ROUND).fract() as f32 * std::f32::consts::TAU);
        let offset = match self.motion {
            Motion::Still => Vec2::ZERO,
            Motion::Line => Vec2::new(phase.y * REACH * 1.5, 0.0),
            Motion::Circle => phase * REACH,
        };
        let mut transform = self.transform;
        transform.position = (Vec2::from(transform.position) + offset).into();
        transform
    }

    fn set_parameters(&self, instance: &mut Instance) {
        for parameter in &Arc::clone(instance.effect()).parameters {
            let tried = self.parameters.get(&parameter.name).cloned();
            if tried.is_none_or(|value| instance.set_parameter(&parameter.name, value).is_err()) {
                _ = instance.set_parameter(&parameter.name, parameter.initial());
            }
        }
    }
}

pub struct Preview {
    /// What is shown.
    pub instance: Instance,
    pub staging: Staging,
    pub playing: bool,
    pub speed: f32,
    pub pointer: Option<Pointer>,
    /// The most particles that it can show and stay responsive.
    pub most_particles: usize,
    /// The staging that the checkpoints were made with.
    staged: Staging,
    /// The step that is wanted, and an instance on its way there.
    replay: Option<(u64, Instance)>,
    checkpoints: BTreeMap<u64, Instance>,
    /// The live count at each step of the timeline, and an instance that is still finding them out.
    pub counts: Vec<usize>,
    survey: Option<Instance>,
    pub chosen_span: Option<f32>,
    /// The seconds that a step has been taking.
    step_cost: f32,
    /// How long a one-shot has been over.
    rest: f32,
    pub is_slowed: bool,
    pub update_time: Duration,
}

impl Preview {
    pub fn new(effect: &Arc<Effect>, most_particles: usize) -> Self {
        let mut preview = Self {
            instance: Instance::new(Arc::clone(effect), 0),
            staging: Staging::default(),
            playing: true,
            speed: 1.0,
            pointer: None,
            most_particles,
            staged: Staging::default(),
            replay: None,
            checkpoints: BTreeMap::new(),
            counts: Vec::new(),
            survey: None,
            chosen_span: None,
            step_cost: 0.0,
            rest: 0.0,
            is_slowed: false,
            update_time: Duration::ZERO,
        };
        preview.restart();
        preview
    }

    /// The step that the playhead is on. The picture may still be on its way there.
    pub fn step(&self) -> u64 {
        self.replay.as_ref().map_or_else(|| step_of(&self.instance), |(wanted, _)| *wanted)
    }

    /// The playhead's step. After a long play it is the one that the timeline shows, which is quick
    /// to replay.
    pub fn nearby_step(&self) -> u64 {
        const LONG: f32 = 30.0;
        let steps_in = |seconds: f32| (seconds * self.instance.step_rate() as f32).ceil() as u64;
        let is_long = self.step() > steps_in(self.span().max(LONG));
        if is_long { self.step() % steps_in(self.span()) } else { self.step() }
    }

    pub fn time(&self) -> f64 {
        self.step() as f64 / f64::from(self.instance.step_rate())
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Whether it has more to do, even if it is paused.
    pub fn is_behind(&self, effect: &Arc<Effect>) -> bool {
        self.is_replaying() || self.has_changes(effect)
    }

    fn has_changes(&self, effect: &Arc<Effect>) -> bool {
        !Arc::ptr_eq(effect, self.instance.effect()) || self.staging != self.staged
    }

    /// The seconds that the timeline shows: all of a one-shot, and whole rounds of a loop.
    pub fn span(&self) -> f32 {
        let effect = self.instance.effect();
        let natural = || {
            let (longest, round) =
                (effect.longest_time(), (effect.emission_time() + effect.pause).max(0.01));
            match effect.mode {
                Mode::Once => (longest * 10.0).ceil() / 10.0,
                Mode::Loop => (longest / round).ceil().max(1.0) * round,
                _ => longest.ceil().max(4.0),
            }
        };
        self.chosen_span.unwrap_or_else(|| natural().clamp(0.1, 60.0))
    }

    /// Spends a moment on the timeline's counts, which leaves checkpoints for scrubbing too. Gives
    /// whether there is more to do.
    pub fn survey(&mut self) -> bool {
        let (started, last) =
            (Instant::now(), (self.span() * self.instance.step_rate() as f32).ceil() as u64);
        let mut instance = self.survey.take().unwrap_or_else(|| self.fresh_instance());
        self.counts.resize(last.max(step_of(&instance)) as usize + 1, 0);
        while step_of(&instance) < last && started.elapsed() < FRAME_BUDGET / 3 {
            self.step_staged(&mut instance);
            self.keep_checkpoint(&instance);
            self.counts[step_of(&instance) as usize] = instance.particle_count();
        }
        self.counts[0] = self.counts[1];
        self.update_time += started.elapsed();
        step_of(self.survey.insert(instance)) < last
    }

    /// The share of the effect's particles that it emits.
    pub fn emission(&self) -> f32 {
        self.instance.settings().quality.emission
    }

    /// Whether it leaves particles out to stay responsive.
    pub fn is_thinned(&self) -> bool {
        self.emission() < 1.0 || self.instance.particle_count() >= self.instance.settings().budget
    }

    pub fn restart(&mut self) {
        (self.replay, self.rest) = (None, 0.0);
        self.instance = self.fresh_instance();
    }

    pub fn seek(&mut self, step: u64) {
        let checkpoint = self.checkpoints.range(..=step).next_back();
        let under_way = self.replay.take().map(|(_, instance)| instance).filter(|instance| {
            (checkpoint.map_or(0, |(at, _)| *at)..=step).contains(&step_of(instance))
        });
        let start = under_way.or_else(|| checkpoint.map(|(_, instance)| instance.clone()));
        self.replay = Some((step, start.unwrap_or_else(|| self.fresh_instance())));
    }

    pub fn seek_time(&mut self, seconds: f64) {
        self.seek((seconds * f64::from(self.instance.step_rate())).round() as u64);
    }

    /// Catches up with the document, and plays on. `seconds` is the frame's time.
    pub fn update(&mut self, effect: &Arc<Effect>, seconds: f32) {
        let started = Instant::now();
        // A replay is shown before the next begins, so that the picture follows a drag.
        if self.has_changes(effect) && !self.is_replaying() {
            self.take_changes(effect);
        }
        self.is_slowed = false;
        if self.replay.is_some() {
            self.continue_replay(started + FRAME_BUDGET);
        } else if self.playing {
            self.play(seconds);
        }
        self.update_time = started.elapsed();
    }

    /// While playing, the particles stay, as in a game's hot reload. While paused, it replays.
    fn take_changes(&mut self, effect: &Arc<Effect>) {
        let (time, nearby) =
            (self.time(), self.nearby_step() as f64 / f64::from(self.instance.step_rate()));
        let is_reseeded = self.staging.seed != self.staged.seed;
        if !Arc::ptr_eq(effect, self.instance.effect()) {
            self.instance.reload(Arc::clone(effect));
            *self.instance.settings_mut() = self.settings();
        }
        if self.staging.motion != self.staged.motion {
            self.instance.teleport(self.staging.transform_at(time));
        }
        self.staging.set_parameters(&mut self.instance);
        self.staged = self.staging.clone();
        self.checkpoints.clear();
        self.survey = None;
        if !self.playing {
            self.seek_time(nearby);
        } else if is_reseeded || self.has_nothing_more_to_show() {
            self.restart();
        }
    }

    /// An edit to a burst that is long over would otherwise seem to do nothing.
    fn has_nothing_more_to_show(&self) -> bool {
        let effect = self.instance.effect();
        self.instance.particle_count() == 0
            && self.instance.time() > f64::from(effect.longest_time())
    }

    /// Whether a continuous effect has only bursts and timed emitters, and all of those are over.
    fn has_run_dry(&self) -> bool {
        let effect = self.instance.effect();
        let goes_on = |(emitter, is_child): (&Emitter, bool)| {
            let flows = emitter.duration.is_none() && emitter.rate + emitter.by_distance > 0.0;
            !is_child && (flows || emitter.period.is_some())
        };
        effect.mode == Mode::Continuous
            && self.has_nothing_more_to_show()
            && self.instance.time() > f64::from(self.span())
            && !effect.emitters.iter().zip(effect.sub_emitters()).any(goes_on)
    }

    fn settings(&self) -> particles::Settings {
        let mut settings = particles::Settings::default();
        // A prewarm cannot be spread over frames, so its work has to fit into one.
        let effect = self.instance.effect();
        let affordable =
            (MOST_PREWARM_WORK / (effect.prewarm * effect.step_rate as f32).max(1.0)) as usize;
        let most = self.most_particles.min(affordable);
        settings.budget = 2 * most;
        settings.quality.emission = (most as f64 / effect.peak_particles()).min(1.0) as f32;
        settings
    }

    /// At step 0, as it is staged.
    pub fn fresh_instance(&self) -> Instance {
        let mut instance =
            Instance::new(Arc::clone(self.instance.effect()), self.staging.seed.into());
        *instance.settings_mut() = self.settings();
        self.staging.set_parameters(&mut instance);
        instance.teleport(self.staging.transform_at(0.0));
        instance.play();
        instance
    }

    /// Takes one step of a replay.
    pub fn step_staged(&self, instance: &mut Instance) {
        let next = (step_of(instance) + 1) as f64 / f64::from(instance.step_rate());
        instance.set_transform(self.staging.transform_at(next));
        instance.step();
    }

    fn continue_replay(&mut self, deadline: Instant) {
        let Some((wanted, mut instance)) = self.replay.take() else { return };
        while step_of(&instance) < wanted {
            self.step_staged(&mut instance);
            self.keep_checkpoint(&instance);
            if Instant::now() > deadline && step_of(&instance) < wanted {
                self.replay = Some((wanted, instance));
                return;
            }
        }
        self.instance = instance;
    }

    fn keep_checkpoint(&mut self, instance: &Instance) {
        const STEPS_APART: u64 = 30;
        const MOST_BYTES: usize = 256 << 20;
        let step = step_of(instance);
        if !step.is_multiple_of(STEPS_APART) || self.checkpoints.contains_key(&step) {
            return;
        }
        let bytes: usize = instance.statistics().map(|emitter| emitter.bytes).sum();
        if self.checkpoints.len() >= (MOST_BYTES / bytes.max(1)).min(128) {
            // Every other one goes, so that what is left still covers the whole time.
            let mut keep = false;
            self.checkpoints.retain(|_, _| {
                keep = !keep;
                keep
            });
        }
        self.checkpoints.insert(step, instance.clone());
    }

    fn play(&mut self, seconds: f32) {
        /// The wait before a one-shot is shown again.
        const REST: f32 = 0.4;
        if self.instance.is_finished() || self.has_run_dry() {
            self.rest += seconds;
            if self.rest > REST || self.instance.effect().mode != Mode::Once {
                self.restart();
            }
            return;
        }
        let affordable_steps = (FRAME_BUDGET.as_secs_f32() / self.step_cost.max(1e-6)).max(1.0);
        let affordable = affordable_steps / self.instance.step_rate() as f32;
        let wanted = seconds.min(0.25) * self.speed;
        self.is_slowed = wanted > 1.5 * affordable;

        let started = Instant::now();
        self.instance.settings_mut().catch_up = affordable;
        self.instance.set_pointer(self.pointer);
        self.instance.set_transform(
            self.staging.transform_at(self.instance.time() + f64::from(wanted.min(affordable))),
        );
        let steps = self.instance.update(wanted).steps;
        if steps > 0 {
            self.step_cost =
                f32::midpoint(self.step_cost, started.elapsed().as_secs_f32() / steps as f32);
        }
    }
}

fn step_of(instance: &Instance) -> u64 {
    (instance.time() * f64::from(instance.step_rate())).round() as u64
}
