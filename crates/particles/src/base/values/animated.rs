//! The one kind of value that changes over a particle's life.

use std::fmt;
use std::str::FromStr;

use super::text::ValueError;
use super::{Curve, Range};

/// `low + (high − low) × curve(progress)`, where each particle draws its own `low` and `high`.
///
/// | Written | Means |
/// |---|---|
/// | `5..8` | a random value that holds |
/// | `0 0.5; 0.2 1; 1 0` | a plain curve |
/// | `1..2 to 4..6` | from one random value to another |
/// | `1..2 plus 3` | the same, with the end counted from the start |
/// | `1..2 to 4..6 along 0 0; 0.2 1; 1 0` | either, along a curve |
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animated {
    /// The value where the curve is 0.
    pub low: Range,
    /// The value where the curve is 1.
    pub high: Range,
    /// Whether `high` is added to `low`.
    pub relative: bool,
    /// The way between them.
    pub curve: Curve,
}

impl Animated {
    /// Goes in a straight line from one drawn value to another.
    pub fn between(start: impl Into<Range>, end: impl Into<Range>) -> Self {
        Self { low: start.into(), high: end.into(), relative: false, curve: Curve::ramp(0.0, 1.0) }
    }

    /// Goes in a straight line from a drawn value, by a drawn change.
    pub fn changing(start: impl Into<Range>, change: impl Into<Range>) -> Self {
        Self { relative: true, ..Self::between(start, change) }
    }

    /// Follows `curve` in place of the straight line.
    pub fn along(self, curve: Curve) -> Self {
        Self { curve, ..self }
    }

    /// Whether the curve alone gives the value.
    #[inline]
    pub fn is_plain_curve(&self) -> bool {
        self.low == 0.0.into() && self.high == 1.0.into() && !self.relative
    }

    /// Whether each particle keeps its `low` for all its life.
    #[inline]
    pub(crate) fn is_constant_for_life(&self) -> bool {
        self.relative && self.high == 0.0.into()
    }

    /// The value at `progress` for a particle whose two draws, from 0 to 1, are given.
    pub fn sample(&self, progress: f32, [low_draw, high_draw]: [f32; 2]) -> f32 {
        self.blend(self.low.at(low_draw), self.high.at(high_draw), self.curve.sample(progress))
    }

    /// The lowest and the highest value that any particle takes.
    pub fn extent(&self) -> Range {
        let curve = self.curve.extent();
        let mut extent = Range::new(f32::MAX, f32::MIN);
        for low in [self.low.min, self.low.max] {
            for high in [self.high.min, self.high.max] {
                for share in [curve.min, curve.max] {
                    let value = self.blend(low, high, share);
                    extent = Range::new(extent.min.min(value), extent.max.max(value));
                }
            }
        }
        extent
    }

    /// No particle's mean over its life is much further from zero than this.
    pub(crate) fn mean_magnitude(&self) -> f32 {
        const SAMPLES: u8 = 16;
        let magnitude_at = |sample: u8| {
            let share = self.curve.sample((f32::from(sample) + 0.5) / f32::from(SAMPLES));
            let mut most = 0.0_f32;
            for low in [self.low.min, self.low.max] {
                for high in [self.high.min, self.high.max] {
                    most = most.max(self.blend(low, high, share).abs());
                }
            }
            most
        };
        (0..SAMPLES).map(magnitude_at).sum::<f32>() / f32::from(SAMPLES)
    }

    fn blend(&self, low: f32, high: f32, share: f32) -> f32 {
        low + share * if self.relative { high } else { high - low }
    }
}

impl From<Curve> for Animated {
    fn from(curve: Curve) -> Self {
        Self::between(0.0, 1.0).along(curve)
    }
}

impl From<Range> for Animated {
    fn from(value: Range) -> Self {
        Self::changing(value, 0.0)
    }
}

impl From<f32> for Animated {
    fn from(value: f32) -> Self {
        Range::from(value).into()
    }
}

impl fmt::Display for Animated {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_plain_curve() {
            return self.curve.fmt(formatter);
        }
        if *self == self.low.into() {
            return self.low.fmt(formatter);
        }
        let link = if self.relative { "plus" } else { "to" };
        write!(formatter, "{} {link} {}", self.low, self.high)?;
        if self.curve != Curve::ramp(0.0, 1.0) {
            write!(formatter, " along {}", self.curve)?;
        }
        Ok(())
    }
}

impl FromStr for Animated {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text = text.trim().to_ascii_lowercase();
        let (ends, curve) = match text.split_once(" along ") {
            Some((ends, curve)) => (ends, curve.parse()?),
            None => (text.as_str(), Curve::ramp(0.0, 1.0)),
        };
        if let Some((start, end)) = ends.split_once(" to ") {
            Ok(Self::between(start.parse::<Range>()?, end.parse::<Range>()?).along(curve))
        } else if let Some((start, change)) = ends.split_once(" plus ") {
            Ok(Self::changing(start.parse::<Range>()?, change.parse::<Range>()?).along(curve))
        } else if text.contains("..") || !text.contains(char::is_whitespace) {
            Ok(text.parse::<Range>()?.into())
        } else {
            Ok(text.parse::<Curve>()?.into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_back_and_follows_the_formula() {
        // At half of life, with draws of 0.5 and 1.
        let cases = [
            ("5", 5.0),
            ("4..8", 6.0),
            ("0 1; 1 0", 0.5),
            ("1..3 to 4..6", 4.0),
            ("1..3 plus 4..6", 5.0),
            ("1..3 to 4..6 along 0 0; 0.5 1; 1 0", 6.0),
        ];
        for (text, expected) in cases {
            let animated: Animated = text.parse().unwrap();
            assert_eq!(animated.to_string(), text);
            assert_eq!(animated.sample(0.5, [0.5, 1.0]), expected, "{text}");
        }
    }
}
