//! What an effect is: plain data, with nothing running.

mod burst;
mod effect;
mod emitter;
mod export;
mod extras;
mod image;
mod links;
mod parameter;
pub(crate) mod part;
mod texture;
mod timing;
pub(crate) mod validate;

pub use burst::Burst;
pub use effect::{Effect, Mode};
pub use emitter::{Blend, Emitter, EmitterId, Launch, OnTop, Space, WhenFull};
pub use export::{Export, ExportAlpha, ExportFormat};
pub use extras::Extras;
pub(crate) use extras::{Kept, Origin};
pub use image::Image;
pub(crate) use links::Links;
pub use parameter::{BindMode, Binding, Parameter, ParameterKind};
pub use part::{EmitterModifierPart, ModifierPart, Part, ShapePart};
pub use texture::{Filter, Texture};
pub(crate) use timing::{Schedule, Window, seconds};
