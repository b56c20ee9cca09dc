use crate::base::random::RandomKey;
use crate::base::simd::for_each_block;
use crate::hooks::{
    Appearance, Dice, Formula, FramePace, FramePlay, Hook, MaterialPlan, Reach, Style, Work,
    frame_after,
};
use crate::storage::ModifierSlot;
use crate::{Choice, Modifier, Properties, Range};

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

impl Flipbook {
    fn fades(&self) -> bool {
        self.crossfade && self.mode != FlipbookMode::Random
    }

    fn holds(&self) -> bool {
        self.hold_last && self.mode == FlipbookMode::Rate
    }

    #[inline]
    fn play(&self, salt: RandomKey) -> FramePlay {
        let is_random = self.random_start || self.mode == FlipbookMode::Random;
        let start = Dice::new(salt, "start", if is_random { Range::UNIT } else { 0.0.into() });
        let (pace, starts_over) = match self.mode {
            FlipbookMode::Life => {
                (FramePace::CyclesInALife(self.cycles), self.random_start || self.cycles > 1.0)
            }
            FlipbookMode::Rate => (FramePace::FramesInASecond(self.rate), !self.holds()),
            FlipbookMode::Random => (FramePace::Still, false),
        };
        FramePlay { pace, start, starts_over }
    }
}

impl Modifier for Flipbook {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Draw];

    fn reach(&self, _: &mut Reach) {}

    fn work(&self) -> Work {
        Work::for_each_particle(2.0)
    }

    fn material<'a>(&'a self, plan: &mut MaterialPlan<'a>) {
        if self.fades() {
            plan.crossfade();
        }
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        let only_chooses_frames = !self.keep_scale && !self.fades();
        only_chooses_frames.then(|| Formula::Style(Style::Frames(self.play(slot.salt))))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let count = appearance.frame_count() as f32;
        let context = appearance.context;
        let play = self.play(context.salt);
        // A life's last frame has none to fade into.
        let last_played = match self.mode {
            FlipbookMode::Life => (count * self.cycles).ceil() - 1.0,
            _ => f32::MAX,
        };
        let holds = self.holds();
        for_each_block!(context.simd(), appearance.len(), |block| {
            let (age, progress) = (block.load(appearance.age), block.load(appearance.progress));
            let played = play.played(age, progress, context.dt(), count);
            let first = play.first(block, context.seeds, count);
            let frame = frame_after(first + played.floor(), count, play.starts_over);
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
