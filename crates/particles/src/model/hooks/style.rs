//! The formulas of draw hooks. They work on looks that are still in registers.

use super::{ColorDice, Context, Dice, FramePlay, KeptAnimation, OwnColumns, frame_after};
use crate::base::simd::{Block, Float, Lanes, Vector, Xy};
use crate::{Curve, Gradient, Range};

/// All that a modifier's `draw` hook does.
#[repr(u8)]
pub enum Style {
    /// Multiplies the colour.
    Color(Gradient),
    /// Multiplies the opacity, by no less than 0.
    Opacity(KeptAnimation),
    /// Multiplies the width and the height, by no less than `least`.
    Size {
        across: KeptAnimation,
        down: Option<KeptAnimation>,
        least: f32,
    },
    /// Adds to the rotation.
    Turn(KeptAnimation),
    /// Goes from the colour to another, along a curve.
    EndColor(ColorDice, Curve),
    Erosion {
        threshold: KeptAnimation,
        softness: f32,
    },
    Frames(FramePlay),
    Flip([Flip; 2]),
    Face(Facing),
    /// Multiplies the colour, from the least of these speeds to the most.
    ColorBySpeed(Gradient, Range),
    /// The same for the size.
    SizeBySpeed(Curve, Range),
}

/// Where a block of particles is drawn, how large, and how far turned.
#[derive(Clone, Copy)]
pub(crate) struct Quad<L: Lanes> {
    pub position: Vector<L>,
    pub width: Float<L>,
    pub height: Float<L>,
    pub rotation: Float<L>,
}

/// How a block of particles looks.
pub(crate) struct LaneLooks<L: Lanes> {
    pub age: Float<L>,
    pub progress: Float<L>,
    pub quad: Quad<L>,
    pub color: [Float<L>; 4],
    pub frame: Float<L>,
    /// With its softness, if anything is eroded.
    pub erosion: Option<(Float<L>, f32)>,
}

/// What styles read besides the looks, as an [`Appearance`](super::Appearance) has it.
pub(crate) struct StyleInputs<'a> {
    pub context: Context<'a>,
    pub velocity: Xy<&'a [f32]>,
    pub size: &'a [f32],
    pub own: OwnColumns<&'a [f32]>,
    pub frame_count: f32,
}

impl Style {
    #[inline(always)]
    pub(crate) fn apply<L: Lanes>(
        &self,
        block: Block<L>,
        inputs: &StyleInputs<'_>,
        looks: &mut LaneLooks<L>,
    ) {
        let seeds = inputs.context.seeds;
        let LaneLooks { age, progress, .. } = *looks;
        let LaneLooks { quad, color, .. } = looks;
        match self {
            Self::Color(gradient) => multiply(color, gradient.channels_at(progress)),
            Self::Opacity(factor) => {
                color[3] = color[3] * factor.at(block, seeds, progress).max(0.0);
            }
            Self::Size { across, down, least } => {
                let across = across.at(block, seeds, progress).max(*least);
                let down = match down {
                    Some(down) => down.at(block, seeds, progress).max(*least),
                    None => across,
                };
                quad.width = quad.width * across;
                quad.height = quad.height * down;
            }
            Self::Turn(angle) => {
                let angle = angle.at(block, seeds, progress);
                quad.rotation = quad.rotation + angle * block.load(inputs.size).sign();
            }
            Self::EndColor(ends, curve) => {
                let share = curve.at(progress);
                for (channel, end) in color.iter_mut().zip(ends.roll(block, seeds)) {
                    *channel = share.between(*channel, end);
                }
            }
            Self::Erosion { threshold, softness } => {
                looks.erosion = Some((threshold.at(block, seeds, progress), *softness));
            }
            Self::Frames(play) => {
                let count = inputs.frame_count;
                let played = play.played(age, progress, inputs.context.dt(), count);
                let number = play.first(block, seeds, count) + played.floor();
                looks.frame = frame_after(number, count, play.starts_over);
            }
            Self::Flip([across, down]) => {
                quad.width = across.mirror(block, seeds, quad.width);
                quad.height = down.mirror(block, seeds, quad.height);
            }
            Self::Face(facing) => {
                [quad.width, quad.rotation] =
                    facing.turn(block, inputs, [quad.width, quad.rotation]);
            }
            Self::ColorBySpeed(gradient, speeds) => {
                multiply(color, gradient.channels_at(inputs.share_of_speed(block, *speeds)));
            }
            Self::SizeBySpeed(curve, speeds) => {
                let factor = curve.at(inputs.share_of_speed(block, *speeds)).max(0.0);
                quad.width = quad.width * factor;
                quad.height = quad.height * factor;
            }
        }
    }
}

