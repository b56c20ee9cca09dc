//! A batch of particles, as the draw hook sees it.

use super::{Context, OwnColumns, StyleInputs, Xy};
use crate::Color;
use crate::base::simd::LaneSet;
use crate::storage::{ModifierSlot, members};

/// How a batch of particles looks in this frame. All columns have the same length.
#[non_exhaustive]
pub struct Appearance<'a> {
    /// Where each is drawn.
    pub position: Xy<&'a mut [f32]>,
    /// In pixels. A negative width mirrors the picture.
    pub width: &'a mut [f32],
    /// In pixels, before the frame's proportions are applied. A negative height flips the picture.
    pub height: &'a mut [f32],
    /// In degrees, clockwise.
    pub rotation: &'a mut [f32],
    /// Red, green, blue and alpha, from 0 to 1.
    pub color: [&'a mut [f32]; 4],
    /// The number of the texture's frame, from 0. It is ignored if there is only one.
    pub frame: &'a mut [f32],
    /// The texture's alpha below which the picture is eaten away, from 0 to 1. It holds nothing
    /// until a hook writes all of it and sets `softness`.
    pub erosion: &'a mut [f32],
    /// How soft the eroded edge is, from 0 to 1. Without it, nothing is eroded.
    pub softness: Option<f32>,
    /// What the material reads of each particle. It is there if any modifier's
    /// [`material`](crate::Modifier::material) hook has asked for something in it.
    pub shades: Option<Shades<'a>>,
    /// How each is moving, in pixels a second.
    pub velocity: Xy<&'a [f32]>,
    /// The start width, in pixels. It is negative for a particle that was born mirrored.
    pub size: &'a [f32],
    /// Seconds since the birth.
    pub age: &'a [f32],
    /// How far through its life each is, from 0 to 1.
    pub progress: &'a [f32],
    /// The columns that this modifier asked for.
    pub own: OwnColumns<&'a [f32]>,
    /// Time, randomness, spaces and the game's inputs.
    pub context: Context<'a>,
    /// The seconds from the moment that is drawn to the end of the last step.
    pub lag: f32,
    /// What a form that lies on the ground is flattened by, down the screen.
    pub squash: f32,
    /// How far above its place on the ground each is drawn, in the world's pixels.
    pub(crate) elevation: Option<&'a [f32]>,
    pub(crate) strands: Option<&'a [u32]>,
    pub(crate) bounce_columns: std::ops::Range<usize>,
    /// The width of each of the texture's frames over that of the first.
    pub(crate) frame_widths: &'a [f32],
    /// One bit for each place.
    pub(crate) alive: &'a [LaneSet],
}

/// The columns of an [`Appearance`] that only a material has use for.
#[non_exhaustive]
pub struct Shades<'a> {
    /// With normal blending: at 0, as it starts, the particle covers, and at 1 it adds.
    pub additive: &'a mut [f32],
    /// Multiplies the colour, above 1 too. It starts as 1.
    pub brightness: &'a mut [f32],
    /// The frame that the present one is fading into.
    pub next_frame: &'a mut [f32],
    /// How far it has faded, from 0 to 1.
    pub fade: &'a mut [f32],
}

impl<'a> Appearance<'a> {
    /// The length of each column.
    #[inline]
    pub fn len(&self) -> usize {
        self.age.len()
    }

    /// Whether the columns are empty.
    pub fn is_empty(&self) -> bool {
        self.age.is_empty()
    }

    /// How many frames the emitter's texture has.
    #[inline]
    pub fn frame_count(&self) -> usize {
        self.frame_widths.len()
    }

    /// One particle's colour.
    pub fn color_of(&self, index: usize) -> Color {
        self.color.each_ref().map(|channel| channel[index]).into()
    }

    /// The places that hold live particles.
    pub fn live(&self) -> impl Iterator<Item = usize> + '_ {
        members(self.alive)
    }

    #[inline(always)]
    pub(crate) fn style_inputs(&self) -> StyleInputs<'a> {
        let Self { context, velocity, size, .. } = *self;
        let own = self.own.with_columns(self.own.columns.clone());
        StyleInputs { context, velocity, size, own, frame_count: self.frame_count() as f32 }
    }

    /// Gives the next hook its modifier's own randomness and columns.
    #[inline]
    pub(crate) fn turn_to(&mut self, slot: &ModifierSlot) {
        self.context.salt = slot.salt;
        self.own.columns = slot.columns.clone();
    }
}
