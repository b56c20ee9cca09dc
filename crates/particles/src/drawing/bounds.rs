//! Where in the world an emitter draws.

use std::cell::Cell;
use std::mem;

use glam::Vec2;

use super::backlog::Backlog;
use super::painter::{BATCH, batches};
use super::strips::{Edge, Edges, StripSink, Strips, Surface};
use super::triangulating::MOST_CORNERS;
use super::{Canvas, Painter};
use crate::base::simd::{Block, LaneSet, Vector, Xy, vectorized};
use crate::hooks::Appearance;
use crate::program::{Look, UnderlayKind};
use crate::storage::lanes_of;
use crate::{Bounds, Simd};

impl Painter<'_> {
    pub fn bounds(&self, canvas: &mut Canvas) -> Option<Bounds> {
        let sprites = self.sprite_bounds(canvas).reduce(Bounds::union);
        let mut measure = Measure { bounds: sprites, ..Measure::default() };
        self.measure_strips(canvas, &mut measure);
        measure.bounds
    }

    /// Whether it draws anything in `view`. Where it does, the first batch usually settles that.
    pub fn reaches(&self, view: Bounds, canvas: &mut Canvas) -> bool {
        if self.sprite_bounds(canvas).any(|batch| batch.overlaps(view)) {
            return true;
        }
        let mut measure = Measure { view: Some(view), ..Measure::default() };
        self.measure_strips(canvas, &mut measure);
        measure.reaches_view
    }

    /// One for each batch.
    fn sprite_bounds(&self, canvas: &mut Canvas) -> impl Iterator<Item = Bounds> {
        let look = self.running.program.drawn.sprites.as_ref();
        let chunks = if look.is_some() { &self.running.pool.chunks[..] } else { &[] };
        let reach = look.map_or([1.0; 2], Look::reach);
        let shadow = look.and_then(|look| look.underlay(UnderlayKind::Shadow));
        let offsets = shadow.into_iter().flat_map(|shadow| self.shadow_offsets(shadow));
        let (least, most) = offsets.fold((Vec2::ZERO, Vec2::ZERO), |(least, most), offset| {
            (least.min(offset), most.max(offset))
        });

        let all =
            chunks.iter().flat_map(|chunk| batches(chunk, BATCH).map(move |rows| (chunk, rows)));
        all.filter_map(move |(chunk, rows)| {
            let Bounds { min, max } = self.paint_batch(chunk, rows, canvas, |appearance| {
                self.centre_on_pivot(appearance);
                bounds_of(appearance, reach)
            })?;
            Some(Bounds {
                min: (Vec2::from(min) + least).into(),
                max: (Vec2::from(max) + most).into(),
            })
        })
    }

    fn measure_strips(&self, canvas: &mut Canvas, measure: &mut Measure) {
        thread_local! {
            /// So that measuring does not allocate.
            static SPARE: Cell<Backlog> = Cell::default();
        }
        for ribbons in &self.running.program.drawn.ribbons {
            measure.backlog = SPARE.take();
            for underlay in ribbons.look.underlays.iter().map(Some).chain([None]) {
                let batches = self.batches_of(ribbons);
                self.build(Strips { ribbons, underlay }, batches, canvas, measure);
            }
            SPARE.set(mem::take(&mut measure.backlog));
        }
    }
}

/// Gathers the bounds of strips, until one of them reaches the view.
#[derive(Default)]
struct Measure {
    bounds: Option<Bounds>,
    view: Option<Bounds>,
    reaches_view: bool,
    corners: usize,
    /// Where plain strips are built. None is kept.
    backlog: Backlog,
}

impl Measure {
    fn add_strip(&mut self, corners: impl Iterator<Item = Vec2>) {
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in corners {
            min = min.min(corner);
            max = max.max(corner);
            self.corners += 1;
        }
        let strip = Bounds { min: min.into(), max: max.into() };
        self.reaches_view |= self.view.is_some_and(|view| strip.overlaps(view));
        self.bounds = Some(self.bounds.map_or(strip, |so_far| so_far.union(strip)));
    }
}

impl StripSink for Measure {
    fn add(&mut self, edges: &[Edge], _: &[Surface]) {
        self.add_strip(edges.iter().flat_map(|edge| [edge.top, edge.bottom]));
    }

    fn room_abreast(&mut self, count: usize) -> &mut [Edges] {
        self.backlog.room(count)
    }

    fn add_abreast(&mut self, lanes: LaneSet, simd: Simd) {
        let backlog = mem::take(&mut self.backlog);
        let edges = backlog.latest(lanes, simd).edges;
        for lane in lanes_of(lanes) {
            let own = edges.iter().filter(|edge| edge.lanes >> lane & 1 == 1);
            self.add_strip(own.flat_map(|edge| edge.corners(lane)));
        }
        self.backlog = backlog;
    }

    fn is_full(&self) -> bool {
        self.reaches_view || self.corners >= MOST_CORNERS
    }
}

/// Each particle's size is multiplied by `growth`.
fn bounds_of(appearance: &Appearance<'_>, growth: [f32; 2]) -> Option<Bounds> {
    let mut bounds = Bounds { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };
    vectorized!(appearance.context.simd(), |lanes| {
        let first = Block::first(lanes);
        let (mut min, mut max) = (first.splat_xy(bounds.min), first.splat_xy(bounds.max));
        for block in Block::all(lanes, appearance.len()) {
            let (sin, cos) = block.load(appearance.rotation).sin_cos();
            let width = block.load(appearance.width) * growth[0];
            let height = block.load(appearance.height) * growth[1];
            let reach = Xy {
                x: (width * cos).abs() + (height * sin).abs(),
                y: (width * sin).abs() + (height * cos).abs(),
            } * 0.5;
            let centre = block.load_xy(&appearance.position);
            let alive = block.flags(appearance.alive);
            let low = Vector::select(alive, centre - reach, min);
            let high = Vector::select(alive, centre + reach, max);
            min = Xy { x: min.x.min(low.x), y: min.y.min(low.y) };
            max = Xy { x: max.x.max(high.x), y: max.y.max(high.y) };
        }
        for lane in 0..first.width() {
            let min = [min.x.to_array()[lane], min.y.to_array()[lane]];
            let max = [max.x.to_array()[lane], max.y.to_array()[lane]];
            bounds = bounds.union(Bounds { min, max });
        }
    });
    (bounds.min[0] <= bounds.max[0]).then_some(bounds)
}
