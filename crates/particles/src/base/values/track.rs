//! Curves and gradients: values that pass through keys.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::text::{ValueError, parse_list, parse_number, write_joined};
use super::{Color, Ease, Key};
use crate::base::simd::{Float, Lanes};

/// A number that changes from 0 to 1 of a life or a duration, written `0 0.5; 0.2 1; 1 0`.
pub type Curve = Track<f32>;

/// A colour that changes from 0 to 1 of a life, written `0 #ffffff; 1 #ff000000`.
pub type Gradient = Track<Color>;

/// What a [`Track`] can hold: `f32` or [`Color`].
pub trait Keyable: sealed::Channels + Copy + PartialEq + fmt::Debug + fmt::Display {}

mod sealed {
    pub trait Channels: Sized {
        /// What a track without keys holds.
        const NEUTRAL: Self;
        fn to_channels(self) -> [f32; 4];
        fn from_channels(channels: [f32; 4]) -> Self;
        fn parse(text: &str) -> Result<Self, super::ValueError>;
    }
}

impl Keyable for f32 {}

impl sealed::Channels for f32 {
    const NEUTRAL: Self = 1.0;

    fn to_channels(self) -> [f32; 4] {
        [self, 0.0, 0.0, 0.0]
    }

    fn from_channels(channels: [f32; 4]) -> Self {
        channels[0]
    }

    fn parse(text: &str) -> Result<Self, ValueError> {
        parse_number(text)
    }
}

impl Keyable for Color {}

impl sealed::Channels for Color {
    const NEUTRAL: Self = Self::WHITE;

    fn to_channels(self) -> [f32; 4] {
        self.channels()
    }

    fn from_channels(channels: [f32; 4]) -> Self {
        Self::from(channels).clamped()
    }

    fn parse(text: &str) -> Result<Self, ValueError> {
        text.parse()
    }
}

/// A value that passes through keys, and holds before the first and after the last.
#[derive(Clone)]
pub struct Track<T> {
    keys: Arc<[Key<T>]>,
    first: [f32; 4],
    segments: Arc<[Segment]>,
    course: Course,
}

/// How much of the general formula a track needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    /// Straight lines, along which only the last of four channels changes.
    Fade,
    Straight,
    Any,
}

/// What the stretch between two keys adds to the value. The sum over all segments is exact at any
/// time and needs no search, so it vectorises.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Segment {
    start: f32,
    inverse_length: f32,
    /// Linear, a step, or smooth for any cubic.
    ease: Ease,
    /// For each channel, the coefficients of share, share² and share³.
    rise: [[f32; 3]; 4],
}

impl<T: Keyable> Track<T> {
    /// A track through `keys`, in any order. With none it holds 1, or white.
    pub fn new(keys: impl IntoIterator<Item = impl Into<Key<T>>>) -> Self {
        let mut keys: Vec<Key<T>> = keys.into_iter().map(Into::into).collect();
        if keys.is_empty() {
            keys.push((0.0, T::NEUTRAL).into());
        }
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        let segments: Arc<[Segment]> = (0..keys.len() - 1)
            .filter(|&index| keys[index].value != keys[index + 1].value)
            .map(|index| Segment::after(&keys, index))
            .collect();
        let course = Course::of(&segments);
        Self { first: keys[0].value.to_channels(), keys: keys.into(), segments, course }
    }

    /// A track that holds one value.
    pub fn constant(value: T) -> Self {
        Self::new([(0.0, value)])
    }

    /// A straight line from one value to another.
    pub fn ramp(from: T, to: T) -> Self {
        Self::new([(0.0, from), (1.0, to)])
    }

    /// The keys in order of time. There is at least one.
    pub fn keys(&self) -> &[Key<T>] {
        &self.keys
    }

    /// The value at `time`.
    pub fn sample(&self, time: f32) -> T {
        T::from_channels(self.channels_at::<_, 4>(Float::scalar(time)).map(Float::get))
    }

    #[inline(always)]
    pub(crate) fn channels_at<L: Lanes, const N: usize>(&self, time: Float<L>) -> [Float<L>; N] {
        let mut sums = [time; N];
        for (sum, first) in sums.iter_mut().zip(self.first) {
            *sum = time.splat(first);
        }
        match self.course {
            Course::Fade if N == 4 => {
                for segment in self.segments.iter() {
                    sums[N - 1] = sums[N - 1] + segment.share_at(time) * segment.rise[3][0];
                }
            }
            Course::Fade | Course::Straight => {
                for segment in self.segments.iter() {
                    segment.add_straight(segment.share_at(time), &mut sums);
                }
            }
            Course::Any => {
                for segment in self.segments.iter() {
                    segment.add(time, &mut sums);
                }
            }
        }
        sums
    }
}

