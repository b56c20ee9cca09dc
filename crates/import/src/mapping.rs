//! Puts a value that changes over a life into the simplest terms that an artist would use.

use particles::modifiers::{OpacityOverLife, RotationOverLife, SizeOverLife, SpeedOverLife};
use particles::{Animated, Burst, Curve, Emitter, Key, Range, Sector};

use crate::draft::Draft;

/// The frame rate that the other runtimes are taken to run at.
pub const FRAME_RATE: f32 = 60.0;

/// How many frames an engine that emits for whole frames makes of a duration.
pub fn whole_frames(seconds: f32) -> f32 {
    (seconds * FRAME_RATE + 1e-4).floor() + 1.0
}

pub fn mean(range: Range) -> f32 {
    range.at(0.5)
}

pub fn average(curve: &Curve) -> f32 {
    const SAMPLES: u8 = 32;
    let values =
        (0..SAMPLES).map(|sample| curve.sample((f32::from(sample) + 0.5) / f32::from(SAMPLES)));
    values.sum::<f32>() / f32::from(SAMPLES)
}

pub fn scaled(range: Range, factor: f32) -> Range {
    range.map(|end| end * factor).ordered()
}

pub fn map_curve(curve: &Curve, change: impl Fn(f32) -> f32) -> Curve {
    Curve::new(curve.keys().iter().map(|key| Key::new(key.time, change(key.value), key.ease)))
}

pub fn scaled_animation(value: &Animated, factor: f32) -> Animated {
    let mut value = value.clone();
    (value.low, value.high) = (scaled(value.low, factor), scaled(value.high, factor));
    value
}

/// The value of a particle whose draws are in the middle.
pub fn mean_curve(value: &Animated) -> Curve {
    let (low, high) = (mean(value.low), mean(value.high));
    map_curve(&value.curve, |share| low + share * if value.relative { high } else { high - low })
}

/// The values that it takes, if it never changes and one draw decides it.
fn as_range(value: &Animated) -> Option<Range> {
    let shares = value.curve.extent();
    let weights = [if value.relative { 1.0 } else { 1.0 - shares.min }, shares.min];
    let is_still = |range: Range, weight: f32| range.is_fixed() || weight == 0.0;
    let has_one_draw = is_still(value.low, weights[0]) || is_still(value.high, weights[1]);
    let has_no_way = if value.relative {
        value.high == 0.0.into()
    } else {
        value.low.is_fixed() && value.low == value.high
    };
    ((shares.is_fixed() && has_one_draw) || has_no_way).then(|| value.extent())
}

/// As a start value, and what that is multiplied by over a life.
pub fn as_product(value: &Animated) -> (Range, Option<Animated>) {
    let peak = |range: Range| {
        Some(range.min.abs().max(range.max.abs())).filter(|peak| *peak > 0.0).unwrap_or(1.0)
    };
    if let Some(range) = as_range(value) {
        (range, None)
    } else if value.low == 0.0.into() {
        (value.high.ordered(), Some(value.curve.clone().into()))
    } else if value.high == 0.0.into() {
        (value.low.ordered(), Some(map_curve(&value.curve, |share| 1.0 - share).into()))
    } else if value.low.is_fixed() && value.high.is_fixed() {
        let peak = peak(value.extent());
        (peak.into(), Some(map_curve(&mean_curve(value), |each| each / peak).into()))
    } else {
        let peak = peak(mean_curve(value).extent());
        (peak.into(), Some(scaled_animation(value, peak.recip())))
    }
}

/// As a start value, and what is added to that over a life.
pub fn as_sum(value: &Animated) -> (Range, Option<Animated>) {
    let along =
        |change: Range| Some(Animated::between(0.0, change.ordered()).along(value.curve.clone()));
    match as_range(value) {
        Some(range) => (range, None),
        None if value.relative => (value.low.ordered(), along(value.high)),
        None if value.low.is_fixed() => {
            (value.low, along(value.high.map(|end| end - value.low.min)))
        }
        None => (0.0.into(), Some(value.clone())),
    }
}

/// Without a height, that keeps the picture's proportions.
pub fn set_size(
    emitter: &mut Emitter,
    width: &Animated,
    height: Option<&Animated>,
    draft: &mut Draft<'_>,
) {
    let mut unmirrored = |side: &Animated| {
        let Range { min, max } = side.extent();
        if min < -0.01 {
            draft.warn(if max > 0.0 {
                "while the size is below 0, particles are now hidden, not mirrored"
            } else {
                "the size is below 0, and the picture is no longer mirrored for that"
            });
        }
        as_product(&scaled_animation(side, if max > 0.0 { 1.0 } else { -1.0 }))
    };
    let ((size, across), height) = (unmirrored(width), height.map(unmirrored));
    (emitter.size, emitter.height) = (size, height.as_ref().map(|(height, _)| *height));
    let down = height.map(|(_, down)| down);
    if across.is_some() || matches!(down, Some(Some(_))) {
        let or_steady = |factor: Option<Animated>| factor.unwrap_or_else(|| 1.0.into());
        emitter.modifiers.push(
            SizeOverLife::default()
                .with_curve(or_steady(across))
                .with_height(down.map(or_steady))
                .into(),
        );
    }
}

/// It may leave the range from 0 to 1, and is then clamped as it is drawn.
pub fn set_opacity(emitter: &mut Emitter, opacity: &Animated) {
    let (start, factor) = as_product(opacity);
    let fits = start.min >= 0.0 && start.max <= 1.0 && (!start.is_fixed() || factor.is_none());
    let (start, factor) = match factor {
        _ if fits => (start, factor),
        _ if opacity.low.is_fixed() && opacity.high.is_fixed() => {
            (1.0.into(), Some(mean_curve(opacity).into()))
        }
        _ => (1.0.into(), Some(opacity.clone())),
    };
    emitter.opacity = start;
    emitter
        .modifiers
        .extend(factor.map(|factor| OpacityOverLife::default().with_curve(factor).into()));
}

pub fn set_speed(emitter: &mut Emitter, speed: &Animated) {
    let (start, factor) = as_product(speed);
    emitter.speed = start;
    emitter
        .modifiers
        .extend(factor.map(|factor| SpeedOverLife::default().with_curve(factor).into()));
}

pub fn set_rotation(emitter: &mut Emitter, rotation: &Animated) {
    let (start, turn) = as_sum(rotation);
    emitter.rotation = start;
    if let Some(turn) = turn {
        add_turn(emitter, turn);
    }
}

pub fn add_turn(emitter: &mut Emitter, turn: impl Into<Animated>) {
    emitter.modifiers.push(RotationOverLife::default().with_curve(turn).into());
}

/// The directions between two angles. More than a full turn favours those that it covers twice.
pub fn sector(angles: Range, draft: &mut Draft<'_>) -> Sector {
    let Range { min, max } = angles.ordered();
    let turns = (max - min) / 360.0;
    if turns > 1.0 && (turns - turns.round()).abs() > 0.05 {
        draft.warn("the directions cover more than a full turn, and are now spread evenly");
    }
    let from = min.rem_euclid(360.0);
    if turns >= 1.0 { Sector::FULL } else { Sector::new(from, from + (max - min)) }
}

/// Other runtimes give birth at once, where a rate waits for its first particle. That shows only
/// where births are more than a frame apart.
pub fn start_at_once(emitter: &mut Emitter, chance: f32) {
    if emitter.rate < FRAME_RATE {
        emitter.bursts.push(Burst::of(1).with_chance(chance));
    }
}
