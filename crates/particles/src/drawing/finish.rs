//! What follows the draw hooks: the frames' proportions, the space, the tints and the pivot.

use super::Painter;
use super::moment::Looks;
use crate::base::simd::{Block, Float, Lanes, Vector, Xy};
use crate::hooks::{Context, Frames, Quad};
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
    /// From the picture's pivot to its centre, as shares of its size.
    pub to_centre: Option<[f32; 2]>,
}

impl Painter<'_> {
    /// Neither the curves nor the pivot are in it.
    #[inline(always)]
    pub(super) fn finish<'a>(&'a self, context: &Context<'a>) -> Finish<'a> {
        let program = &self.running.program;
        let aspects = &program.drawn.frame_aspects[..];
        let is_shaped = aspects != [1.0] && !program.layout.has(Column::Height);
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
        Finish { curves, to_centre: self.pivot_to_centre(), ..self.finish(context) }
    }

    #[inline(always)]
    pub(super) fn pivot_to_centre(&self) -> Option<[f32; 2]> {
        let [x, y] = self.running.program.emitter.pivot;
        ([x, y] != [0.5; 2]).then_some([0.5 - x, 0.5 - y])
    }
}

impl Finish<'_> {
    pub const NOTHING: Self = Self {
        curves: LastCurves::NONE,
        aspects: None,
        to_world: None,
        tint: None,
        to_centre: None,
    };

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
        // Curves come before columns, so that fewer vectors are held at once.
        let mut color = match &self.curves.color {
            Some(gradient) => gradient.channels_at(progress),
            None => [block.splat(1.0); 4],
        };
        for (channel, start) in color.iter_mut().zip(looks.color_at(block)) {
            *channel = start * *channel;
        }
        if let Some(opacity) = &self.curves.opacity {
            color[3] = color[3] * opacity.at(progress).max(0.0);
        }
        if let Some((tint, slots)) = self.tint {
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

    /// `frame` is one that there is.
    #[inline(always)]
    pub fn quad<L: Lanes>(
        &self,
        block: Block<L>,
        looks: &impl Looks<L>,
        progress: Float<L>,
        frame: Float<L>,
    ) -> Quad<L> {
        let factor = match &self.curves.size {
            Some(size) => size.at(progress).max(0.0),
            None => block.splat(1.0),
        };
        let mut quad = looks.quad_at(block);
        quad.width = quad.width * factor;
        quad.height = quad.height * factor;
        match self.aspects {
            Some(&[shared]) => quad.height = quad.height * shared,
            Some(aspects) => quad.height = quad.height * block.gather(aspects, frame.truncate()),
            None => {}
        }
        if let Some(frames) = &self.to_world {
            let frame = frames.at(block);
            quad = Quad {
                position: frame.point(quad.position),
                width: quad.width * (frame.scale * frame.hand),
                height: quad.height * frame.scale,
                rotation: frame.rotation + quad.rotation * frame.hand,
            };
        }
        if let Some(to_centre) = self.to_centre {
            quad.position = quad.shifted(to_centre);
        }
        quad
    }
}

impl<L: Lanes> Quad<L> {
    /// The place that is these shares of its size from its position.
    #[inline(always)]
    pub fn shifted(&self, shares: [f32; 2]) -> Vector<L> {
        let size = Xy { x: self.width, y: self.height };
        self.position + size.scaled(shares).turned(Vector::from_degrees(self.rotation))
    }
}

/// The nearest of `count` frames at or before each.
#[inline(always)]
pub(super) fn legal_frame<L: Lanes>(frame: Float<L>, count: usize) -> Float<L> {
    frame.clamp(0.0, (count as i32 - 1) as f32).floor()
}
