//! One step of one chunk.

use std::mem;

use super::collision::collide;
use super::first_pass::FirstPass;
use super::keys::KeyedModifiers;
use crate::base::parallel;
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Lanes, Lookahead, WIDEST, Xy, vectorized};
use crate::hooks::erased::{AnyModifier, State};
use crate::hooks::{Context, Elevations, FireOn, Obstacle, Particles, StepInputs, Values};
use crate::program::EmitterProgram;
use crate::storage::{Cause, Chunk, Column, Columns, lanes_of, members};

/// All that a thread needs to step an emitter's chunks.
pub(super) struct Advance<'a> {
    pub program: &'a EmitterProgram,
    pub states: &'a [State],
    pub keyed: &'a KeyedModifiers,
    pub obstacles: &'a [Obstacle],
    pub inputs: &'a StepInputs<'a>,
    pub first_pass: FirstPass,
    /// Whether the rows of those that die are read after the step.
    pub needs_the_dead: bool,
    pub looks_ahead: bool,
}

impl Advance<'_> {
    #[inline(never)]
    pub fn chunks(&self, chunks: &mut [Chunk]) {
        let threads = self.inputs.threads;
        parallel::for_each_run(chunks, threads, &Chunk::live, &|chunks| self.in_turn(chunks));
    }

    /// From the last to the first, so that stepping and drawing each begin with what the other left in the cache.
    fn in_turn(&self, mut chunks: &mut [Chunk]) {
        while let Some(chunk) = chunks.split_off_last_mut() {
            let next = match chunks.last() {
                Some(next) if self.looks_ahead => next.lookahead(self.program.working_set.stepped),
                _ => Lookahead::NOTHING,
            };
            self.chunk(chunk, next);
        }
    }

    /// A second copy would add to the browser's download.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn chunk(&self, chunk: &mut Chunk, next: Lookahead) {
        let Self { program, inputs, .. } = *self;
        // The dead whose rows were still needed after the last step.
        if mem::take(&mut chunk.awaits_compacting) || chunk.live() == 0 {
            chunk.compact(inputs.simd);
        }
        if chunk.live() == 0 {
            return;
        }
        if self.first_pass.is_whole_step {
            self.first_pass.run_whole_step(chunk, program, inputs, next);
        } else {
            vectorized!(inputs.simd, |lanes| self.step_with_hooks(lanes, chunk, next));
        }
        if chunk.count_waste() {
            if self.needs_the_dead || !chunk.signals.is_empty() {
                chunk.awaits_compacting = true;
            } else {
                // Now is better than at the next step, since the dead are then not packed either.
                chunk.compact(inputs.simd);
            }
        }
    }

    #[inline(always)]
    fn step_with_hooks<L: Lanes>(&self, lanes: L, chunk: &mut Chunk, next: Lookahead) {
        let Self { program, inputs, .. } = *self;
        let hooks = &*program.hooks;
        let mut columns = chunk.columns(&program.layout, chunk.rows());
        self.first_pass.run(lanes, &mut columns, inputs.dt, next);
        let (mut particles, mut motion) = columns.into_particles(program, inputs);
        particles.keys_start_over = self.keyed.starts_over;
        self.update(&hooks.force[self.first_pass.forces_done..], &mut particles);
        if let Some(motion) = &mut motion {
            let len = particles.len();
            let (from, mut to) = (particles.velocity.first(len), motion.first(len));
            for block in Block::all(lanes, len) {
                block.copy_xy(&mut to, &from);
            }
            mem::swap(motion, &mut particles.velocity);
            self.update(&hooks.steer, &mut particles);
        }
        particles.integrate(lanes);
        if let Some(motion) = &mut motion {
            mem::swap(motion, &mut particles.velocity);
        }
        if particles.previous.is_some() {
            collide(&mut particles, self.obstacles, program.fires_on(FireOn::Collision));
            self.update(&hooks.constrain, &mut particles);
        }
        if !hooks.after_move.is_empty() {
            self.run_after_move(&mut particles, motion.as_mut());
        }
        if particles.previous.is_some() {
            self.update(&hooks.observe, &mut particles);
        }
        if program.fires_on(FireOn::Way) {
            self.signal_along_the_way(&mut particles, motion.as_ref());
        }
        if program.emitter.report_deaths || program.fires_on(FireOn::Death) {
            signal_deaths(&mut particles, motion.as_ref());
        }
        chunk.settle_deaths();
    }

    #[inline(always)]
    fn update(&self, places: &[usize], particles: &mut Particles<'_>) {
        if !places.is_empty() {
            self.run_hooks(places, particles, AnyModifier::update);
        }
    }

    fn run_after_move<'a>(
        &self,
        particles: &mut Particles<'a>,
        mut motion: Option<&mut Xy<&'a mut [f32]>>,
    ) {
        let mut swap_with_motion = |particles: &mut Particles<'a>| {
            if let Some(motion) = &mut motion {
                mem::swap(*motion, &mut particles.velocity);
            }
        };
        swap_with_motion(particles);
        self.run_hooks(&self.program.hooks.after_move, particles, AnyModifier::after_move);
        swap_with_motion(particles);
    }

    #[inline]
    fn run_hooks(
        &self,
        places: &[usize],
        particles: &mut Particles<'_>,
        hook: impl Fn(&dyn AnyModifier, &State, &mut Particles<'_>),
    ) {
        for &place in places {
            let (modifier, slot) = self.program.modifier(place);
            let state = &self.states[place];
            particles.turn_to(slot);
            match self.keyed.copies(&self.program.driven_modifiers, place) {
                None => hook(modifier, state, particles),
                Some(copies) => particles
                    .for_each_run(|trigger, run| hook(copies.of(trigger, modifier), state, run)),
            }
        }
    }

    /// Signals each time that a particle's age has passed a multiple of a sub-emitter's interval.
    #[inline(never)]
    fn signal_along_the_way(&self, particles: &mut Particles<'_>, motion: Option<&Xy<&mut [f32]>>) {
        const MOST_IN_A_STEP: u32 = 16;
        let dt = self.inputs.dt;
        for (place, (firing, _)) in self.program.sub_emitters().enumerate() {
            if firing.on != FireOn::Way {
                continue;
            }
            for index in members(&particles.fates.alive[..particles.len() / WIDEST]) {
                let age = particles.age[index];
                let life = particles.life[index];
                let passed = |age: f32| (age * firing.rate + 1e-3) as u32;
                let velocity = motion.unwrap_or(&particles.velocity).get(index);
                let [x, y] = particles.position.get(index);
                for number in
                    (passed(age - dt) + 1..=passed(age.min(life))).take(MOST_IN_A_STEP as usize)
                {
                    let then = number as f32 / firing.rate;
                    let back = (age.min(life) - then).max(0.0);
                    let position = [x - velocity[0] * back, y - velocity[1] * back];
                    let lateness = (age - then).clamp(0.0, dt);
                    particles.fates.signal(
                        index,
                        Cause::Along(place as u16),
                        position,
                        velocity,
                        lateness,
                    );
                }
            }
        }
    }
}

