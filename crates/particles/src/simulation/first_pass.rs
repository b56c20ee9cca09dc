//! The first pass of a step: ageing, the first forces and, if no hook comes before it, the move.

use crate::base::HAS_SHORT_WAYS;
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Lookahead, Vector, Xy, vectorized};
use crate::hooks::erased::State;
use crate::hooks::{Context, Damping, Facing, StepInputs, blown, expiring, lived, slowed};
use crate::program::{EmitterProgram, WorkingSet};
use crate::storage::{Chunk, Column, Columns, FirstPassColumns};

/// What that pass does for one emitter in one step.
#[derive(Clone, Copy)]
pub(super) struct FirstPass {
    forces: Forces,
    /// How many of the emitter's forces those stand for.
    pub forces_done: usize,
    /// Whether nothing more is to happen in the step.
    pub is_whole_step: bool,
}

#[derive(Clone, Copy, Default)]
struct Forces {
    acceleration: Option<[f32; 2]>,
    gust: Option<[f32; 2]>,
    /// Unless there is a column for it.
    mass: f32,
    drag: Option<Damping>,
    drag_is_first: bool,
}

impl FirstPass {
    #[inline]
    pub fn of(program: &EmitterProgram, states: &[State], inputs: &StepInputs<'_>) -> Self {
        let EmitterProgram { hooks, layout, .. } = program;
        let (forces, forces_done) = match Forces::of(program, states, inputs) {
            Some(forces) => (forces, hooks.first_forces.count),
            None => (Forces::default(), 0),
        };
        let can_remember_way =
            HAS_SHORT_WAYS && hooks.last_way.is_some() && !program.is_seen_from_above();
        let is_whole_step = forces_done == hooks.force.len()
            && !layout.has_any(&[Column::MotionX, Column::PreviousX])
            && (hooks.after_move.is_empty() || can_remember_way)
            && program.links.is_empty()
            && !program.emitter.report_deaths;
        Self { forces, forces_done, is_whole_step }
    }

    /// Also moves the particles, and takes those whose life runs out from the living.
    #[inline(always)]
    pub fn run_whole_step(
        &self,
        chunk: &mut Chunk,
        program: &EmitterProgram,
        inputs: &StepInputs<'_>,
        next: Lookahead,
    ) {
        // Most have neither, and are slower in a kernel that can do both.
        if HAS_SHORT_WAYS && (self.forces.gust.is_some() || program.hooks.last_way.is_some()) {
            self.step::<true>(chunk, program, inputs, next);
        } else {
            self.step::<false>(chunk, program, inputs, next);
        }
    }

    #[inline(always)]
    fn step<const HAS_GUST_OR_FACES: bool>(
        &self,
        chunk: &mut Chunk,
        program: &EmitterProgram,
        inputs: &StepInputs<'_>,
        next: Lookahead,
    ) {
        vectorized!(inputs.simd, |lanes| {
            let (forces, dt, next) = (&self.forces, inputs.dt, next);
            let FirstPassColumns { mut basic, mass, alive, dying } =
                chunk.first_pass_columns(&program.layout);
            let mut deaths = 0;
            for block in Block::all(lanes, basic.age.len()) {
                next.fetch::<{ WorkingSet::ALWAYS_STEPPED }>(block);
                let age = grow_older(block, basic.age, dt);
                let velocity = forces.apply::<_, HAS_GUST_OR_FACES>(
                    block,
                    &mut basic.velocity,
                    mass,
                    age.min(dt),
                );
                let life = block.load(basic.life);
                block.add_xy(&mut basic.position, velocity * lived(age, life, dt));
                let expired = expiring(age, life) & block.bitmask(alive);
                block.insert(dying, expired);
                block.remove(alive, expired);
                deaths += expired.count_ones() as usize;
            }
            chunk.count_deaths(deaths);
            if HAS_GUST_OR_FACES && let Some(first) = program.hooks.last_way {
                remember_way(lanes, chunk, program, first);
            }
        });
    }

