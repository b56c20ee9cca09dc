//! The one builder behind trails, rings, beams and streamers: from points to edges across a strip.

mod abreast;
mod bands;
mod builder;
mod dress;
mod flat;
mod joins;
mod smoothing;
mod strands;
mod surface;

use std::ops::Range;

pub(super) use abreast::{Edges, VERTEX_WORDS};
use builder::Builder;
pub(super) use builder::StripSink;
use glam::{Vec2, Vec4};
pub(super) use strands::Strands;
pub(super) use surface::Surface;

use super::painter::{BATCH, batches};
use super::{Canvas, Painter};

use crate::Color;
use crate::base::simd::WIDEST;
use crate::hooks::Appearance;
use crate::hooks::Ribbons;
use crate::program::{RibbonProgram, RibbonSource, Underlay};
use crate::simulation::EmitterState;
use crate::storage::Chunk;

/// The particles that are painted together have about so many points, if whole blocks of them can.
pub(crate) const POINTS_IN_A_BATCH: usize = 1024;

/// A corner's width is divided by, so it is never less.
pub(super) const NARROWEST: f32 = 1e-3;

/// A line across a strip. Two triangles join it to the next.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub top: Vec2,
    pub bottom: Vec2,
    /// The strip's width there, which a join can make differ from the line's length.
    pub width: f32,
    pub color: [u8; 4],
    pub u: f32,
    pub erosion: [u8; 2],
    /// How much of the way down the picture it reaches: 1, unless its bottom was stopped.
    pub depth: f32,
    /// Its place among the strip's surfaces.
    pub surface: u32,
    pub descent: f32,
}

impl Edge {
    #[inline]
    fn new([top, bottom]: [Vec2; 2], width: f32, color: Color, u: f32) -> Self {
        // The same as `Color::to_bytes`, in one vector.
        let bytes =
            (Vec4::from(color.channels()) * 255.0 + 0.5).max(Vec4::ZERO).min(Vec4::splat(255.0));
        let color = bytes.as_ivec4().to_array().map(|channel| channel as u8);
        Self { top, bottom, width, color, u, erosion: [0; 2], depth: 1.0, surface: 0, descent: 0.0 }
    }
}

/// Some ribbons, or one of their underlays.
#[derive(Clone, Copy)]
pub(super) struct Strips<'a> {
    pub ribbons: &'a RibbonProgram,
    pub underlay: Option<&'a Underlay>,
}

/// How many particles with these ribbons are painted together.
pub(super) fn rows_in_a_batch(ribbons: &RibbonProgram) -> usize {
    (POINTS_IN_A_BATCH / ribbons.points + 1).next_multiple_of(WIDEST).min(BATCH)
}

impl Painter<'_> {
    /// Gives `sink` the strips of these [batches](Self::batches_of).
    pub(super) fn build<'c>(
        &self,
        strips: Strips<'_>,
        batches: impl Iterator<Item = (&'c Chunk, Range<usize>)>,
        canvas: &mut Canvas,
        sink: &mut dyn StripSink,
    ) {
        let mut strands = Strands::take_out();
        self.build_and_gather(strips, batches, canvas, &mut strands, sink);
        if !strands.is_empty() {
            self.add_heads(&mut strands);
            strands.sort(false);
            self.build_strands(strips, strands.whole(), sink);
        }
        strands.put_away();
    }

    /// The same, except that the points of strands are gathered, and left to be built later.
    pub(super) fn build_and_gather<'c>(
        &self,
        strips: Strips<'_>,
        batches: impl Iterator<Item = (&'c Chunk, Range<usize>)>,
        canvas: &mut Canvas,
        strands: &mut Strands,
        sink: &mut dyn StripSink,
    ) {
        let mut builder = Builder::new(strips, strands, sink);
        for (chunk, rows) in batches {
            if builder.sink.is_full() {
                break;
            }
            self.paint_batch(chunk, rows, canvas, |appearance| match strips.ribbons.source {
                RibbonSource::Modifier(place) => {
                    self.build_ribbons(place, appearance, &mut builder);
                }
                RibbonSource::FlatSprites => self.build_flat_sprites(appearance, &mut builder),
            });
        }
        builder.put_away();
    }

    /// The particles that have these ribbons. Hooks see the same batches with threads and without.
    pub(super) fn batches_of(
        &self,
        ribbons: &RibbonProgram,
    ) -> impl Iterator<Item = (&Chunk, Range<usize>)> + Clone {
        let EmitterState { pool, remains, .. } = self.running;
        let size = rows_in_a_batch(ribbons);
        let dead = if ribbons.lingers { &remains.chunks[..] } else { &[] };
        dead.iter()
            .chain(&pool.chunks)
            .flat_map(move |chunk| batches(chunk, size).map(move |rows| (chunk, rows)))
    }

    fn build_ribbons(
        &self,
        place: usize,
        appearance: &mut Appearance<'_>,
        builder: &mut Builder<'_>,
    ) {
        let EmitterState { program, states, keyed, .. } = self.running;
        let (modifier, slot) = program.modifier(place);
        let Some(look) = modifier.ribbon_look() else { return };
        builder.is_smooth = look.is_smooth;
        appearance.turn_to(slot);
        let state = &states[place];
        let ribbons = &mut Ribbons { sink: builder };
        match keyed.copies(&program.driven_modifiers, place) {
            None => modifier.draw_ribbons(state, appearance, ribbons),
            Some(copies) => appearance.for_each_run(|trigger, run| {
                copies.of(trigger, modifier).draw_ribbons(state, run, ribbons);
            }),
        }
    }
}
