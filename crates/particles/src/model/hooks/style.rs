//! The formulas of draw hooks that leave colours alone. They work on poses that are still in registers.

use super::{Context, Dice, FramePlay, KeptAnimation, OwnColumns, frame_after};
use crate::base::simd::{Block, Float, Lanes, Vector, Xy};
use crate::{Curve, Range};

/// All that a modifier's `draw` hook does, if it changes nothing but the [`Pose`].
#[repr(u8)]
pub enum Style {
    /// Multiplies the width and the height, by no less than `least`.
    Size {
        across: KeptAnimation,
        down: Option<KeptAnimation>,
        least: f32,
    },
    /// Adds to the rotation.
    Turn(KeptAnimation),
    Erosion {
        threshold: KeptAnimation,
        softness: f32,
    },
    Frames(FramePlay),
    Flip([Flip; 2]),
    Face(Facing),
    /// Multiplies the size, from the least of these speeds to the most.
    SizeBySpeed(Curve, Range),
}

/// How a block of particles is drawn, apart from its places and colours.
#[derive(Clone, Copy)]
pub(crate) struct Pose<L: Lanes> {
    pub width: Float<L>,
    pub height: Float<L>,
    pub rotation: Float<L>,
    /// The number of the frame, which need not be one that there is.
    pub frame: Float<L>,
    /// With its softness, if anything is eroded.
    pub erosion: Option<(Float<L>, f32)>,
}

impl<L: Lanes> Pose<L> {
    #[inline(always)]
    pub fn scale(&mut self, across: Float<L>, down: Float<L>) {
        self.width = self.width * across;
        self.height = self.height * down;
    }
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
        [age, progress]: [Float<L>; 2],
        pose: &mut Pose<L>,
    ) {
        let seeds = inputs.context.seeds;
        match self {
            Self::Size { across, down, least } => {
                let across = across.at(block, seeds, progress).max(*least);
                let down = match down {
                    Some(down) => down.at(block, seeds, progress).max(*least),
                    None => across,
                };
                pose.scale(across, down);
            }
            Self::Turn(angle) => {
                let angle = angle.at(block, seeds, progress);
                pose.rotation = pose.rotation + angle * block.load(inputs.size).sign();
            }
            Self::Erosion { threshold, softness } => {
                pose.erosion = Some((threshold.at(block, seeds, progress), *softness));
            }
            Self::Frames(play) => {
                let count = inputs.frame_count;
                let played = play.played(age, progress, inputs.context.dt(), count);
                let number = play.first(block, seeds, count) + played.floor();
                pose.frame = frame_after(number, count, play.starts_over);
            }
            Self::Flip([across, down]) => {
                pose.width = across.mirror(block, seeds, pose.width);
                pose.height = down.mirror(block, seeds, pose.height);
            }
            Self::Face(facing) => {
                [pose.width, pose.rotation] =
                    facing.turn(block, inputs, [pose.width, pose.rotation]);
            }
            Self::SizeBySpeed(curve, speeds) => {
                let factor = curve.at(inputs.share_of_speed(block, *speeds)).max(0.0);
                pose.scale(factor, factor);
            }
        }
    }

    /// Whether a change of size gives the same before it as after it, rounding included.
    pub(crate) fn ignores_size(&self) -> bool {
        matches!(self, Self::Turn(_) | Self::Erosion { .. } | Self::Frames(_) | Self::Flip(_))
    }
}

impl StyleInputs<'_> {
    #[inline(always)]
    pub(super) fn share_of_speed<L: Lanes>(&self, block: Block<L>, speeds: Range) -> Float<L> {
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

    /// Keeps the velocities of those that move.
    #[inline(always)]
    pub(crate) fn remember<L: Lanes>(
        block: Block<L>,
        velocity: Vector<L>,
        last: &mut Xy<&mut [f32]>,
    ) {
        let is_moving = velocity.dot(velocity).above(Self::AT_REST * Self::AT_REST);
        // Most move, and what they had is then not waited for.
        if (!is_moving).bitmask() == 0 {
            block.store_xy(last, velocity);
        } else {
            block.store_xy_where(is_moving, last, velocity);
        }
    }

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
            let last = Xy { x: own.at(self.last_way), y: own.at(self.last_way + 1) };
            let last = block.load_xy(&last).scaled([1.0, self.unsquash]);
            way = Vector::select(is_at_rest, last, way);
        }
        let has_moved = way.dot(way).above(0.0);
        let is_mirrored = block.load(inputs.size).below(0.0);
        let facing = Float::heading(way) + is_mirrored.select(180.0 - self.offset, self.offset);
        [width + speed * width.sign() * self.stretch, has_moved.select(facing, rotation)]
    }
}
