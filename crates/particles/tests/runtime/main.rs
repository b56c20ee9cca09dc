//! The runtime, through its public API. Expected values come from closed forms.

mod determinism;
mod drawing;
mod emission;
mod files;
mod forces;
mod playback;
mod pools;
mod registry;
mod shapes;
mod support;
