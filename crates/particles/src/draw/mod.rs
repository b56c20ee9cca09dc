//! Engine-neutral draw data, and the passes that fill it.

mod bounds;
mod data;
mod material;
mod output;
mod painter;
mod sprite;

pub use bounds::Bounds;
pub use data::{Batch, DrawData, Geometry};
pub use material::Material;
pub use output::Particle;
pub(crate) use output::fill_in_parallel;
pub(crate) use painter::{Canvas, Painter, Tint};
pub use sprite::{Sprite, Vertex};
