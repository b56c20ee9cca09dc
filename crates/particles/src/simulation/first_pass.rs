//! The first pass of a step: ageing, the first forces and, if nothing else comes before it, the move.

use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Lookahead, Vector, vectorized};
use crate::hooks::{Context, Damping, StepInputs, expiring, lived, slowed};
use crate::program::{EmitterProgram, WorkingSet};
use crate::storage::{Chunk, Column, FirstPassColumns, Layout};

/// What that pass does for one emitter in one step.
#[derive(Clone, Copy)]
pub(super) struct FirstPass {
    forces: Forces,
    /// How many of the emitter's forces those stand for.
    pub forces_done: usize,
    pub after_forces: AfterForces,
}

#[derive(Clone, Copy, Default)]
struct Forces {
    acceleration: Option<[f32; 2]>,
    /// Unless there is a column for it.
    mass: f32,
    drag: Option<Damping>,
    drag_is_first: bool,
}

/// What follows the forces in the same pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterForces {
    Nothing,
    /// The velocity is copied to the motion.
    StartSteering,
    /// Those whose life runs out are marked too.
    Move,
    /// They are also taken from the living, since nothing more is to happen in the step.
    MoveAndSettle,
}

impl FirstPass {
    #[inline]
    pub fn of(program: &EmitterProgram, inputs: &StepInputs<'_>) -> Self {
        let EmitterProgram { hooks, layout, .. } = program;
        let (forces, forces_done) = match Forces::of(program, inputs) {
            Some(forces) => (forces, hooks.first_forces.count),
            None => (Forces::default(), 0),
        };
        let after_forces = if forces_done < hooks.force.len() {
            AfterForces::Nothing
        } else if layout.has(Column::MotionX) {
            AfterForces::StartSteering
        } else if layout.has(Column::PreviousX) {
            AfterForces::Nothing
        } else if hooks.after_move.is_empty()
            && program.links.is_empty()
            && !program.emitter.report_deaths
        {
            AfterForces::MoveAndSettle
        } else {
            AfterForces::Move
        };
        Self { forces, forces_done, after_forces }
    }

    #[inline(always)]
    pub fn run(
        &self,
        chunk: &mut Chunk,
        layout: &Layout,
        inputs: &StepInputs<'_>,
        next: Lookahead,
    ) {
        vectorized!(inputs.simd, |lanes| {
            let (Self { forces, after_forces, .. }, dt, next) = (self, inputs.dt, next);
            let FirstPassColumns { mut basic, mass, mut motion, alive, dying } =
                chunk.first_pass_columns(layout);
            let has_forces = forces.acceleration.is_some() || forces.drag.is_some();
            let mut deaths = 0;
            for block in Block::all(lanes, basic.age.len()) {
                next.fetch::<{ WorkingSet::ALWAYS_STEPPED }>(block);
                let age = (block.load(basic.age) + dt).max(0.0);
                block.store(basic.age, age);
                let mut velocity = block.load_xy(&basic.velocity);
                if has_forces {
                    velocity = forces.act(block, velocity, mass, age.min(dt));
                    block.store_xy(&mut basic.velocity, velocity);
                }
                if matches!(after_forces, AfterForces::Move | AfterForces::MoveAndSettle) {
                    let life = block.load(basic.life);
                    block.add_xy(&mut basic.position, velocity * lived(age, life, dt));
                    let expired = expiring(age, life) & block.bitmask(alive);
                    block.insert(dying, expired);
                    if *after_forces == AfterForces::MoveAndSettle {
                        block.remove(alive, expired);
                        deaths += expired.count_ones() as usize;
                    }
                } else if let (AfterForces::StartSteering, Some(motion)) =
                    (after_forces, &mut motion)
                {
                    block.store_xy(motion, velocity);
                }
            }
            chunk.count_deaths(deaths);
        });
    }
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

    #[inline(always)]
    fn act<L: Lanes>(
        &self,
        block: Block<L>,
        mut velocity: Vector<L>,
        masses: Option<&[f32]>,
        seconds: Float<L>,
    ) -> Vector<L> {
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
        velocity
    }
}
