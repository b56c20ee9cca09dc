//! The first pass of a step: ageing, the first forces and, if no hook comes before it, the move.

use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Lookahead, Vector, Xy, vectorized};
use crate::hooks::{Context, Damping, StepInputs, expiring, lived, slowed};
use crate::program::{EmitterProgram, WorkingSet};
use crate::storage::{Chunk, Column, Columns, FirstPassColumns, Layout};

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
    /// Unless there is a column for it.
    mass: f32,
    drag: Option<Damping>,
    drag_is_first: bool,
}

impl FirstPass {
    #[inline]
    pub fn of(program: &EmitterProgram, inputs: &StepInputs<'_>) -> Self {
        let EmitterProgram { hooks, layout, .. } = program;
        let (forces, forces_done) = match Forces::of(program, inputs) {
            Some(forces) => (forces, hooks.first_forces.count),
            None => (Forces::default(), 0),
        };
        let is_whole_step = forces_done == hooks.force.len()
            && !layout.has_any(&[Column::MotionX, Column::PreviousX])
            && hooks.after_move.is_empty()
            && program.links.is_empty()
            && !program.emitter.report_deaths;
        Self { forces, forces_done, is_whole_step }
    }

    /// Also moves the particles, and takes those whose life runs out from the living.
    #[inline(always)]
    pub fn run_whole_step(
        &self,
        chunk: &mut Chunk,
        layout: &Layout,
        inputs: &StepInputs<'_>,
        next: Lookahead,
    ) {
        vectorized!(inputs.simd, |lanes| {
            let (forces, dt, next) = (&self.forces, inputs.dt, next);
            let FirstPassColumns { mut basic, mass, alive, dying } =
                chunk.first_pass_columns(layout);
            let mut deaths = 0;
            for block in Block::all(lanes, basic.age.len()) {
                next.fetch::<{ WorkingSet::ALWAYS_STEPPED }>(block);
                let age = grow_older(block, basic.age, dt);
                let velocity = forces.apply(block, &mut basic.velocity, mass, age.min(dt));
                let life = block.load(basic.life);
                block.add_xy(&mut basic.position, velocity * lived(age, life, dt));
                let expired = expiring(age, life) & block.bitmask(alive);
                block.insert(dying, expired);
                block.remove(alive, expired);
                deaths += expired.count_ones() as usize;
            }
            chunk.count_deaths(deaths);
        });
    }

    #[inline(always)]
    pub fn run<L: Lanes>(&self, lanes: L, columns: &mut Columns<'_>, dt: f32, next: Lookahead) {
        let mass = columns.optional.one(Column::Mass).map(|mass| &*mass);
        for block in Block::all(lanes, columns.age.len()) {
            next.fetch::<{ WorkingSet::ALWAYS_STEPPED }>(block);
            let age = grow_older(block, columns.age, dt);
            self.forces.apply(block, &mut columns.velocity, mass, age.min(dt));
        }
    }
}

#[inline(always)]
fn grow_older<L: Lanes>(block: Block<L>, ages: &mut [f32], dt: f32) -> Float<L> {
    let age = (block.load(ages) + dt).max(0.0);
    block.store(ages, age);
    age
}

impl Forces {
    /// `None` if they differ between particles, whose triggers are turned or scaled differently.
    #[inline]
    fn of(program: &EmitterProgram, inputs: &StepInputs<'_>) -> Option<Self> {
        let first = &program.hooks.first_forces;
        let context = Context { inputs, seeds: &[], triggers: &[], salt: RandomKey(0) };
        let acceleration = match first.acceleration {
            Some((vector, local)) => Some(context.aim(vector, local).shared()?),
            None => None,
        };
        Some(Self {
            acceleration,
            mass: program.emitter.mass.min,
            drag: first.drag.map(|damping| damping.for_step_of(inputs.dt)),
            drag_is_first: first.drag_is_first,
        })
    }

    /// Gives the new velocity too.
    #[inline(always)]
    fn apply<L: Lanes>(
        &self,
        block: Block<L>,
        velocities: &mut Xy<&mut [f32]>,
        masses: Option<&[f32]>,
        seconds: Float<L>,
    ) -> Vector<L> {
        let mut velocity = block.load_xy(velocities);
        if self.acceleration.is_none() && self.drag.is_none() {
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
        if !self.drag_is_first
            && let Some(damping) = &self.drag
        {
            velocity = slowed(velocity, damping.kept(seconds));
        }
        block.store_xy(velocities, velocity);
        velocity
    }
}
