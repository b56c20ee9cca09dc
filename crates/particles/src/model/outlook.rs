//! Quick answers about an emitter's births, for the many steps that need no more.

use crate::base::simd::fraction;

/// Made by [`Schedule::outlook`](super::Schedule::outlook). Its answers err only toward false.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    /// On a source's own clock.
    pub(super) steady_after: f64,
    /// Both count from the start of a round.
    pub(super) silent_before: f64,
    pub(super) silent_after: f64,
    /// The length of one, if the emitter loops.
    pub(super) round: Option<f64>,
}

impl Outlook {
    pub const UNKNOWN: Self = Self {
        steady_after: f64::INFINITY,
        silent_before: 0.0,
        silent_after: f64::INFINITY,
        round: None,
    };

    /// More than the rounding of a start, or of a burst's time.
    pub(super) const MARGIN: f64 = 1e-3;

    /// Whether it emits at one rate from `time` on, for ever, and in no other way.
    #[inline]
    pub fn is_steady_after(&self, time: f64) -> bool {
        time > self.steady_after
    }

    /// Whether no birth falls after `from` and up to `to`.
    #[inline]
    pub fn is_silent(&self, from: f64, to: f64) -> bool {
        if from < 0.0 {
            return false;
        }
        // An exact remainder takes longer than all the rest.
        let begins = self.round.map_or(from, |round| fraction(from / round) * round);
        let ends = begins + (to - from) + Self::MARGIN;
        if begins > self.silent_after {
            self.round.is_none_or(|round| ends < round)
        } else {
            begins > Self::MARGIN && ends < self.silent_before
        }
    }
}