impl Course {
    fn of(segments: &[Segment]) -> Self {
        let is_fade = |segment: &Segment| segment.rise[..3] == [[0.0; 3]; 3];
        if segments.iter().any(|segment| matches!(segment.ease, Ease::Step | Ease::Smooth)) {
            Self::Any
        } else if segments.iter().all(is_fade) {
            Self::Fade
        } else {
            Self::Straight
        }
    }
}

impl Gradient {
    /// Whether nothing but its opacity is known to change.
    #[inline]
    pub(crate) fn only_fades(&self) -> bool {
        self.course == Course::Fade
    }

    #[inline(always)]
    pub(crate) fn multiply<L: Lanes>(&self, color: &mut [Float<L>; 4], time: Float<L>) {
        for (channel, factor) in color.iter_mut().zip(self.channels_at::<L, 4>(time)) {
            *channel = *channel * factor;
        }
    }
}

impl Curve {
    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, time: Float<L>) -> Float<L> {
        self.channels_at::<L, 1>(time)[0]
    }

    /// The lowest and the highest value that it takes.
    pub fn extent(&self) -> super::Range {
        let turns =
            self.segments.iter().flat_map(Segment::turning_times).map(|time| self.sample(time));
        let values = || self.keys.iter().map(|key| key.value).chain(turns.clone());
        super::Range::new(values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max))
    }
}

impl Segment {
    /// Keys closer than this make a jump.
    const SHORTEST: f32 = 1e-6;

    #[inline(always)]
    fn share_at<L: Lanes>(&self, time: Float<L>) -> Float<L> {
        ((time - self.start) * self.inverse_length).saturate()
    }

    #[inline(always)]
    fn add_straight<L: Lanes>(&self, share: Float<L>, sums: &mut [Float<L>]) {
        for (sum, rise) in sums.iter_mut().zip(&self.rise) {
            *sum = *sum + share * rise[0];
        }
    }

    #[inline(always)]
    fn add<L: Lanes>(&self, time: Float<L>, sums: &mut [Float<L>]) {
        let share = match self.ease {
            Ease::Step => time.below(self.start).select(0.0, 1.0),
            _ => self.share_at(time),
        };
        if self.ease != Ease::Smooth {
            return self.add_straight(share, sums);
        }
        for (sum, [a, b, c]) in sums.iter_mut().zip(&self.rise) {
            *sum = *sum + ((share * *c + *b) * share + *a) * share;
        }
    }

    /// Where its first channel turns back, which it does only if it overshoots.
    fn turning_times(&self) -> impl Iterator<Item = f32> + Clone + use<> {
        let Self { start, inverse_length, rise: [[a, b, c], ..], .. } = *self;
        // The roots of a + 2bs + 3cs², in a form that holds when c is 0.
        let pivot = -b - (b * b - 3.0 * a * c).sqrt().copysign(b);
        let shares = [pivot / (3.0 * c), a / pivot].into_iter();
        shares
            .filter(|share| (1e-3..0.999).contains(share))
            .map(move |share| start + share / inverse_length)
    }

    fn after<T: Keyable>(keys: &[Key<T>], index: usize) -> Self {
        let (from, to) = (keys[index], keys[index + 1]);
        let length = to.time - from.time;
        let slopes =
            from.legal_tangents().or(from.ease.tangents()).filter(|slopes| *slopes != [1.0; 2]);
        let ease = match slopes {
            _ if length < Self::SHORTEST => Ease::Step,
            Some(_) => Ease::Smooth,
            None if from.legal_tangents().is_some() => Ease::Linear,
            None => from.ease,
        };
        let rise = std::array::from_fn(|channel| {
            let rise = to.value.to_channels()[channel] - from.value.to_channels()[channel];
            if ease != Ease::Smooth {
                return [rise, 0.0, 0.0];
            }
            let [out, into] = match slopes {
                Some(slopes) => slopes.map(|slope| slope * rise),
                None => [index, index + 1].map(|key| tangent(keys, key, channel) * length),
            };
            [out, 3.0 * rise - 2.0 * out - into, out + into - 2.0 * rise]
        });
        let start = if ease == Ease::Step { to.time } else { from.time };
        Self { start, inverse_length: length.max(Self::SHORTEST).recip(), ease, rise }
    }
}

