//! Many births at one moment.

use super::Extras;
use crate::{Properties, Range};

/// Many particles born at one moment.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct Burst {
    /// When it fires, counted from the emitter's start.
    #[property(unit = "s", limits = 0.0..=1e5, slider = 0.0..=5.0)]
    pub time: f32,
    /// How many particles are born.
    #[property(default = 10.0, whole = true, limits = 0.0..=16e6, slider = 0.0..=500.0)]
    pub count: Range,
    /// How many more times it fires.
    #[property(limits = 0.0..=1e6, slider = 0.0..=20.0)]
    pub repeats: u32,
    /// The time from one firing to the next.
    #[property(default = 0.1, unit = "s", limits = 0.001..=1e5, slider = 0.01..=2.0)]
    #[property(when = self.repeats > 0)]
    pub interval: f32,
    /// How likely each firing is.
    #[property(default = 1.0, limits = 0.0..=1.0)]
    pub chance: f32,

    /// What its element carries besides.
    pub extras: Extras,
}

impl Burst {
    /// A burst of `count` particles as the emitter starts.
    pub fn of(count: u32) -> Self {
        Self::default().with_count(count as f32)
    }

    /// When it fires for the last time, counted from the emitter's start.
    pub fn last_time(&self) -> f32 {
        self.time + self.repeats as f32 * self.interval
    }
}
