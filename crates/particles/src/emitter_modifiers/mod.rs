//! The built-in ways to move and change emitters.

mod emitter_orbit;
mod emitter_spin;
mod follow_path;
mod follow_pointer;
mod pulse;
mod shake;

pub use emitter_orbit::EmitterOrbit;
pub use emitter_spin::EmitterSpin;
pub use follow_path::{FollowPath, Repeat};
pub use follow_pointer::FollowPointer;
pub use pulse::Pulse;
pub use shake::Shake;

use crate::Registry;
use crate::simd::{Float, Xy};

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_emitter_modifier::<EmitterOrbit>()
        .with_emitter_modifier::<EmitterSpin>()
        .with_emitter_modifier::<FollowPath>()
        .with_emitter_modifier::<FollowPointer>()
        .with_emitter_modifier::<Shake>()
        .with_emitter_modifier::<Pulse>()
}

/// The angle of a direction, in degrees.
fn heading([x, y]: [f32; 2]) -> f32 {
    Float::heading(Xy { x: Float::scalar(x), y: Float::scalar(y) }).get()
}
