//! Carries sub-emitters along with the particles that fired them.

use glam::Vec2;

use super::{Row, Simulation};
use crate::hooks::Frame;
use crate::program::Standpoint;
use crate::storage::{Column, members};
use crate::{EmitterId, Space};

/// Where one particle is seen, in world space.
#[derive(Clone, Copy)]
pub(crate) struct Whereabouts {
    /// Its emitter, its trigger's slot and its seed. Rows move, so they cannot name it.
    name: (EmitterId, u32, u32),
    position: [f32; 2],
    velocity: [f32; 2],
}

impl Simulation {
    /// Moves the firings of the emitter at `child`, whose parents have taken their step of `dt`.
    #[inline(never)]
    pub(super) fn follow_parents(&mut self, child: usize, dt: f32) {
        if self.emitters[child].sources.is_empty() {
            return;
        }
        self.locate_parents(child, dt);
        let running = &mut self.emitters[child];
        let Standpoint { space, group } = running.program.standpoint();
        let is_local = space == Space::Local;
        for source in &mut running.sources {
            let Some(parent) = &mut source.parent else { continue };
            let Some(following) = &mut parent.following else { continue };
            let name = (following.emitter, source.trigger, following.seed);
            let Ok(found) = self.whereabouts.binary_search_by_key(&name, |each| each.name) else {
                // What it emits at once is due even if its particle died in the same step.
                following.is_dead = !source.is_fresh;
                following.last_position = parent.transform.position;
                continue;
            };
            let frame = if is_local {
                self.triggers.spaces(group).from_world.get(source.trigger)
            } else {
                &Frame::IDENTITY
            };
            let now = Vec2::from(frame.point(self.whereabouts[found].position));
            // A new firing has come only part of a step, and births are placed along a whole one.
            let steps =
                if source.is_fresh { dt / (source.clock.time() as f32).max(1e-6) } else { 1.0 };
            following.last_position = now.lerp(parent.transform.position.into(), steps).into();
            parent.transform.position = now.into();
            let velocity = Vec2::from(frame.vector(self.whereabouts[found].velocity));
            parent.heritage.velocity = (velocity * parent.share_of_velocity).into();
        }
    }

    fn locate_parents(&mut self, child: usize, dt: f32) {
        let childs_standpoint = self.emitters[child].program.standpoint();
        self.whereabouts.clear();
        for running in &self.emitters {
            let program = &*running.program;
            if !program.sub_emitters().any(|(firing, link)| firing.follow && link.child == child) {
                continue;
            }
            for chunk in &running.pool.chunks {
                self.whereabouts.extend(members(chunk.alive()).map(|index| {
                    let row = Row { chunk, index, program };
                    let ground =
                        row.ground(&self.triggers.spaces(program.standpoint().group).to_world);
                    let place = [row.get(Column::X), row.get(Column::Y)];
                    let position = ground.show(place, row.get_or(Column::Lift, 0.0));
                    let own = ground.show_velocity(row.motion(), row.get_or(Column::Rise, 0.0));
                    let drift =
                        |standpoint| self.triggers.drift(standpoint, row.slot(), position, dt);
                    let velocity =
                        Vec2::from(own) + (drift(program.standpoint()) - drift(childs_standpoint));
                    Whereabouts {
                        name: (program.id, row.slot(), row.seed()),
                        position,
                        velocity: velocity.into(),
                    }
                }));
            }
        }
        self.whereabouts.sort_unstable_by_key(|each| each.name);
    }
}
