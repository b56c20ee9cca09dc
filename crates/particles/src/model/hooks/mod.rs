//! What a [`Shape`](crate::Shape), a [`Modifier`](crate::Modifier) or an
//! [`EmitterModifier`](crate::EmitterModifier) is given to work with.
//!
//! Columns are padded and hold the recently dead, so that loops need no branches: whatever is
//! written for those is ignored. To stay deterministic, take randomness only from the context, and
//! use [`sin_cos`] and [`decay`] in place of the platform's functions.

mod appearance;
mod births;
pub(crate) mod bounces;
pub(crate) mod collider;
mod coloring;
mod context;
mod emitter_control;
pub(crate) mod erased;
mod firing;
mod formula;
mod frame_play;
mod frames;
mod ground;
pub(crate) mod inputs;
pub(crate) mod material;
mod particles;
mod randomness;
mod reach;
mod ribbons;
mod runs;
mod shift;
mod step;
mod style;
pub(crate) mod traits;
mod work;

pub use appearance::{Appearance, Shades};
pub use births::{Births, Shares};
pub use bounces::Bounce;
pub(crate) use collider::{Obstacle, Outline};
pub use collider::{OnHit, Surface};
pub(crate) use coloring::Coloring;
pub use context::{Context, Values};
pub use emitter_control::{Overrides, Placement};
pub use firing::{FireOn, Firing};
pub(crate) use formula::{Damping, Formula, LIGHTEST, blown, slowed};
pub(crate) use frame_play::{FramePace, FramePlay, counted_age, frame_after};
pub use frames::Frames;
pub(crate) use frames::{FrameTable, LaneFrame};
pub use ground::Elevations;
pub(crate) use ground::Ground;
pub(crate) use inputs::{GameInputs, StepInputs};
pub use material::{MaterialPlan, Tiling};
pub use particles::{Exposure, Particles};
pub(crate) use particles::{ages, expiring, lived, mid_progress, progress};
pub use randomness::{Animation, Random};
pub(crate) use randomness::{ColorDice, Dice, KeptAnimation};
pub(crate) use reach::Circle;
pub use reach::Reach;
pub(crate) use ribbons::{EdgeBlock, Knot, RibbonSink};
pub use ribbons::{RibbonEdge, RibbonLook, RibbonPoint, Ribbons};
pub use shift::Shift;
pub use step::Step;
pub(crate) use style::{Facing, Flip, Pose, Style, StyleInputs, share_of_speed};
pub use traits::{Hook, Stage};
pub use work::{Visibility, Work};

pub use crate::base::simd::{Xy, decay, sin_cos};
pub use crate::base::transform::Frame;
pub use crate::storage::OwnColumns;
