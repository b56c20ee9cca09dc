//! What part of the world fills the target.

/// Takes world space to clip space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) matrix: [[f32; 4]; 4],
}

impl Camera {
    /// One unit for each pixel of a target of this size, from its top left corner.
    pub fn pixels(size: impl Into<[f32; 2]>) -> Self {
        Self::rectangle([0.0; 2], size)
    }

    /// The rectangle of the world that has this top left corner and this size.
    pub fn rectangle(corner: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        let ([left, top], [width, height]) = (corner.into(), size.into());
        let (across, down) = (2.0 / width, -2.0 / height);
        Self::from_matrix([
            [across, 0.0, 0.0, 0.0],
            [0.0, down, 0.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
            [-1.0 - left * across, 1.0 - top * down, 0.0, 1.0],
        ])
    }

    /// Any view and projection, column by column. Particles lie at z = 0.
    pub fn from_matrix(matrix: [[f32; 4]; 4]) -> Self {
        Self { matrix }
    }
}
