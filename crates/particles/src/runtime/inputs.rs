//! What a game tells an instance about its world.

use crate::{Bounds, Collider};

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
    pub colliders: Vec<Collider>,
    /// The area that the game's influence sources act in, and the sources.
    pub influence_area: Option<Bounds>,
    pub influence_sources: Vec<[f32; 3]>,
    pub pointer: Option<Pointer>,
    pub target: Option<[f32; 2]>,
}

impl Inputs {
    /// Keeps the memory.
    pub fn clear(&mut self) {
        self.colliders.clear();
        self.influence_sources.clear();
        (self.influence_area, self.pointer, self.target) = (None, None, None);
    }
}
