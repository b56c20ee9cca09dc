//! The shapes and modifiers that a file can name.

use crate::model::part::Role;
use crate::{
    EmitterModifier, EmitterModifierPart, Modifier, ModifierPart, Part, Shape, ShapePart,
    emitter_modifiers, modifiers, shapes,
};

/// The shapes and modifiers that a file can name. The default has the built-in ones.
///
/// Give your own types a name with a dot, such as `acme.swirl`: built-in names never have one, so a
/// later release cannot clash with yours. Registering a name again replaces its type.
#[derive(Clone, Debug)]
pub struct Registry {
    shapes: Vec<ShapePart>,
    modifiers: Vec<ModifierPart>,
    emitter_modifiers: Vec<EmitterModifierPart>,
}

impl Default for Registry {
    fn default() -> Self {
        let empty =
            Self { shapes: Vec::new(), modifiers: Vec::new(), emitter_modifiers: Vec::new() };
        emitter_modifiers::register(modifiers::register(shapes::register(empty)))
    }
}

impl Registry {
    /// Adds a shape.
    pub fn with_shape<T: Shape + Default>(mut self) -> Self {
        insert(&mut self.shapes, T::default().into());
        self
    }

    /// Adds a modifier.
    pub fn with_modifier<T: Modifier + Default>(mut self) -> Self {
        insert(&mut self.modifiers, T::default().into());
        self
    }

    /// Adds an emitter modifier.
    pub fn with_emitter_modifier<T: EmitterModifier + Default>(mut self) -> Self {
        insert(&mut self.emitter_modifiers, T::default().into());
        self
    }

    /// One of each shape, with its defaults.
    pub fn shapes(&self) -> &[ShapePart] {
        &self.shapes
    }

    /// One of each modifier, with its defaults.
    pub fn modifiers(&self) -> &[ModifierPart] {
        &self.modifiers
    }

    /// One of each emitter modifier, with its defaults.
    pub fn emitter_modifiers(&self) -> &[EmitterModifierPart] {
        &self.emitter_modifiers
    }
}

fn insert<R: Role + ?Sized>(parts: &mut Vec<Part<R>>, part: Part<R>) {
    parts.retain(|other| other.name() != part.name());
    parts.push(part);
}
