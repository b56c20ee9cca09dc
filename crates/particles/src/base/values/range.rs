//! Values drawn at random between two ends.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::text::{ValueError, parse_number, split_ends};

/// A number drawn evenly between two ends, written `1..3`, or `2` when they are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    /// The value of the lowest draw. It may exceed `max`.
    pub min: f32,
    /// The value of the highest draw.
    pub max: f32,
}

impl Range {
    /// From 0 to 1, such as the whole of a life.
    pub const UNIT: Self = Self::new(0.0, 1.0);

    /// A range between two ends.
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max }
    }

    /// The value `share` of the way from `min` to `max`.
    #[inline]
    pub fn at(self, share: f32) -> f32 {
        self.min + (self.max - self.min) * share
    }

    /// Whether every draw gives the same value.
    #[inline]
    pub fn is_fixed(self) -> bool {
        self.min == self.max
    }

    /// The same values, with `min` at most `max`.
    #[inline]
    pub fn ordered(self) -> Self {
        Self::new(self.min.min(self.max), self.min.max(self.max))
    }

    /// The range that was likely meant by a text such as `10,30`, which is read as the number 10.3.
    pub(crate) fn mistyped(text: &str) -> Option<Self> {
        let (whole, fraction) = text.trim().split_once(',')?;
        if fraction.starts_with('0') {
            return None;
        }
        let min = parse_number(whole).ok()?;
        let max = fraction.parse::<u32>().ok()? as f32;
        // People write 0,5 and 2,25, but seldom 0,50 or 8,16.
        let is_usual_fraction =
            min.abs() < 2.0 || max < 10.0 || [25.0, 75.0].contains(&max) && min.abs() < 10.0;
        let is_likely = fraction.ends_with('0') || min == -max || !is_usual_fraction;
        (max > min && is_likely).then_some(Self::new(min, max))
    }

    /// How far from zero a draw can be.
    pub(crate) fn magnitude(self) -> f32 {
        self.min.abs().max(self.max.abs())
    }

    /// Applies `change` to both ends.
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self::new(change(self.min), change(self.max))
    }
}

impl From<f32> for Range {
    fn from(value: f32) -> Self {
        Self::new(value, value)
    }
}

impl From<RangeInclusive<f32>> for Range {
    fn from(range: RangeInclusive<f32>) -> Self {
        Self::new(*range.start(), *range.end())
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_fixed() {
            write!(formatter, "{}", self.min)
        } else {
            write!(formatter, "{}..{}", self.min, self.max)
        }
    }
}

impl FromStr for Range {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let (min, max) = split_ends(text)?;
        Ok(Self::new(parse_number(min)?, parse_number(max)?))
    }
}

/// The directions met going clockwise from one angle to another: `350..10` is 20° wide.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sector {
    /// The first angle, in degrees.
    pub from: f32,
    /// The last angle, in degrees.
    pub to: f32,
}

impl Sector {
    /// Every direction.
    pub const FULL: Self = Self::new(0.0, 360.0);

    /// The sector from one angle to another.
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to }
    }

    /// How wide it is, from 0° to 360°.
    #[inline]
    pub fn span(self) -> f32 {
        let span = self.to - self.from;
        if span <= -360.0 {
            span.rem_euclid(360.0)
        } else if span < 0.0 {
            // The same, without a call.
            span + 360.0
        } else {
            span.min(360.0)
        }
    }

    /// Its angles as a rising range.
    #[inline]
    pub fn angles(self) -> Range {
        Range::new(self.from, self.from + self.span())
    }
}

impl From<Range> for Sector {
    fn from(range: Range) -> Self {
        Self::new(range.min, range.max)
    }
}

impl From<f32> for Sector {
    fn from(angle: f32) -> Self {
        Self::new(angle, angle)
    }
}

impl From<RangeInclusive<f32>> for Sector {
    fn from(range: RangeInclusive<f32>) -> Self {
        Range::from(range).into()
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Range::new(self.from, self.to).fmt(formatter)
    }
}
