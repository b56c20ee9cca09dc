//! Builds an emitter's strips, across threads if there are many.

use std::iter::Take;

use super::backlog::Backlog;
use super::room::{Destination, Part, Room};
use super::strips::{POINTS_IN_A_BATCH, Strands, StripSink, rows_in_a_batch};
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

/// How many of `total` points a thread builds at a time. Small pieces stay in its cache, and share out evenly.
/// With large ones, it writes mostly where it did in the last frame, which matters if cores have no cache in common.
pub(crate) fn points_in_a_piece(total: usize) -> usize {
    const PIECES_FOR_A_THREAD: usize = 12;
    let even = total / (PIECES_FOR_A_THREAD * parallel::thread_count());
    // A power of two, so that pieces keep their bounds while the total wobbles.
    1 << even.clamp(POINTS_IN_A_BATCH, 4 * POINTS_IN_A_BATCH).ilog2()
}

/// `size` of the `items` at a time.
fn groups<I: Iterator + Clone>(mut items: I, size: usize) -> impl Iterator<Item = Take<I>> + Clone {
    std::iter::from_fn(move || {
        let group = items.clone().take(size);
        let count = items.by_ref().take(size).count();
        (count > 0).then_some(group)
    })
}

/// Where one thread builds one piece.
#[derive(Clone, Default)]
pub(super) struct Bench {
    triangles: Triangles,
    backlog: Backlog,
    strands: Strands,
    canvas: Box<Canvas>,
}

impl Painter<'_> {
    /// Builds all the strips of the `target`'s draw call.
    pub(super) fn triangulate(
        &self,
        mut target: Triangulator<'_>,
        benches: &mut Vec<Bench>,
        canvas: &mut Canvas,
    ) {
        let strips = target.strips;
        let points_of_each = strips.ribbons.points;
        let points = || self.running.live_and_lingering() * points_of_each;
        let batches = self.batches_of(strips.ribbons);
        if !are_worth_sharing(self.inputs.threads, points) {
            return self.build(strips, batches, canvas, &mut target);
        }
        let piece_size = points_in_a_piece(points());
        let batch_size = rows_in_a_batch(strips.ribbons) * points_of_each;
        let mut strands = Strands::take_out();
        target.add_pieces(
            groups(batches, (piece_size / batch_size).max(1)),
            benches,
            canvas,
            &mut strands,
            |batches, canvas, strands, sink| {
                self.build_and_gather(strips, batches, canvas, strands, sink);
            },
        );
        if !strands.is_empty() {
            self.add_heads(&mut strands);
            strands.sort(true);
            let pieces = strands.pieces(piece_size / points_of_each);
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
            build: |piece, Bench { triangles, backlog, strands, canvas }: &mut Bench| {
                triangles.clear();
                backlog.clear();
                strands.clear();
                let mut target = Triangulator::new(strips, triangles, backlog).leaving_gaps(true);
                build(piece, canvas, strands, &mut target);
            },
            admit: |bench: &mut Bench| {
                let destination = room.split_off(&bench.triangles)?;
                gathered.append(&bench.strands);
                Some(destination)
            },
            deliver: |destination: Destination<'_>,
                      Bench { triangles, backlog, .. }: &mut Bench| {
                let (indices, corners) = triangles.counts();
                let shift = (destination.start.corner - first_corner) as u32;
                let whole = Part { indices: 0..indices, corners: 0..corners, shift };
                destination.fill(triangles, backlog, &[whole]);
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