#[inline(never)]
fn signal_deaths(particles: &mut Particles<'_>, motion: Option<&Xy<&mut [f32]>>) {
    for word in 0..particles.len() / WIDEST {
        for index in lanes_of(particles.fates.dying[word]).map(|lane| word * WIDEST + lane) {
            let lateness =
                (particles.age[index] - particles.life[index]).clamp(0.0, particles.context.dt());
            let velocity = motion.unwrap_or(&particles.velocity).get(index);
            particles.fates.signal(
                index,
                Cause::Death,
                particles.position.get(index),
                velocity,
                lateness,
            );
        }
    }
}

impl<'a> Columns<'a> {
    /// What a hook sees of these columns, and the motion, which takes the velocity's place to steer.
    #[inline(always)]
    pub fn into_particles(
        self,
        program: &EmitterProgram,
        inputs: &'a StepInputs<'a>,
    ) -> (Particles<'a>, Option<Xy<&'a mut [f32]>>) {
        let mut optional = self.optional;
        let mass = optional.take_one(Column::Mass);
        let motion = optional.take_xy(Column::MotionX);
        let previous = optional.take_xy(Column::PreviousX);
        let origin = optional.take_xy(Column::OriginX);
        let contact = optional.take_one(Column::Contact);
        let lift = optional.take(Column::Lift);
        let particles = Particles {
            position: self.position,
            velocity: self.velocity,
            previous,
            origin: origin.map(|origin| Xy { x: &*origin.x, y: &*origin.y }),
            contact,
            size: self.size,
            rotation: self.rotation,
            age: self.age,
            life: self.life,
            mass: Values { column: mass.map(|mass| &*mass), shared: program.emitter.mass.min },
            own: self.own,
            context: Context {
                inputs,
                seeds: self.seed,
                triggers: self.trigger,
                salt: RandomKey(0),
            },
            keys_start_over: false,
            fates: self.fates,
            elevations: lift.map(|[height, speed, previous]| Elevations {
                height,
                speed,
                previous,
            }),
            squash: program.squash(),
            bounces: program.layout.bounces.clone(),
        };
        (particles, motion)
    }
}
