//! The frame of each particle's trigger.

use std::hint::cold_path;
use std::mem::offset_of;

use super::Frame;
use crate::Transform;
use crate::base::lists::push_sparingly;
use crate::base::reusing_clone::reusing_clone;
use crate::base::simd::{Block, Float, Lanes, Vector, Xy, prefetch_first};

/// A frame for each trigger slot, and how much those of the live triggers differ.
#[derive(Debug, Default)]
pub(crate) struct FrameTable {
    frames: Vec<Frame>,
    typical: usize,
    variety: Variety,
}

reusing_clone!(FrameTable { frames, typical, variety });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Variety {
    #[default]
    None,
    Origins,
    All,
}

impl FrameTable {
    #[inline]
    pub fn get(&self, slot: u32) -> &Frame {
        self.frames.get(slot as usize).unwrap_or(&Frame::IDENTITY)
    }

    pub fn set(&mut self, slot: u32, frame: Frame) {
        let slot = slot as usize;
        while self.frames.len() <= slot {
            push_sparingly(&mut self.frames, Frame::IDENTITY);
        }
        self.frames[slot] = frame;
    }

    pub fn frames_mut(&mut self) -> &mut [Frame] {
        &mut self.frames
    }

    /// Finds what the live triggers have in common, which kernels then need not look up.
    pub fn survey(&mut self, mut live: impl Iterator<Item = u32>) {
        let Some(first) = live.next() else { return };
        let typical = *self.get(first);
        let difference = |slot: u32| match *self.get(slot) {
            frame if frame == typical => Variety::None,
            frame if (Frame { origin: typical.origin, ..frame }) == typical => Variety::Origins,
            _ => Variety::All,
        };
        self.variety = live.map(difference).max().unwrap_or_default();
        self.typical = first as usize;
    }

    pub fn prefetch(&self) {
        prefetch_first(std::slice::from_ref(self.get(self.typical as u32)));
    }

    #[inline]
    pub fn for_particles<'a>(&'a self, triggers: &'a [u32]) -> Frames<'a> {
        let typical = self.get(self.typical as u32);
        Frames { typical, variety: self.variety, table: &self.frames, triggers }
    }
}

/// A [`Frame`] for each particle of a chunk. They differ where the particles' triggers do.
#[derive(Clone, Copy)]
pub struct Frames<'a> {
    typical: &'a Frame,
    variety: Variety,
    table: &'a [Frame],
    triggers: &'a [u32],
}

impl Frames<'_> {
    pub(crate) const IDENTITY: Self =
        Self { typical: &Frame::IDENTITY, variety: Variety::None, table: &[], triggers: &[] };

    /// The frame of one particle.
    #[inline]
    pub fn get(&self, index: usize) -> Frame {
        let own = self.triggers.get(index).and_then(|&slot| self.table.get(slot as usize));
        *own.unwrap_or(self.typical)
    }

    /// The frame of all the particles, if they share it.
    #[inline]
    pub(crate) fn shared(&self) -> Option<&Frame> {
        (self.variety == Variety::None).then_some(self.typical)
    }

    /// One frame for all the particles' offsets and velocities, if they share it.
    #[inline(always)]
    pub(crate) fn shared_axes(&self) -> Option<Self> {
        (self.variety != Variety::All).then_some(Self { variety: Variety::None, ..*self })
    }

    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, block: Block<L>) -> LaneFrame<L> {
        let mut frame = LaneFrame::splat(block, self.typical);
        if self.variety >= Variety::Origins {
            cold_path();
            frame.origin = self.gather_xy(block, offset_of!(Frame, origin));
        }
        if self.variety == Variety::All {
            cold_path();
            frame.axis = self.gather_xy(block, offset_of!(Frame, axis));
            frame.rotation = self.gather(block, offset_of!(Frame, rotation));
            frame.scale = self.gather(block, offset_of!(Frame, scale));
            frame.hand = self.gather(block, offset_of!(Frame, hand));
        }
        frame
    }

    #[inline(always)]
    pub(crate) fn scale_at<L: Lanes>(&self, block: Block<L>) -> Float<L> {
        if self.variety == Variety::All {
            cold_path();
            self.gather(block, offset_of!(Frame, scale))
        } else {
            block.splat(self.typical.scale)
        }
    }

    #[inline(always)]
    fn gather<L: Lanes>(&self, block: Block<L>, field: usize) -> Float<L> {
        let [stride, field] = [size_of::<Frame>() as u32 / 4, field as u32 / 4];
        let indices = block.load_bits(self.triggers) * stride + field;
        block.gather(bytemuck::cast_slice(self.table), indices)
    }

    #[inline(always)]
    fn gather_xy<L: Lanes>(&self, block: Block<L>, field: usize) -> Vector<L> {
        Xy { x: self.gather(block, field), y: self.gather(block, field + size_of::<f32>()) }
    }
}

/// A [`Frame`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct LaneFrame<L: Lanes> {
    pub origin: Vector<L>,
    axis: Vector<L>,
    pub rotation: Float<L>,
    pub scale: Float<L>,
    pub hand: Float<L>,
}

impl<L: Lanes> LaneFrame<L> {
    #[inline(always)]
    pub fn splat(block: Block<L>, frame: &Frame) -> Self {
        Self {
            origin: block.splat_xy(frame.origin),
            axis: block.splat_xy(frame.axis),
            rotation: block.splat(frame.rotation),
            scale: block.splat(frame.scale),
            hand: block.splat(frame.hand),
        }
    }

    /// As [`Transform::toward`], with a share in each lane.
    #[inline(always)]
    pub fn between(from: Transform, to: Transform, share: Float<L>) -> Self {
        let back = share.one_minus();
        let rotation = -(back * from.turn_to(to)) + to.rotation;
        let [x, y] = to.position;
        Self {
            origin: Xy {
                x: back * (from.position[0] - x) + x,
                y: back * (from.position[1] - y) + y,
            },
            axis: Vector::from_degrees(rotation),
            rotation,
            scale: back * (from.scale - to.scale) + to.scale,
            hand: share.splat(if to.mirrored { -1.0 } else { 1.0 }),
        }
    }

    /// Mirrored and turned, but not scaled.
    #[inline(always)]
    pub fn direction(&self, vector: Vector<L>) -> Vector<L> {
        Xy { x: vector.x * self.hand, y: vector.y }.turned(self.axis)
    }

    #[inline(always)]
    pub fn vector(&self, vector: Vector<L>) -> Vector<L> {
        self.direction(vector) * self.scale
    }

    /// Undoes [`vector`](Self::vector).
    #[inline(always)]
    pub fn vector_back(&self, vector: Vector<L>) -> Vector<L> {
        let axis = Xy { x: self.axis.x, y: -self.axis.y * self.hand };
        Self { axis, scale: self.scale.splat(1.0) / self.scale, ..*self }.vector(vector)
    }

    #[inline(always)]
    pub fn point(&self, point: Vector<L>) -> Vector<L> {
        self.vector(point) + self.origin
    }
}
