//! When emitters emit.

use std::borrow::Cow;

use super::outlook::Outlook;
use super::{Effect, Emitter, Links, Mode};

/// The length of something that has no duration and cannot go on for ever.
pub(crate) const FALLBACK_DURATION: f32 = 1.0;

/// Rounds shorter than this are stretched, so that a step holds a bounded number of them.
pub(super) const SHORTEST_ROUND: f64 = 0.01;

/// A time from a file as the decimal that was typed: 0.1 s is then exactly six steps.
#[inline]
pub(crate) fn seconds(time: f32) -> f64 {
    if time > 0.0 { (f64::from(time) * 1e6 + 0.5) as i64 as f64 / 1e6 } else { 0.0 }
}

impl Effect {
    /// Moves the groups' delays into their emitters.
    pub(crate) fn apply_delays(&mut self) {
        for (index, is_child) in self.sub_emitters().into_iter().enumerate() {
            if !is_child {
                self.emitters[index].start += self.delay_of(&self.emitters[index]);
            }
        }
        self.groups.iter_mut().for_each(|group| group.start = 0.0);
    }

    /// How long one round emits, in seconds: the `duration`, or else until the last emitter ends.
    pub fn emission_time(&self) -> f32 {
        if let Cow::Owned(fullest) = self.at_its_fullest() {
            return fullest.emission_time();
        }
        if let Some(duration) = self.duration {
            return duration;
        }
        let is_child = self.sub_emitters();
        let emitters = || {
            let all = self.emitters.iter().zip(&is_child);
            all.filter(|(emitter, is_child)| emitter.enabled && !**is_child).map(|pair| pair.0)
        };
        let any_ends = emitters().any(|emitter| emitter.duration.is_some());
        let least = if any_ends { 0.0 } else { FALLBACK_DURATION };
        emitters().map(|emitter| emitter.start + emitter.own_duration(least)).fold(least, f32::max)
    }

    /// The longest time from the start of a round until all of its particles are dead, in seconds.
    pub fn longest_time(&self) -> f32 {
        if let Cow::Owned(fullest) = self.at_its_fullest() {
            return fullest.longest_time();
        }
        let links = Links::of(self);
        let round = self.emission_time();
        let mut last_fired = vec![0.0_f32; self.emitters.len()];
        let mut longest = round;
        for &index in links.order.iter().filter(|&&index| self.emitters[index].enabled) {
            let emitter = &self.emitters[index];
            let emission_ends = if links.is_child[index] {
                last_fired[index] + emitter.start + emitter.time_of_last_birth(FALLBACK_DURATION)
            } else if emitter.period.is_some() {
                round
            } else {
                round.min(emitter.start + emitter.time_of_last_birth(round))
            };
            let lingers_for =
                emitter.ribbon_looks().map(|(_, look)| look.lingers_for).fold(0.0, f32::max);
            let end = emission_ends + emitter.longest_life();
            for &(_, child) in &links.fired_by[index] {
                last_fired[child] = last_fired[child].max(end);
            }
            longest = longest.max(end + lingers_for);
        }
        longest
    }
}

impl Emitter {
    fn last_burst(&self) -> f32 {
        self.bursts.iter().map(super::Burst::last_time).fold(0.0, f32::max)
    }

    fn own_duration(&self, least: f32) -> f32 {
        self.duration.unwrap_or_else(|| self.last_burst().max(least))
    }

    pub(crate) fn emits_steadily(&self) -> bool {
        let is_keyed =
            || ["rate", "by-distance"].iter().any(|name| self.extras.keyframes_of(name).is_some());
        !self.lasting && (self.rate > 0.0 || self.by_distance > 0.0 || is_keyed())
    }

    fn has_only_a_constant_rate(&self) -> bool {
        self.bursts.is_empty()
            && self.rate_curve.is_none()
            && self.by_distance == 0.0
            && !self.lasting
    }

