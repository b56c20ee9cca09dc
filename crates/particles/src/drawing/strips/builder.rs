//! Takes what a modifier hands over, and leaves out what cannot be drawn.

use std::cell::Cell;

use glam::Vec2;

use super::abreast::{self, Draft, Edges, Outcome};
use super::dress::{Dress, Ends};
use super::strands::Strands;
use super::{Edge, Strips, Surface, bands, joins, smoothing};
use crate::Simd;
use crate::base::simd::{LaneSet, WIDEST};
use crate::hooks::{Appearance, EdgeBlock, Knot, RibbonPoint, RibbonSink};
use crate::storage::lanes_of;

/// Points that are closer than this, in pixels, are one.
const SAME_PLACE: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Scratch {
    pub points: Vec<RibbonPoint>,
    smoothed: Vec<RibbonPoint>,
    pub edges: Vec<Edge>,
    /// The first is that of the particle whose ribbons are being added. Only a strand has more.
    pub surfaces: Vec<Surface>,
    knots: Vec<Knot>,
    drafts: Vec<Draft>,
    band: Vec<EdgeBlock>,
}

thread_local! {
    /// So that neither drawing nor measuring allocates, on any thread.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// Where strips go once they are built.
pub(in crate::drawing) trait StripSink {
    fn add(&mut self, edges: &[Edge], surfaces: &[Surface]);
    /// Where the next block of plain strips is to be built.
    fn room_abreast(&mut self, count: usize) -> &mut [Edges];
    /// The strips in these lanes of the block that was built last.
    fn add_abreast(&mut self, lanes: LaneSet, simd: Simd);
    /// Whether it takes no more.
    fn is_full(&self) -> bool;
}

pub(super) struct Builder<'a> {
    pub dress: Dress<'a>,
    pub is_smooth: bool,
    pub scratch: Scratch,
    strands: &'a mut Strands,
    pub sink: &'a mut dyn StripSink,
    /// Of the knots, once they have been built.
    outcome: Option<Outcome>,
}

impl<'a> Builder<'a> {
    pub fn new(strips: Strips<'a>, strands: &'a mut Strands, sink: &'a mut dyn StripSink) -> Self {
        let dress = Dress::new(&strips.ribbons.look, strips.underlay);
        let mut scratch = SCRATCH.take();
        scratch.surfaces.clear();
        scratch.surfaces.push(Surface::default());
        Self { dress, is_smooth: false, scratch, strands, sink, outcome: None }
    }

    /// Leaves its memory to the next on this thread.
    pub fn put_away(self) {
        SCRATCH.set(self.scratch);
    }

    fn add_built(&mut self, lanes: LaneSet, simd: Simd) {
        if lanes != 0 {
            self.sink.add_abreast(lanes, simd);
        }
    }

    /// Builds the strip whose edges are in the scratch, and are as wide as they are drawn.
    pub fn add_edges(&mut self, ends: Ends) {
        let Scratch { edges, surfaces, .. } = &mut self.scratch;
        let is_finite = edges.iter().all(|edge| (edge.top + edge.bottom + edge.u).is_finite());
        let has_width = edges.iter().any(|edge| edge.width > 0.0);
        let has_length = edges
            .array_windows()
            .any(|[edge, next]| (edge.top, edge.bottom) != (next.top, next.bottom));
        if is_finite && has_width && has_length {
            self.dress.finish(edges, ends, surfaces);
            self.sink.add(edges, surfaces);
        }
    }
}

impl RibbonSink for Builder<'_> {
    fn turn_to(&mut self, appearance: &Appearance<'_>, index: usize) {
        let look = self.dress.look;
        if look.has_material {
            self.scratch.surfaces[0] = Surface::of(appearance, index, look.material.frames.len());
        }
    }

    fn points(&mut self) -> &mut Vec<RibbonPoint> {
        self.scratch.points.clear();
        &mut self.scratch.points
    }

    fn add_line(&mut self) {
        let Self { dress, sink, scratch, is_smooth, .. } = self;
        let Scratch { points, smoothed, edges, surfaces, .. } = scratch;
        dress.widen(points);
        points.dedup_by(|point, kept| {
            Vec2::from(point.position).abs_diff_eq(kept.position.into(), SAME_PLACE)
        });
        // A sum is not finite if any of its parts is not.
        let sum: f32 = points
            .iter()
            .map(|point| point.position[0] + point.position[1] + point.width + point.u)
            .sum();
        if points.len() < 2 || !sum.is_finite() || points.iter().all(|point| point.width == 0.0) {
            return;
        }
        let line = if *is_smooth {
            smoothing::curve_through(points, smoothed, surfaces);
            smoothed
        } else {
            points
        };
        joins::cut_across(line, edges, |edges, ends| {
            dress.finish(edges, ends, surfaces);
            sink.add(edges, surfaces);
        });
    }

    fn knots(&mut self, count: usize) -> &mut [Knot] {
        let Scratch { knots, drafts, .. } = &mut self.scratch;
        if knots.len() < count {
            knots.resize(count, Knot::default());
            drafts.resize(count, Draft::default());
        }
        self.outcome = None;
        &mut knots[..count]
    }

    fn add_lines(
        &mut self,
        appearance: &Appearance<'_>,
        first: usize,
        count: usize,
        lanes: LaneSet,
    ) {
        if lanes == 0 {
            return;
        }
        let simd = appearance.context.simd();
        let Scratch { knots, drafts, .. } = &mut self.scratch;
        let Outcome { built, left_over } = if self.is_smooth || self.dress.look.has_material {
            Outcome { built: 0, left_over: lanes }
        } else {
            *self.outcome.get_or_insert_with(|| {
                let edges = self.sink.room_abreast(count);
                abreast::build(simd, &knots[..count], &mut drafts[..count], edges)
            })
        };
        let mut built = built & lanes;
        for lane in lanes_of(left_over & lanes) {
            let earlier = built & ((1 << lane) - 1);
            built &= !earlier;
            self.add_built(earlier, simd);
            self.turn_to(appearance, first + lane);
            let Scratch { points, knots, .. } = &mut self.scratch;
            points.clear();
            points.extend(knots[..count].iter().filter_map(|knot| knot.point(lane)));
            self.add_line();
        }
        self.add_built(built, simd);
    }

    fn band(&mut self, count: usize) -> &mut [EdgeBlock] {
        let band = &mut self.scratch.band;
        let blocks = count.div_ceil(WIDEST);
        if band.len() < blocks {
            band.resize(blocks, EdgeBlock::BLANK);
        }
        &mut band[..blocks]
    }

    fn add_band(&mut self, count: usize, simd: Simd) {
        let Scratch { band, edges, .. } = &mut self.scratch;
        bands::widen(simd, &band[..count.div_ceil(WIDEST)], self.dress.widening(), edges);
        edges.truncate(count);
        let is_closed = matches!(&edges[..], [first, .., last] if first.top.distance(last.top) < 0.01 * first.width);
        self.add_edges([!is_closed; 2]);
    }

    fn join(&mut self, appearance: &Appearance<'_>, index: usize, point: RibbonPoint) {
        let look = self.dress.look;
        let surface = if look.has_material {
            Surface::of(appearance, index, look.material.frames.len())
        } else {
            Surface::default()
        };
        self.scratch.surfaces[0] = surface;
        let strand = appearance.strands.map_or(0, |strands| strands[index]);
        let slot = appearance.context.triggers[index];
        self.strands.add(slot, strand, point, surface);
    }
}
