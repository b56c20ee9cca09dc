//! Builds an emitter's strips, across threads if there are many.

use super::room::{Destination, Room, Shift};
use super::strips::{POINTS_IN_A_PIECE, Strands, StripSink, Strips};
use super::triangulating::Triangulator;
use super::{Canvas, Painter, Triangles};
use crate::base::parallel;
use crate::base::relay::{Stages, relay};

/// A point of a strip takes at least as long as this many sprites.
const POINT_WEIGHT: usize = 2;

/// Whether strips of about so many points are worth two threads, and there are two.
#[inline]
pub(crate) fn are_worth_sharing(threads: bool, points: impl FnOnce() -> usize) -> bool {
    parallel::worth_splitting(threads, 2, || points().saturating_mul(POINT_WEIGHT))
}

/// Where one thread builds one piece.
#[derive(Clone, Default)]
pub(super) struct Bench {
    triangles: Triangles,
    strands: Strands,
    canvas: Box<Canvas>,
}

impl Painter<'_> {
    /// Adds one batch to `triangles`.
    pub(super) fn triangulate(
        &self,
        strips: Strips<'_>,
        triangles: &mut Triangles,
        benches: &mut Vec<Bench>,
        canvas: &mut Canvas,
    ) {
        let points_of_each = strips.ribbons.points;
        let points = || self.running.live_and_lingering() * points_of_each;
        let mut target = Triangulator::new(strips, triangles);
        let batches = self.batches_of(strips.ribbons);
        if !are_worth_sharing(self.inputs.threads, points) {
            return self.build(strips, batches, canvas, &mut target);
        }
        let mut strands = Strands::take_out();
        target.add_pieces(
            batches,
            benches,
            canvas,
            &mut strands,
            |batch, canvas, strands, sink| {
                self.build_and_gather(strips, std::iter::once(batch), canvas, strands, sink);
            },
        );
        if !strands.is_empty() {
            self.add_heads(&mut strands);
            strands.sort(true);
            let pieces = strands.pieces(POINTS_IN_A_PIECE / points_of_each);
            let nothing_to_gather = &mut Strands::default();
            target.add_pieces(pieces, benches, canvas, nothing_to_gather, |piece, _, _, sink| {
                self.build_strands(strips, piece, sink);
            });
        }
        strands.put_away();
    }
}

impl Triangulator<'_> {
    /// Gives what building one piece after another would.
    fn add_pieces<Piece: Send>(
        &mut self,
        pieces: impl Iterator<Item = Piece> + Clone + Send,
        benches: &mut Vec<Bench>,
        canvas: &mut Canvas,
        gathered: &mut Strands,
        build: impl Fn(Piece, &mut Canvas, &mut Strands, &mut dyn StripSink) + Sync,
    ) {
        let Self { strips, first_corner, .. } = *self;
        let mut room = Room::behind(self.triangles);
        let stages = Stages {
            build: |piece, Bench { triangles, strands, canvas }: &mut Bench| {
                triangles.clear();
                strands.clear();
                build(piece, canvas, strands, &mut Triangulator::new(strips, triangles));
            },
            admit: |bench: &mut Bench| {
                let destination = room.split_off(&bench.triangles)?;
                gathered.append(&bench.strands);
                Some(destination)
            },
            deliver: |destination: Destination<'_>, Bench { triangles, .. }: &mut Bench| {
                let by = (destination.start.corner - first_corner) as u32;
                destination.fill(triangles, &[Shift { indices: 0..triangles.indices.count, by }]);
            },
        };
        let has_several = pieces.clone().nth(1).is_some();
        let admitted = if has_several { relay(pieces.clone(), benches, stages) } else { 0 };
        // Only building in turn makes the lists grow, and finds the strip at which the frame's limit is reached.
        for piece in pieces.skip(admitted) {
            if self.is_full() {
                break;
            }
            build(piece, canvas, gathered, self);
        }
    }
}