    /// Whether it has nothing but bursts in its very first moment, for which no curve counts.
    pub(crate) fn only_bursts_at_first(&self) -> bool {
        self.start == 0.0
            && self.rate == 0.0
            && self.by_distance == 0.0
            && self.period.is_none()
            && self.life_curve.is_none()
            && !self.lasting
            && self.bursts.iter().all(|burst| burst.time == 0.0 && burst.repeats == 0)
    }

    pub(crate) fn time_of_last_birth(&self, least: f32) -> f32 {
        let duration = self.own_duration(least);
        if self.emits_steadily() || self.lasting {
            duration
        } else {
            duration.min(self.last_burst())
        }
    }
}

/// The rounds in which an emitter plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    mode: Mode,
    /// The effect's emission time.
    length: f64,
    /// From the start of one round to the next.
    pub(super) round: f64,
    is_child: bool,
}

/// One unbroken stretch of emission.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    /// The round, and the repeat of the emitter's own period within it.
    pub id: [u32; 2],
    pub start: f64,
    /// Infinite for an emitter that goes on for ever.
    pub end: f64,
    /// The time over which the emitter's curves run.
    pub span: f64,
    /// Whether the next one starts as it ends.
    pub is_followed: bool,
}

impl Schedule {
    /// Times this close together are one moment, whatever rounding did to them.
    pub const INSTANT: f64 = 1e-6;

    pub fn of(effect: &Effect) -> Self {
        let length = seconds(effect.emission_time());
        let round = (length + seconds(effect.pause)).max(SHORTEST_ROUND);
        Self { mode: effect.mode, length, round, is_child: false }
    }

    /// A sub-emitter plays once each time it is fired, whatever its effect does.
    pub fn for_child(self, is_child: bool) -> Self {
        Self { is_child, ..self }
    }

    pub(super) fn loops(&self) -> bool {
        self.mode == Mode::Loop && !self.is_child
    }

    /// The time since the present round began.
    #[inline]
    pub fn time_in_round(&self, time: f64) -> f64 {
        if self.loops() { (time + Self::INSTANT) % self.round } else { time }
    }

    /// When each round begins that reaches into the time from `from` to `to`.
    pub fn round_starts(&self, from: f64, to: f64) -> impl Iterator<Item = f64> {
        repeats(self.loops().then_some(self.round), from, to).map(|round| round as f64 * self.round)
    }

    /// When emission must end, counted from the start of a round.
    #[inline]
    pub(super) fn cutoff(&self, emitter: &Emitter) -> f64 {
        if self.is_child {
            seconds(emitter.start) + seconds(emitter.own_duration(FALLBACK_DURATION))
        } else if self.mode == Mode::Continuous {
            f64::INFINITY
        } else {
            self.length
        }
    }