    #[inline(always)]
    pub fn run<L: Lanes>(&self, lanes: L, columns: &mut Columns<'_>, dt: f32, next: Lookahead) {
        let mass = columns.optional.one(Column::Mass).map(|mass| &*mass);
        for block in Block::all(lanes, columns.age.len()) {
            next.fetch::<{ WorkingSet::ALWAYS_STEPPED }>(block);
            let age = grow_older(block, columns.age, dt);
            self.forces.apply::<_, HAS_SHORT_WAYS>(block, &mut columns.velocity, mass, age.min(dt));
        }
    }
}

/// Keeps the velocities of those that move, in two own columns from the `first` on.
#[inline(always)]
fn remember_way<L: Lanes>(lanes: L, chunk: &mut Chunk, program: &EmitterProgram, first: usize) {
    let Columns { velocity, mut own, .. } = chunk.columns(&program.layout, chunk.rows());
    let (x, y) = own.pair_mut(first, first + 1);
    let mut last = Xy { x, y };
    for block in Block::all(lanes, velocity.x.len()) {
        Facing::remember(block, block.load_xy(&velocity), &mut last);
    }
}

#[inline(always)]
fn grow_older<L: Lanes>(block: Block<L>, ages: &mut [f32], dt: f32) -> Float<L> {
    let age = (block.load(ages) + dt).max(0.0);
    block.store(ages, age);
    age
}

impl Forces {
    /// `None` if there are none, or if the hooks must act: the pointer pulls, or the particles' triggers
    /// are turned or scaled differently.
    #[inline]
    fn of(program: &EmitterProgram, states: &[State], inputs: &StepInputs<'_>) -> Option<Self> {
        let first = &program.hooks.first_forces;
        let is_pressed = || inputs.game.pointer.is_some_and(|pointer| pointer.pressed);
        if first.count == 0 || (HAS_SHORT_WAYS && first.yields_to_pointer && is_pressed()) {
            return None;
        }
        let context = Context { inputs, seeds: &[], triggers: &[], salt: RandomKey(0) };
        let acceleration = match first.acceleration {
            Some((vector, local)) => Some(context.aim(vector, local).shared()?),
            None => None,
        };
        let gust = match first.gust {
            Some((place, local)) if HAS_SHORT_WAYS => {
                Some(context.aim(*states[place].get(), local).shared()?)
            }
            _ => None,
        };
        Some(Self {
            acceleration,
            gust,
            mass: program.emitter.mass.min,
            drag: first.drag.map(|damping| damping.for_step_of(inputs.dt)),
            drag_is_first: first.drag_is_first,
        })
    }

    /// Gives the new velocity too.
    #[inline(always)]
    fn apply<L: Lanes, const MAY_BLOW: bool>(
        &self,
        block: Block<L>,
        velocities: &mut Xy<&mut [f32]>,
        masses: Option<&[f32]>,
        seconds: Float<L>,
    ) -> Vector<L> {
        let mut velocity = block.load_xy(velocities);
        let gust = if MAY_BLOW { self.gust } else { None };
        if self.acceleration.is_none() && gust.is_none() && self.drag.is_none() {
            return velocity;
        }
        if self.drag_is_first
            && let Some(damping) = &self.drag
        {
            velocity = slowed(velocity, damping.kept(seconds));
        }
        if let Some(acceleration) = self.acceleration {
            velocity = velocity
                + block.splat_xy(acceleration) * (block.load_or(masses, self.mass) * seconds);
        }
        if let Some(gust) = gust {
            velocity =
                velocity + blown(block.splat_xy(gust), block.load_or(masses, self.mass), seconds);
        }
        if !self.drag_is_first
            && let Some(damping) = &self.drag
        {
            velocity = slowed(velocity, damping.kept(seconds));
        }
        block.store_xy(velocities, velocity);
        velocity
    }
}
