//! Start values that have been drawn before their particles are due.
//!
//! A slow emitter has a birth or two in a step, and drawing a whole block's values takes no longer than
//! drawing theirs. The values depend on nothing but the program and each birth's number, so keeping the
//! rest for the next steps changes no result.

use super::emission::Run;
use crate::base::HAS_SHORT_WAYS;
use crate::base::random::RandomKey;
use crate::base::simd::{WIDEST, prefetch};
use crate::program::EmitterProgram;
use crate::storage::Chunk;

/// More births than this in a step are quicker to draw than to copy.
const MOST_IN_A_STEP: u32 = 3;

#[derive(Default)]
pub(crate) struct DrawnAhead {
    /// The start columns of one birth after another, in the emitter's own space.
    values: Vec<f32>,
    /// How many values each has.
    width: usize,
    holds: Holds,
}

#[derive(Clone, Copy, Default)]
enum Holds {
    /// A program that has just changed may well change again.
    #[default]
    NothingSinceAChange,
    Nothing,
    Births {
        key: RandomKey,
        trigger: u32,
        first_number: u32,
    },
}

impl DrawnAhead {
    /// If the emitter is one that it helps. Without this, nothing is ever drawn ahead.
    pub fn reserve(&mut self, program: &EmitterProgram, step_rate: u32) {
        let emitter = &program.emitter;
        let is_slow = emitter.rate > 0.0 && emitter.rate <= (MOST_IN_A_STEP * step_rate) as f32;
        if HAS_SHORT_WAYS && is_slow && is_foreseeable(program) {
            self.forget();
            self.values.resize(WIDEST * program.layout.start_columns(), 0.0);
        }
    }

    /// For when the program has changed.
    #[inline]
    pub fn forget(&mut self) {
        self.holds = Holds::NothingSinceAChange;
    }

    /// Whether `run`, from an emitter's only source, is to be drawn ahead.
    #[inline]
    pub fn takes_on(&mut self, run: &Run, program: &EmitterProgram) -> bool {
        if !HAS_SHORT_WAYS || run.burst.is_some() || run.count > MOST_IN_A_STEP {
            return false;
        }
        match self.holds {
            Holds::NothingSinceAChange => {
                self.width = program.layout.start_columns();
                if WIDEST * self.width <= self.values.len() && is_foreseeable(program) {
                    self.holds = Holds::Nothing;
                }
                false
            }
            Holds::Nothing | Holds::Births { .. } => true,
        }
    }

    /// Where the births of `run` begin, if it has them all.
    #[inline]
    pub fn find(&self, run: &Run) -> Option<usize> {
        let Holds::Births { key, trigger, first_number } = self.holds else { return None };
        let place = run.first_number.wrapping_sub(first_number);
        let has_all = place <= WIDEST as u32 - run.count;
        (key == run.key && trigger == run.trigger && has_all).then_some(place as usize)
    }

    /// Keeps a block of rows, which begins with the first birth of `run`.
    pub fn keep(&mut self, run: &Run, chunk: &Chunk, first_row: usize) {
        let Run { key, trigger, first_number, .. } = *run;
        self.holds = Holds::Births { key, trigger, first_number };
        chunk.read_block(first_row, &mut self.values[..WIDEST * self.width]);
    }

    #[inline]
    pub fn birth(&self, place: usize) -> &[f32] {
        &self.values[place * self.width..][..self.width]
    }

    /// Asks for the birth of this number.
    #[inline]
    pub fn prefetch(&self, number: u32) {
        if let Holds::Births { first_number, .. } = self.holds {
            prefetch(self.birth(number.wrapping_sub(first_number) as usize % WIDEST));
        }
    }
}

/// Whether its start values depend on nothing that can change from step to step.
fn is_foreseeable(program: &EmitterProgram) -> bool {
    !program.is_keyed && !program.is_child && program.emitter.shape.body.goes_by_seeds_alone()
}

/// A copy is a checkpoint, and can do without.
impl Clone for DrawnAhead {
    fn clone(&self) -> Self {
        Self::default()
    }
}
