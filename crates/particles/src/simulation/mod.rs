//! Steps an effect: triggers, emission, birth, movement and collision.
//!
//! A [`Simulation`] has an [`EmitterState`] for each emitter of its program. A step runs each after
//! those that fire it: step hooks, then births, then every modifier on one chunk after another.

mod advance;
mod birth;
mod clock;
mod collision;
mod copying;
mod drawn_ahead;
mod emission;
mod emitter_state;
mod event;
mod extent;
mod first_pass;
mod following;
mod keys;
mod lasting;
mod load;
mod markers;
mod origin;
mod outbox;
mod parameters;
mod placing;
mod planning;
mod prewarm;
mod relayout;
mod remains;
mod reserving;
mod row;
mod settings;
mod sleep;
mod spaces;
mod state;
mod step;
mod trigger;
mod triggers;

pub(crate) use clock::Clock;
pub(crate) use emission::Source;
pub(crate) use emitter_state::EmitterState;
pub use event::Event;
pub(crate) use relayout::keep_state;
pub(crate) use row::Row;
pub use settings::{Quality, Settings, Stepping};
pub(crate) use sleep::Rest;
pub(crate) use state::{Simulation, step_inputs};
pub use trigger::{Trigger, TriggerId};
pub(crate) use triggers::{ActiveTrigger, Triggers};
