//! An effect made ready to play: all that is worked out once and shared by its instances.

pub(crate) mod binding;
mod constants;
mod derived;
mod drawn;
mod effect;
mod emitter;
mod group;
mod hook_lists;
mod look;
mod material;
mod picture;
mod sheet;
mod stretching;
mod underlay;
mod working_set;

pub use constants::Constants;
pub(crate) use drawn::{Drawn, RibbonProgram, RibbonSource};
pub(crate) use effect::{Driver, Program};
pub(crate) use emitter::{DrivenModifier, EmitterProgram, Standpoint};
pub(crate) use group::GroupProgram;
pub(crate) use hook_lists::{LastCurves, Styles};
pub(crate) use look::Look;
pub use material::Material;
pub(crate) use material::UnderlayKind;
pub use picture::{MipLevel, Picture, Sampling};
pub use sheet::Sheet;
pub(crate) use underlay::Underlay;
pub(crate) use working_set::WorkingSet;
