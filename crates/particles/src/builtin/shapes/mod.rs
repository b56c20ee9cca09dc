//! The built-in places where particles are born.

mod course;
mod ellipse;
mod image;
mod line;
mod polyline;
mod rectangle;

pub(crate) use course::Course;
pub use ellipse::Ellipse;
pub use image::ImageShape;
pub use line::Line;
pub use polyline::Polyline;
pub use rectangle::Rectangle;

use crate::base::simd::{Float, Lanes};
pub use crate::model::Point;

/// Bends an even spread from 0 to 1 toward 0 for a bias below zero, and toward 1 for one above.
#[inline(always)]
fn biased<L: Lanes>(share: Float<L>, bias: f32) -> Float<L> {
    if bias == 0.0 {
        return share;
    }
    // The odds of being past any point are multiplied by this.
    let odds = (1.0 + 0.98 * bias) / (1.0 - 0.98 * bias);
    share * odds / (share * (odds - 1.0) + 1.0)
}
