//! Engine-neutral draw data, and the passes that fill it.

mod data;
mod material;
mod output;
mod painter;
mod sprite;

pub use data::{Batch, DrawData, Geometry};
pub use material::Material;
pub(crate) use output::fill_in_parallel;
pub use output::{Bounds, Particle};
pub(crate) use painter::{Canvas, Painter, Tint};
pub use sprite::{Sprite, Vertex};
