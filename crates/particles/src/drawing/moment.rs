//! How particles look at the moment that is drawn, before any modifier has had its say.

use super::Painter;
use crate::Color;
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Vector, Xy, inlined};
use crate::hooks::{Appearance, Context, LaneLooks, Quad, Style, StyleInputs, progress};
use crate::storage::{Column, OwnColumns, Rows};

/// What sprites are made from.
pub(super) trait Looks<L: Lanes> {
    /// Whether all are known to have one red, green and blue.
    fn differ_only_in_opacity(&self) -> bool;
    fn progress_at(&self, block: Block<L>) -> Float<L>;
    fn color_at(&self, block: Block<L>) -> [Float<L>; 4];
    fn quad_at(&self, block: Block<L>) -> Quad<L>;
    /// The number of the frame, which need not be one that there is.
    fn frame_at(&self, block: Block<L>) -> Float<L>;
    /// With its softness, if anything is eroded.
    fn erosion_at(&self, block: Block<L>) -> Option<(Float<L>, f32)>;
}

/// A batch of particles, moved back from the end of the last step.
pub(super) struct Moment<'a> {
    pub context: Context<'a>,
    lag: f32,
    end: Xy<&'a [f32]>,
    motion: Xy<&'a [f32]>,
    end_age: &'a [f32],
    life: &'a [f32],
    size: &'a [f32],
    rotation: &'a [f32],
    spin: Option<&'a [f32]>,
    shared_color: [f32; 4],
    previous: Option<Xy<&'a [f32]>>,
    height: Option<&'a [f32]>,
    color: Option<[&'a [f32]; 3]>,
    alpha: Option<&'a [f32]>,
}

impl Painter<'_> {
    #[inline(always)]
    pub(super) fn context<'a>(&'a self, seeds: &'a [u32], triggers: &'a [u32]) -> Context<'a> {
        Context { inputs: &self.inputs, seeds, triggers, salt: RandomKey(0) }
    }

    /// Within a kernel, the compiler sees that all columns have one length, and checks no bounds.
    #[inline(always)]
    pub(super) fn moment<'a>(&'a self, rows: &Rows<'a>) -> Moment<'a> {
        let emitter = &self.running.program.emitter;
        let basic = rows.basic();
        let mut moment = Moment {
            context: self.context(basic.seed, basic.trigger),
            lag: self.lag,
            end: basic.position,
            motion: basic.velocity,
            end_age: basic.age,
            life: basic.life,
            size: basic.size,
            rotation: basic.rotation,
            spin: rows.optional(Column::Spin),
            shared_color: (emitter.color.from * Color::new(1.0, 1.0, 1.0, emitter.opacity.min))
                .channels(),
            previous: None,
            height: None,
            color: None,
            alpha: None,
        };
        if rows.layout.has_more_than_spin() {
            moment.motion =
                rows.optional_xy(Column::MotionX, Column::MotionY).unwrap_or(basic.velocity);
            moment.previous = rows.optional_xy(Column::PreviousX, Column::PreviousY);
            moment.height = rows.optional(Column::Height);
            moment.color = rows.color();
            moment.alpha = rows.optional(Column::Alpha);
        }
        moment
    }
}

impl<'a> Moment<'a> {
    /// One that is born later in the step than the moment drawn waits at its birthplace.
    #[inline(always)]
    fn seconds_undone_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        block.load(self.end_age).min(self.lag)
    }

    #[inline(always)]
    pub fn age_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        block.load(self.end_age) - self.seconds_undone_at(block)
    }

    #[inline(always)]
    pub fn style_inputs(&self, own: OwnColumns<&'a [f32]>, frame_count: usize) -> StyleInputs<'a> {
        let Self { context, motion: velocity, size, .. } = *self;
        StyleInputs { context, velocity, size, own, frame_count: frame_count as i32 as f32 }
    }

    /// Once all of `styles` have had their say.
    #[inline(always)]
    pub fn styled_at<L: Lanes>(
        &self,
        block: Block<L>,
        styles: &[Style],
        inputs: &StyleInputs<'_>,
    ) -> LaneLooks<L> {
        let mut looks = LaneLooks {
            age: self.age_at(block),
            progress: self.progress_at(block),
            quad: self.quad_at(block),
            color: self.color_at(block),
            frame: self.frame_at(block),
            erosion: None,
        };
        for style in styles {
            style.apply(block, inputs, &mut looks);
        }
        looks
    }

    #[inline(always)]
    fn position_at<L: Lanes>(&self, block: Block<L>) -> Vector<L> {
        let end = block.load_xy(&self.end);
        let back = self.seconds_undone_at(block);
        match &self.previous {
            // After a bounce, going back along the velocity would lead into the wall.
            Some(previous) => {
                let lived = block.load(self.end_age).clamp(1e-9, self.context.dt().max(1e-9));
                end + (block.load_xy(previous) - end) * (back / lived)
            }
            None => end - block.load_xy(&self.motion) * back,
        }
    }
}

