//! The built-in things that act on particles.

mod color_over_life;
mod drag;
mod gravity;
mod opacity_over_life;
mod pointer;
mod size_over_life;
mod sub_emitter;
mod wind;

pub use color_over_life::ColorOverLife;
pub use drag::Drag;
pub use gravity::Gravity;
pub use opacity_over_life::OpacityOverLife;
pub use pointer::PointerPull;
pub use size_over_life::SizeOverLife;
pub use sub_emitter::{FireOn, SubEmitter};
pub use wind::Wind;

use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_modifier::<Gravity>()
        .with_modifier::<Drag>()
        .with_modifier::<Wind>()
        .with_modifier::<PointerPull>()
        .with_modifier::<ColorOverLife>()
        .with_modifier::<OpacityOverLife>()
        .with_modifier::<SizeOverLife>()
        .with_modifier::<SubEmitter>()
}
