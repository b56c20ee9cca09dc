//! What a game is told.

use super::TriggerId;
use crate::EmitterId;

/// What an [`Event`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The instance's last trigger has finished.
    Finished,
    /// A trigger has stopped emitting, and its last particle is dead.
    TriggerFinished,
    /// A particle died, in an emitter that reports deaths.
    Death,
    /// A particle hit a collider.
    Collision,
    /// A homing particle reached its target.
    Arrival,
    /// Whatever a game's own modifier means by this number.
    Custom(u32),
}

/// Something that happened during the last update.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where, in world space.
    pub position: [f32; 2],
    /// The trigger that it happened to.
    pub trigger: TriggerId,
    /// The emitter, if it happened to a particle.
    pub emitter: Option<EmitterId>,
}
