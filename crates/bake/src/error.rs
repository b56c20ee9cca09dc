//! What can go wrong.

use std::fmt;

use peffect_render_wgpu::GpuError;

/// Why nothing was baked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BakeError {
    /// The caller broke it off.
    Cancelled,
    /// The settings ask for what cannot be made, or drawing or writing failed. It says which.
    Failed(String),
}

impl BakeError {
    pub(crate) fn because(cause: impl fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }

    pub(crate) fn unless_continued(answer: std::ops::ControlFlow<()>) -> Result<(), Self> {
        answer.continue_value().ok_or(Self::Cancelled)
    }
}

impl fmt::Display for BakeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cancelled => "it was cancelled",
            Self::Failed(cause) => cause,
        })
    }
}

impl std::error::Error for BakeError {}

impl From<GpuError> for BakeError {
    fn from(error: GpuError) -> Self {
        Self::because(error)
    }
}