impl<L: Lanes> Looks<L> for Moment<'_> {
    #[inline(always)]
    fn differ_only_in_opacity(&self) -> bool {
        self.color.is_none()
    }

    #[inline(always)]
    fn progress_at(&self, block: Block<L>) -> Float<L> {
        progress(self.age_at(block), block.load(self.life))
    }

    #[inline(always)]
    fn color_at(&self, block: Block<L>) -> [Float<L>; 4] {
        let [red, green, blue, alpha] = self.shared_color;
        let alpha = block.load_or(self.alpha, alpha);
        match self.color {
            Some([red, green, blue]) => {
                [block.load(red), block.load(green), block.load(blue), alpha]
            }
            None => [block.splat(red), block.splat(green), block.splat(blue), alpha],
        }
    }

    #[inline(always)]
    fn quad_at(&self, block: Block<L>) -> Quad<L> {
        let width = block.load(self.size);
        Quad {
            position: self.position_at(block),
            width,
            height: match self.height {
                Some(height) => block.load(height),
                None => width.abs(),
            },
            rotation: block.load(self.rotation)
                + block.load_or(self.spin, 0.0) * self.age_at(block),
        }
    }

    #[inline(always)]
    fn frame_at(&self, block: Block<L>) -> Float<L> {
        block.splat(0.0)
    }

    #[inline(always)]
    fn erosion_at(&self, _: Block<L>) -> Option<(Float<L>, f32)> {
        None
    }
}

impl<L: Lanes> Looks<L> for LaneLooks<L> {
    inlined! {
        fn differ_only_in_opacity(&self) -> bool { false }
        fn progress_at(&self, _: Block<L>) -> Float<L> { self.progress }
        fn color_at(&self, _: Block<L>) -> [Float<L>; 4] { self.color }
        fn quad_at(&self, _: Block<L>) -> Quad<L> { self.quad }
        fn frame_at(&self, _: Block<L>) -> Float<L> { self.frame }
        fn erosion_at(&self, _: Block<L>) -> Option<(Float<L>, f32)> { self.erosion }
    }
}

/// The columns of an [`Appearance`] that sprites are made from.
pub(super) struct Painted<'a> {
    progress: &'a [f32],
    position: Xy<&'a [f32]>,
    width: &'a [f32],
    height: &'a [f32],
    rotation: &'a [f32],
    color: [&'a [f32]; 4],
    frame: &'a [f32],
    erosion: &'a [f32],
    softness: Option<f32>,
}

impl<'a> Painted<'a> {
    /// Within a kernel, the compiler sees that all columns have one length, and checks no bounds.
    #[inline(always)]
    pub fn of(appearance: &'a Appearance<'_>) -> Self {
        let len = appearance.len();
        let [red, green, blue, alpha] = &appearance.color;
        Self {
            progress: &appearance.progress[..len],
            position: Xy { x: &appearance.position.x[..len], y: &appearance.position.y[..len] },
            width: &appearance.width[..len],
            height: &appearance.height[..len],
            rotation: &appearance.rotation[..len],
            color: [&red[..len], &green[..len], &blue[..len], &alpha[..len]],
            frame: appearance.frame,
            erosion: appearance.erosion,
            softness: appearance.softness,
        }
    }
}

impl<L: Lanes> Looks<L> for Painted<'_> {
    #[inline(always)]
    fn differ_only_in_opacity(&self) -> bool {
        false
    }

    #[inline(always)]
    fn progress_at(&self, block: Block<L>) -> Float<L> {
        block.load(self.progress)
    }

    #[inline(always)]
    fn color_at(&self, block: Block<L>) -> [Float<L>; 4] {
        let [red, green, blue, alpha] = self.color;
        [block.load(red), block.load(green), block.load(blue), block.load(alpha)]
    }

    #[inline(always)]
    fn quad_at(&self, block: Block<L>) -> Quad<L> {
        Quad {
            position: block.load_xy(&self.position),
            width: block.load(self.width),
            height: block.load(self.height),
            rotation: block.load(self.rotation),
        }
    }

    #[inline(always)]
    fn frame_at(&self, block: Block<L>) -> Float<L> {
        block.load(self.frame)
    }

    #[inline(always)]
    fn erosion_at(&self, block: Block<L>) -> Option<(Float<L>, f32)> {
        let softness = self.softness?;
        Some((block.load(self.erosion), softness))
    }
}
