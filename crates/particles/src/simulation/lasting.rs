//! Keeps lasting particles alive.
//!
//! Their age must go on, for spin and sliding pictures, while their progress through life waits. So
//! their life is stretched to keep the two in proportion, and no hook needs to know.

use super::EmitterState;
use super::triggers::Triggers;
use crate::model::FALLBACK_DURATION;
use crate::storage::Column;

impl EmitterState {
    /// Before a step of `dt`.
    #[inline(never)]
    pub(super) fn stretch_lives(&mut self, triggers: &Triggers, dt: f32) {
        let emitter = &self.program.emitter;
        // At 0 the life would be endless, and at 1 over.
        let hold = emitter.hold.clamp(1e-4, 0.9999);
        for chunk in &mut self.pool.chunks {
            let mut columns = chunk.columns(&self.program.layout, chunk.rows());
            let Some([start_life, life_used]) = columns.optional.take(Column::StartLife) else {
                return;
            };
            for row in (0..columns.age.len()).filter(|&row| columns.fates.is_alive(row)) {
                let age = columns.age[row] + dt;
                if age <= 0.0 {
                    continue;
                }
                if start_life[row] == 0.0 {
                    start_life[row] = columns.life[row].max(1e-6);
                    life_used[row] = (columns.age[row].max(0.0) / start_life[row]).min(hold);
                }
                let is_held = if self.program.is_child {
                    age <= emitter.duration.unwrap_or(FALLBACK_DURATION)
                } else {
                    emitter.duration.is_none_or(|duration| age <= duration)
                        && triggers
                            .in_slot(columns.trigger[row])
                            .is_some_and(|active| active.emitting)
                };
                let used = life_used[row] + age.min(dt) / start_life[row];
                life_used[row] = if is_held { used.min(hold) } else { used };
                columns.life[row] = age / life_used[row];
            }
        }
    }
}
