//! The first pass of a step: ageing, the first forces and, if nothing else comes before it, the move.

use super::advance::Advance;
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Lookahead, vectorized};
use crate::hooks::{Context, Values, expiring, lived, slowed};
use crate::storage::Chunk;

impl Advance<'_> {
    /// If the particles are to move, those whose life runs out are marked too. Says whether there were any.
    #[inline(always)]
    #[expect(clippy::manual_map, reason = "a closure would lose the kernel's instruction set")]
    pub(super) fn fly(&self, chunk: &mut Chunk, moves: bool, next: Lookahead) -> bool {
        vectorized!(self.inputs.simd, |lanes| {
            let Self { program, inputs, .. } = *self;
            let (forces, dt, moves, next) = (&program.hooks.first_forces, inputs.dt, moves, next);
            let mut columns = chunk.columns(&program.layout, chunk.rows());
            let context = Context {
                inputs,
                seeds: columns.seed,
                triggers: columns.trigger,
                salt: RandomKey(0),
            };
            let mass = Values { column: columns.mass.as_deref(), shared: program.emitter.mass.min };
            let acceleration = match forces.acceleration {
                Some((vector, local)) => Some(context.aim(vector, local)),
                None => None,
            };
            let drag = match &forces.drag {
                Some((damping, salt)) => {
                    Some((damping.for_step_of(dt), Context { salt: *salt, ..context }))
                }
                None => None,
            };
            let drag_is_first = forces.drag_is_first;
            let mut any_dying = 0;
            for block in Block::all(lanes, columns.age.len()) {
                next.fetch(block);
                let age = (block.load(columns.age) + dt).max(0.0);
                block.store(columns.age, age);
                let seconds = age.min(dt);
                let mut velocity = block.load_xy(&columns.velocity);
                let kept = match &drag {
                    Some((damping, context)) => Some(damping.kept(block, seconds, context)),
                    None => None,
                };
                if drag_is_first && let Some(kept) = kept {
                    velocity = slowed(velocity, kept);
                }
                if let Some(acceleration) = &acceleration {
                    velocity = velocity + acceleration.at(block) * (mass.at(block) * seconds);
                }
                if !drag_is_first && let Some(kept) = kept {
                    velocity = slowed(velocity, kept);
                }
                block.store_xy(&mut columns.velocity, velocity);
                if moves {
                    let life = block.load(columns.life);
                    block.add_xy(&mut columns.position, velocity * lived(age, life, dt));
                    let dying = expiring(age, life) & block.bitmask(columns.fates.alive);
                    block.insert(columns.fates.dying, dying);
                    any_dying |= dying;
                }
            }
            any_dying != 0
        })
    }
}