    /// When the last of `emitters` gives birth. If their properties `can_change`, that is not known
    /// to be before the effect's end.
    pub fn end_of_emission<'a>(
        &self,
        emitters: impl Iterator<Item = &'a Emitter>,
        can_change: bool,
    ) -> f64 {
        if self.mode != Mode::Once {
            return f64::INFINITY;
        }
        let last_birth = |emitter: &Emitter| {
            if can_change || emitter.period.is_some() {
                return self.length;
            }
            seconds(emitter.start) + seconds(emitter.time_of_last_birth(self.length as f32))
        };
        emitters.map(last_birth).fold(0.0, f64::max).min(self.length)
    }

    /// Whether a sub-emitter that was fired `time` ago will still emit.
    pub fn child_emits_after(emitter: &Emitter, time: f64) -> bool {
        let last = if emitter.period.is_some() {
            emitter.own_duration(FALLBACK_DURATION)
        } else {
            emitter.time_of_last_birth(FALLBACK_DURATION)
        };
        time + Self::INSTANT < seconds(emitter.start) + seconds(last)
    }

    /// What can be said of `emitter`'s births without going through its windows.
    pub fn outlook(&self, emitter: &Emitter) -> Outlook {
        let start = f64::from(emitter.start);
        let has_rate = emitter.rate > 0.0 || emitter.by_distance > 0.0;
        let last =
            if has_rate { emitter.duration.unwrap_or(f32::INFINITY) } else { emitter.last_burst() };
        let mut outlook = Outlook { round: self.loops().then_some(self.round), ..Outlook::UNKNOWN };
        if emitter.period.is_some() || emitter.lasting {
            return outlook;
        }
        outlook.silent_before = start.min(self.round);
        outlook.silent_after = start + f64::from(last) * (1.0 + Outlook::MARGIN) + Outlook::MARGIN;
        let is_endless =
            self.mode == Mode::Continuous && !self.is_child && emitter.duration.is_none();
        if is_endless && emitter.has_only_a_constant_rate() {
            outlook.steady_after = start.max(0.0) + Self::INSTANT;
        }
        outlook
    }

    /// The only window of an emitter that [is steady](Outlook::is_steady_after).
    #[inline]
    pub fn endless_window(&self, emitter: &Emitter) -> Window {
        Window {
            id: [0; 2],
            start: seconds(emitter.start),
            end: f64::INFINITY,
            span: self.length,
            is_followed: false,
        }
    }

    /// Visits, in order, the windows that reach into the time after `from` and up to `to`.
    #[inline]
    pub fn for_each_window(
        &self,
        emitter: &Emitter,
        from: f64,
        to: f64,
        mut visit: impl FnMut(Window),
    ) {
        let (from, to) = (from + Self::INSTANT, to + Self::INSTANT);
        if self.loops() || emitter.period.is_some() {
            self.for_each_repeated_window(emitter, (from, to), &mut visit);
        } else if let Some(window) = self.window(emitter, [0; 2], (from, to)) {
            visit(window);
        }
    }

    /// If it were inlined, the other emitters would pay for setting up its loops.
    #[inline(never)]
    fn for_each_repeated_window(
        &self,
        emitter: &Emitter,
        (from, to): (f64, f64),
        visit: &mut dyn FnMut(Window),
    ) {
        let period = emitter.period.map(seconds);
        for round in repeats(self.loops().then_some(self.round), from, to) {
            let origin = round as f64 * self.round;
            let first = origin + seconds(emitter.start);
            let last = to.min(origin + self.cutoff(emitter) + Self::INSTANT);
            for repeat in repeats(period, from - first, last - first) {
                if let Some(window) = self.window(emitter, [round, repeat], (from, to)) {
                    visit(window);
                }
            }
        }
    }

    /// That of one round and repeat, if there is one and it reaches into that time.
    #[inline(always)]
    fn window(
        &self,
        emitter: &Emitter,
        [round, repeat]: [i64; 2],
        (from, to): (f64, f64),
    ) -> Option<Window> {
        let period = emitter.period.map(seconds);
        let duration = emitter.duration.map_or(f64::INFINITY, seconds);
        let duration = period.map_or(duration, |period| duration.min(period));
        let origin = round as f64 * self.round;
        let first = origin + seconds(emitter.start);
        let cutoff = origin + self.cutoff(emitter);
        let start = first + repeat as f64 * period.unwrap_or(0.0);
        let end = (start + duration).min(cutoff);
        // A repeat that would begin just as the round ends belongs to the next round.
        let fits = repeat == 0 || start + Self::INSTANT < cutoff;
        (fits && start <= to && from < end && start <= end + Self::INSTANT).then(|| {
            let spans = [duration, end - start, self.length];
            let span = spans.into_iter().find(|span| span.is_finite()).unwrap_or(1.0);
            let next_round = self.loops().then_some(first + self.round);
            let mut next_starts = period.map(|period| start + period).into_iter().chain(next_round);
            let is_followed = next_starts.any(|next| next < end + Self::INSTANT);
            Window { id: [round as u32, repeat as u32], start, end, span, is_followed }
        })
    }
}

/// The numbers of the repeats of `period` that can touch the time from `from` to `to`.
#[inline]
fn repeats(period: Option<f64>, from: f64, to: f64) -> std::ops::Range<i64> {
    let repeat = |periods: f64| (periods as i64).max(0);
    period.map_or(0..1, |period| repeat(from / period)..repeat(to / period) + 1)
}
