use crate::base::simd::{Float, Lanes, for_each_block};
use crate::hooks::{Appearance, Hook, MaterialPlan, Reach, Work};
use crate::{Choice, Modifier, Properties};

/// How a [`Flipbook`] chooses a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum FlipbookMode {
    /// It goes through the frames over the particle's life.
    #[default]
    Life,
    /// It shows so many frames a second.
    Rate,
    /// Each particle keeps one frame, chosen at random.
    Random,
}

/// Shows the frames of the emitter's texture, which the texture's grid or list of frames marks out.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct Flipbook {
    /// How it chooses a frame.
    #[property]
    pub mode: FlipbookMode,
    /// How many times it goes through the frames in a life.
    #[property(default = 1.0, limits = 0.0..=1e3, slider = 0.0..=10.0, when = self.mode == FlipbookMode::Life)]
    pub cycles: f32,
    /// Frames a second.
    #[property(default = 12.0, unit = "/s", limits = 0.0..=1e3, slider = 0.0..=60.0, when = self.mode == FlipbookMode::Rate)]
    pub rate: f32,
    /// Stays on the last frame, in place of starting over.
    #[property(when = self.mode == FlipbookMode::Rate)]
    pub hold_last: bool,
    /// Starts each particle on a frame of its own.
    #[property(when = self.mode != FlipbookMode::Random)]
    pub random_start: bool,
    /// Draws frames of different sizes at one scale: the particle's size is then the first frame's.
    #[property]
    pub keep_scale: bool,
    /// Fades from each frame into the next, so that a few frames play smoothly.
    #[property(when = self.mode != FlipbookMode::Random)]
    pub crossfade: bool,
}

impl Modifier for Flipbook {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn work(&self) -> Work {
        Work::for_each_particle(2.0)
    }

    fn material<'a>(&'a self, plan: &mut MaterialPlan<'a>) {
        if self.crossfade && self.mode != FlipbookMode::Random {
            plan.crossfade();
        }
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let count = appearance.frame_count() as f32;
        let is_random = self.random_start || self.mode == FlipbookMode::Random;
        let start = appearance.context.random("start", 0.0..=if is_random { count } else { 0.0 });
        // A life's last frame has none to fade into.
        let last_played = match self.mode {
            FlipbookMode::Life => (count * self.cycles).ceil() - 1.0,
            _ => f32::MAX,
        };
        let holds = self.hold_last && self.mode == FlipbookMode::Rate;
        // Starting over takes a division, which most flipbooks can do without.
        let wraps = match self.mode {
            FlipbookMode::Life => self.random_start || self.cycles > 1.0,
            FlipbookMode::Rate => !holds,
            FlipbookMode::Random => false,
        };
        for_each_block!(appearance.context.simd(), appearance.len(), |block| {
            let played = match self.mode {
                FlipbookMode::Life => {
                    let age = appearance.counted_age_at(block);
                    let progress = block.load(appearance.progress)
                        * (age / block.load(appearance.age).max(1e-5));
                    progress.min(0.999_99) * (count * self.cycles)
                }
                FlipbookMode::Rate => appearance.counted_age_at(block) * self.rate,
                FlipbookMode::Random => block.splat(0.0),
            };
            let first = start.at(block).floor();
            let frame = frame_after(first + played.floor(), count, wraps);
            if self.crossfade
                && let Some(shades) = &mut appearance.shades
            {
                let next = (played.floor() + 1.0).min(last_played);
                block.store(shades.next_frame, frame_after(first + next, count, !holds));
                block.store(shades.fade, played.fract());
            }
            block.store(appearance.frame, frame);
            if self.keep_scale {
                let scale = block.gather(appearance.frame_widths, frame.truncate());
                block.multiply(appearance.width, scale);
                block.multiply(appearance.height, scale);
            }
        });
    }
}

/// The frame that is shown after `number` others, out of `count`.
#[inline(always)]
fn frame_after<L: Lanes>(number: Float<L>, count: f32, wraps: bool) -> Float<L> {
    let frame = if wraps { number - (number / count).floor() * count } else { number };
    frame.clamp(0.0, count - 1.0)
}
