//! The built-in things that act on particles.

mod additive;
mod attractor;
mod brightness;
mod collision;
mod color_by_speed;
mod color_over_life;
mod direction_over_life;
mod displace;
mod distortion;
mod drag;
mod drift_over_life;
mod elevation;
mod end_color;
mod erosion;
mod face_velocity;
mod flipbook;
mod glow;
mod gradient_map;
mod gravity;
mod homing;
mod influence_field;
mod mask;
mod merge;
mod opacity_over_life;
mod orbit;
mod outline;
mod pointer;
mod radial_acceleration;
mod random_flip;
mod rotation_over_life;
mod scroll;
mod shadow;
mod size_by_speed;
mod size_over_life;
mod speed_limit;
mod speed_over_life;
mod sub_emitter;
mod trail;
mod turbulence;
mod vortex;
mod wind;
mod wrap;

pub use additive::Additive;
pub use attractor::Attractor;
pub use brightness::Brightness;
pub use collision::{ColliderShape, Collision};
pub use color_by_speed::ColorBySpeed;
pub use color_over_life::ColorOverLife;
pub use direction_over_life::DirectionOverLife;
pub use displace::Displace;
pub use distortion::Distortion;
pub use drag::Drag;
pub use drift_over_life::DriftOverLife;
pub use elevation::Elevation;
pub use end_color::EndColor;
pub use erosion::Erosion;
pub use face_velocity::FaceVelocity;
pub use flipbook::{Flipbook, FlipbookMode};
pub use glow::Glow;
pub use gradient_map::GradientMap;
pub use gravity::Gravity;
pub use homing::Homing;
pub use influence_field::InfluenceField;
pub use mask::Mask;
pub use merge::Merge;
pub use opacity_over_life::OpacityOverLife;
pub use orbit::Orbit;
pub use outline::Outline;
pub use pointer::PointerPull;
pub use radial_acceleration::RadialAcceleration;
pub use random_flip::RandomFlip;
pub use rotation_over_life::RotationOverLife;
pub use scroll::Scroll;
pub use shadow::Shadow;
pub use size_by_speed::SizeBySpeed;
pub use size_over_life::SizeOverLife;
pub use speed_limit::SpeedLimit;
pub use speed_over_life::SpeedOverLife;
pub use sub_emitter::SubEmitter;
pub use trail::Trail;
pub use turbulence::Turbulence;
pub use vortex::Vortex;
pub use wind::Wind;
pub use wrap::Wrap;

use crate::base::simd::{Float, Lanes};
pub use crate::hooks::FireOn;

/// Falls in a straight line from 1 at no distance to 0 at `radius`, if there is one.
#[inline(always)]
fn nearness<L: Lanes>(distance: Float<L>, radius: Option<f32>, scale: Float<L>) -> Float<L> {
    match radius {
        Some(radius) => (distance / (scale * radius)).one_minus().max(0.0),
        None => distance.splat(1.0),
    }
}
