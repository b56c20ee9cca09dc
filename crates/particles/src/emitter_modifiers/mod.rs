//! The built-in ways to move and change emitters.

use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