#[inline(always)]
fn multiply<L: Lanes>(color: &mut [Float<L>; 4], factors: [Float<L>; 4]) {
    for (channel, factor) in color.iter_mut().zip(factors) {
        *channel = *channel * factor;
    }
}

impl StyleInputs<'_> {
    #[inline(always)]
    fn share_of_speed<L: Lanes>(&self, block: Block<L>, speeds: Range) -> Float<L> {
        let scale = self.context.effect_frames().scale_at(block);
        share_of_speed(block.load_xy(&self.velocity), speeds, scale)
    }
}

/// Where a speed lies in a range of the effect's own speeds, from 0 to 1.
#[inline(always)]
pub(crate) fn share_of_speed<L: Lanes>(
    velocity: Vector<L>,
    speeds: Range,
    scale: Float<L>,
) -> Float<L> {
    let span = if speeds.is_fixed() { 1e-6 } else { speeds.max - speeds.min };
    ((velocity.length() / scale - speeds.min) / span).saturate()
}

/// Mirrors some particles along one axis.
#[derive(Clone, Copy)]
pub struct Flip {
    /// From 0 to 1.
    pub(crate) dice: Dice,
    pub(crate) chance: f32,
}

impl Flip {
    #[inline(always)]
    pub(crate) fn mirror<L: Lanes>(
        &self,
        block: Block<L>,
        seeds: &[u32],
        side: Float<L>,
    ) -> Float<L> {
        if self.chance > 0.0 {
            self.dice.roll(block, seeds).below(self.chance).select(-side, side)
        } else {
            side
        }
    }
}

/// Turns particles the way that they go, and stretches them along it.
#[derive(Clone, Copy)]
pub struct Facing {
    pub(crate) stretch: f32,
    pub(crate) offset: f32,
    /// The first of two own columns, which hold the last velocity at which each was seen to move.
    pub(crate) last_way: usize,
    /// A picture that lies on the ground is squashed after it is turned, and this undoes that.
    pub(crate) unsquash: f32,
}

impl Facing {
    /// Below this speed, in px/s, a particle has no direction.
    pub(crate) const AT_REST: f32 = 1e-6;

    /// Gives the new width and rotation.
    #[inline(always)]
    pub(crate) fn turn<L: Lanes>(
        &self,
        block: Block<L>,
        inputs: &StyleInputs<'_>,
        [width, rotation]: [Float<L>; 2],
    ) -> [Float<L>; 2] {
        let mut way = block.load_xy(&inputs.velocity);
        let speed = way.length();
        let is_at_rest = !speed.above(Self::AT_REST);
        if is_at_rest.bitmask() != 0 {
            let own = &inputs.own;
            let last = Xy { x: own.get(self.last_way), y: own.get(self.last_way + 1) };
            let last = block.load_xy(&last).scaled([1.0, self.unsquash]);
            way = Vector::select(is_at_rest, last, way);
        }
        let has_moved = way.dot(way).above(0.0);
        let is_mirrored = block.load(inputs.size).below(0.0);
        let facing = Float::heading(way) + is_mirrored.select(180.0 - self.offset, self.offset);
        [width + speed * width.sign() * self.stretch, has_moved.select(facing, rotation)]
    }
}