/// The harmonic mean of the slopes on both sides, which keeps a cubic from overshooting.
/// Flat at the ends and at peaks.
fn tangent<T: Keyable>(keys: &[Key<T>], index: usize, channel: usize) -> f32 {
    if index == 0 || index + 1 == keys.len() {
        return 0.0;
    }
    let [before, after] = [index - 1, index].map(|start| {
        let (from, to) = (keys[start], keys[start + 1]);
        let rise = to.value.to_channels()[channel] - from.value.to_channels()[channel];
        rise / (to.time - from.time).max(Segment::SHORTEST)
    });
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}

impl<T: Keyable> Default for Track<T> {
    fn default() -> Self {
        Self::constant(T::NEUTRAL)
    }
}

impl<T: Keyable> PartialEq for Track<T> {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl<T: Keyable> fmt::Debug for Track<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Track({self})")
    }
}

impl<T: Keyable> fmt::Display for Track<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(formatter, self.keys.iter(), "; ")
    }
}

impl<T: Keyable> FromStr for Track<T> {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let keys: Vec<Key<T>> = parse_list(text, str::parse)?;
        if keys.is_empty() {
            return Err(ValueError::expected("at least one key", text));
        }
        Ok(Self::new(keys))
    }
}

impl<T: Keyable> FromStr for Key<T> {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::parse(text, T::parse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(curve: &str, times: [f32; 5]) -> [f32; 5] {
        let curve: Curve = curve.parse().unwrap();
        times.map(|time| (curve.sample(time) * 1e5).round() / 1e5)
    }

    #[test]
    fn linear_keys_interpolate_and_the_ends_hold() {
        let values = samples("0.2 1; 0.6 3; 0.8 0", [0.0, 0.3, 0.6, 0.7, 1.0]);
        assert_eq!(values, [1.0, 1.5, 3.0, 1.5, 0.0]);
    }

    #[test]
    fn stepped_and_coincident_keys_jump() {
        let times = [0.0, 0.49, 0.5, 0.75, 1.0];
        assert_eq!(samples("0 1 step; 0.5 2; 1 4", times), [1.0, 1.0, 2.0, 3.0, 4.0]);
        assert_eq!(samples("0 1; 0.5 1; 0.5 2; 1 4", times), [1.0, 1.0, 2.0, 3.0, 4.0]);
    }

    #[test]
    fn two_smooth_keys_give_smoothstep() {
        let values = samples("0 0 smooth; 1 1", [0.0, 0.25, 0.5, 0.75, 1.0]);
        assert_eq!(values, [0.0, 0.15625, 0.5, 0.84375, 1.0]);
    }

    #[test]
    fn easings_and_tangents_follow_their_formulas() {
        let times = [0.0, 0.25, 0.5, 0.75, 1.0];
        assert_eq!(samples("0 0 ease-in; 1 1", times), [0.0, 0.0625, 0.25, 0.5625, 1.0]);
        assert_eq!(samples("0 0 ease-out; 1 1", times), [0.0, 0.4375, 0.75, 0.9375, 1.0]);
        assert_eq!(samples("0 0 ease-in-out; 1 1", times), samples("0 0 smooth; 1 1", times));
        assert_eq!(samples("0 0 tangents(0 3); 1 64", times), [0.0, 1.0, 8.0, 27.0, 64.0]);
    }

    #[test]
    fn an_overshoot_is_a_tenth_and_is_in_the_extent_and_reads_back() {
        for (text, min, max) in [
            ("0 0 overshoot; 1 1", 0.0, 1.1),
            ("0 0 anticipate; 1 1", -0.1, 1.0),
            ("0 0 tangents(3 -1); 1 1", 0.0, 1.125),
        ] {
            let curve: Curve = text.parse().unwrap();
            assert_eq!(curve.to_string(), text);
            let extent = curve.extent();
            assert!((extent.min - min).abs() < 1e-3 && (extent.max - max).abs() < 1e-3, "{extent}");
        }
    }

    #[test]
    fn smooth_keys_never_overshoot() {
        let curve: Curve = "0 0 smooth; 0.1 0.9 smooth; 0.9 1 smooth; 1 0".parse().unwrap();
        assert!((0..=1000).all(|n| (-1e-6..=1.000_001).contains(&curve.sample(n as f32 / 1e3))));
    }

    #[test]
    fn a_gradient_interpolates_each_stored_channel() {
        let gradient: Gradient = "0 #ff000000; 1 rgba(0 0.5 1 1)".parse().unwrap();
        assert_eq!(gradient.sample(0.5), Color::new(0.5, 0.25, 0.5, 0.5));
    }
}
