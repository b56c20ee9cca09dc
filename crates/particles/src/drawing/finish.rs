//! What follows the draw hooks: the frames' proportions, the space, the tints and the pivot.

use std::hint::cold_path;

use super::Painter;
use super::moment::Looks;
use crate::base::simd::{Block, Float, Lanes, Vector, Xy};
use crate::hooks::{Context, Frames, Pose};
use crate::program::LastCurves;
use crate::storage::Column;
use crate::{Color, Gradient, Space};

#[derive(Clone, Copy)]
pub(crate) struct Tint<'a> {
    pub instance: Color,
    /// By slot, if any trigger has one.
    pub triggers: Option<&'a [[f32; 4]]>,
}

/// What is still to be done to a batch's looks, in this order. Whatever is `None` would change nothing.
pub(super) struct Finish<'a> {
    pub curves: &'a LastCurves,
    /// The height of each frame over its width. If they all have one shape, there is only one.
    pub aspects: Option<&'a [f32]>,
    pub to_world: Option<Frames<'a>>,
    /// With each particle's slot.
    pub tint: Option<(&'a Tint<'a>, &'a [u32])>,
    /// The picture's pivot, as shares of its size.
    pub pivot: Option<&'a [f32; 2]>,
}

impl Painter<'_> {
    /// Neither the curves nor the pivot are in it.
    #[inline(always)]
    pub(super) fn finish<'a>(&'a self, context: &Context<'a>) -> Finish<'a> {
        let program = &self.running.program;
        let aspects = &program.drawn.frame_aspects[..];
        let is_shaped = !program.drawn.has_square_frames && !program.layout.has(Column::Height);
        Finish {
            aspects: is_shaped.then_some(aspects),
            to_world: (self.inputs.space == Space::Local).then(|| context.frames_to_world()),
            tint: self.tint.as_ref().map(|tint| (tint, context.triggers)),
            ..Finish::NOTHING
        }
    }

    #[inline(always)]
    pub(super) fn sprite_finish<'a>(&'a self, context: &Context<'a>) -> Finish<'a> {
        let curves = &self.running.program.hooks.last_curves;
        Finish { curves, pivot: self.pivot(), ..self.finish(context) }
    }

    #[inline(always)]
    pub(super) fn pivot(&self) -> Option<&[f32; 2]> {
        let pivot = &self.running.program.emitter.pivot;
        (pivot.map(f32::to_bits) != [0.5_f32.to_bits(); 2]).then_some(pivot)
    }
}

impl Finish<'_> {
    pub const NOTHING: Self =
        Self { curves: LastCurves::NONE, aspects: None, to_world: None, tint: None, pivot: None };

    pub fn shapes_places_or_tints(&self) -> bool {
        self.aspects.is_some() || self.to_world.is_some() || self.tint.is_some()
    }

    /// Whether it does the same to the red, green and blue of every particle.
    #[inline(always)]
    pub fn varies_only_opacity(&self) -> bool {
        self.curves.color.as_ref().is_none_or(Gradient::only_fades)
            && self.tint.is_none_or(|(tint, _)| tint.triggers.is_none())
    }

    #[inline(always)]
    pub fn color<L: Lanes>(
        &self,
        block: Block<L>,
        looks: &impl Looks<L>,
        progress: Float<L>,
    ) -> [Float<L>; 4] {
        let mut color = looks.color_at(block, progress);
        if let Some(gradient) = &self.curves.color {
            gradient.multiply(&mut color, progress);
        }
        if let Some(opacity) = &self.curves.opacity {
            color[3] = color[3] * opacity.at(progress).max(0.0);
        }
        if let Some((tint, slots)) = self.tint {
            cold_path();
            let shared = tint.instance.channels();
            for (index, channel) in color.iter_mut().enumerate() {
                let own = match tint.triggers {
                    Some(tints) => block
                        .gather(tints.as_flattened(), block.load_bits(slots) * 4 + index as u32),
                    None => block.splat(1.0),
                };
                *channel = *channel * (own * shared[index]);
            }
        }
        color
    }

    /// The pose, whose frame is one of `frame_count`, and the place of its centre.
    #[inline(always)]
    pub fn quad<L: Lanes>(
        &self,
        block: Block<L>,
        looks: &impl Looks<L>,
        progress: Float<L>,
        frame_count: usize,
    ) -> (Pose<L>, Vector<L>) {
        let mut pose = looks.pose_at(block, progress);
        pose.frame = match frame_count {
            1 => block.splat(0.0),
            count => legal_frame(pose.frame, count),
        };
        if let Some(size) = &self.curves.size {
            let factor = size.at(progress).max(0.0);
            pose.scale(factor, factor);
        }
        match self.aspects {
            Some(&[shared]) => pose.height = pose.height * shared,
            Some(aspects) => {
                cold_path();
                pose.height = pose.height * block.gather(aspects, pose.frame.truncate());
            }
            None => {}
        }
        let mut position = looks.position_at(block);
        if let Some(frames) = &self.to_world {
            let frame = frames.at(block);
            position = frame.point(position);
            pose.scale(frame.scale * frame.hand, frame.scale);
            pose.rotation = frame.rotation + pose.rotation * frame.hand;
        }
        if let Some(&pivot) = self.pivot {
            cold_path();
            position = position + pose.way_to_centre(pivot);
        }
        (pose, position)
    }
}

impl<L: Lanes> Pose<L> {
    /// From a pivot that is at these shares of its size.
    #[inline(always)]
    pub fn way_to_centre(&self, [x, y]: [f32; 2]) -> Vector<L> {
        let size = Xy { x: self.width, y: self.height };
        size.scaled([0.5 - x, 0.5 - y]).turned(Vector::from_degrees(self.rotation))
    }
}

/// The nearest of `count` frames at or before each.
#[inline(always)]
pub(super) fn legal_frame<L: Lanes>(frame: Float<L>, count: usize) -> Float<L> {
    frame.clamp(0.0, (count as i32 - 1) as f32).floor()
}
