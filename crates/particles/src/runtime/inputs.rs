//! What a game tells an instance about its world.

/// A mouse or a finger, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// Where it is.
    pub position: [f32; 2],
    /// Whether its button is held.
    pub pressed: bool,
}

impl Pointer {
    /// A pointer at `position`.
    pub fn new(position: impl Into<[f32; 2]>, pressed: bool) -> Self {
        Self { position: position.into(), pressed }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub pointer: Option<Pointer>,
    pub target: Option<[f32; 2]>,
}
