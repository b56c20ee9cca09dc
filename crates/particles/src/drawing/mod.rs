//! Engine-neutral draw data, and the passes that fill it.

mod above;
mod appending;
mod batch;
mod batch_list;
mod bounds;
mod data;
mod finish;
mod merging;
mod moment;
mod on_demand;
mod ordering;
mod output;
mod packing;
mod painter;
mod particle;
mod places;
mod room;
pub mod shading;
mod shares;
mod sharing;
mod sprite;
mod strips;
mod triangles;
mod triangulating;
mod underlays;

pub use batch::{Batch, DistortionBatch, Geometry};
pub use data::DrawData;
pub(crate) use finish::Tint;
pub(crate) use painter::{Canvas, Painter};
pub use particle::Particle;
pub(crate) use places::{Counts, Places, fill_in_parallel};
pub(crate) use shares::Share;
pub(crate) use sharing::are_worth_sharing;
pub use sprite::Sprite;
pub(crate) use strips::POINTS_IN_A_PIECE;
pub use triangles::Triangles;
