//! Effects while they play.
//!
//! A `Program` is an effect made ready to run, with a `Recipe` for each emitter. A `Simulation` steps
//! one `Running` emitter for each recipe. An `Instance` feeds it time, and a `System` owns instances.

mod advance;
mod binding;
mod birth;
mod budget;
mod clock;
mod collision;
mod emission;
mod event;
mod inputs;
mod instance;
mod lookahead;
pub(crate) mod parallel;
mod program;
mod recipe;
mod reload;
mod running;
mod settings;
mod signal;
mod simulation;
mod storage;
mod system;
mod trigger;

pub(crate) use collision::Obstacle;
pub use collision::{Collider, OnHit, Surface};
pub use event::{Event, EventKind};
pub(crate) use inputs::Inputs;
pub use inputs::Pointer;
pub use instance::{EmitterStatistics, Instance, Progress};
pub(crate) use running::Running;
pub use settings::{Quality, Settings, Stepping};
pub(crate) use signal::{Cause, Fates};
pub(crate) use storage::row_set::lanes_of;
pub(crate) use storage::{Chunk, Column, members};
pub use system::{InstanceId, System};
pub use trigger::{Trigger, TriggerId};
