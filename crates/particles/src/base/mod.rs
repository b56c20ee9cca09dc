//! The bottom layer: arithmetic, values and their descriptions. It knows nothing of effects.

pub(crate) mod bounds;
pub(crate) mod diagnostic;
pub(crate) mod event_kind;
pub(crate) mod ids;
pub(crate) mod limits;
pub(crate) mod lists;
pub(crate) mod parallel;
pub(crate) mod random;
pub(crate) mod relay;
pub(crate) mod reusing_clone;
pub mod schema;
pub(crate) mod simd;
pub(crate) mod spline;
pub(crate) mod transform;
pub(crate) mod units;
pub(crate) mod values;

/// Whether common cases get code of their own, which is quicker and gives the same result.
/// In the browser it would add to the download.
pub(crate) const HAS_SHORT_WAYS: bool = !cfg!(target_family = "wasm");
