//! How particles look at the moment that is drawn, before any modifier has had its say.

use super::Painter;
use crate::Emitter;
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Vector, Xy};
use crate::hooks::{Appearance, Context, Pose, StyleInputs, progress};
use crate::program::Styles;
use crate::storage::{Column, OwnColumns, Rows};

/// What sprites are made from.
pub(super) trait Looks<L: Lanes> {
    /// Whether all are known to have one red, green and blue.
    fn differ_only_in_opacity(&self) -> bool;
    fn progress_at(&self, block: Block<L>) -> Float<L>;
    fn color_at(&self, block: Block<L>, progress: Float<L>) -> [Float<L>; 4];
    fn pose_at(&self, block: Block<L>, progress: Float<L>) -> Pose<L>;
    fn position_at(&self, block: Block<L>) -> Vector<L>;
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
    /// For the colour of those without columns for it.
    emitter: &'a Emitter,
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
        Moment {
            previous: rows.optional_xy(Column::PreviousX, Column::PreviousY),
            height: rows.optional(Column::Height),
            ..self.plain_moment(rows)
        }
    }

    /// The same for rows with neither a previous place nor a height.
    #[inline(always)]
    pub(super) fn plain_moment<'a>(&'a self, rows: &Rows<'a>) -> Moment<'a> {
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
            emitter,
            previous: None,
            height: None,
            color: None,
            alpha: None,
        };
        if rows.layout.has_more_than_spin() {
            moment.motion =
                rows.optional_xy(Column::MotionX, Column::MotionY).unwrap_or(basic.velocity);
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
    pub fn styled(
        self,
        styles: &'a Styles,
        own: OwnColumns<&'a [f32]>,
        frame_count: usize,
    ) -> Styled<'a> {
        let Self { context, motion: velocity, size, .. } = self;
        let frame_count = frame_count as i32 as f32;
        let inputs = StyleInputs { context, velocity, size, own, frame_count };
        Styled { moment: self, styles, inputs }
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
    fn color_at(&self, block: Block<L>, _: Float<L>) -> [Float<L>; 4] {
        let Emitter { color, opacity, .. } = self.emitter;
        let alpha = match self.alpha {
            Some(alpha) => block.load(alpha),
            None => block.splat(color.from.a * opacity.min),
        };
        if let Some([red, green, blue]) = self.color {
            return [block.load(red), block.load(green), block.load(blue), alpha];
        }
        [block.splat(color.from.r), block.splat(color.from.g), block.splat(color.from.b), alpha]
    }

    #[inline(always)]
    fn pose_at(&self, block: Block<L>, _: Float<L>) -> Pose<L> {
        let width = block.load(self.size);
        let height = match self.height {
            Some(height) => block.load(height),
            None => width.abs(),
        };
        let mut rotation = block.load(self.rotation);
        if let Some(spin) = self.spin {
            rotation = rotation + block.load(spin) * self.age_at(block);
        }
        Pose { width, height, rotation, frame: block.splat(0.0), erosion: None }
    }

    #[inline(always)]
    fn position_at(&self, block: Block<L>) -> Vector<L> {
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

/// The same batch, once its styles have had their say.
pub(super) struct Styled<'a> {
    moment: Moment<'a>,
    styles: &'a Styles,
    inputs: StyleInputs<'a>,
}

impl<L: Lanes> Looks<L> for Styled<'_> {
    #[inline(always)]
    fn differ_only_in_opacity(&self) -> bool {
        self.moment.color.is_none() && self.styles.colorings.is_empty()
    }

    #[inline(always)]
    fn progress_at(&self, block: Block<L>) -> Float<L> {
        self.moment.progress_at(block)
    }

    #[inline(always)]
    fn color_at(&self, block: Block<L>, progress: Float<L>) -> [Float<L>; 4] {
        let mut color = self.moment.color_at(block, progress);
        for coloring in &self.styles.colorings {
            coloring.apply(block, &self.inputs, progress, &mut color);
        }
        color
    }

    #[inline(always)]
    fn pose_at(&self, block: Block<L>, progress: Float<L>) -> Pose<L> {
        let mut pose = self.moment.pose_at(block, progress);
        for style in &self.styles.poses {
            style.apply(block, &self.inputs, [self.moment.age_at(block), progress], &mut pose);
        }
        pose
    }

    #[inline(always)]
    fn position_at(&self, block: Block<L>) -> Vector<L> {
        self.moment.position_at(block)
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
    fn color_at(&self, block: Block<L>, _: Float<L>) -> [Float<L>; 4] {
        let [red, green, blue, alpha] = self.color;
        [block.load(red), block.load(green), block.load(blue), block.load(alpha)]
    }

    #[inline(always)]
    fn pose_at(&self, block: Block<L>, _: Float<L>) -> Pose<L> {
        let mut erosion = None;
        if let Some(softness) = self.softness {
            erosion = Some((block.load(self.erosion), softness));
        }
        Pose {
            width: block.load(self.width),
            height: block.load(self.height),
            rotation: block.load(self.rotation),
            frame: block.load(self.frame),
            erosion,
        }
    }

    #[inline(always)]
    fn position_at(&self, block: Block<L>) -> Vector<L> {
        block.load_xy(&self.position)
    }
}
