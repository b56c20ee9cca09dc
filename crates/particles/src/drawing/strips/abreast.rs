//! Builds the plain strips of a block of particles side by side, one in each lane.
//!
//! It joins them as `joins.rs` does. The few that must be cut in two are left to that.

use glam::Vec2;

use super::joins::{GENTLE, HAIRPIN};
use crate::base::simd::{
    Block, Flags, Float, LANES, LaneSet, Lanes, Vector, WIDEST, Xy, vectorized,
};
use crate::hooks::Knot;
use crate::{Simd, Vertex};

pub(in crate::drawing) const VERTEX_WORDS: usize = size_of::<Vertex>() / size_of::<f32>();

/// A line across each strip.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(in crate::drawing) struct Edges {
    /// For each strip: the words of its top's [`Vertex`], its bottom's, and their widths.
    pub rows: [[f32; 16]; LANES],
    /// The strips that have it.
    pub lanes: LaneSet,
    /// Those that go on from here, and their ways to the next.
    going_on: LaneSet,
    outgoing: [[f32; WIDEST]; 2],
}

impl Edges {
    /// Where a strip's top and bottom are.
    pub fn corners(&self, lane: usize) -> [Vec2; 2] {
        [0, VERTEX_WORDS].map(|start| Vec2::from_slice(&self.rows[lane][start..]))
    }
}

/// The lanes by what has become of their lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub built: LaneSet,
    pub left_over: LaneSet,
}

pub(super) fn build(simd: Simd, knots: &[Knot], edges: &mut [Edges]) -> Outcome {
    vectorized!(simd, |lanes| {
        let block = Block::first(lanes);
        find_ways(block, knots, edges);
        cut_across(block, knots, edges)
    })
}

#[inline(always)]
fn find_ways<L: Lanes>(block: Block<L>, knots: &[Knot], edges: &mut [Edges]) {
    let mut next = block.splat_xy([0.0; 2]);
    let mut later = 0;
    for (knot, edges) in knots.iter().zip(edges).rev() {
        let place = Xy { x: block.load(&knot.x), y: block.load(&knot.y) };
        let way = next - place;
        block.store(&mut edges.outgoing[0], way.x);
        block.store(&mut edges.outgoing[1], way.y);
        edges.lanes = knot.lanes;
        edges.going_on = later;
        next = Vector::select(block.flags_of(knot.lanes), place, next);
        later |= knot.lanes;
    }
}

#[inline(always)]
fn cut_across<L: Lanes>(block: Block<L>, knots: &[Knot], edges: &mut [Edges]) -> Outcome {
    let zero = block.splat(0.0);
    let mut incoming = block.splat_xy([0.0; 2]);
    let mut last = [incoming; 2];
    let mut sum = zero;
    let [mut begun, mut has_length, mut has_width, mut is_cut] = [0; 4];
    for (knot, edges) in knots.iter().zip(edges) {
        let is_here = block.flags_of(knot.lanes);
        let has_begun = block.flags_of(begun);
        let place = Xy { x: block.load(&knot.x), y: block.load(&knot.y) };
        let [width, u] = [block.load(&knot.width), block.load(&knot.u)];
        let outgoing = Vector::select(
            block.flags_of(edges.going_on),
            Xy { x: block.load(&edges.outgoing[0]), y: block.load(&edges.outgoing[1]) },
            incoming,
        );
        let (along, is_hairpin) =
            join(Vector::select(has_begun, incoming, outgoing), outgoing, is_here);
        let aside = along.perpendicular() * (width * 0.5);
        let ([top, bottom], is_folded) = unfolded(last, [place + aside, place - aside], has_begun);

        is_cut |= (is_hairpin | is_folded).bitmask() & knot.lanes;
        has_length |= begun & knot.lanes;
        has_width |= width.above(0.0).bitmask() & knot.lanes;
        begun |= knot.lanes;
        sum = sum + is_here.select(place.x + place.y + width + u, 0.0);
        incoming = Vector::select(is_here, outgoing, incoming);
        last = [Vector::select(is_here, top, last[0]), Vector::select(is_here, bottom, last[1])];

        let [red, green, blue, alpha] = &knot.color;
        let color = Float::to_bytes([
            block.load(red),
            block.load(green),
            block.load(blue),
            block.load(alpha),
        ])
        .as_float();
        let width = width.max(super::NARROWEST);
        let one = block.splat(1.0);
        let first_halves =
            Float::transpose([top.x, top.y, u, zero, color, zero, bottom.x, bottom.y]);
        for (row, half) in edges.rows.iter_mut().zip(first_halves) {
            L::store_row(half, &mut row[..8]);
        }
        let second_halves = Float::transpose([u, one, color, zero, width, width, zero, zero]);
        for (row, half) in edges.rows.iter_mut().zip(second_halves) {
            L::store_row(half, &mut row[8..]);
        }
    }
    // A sum is not finite if any of its parts is not.
    let is_drawn = has_length & has_width & sum.abs().below(f32::INFINITY).bitmask();
    Outcome { built: is_drawn & !is_cut, left_over: is_drawn & is_cut }
}

/// The direction of each strip between two ways, and where that is a hairpin.
#[inline(always)]
fn join<L: Lanes>(
    incoming: Vector<L>,
    outgoing: Vector<L>,
    matters: Flags<L>,
) -> (Vector<L>, Flags<L>) {
    let dot = incoming.dot(outgoing);
    let least = incoming.dot(incoming) * outgoing.dot(outgoing) * (GENTLE * GENTLE);
    let is_sharp = matters & (!dot.above(0.0) | (dot * dot).below(least));
    let gentle = (incoming + outgoing).normalized();
    if is_sharp.bitmask() == 0 {
        return (gentle, is_sharp);
    }
    let [incoming, outgoing] = [incoming.normalized(), outgoing.normalized()];
    let turn = incoming.dot(outgoing);
    let mitre = (incoming + outgoing).over(turn + 1.0);
    (Vector::select(is_sharp, mitre, gentle), is_sharp & turn.below(HAIRPIN))
}

/// A side that would run backwards waits where it is. Also gives the strips in which both would.
#[inline(always)]
fn unfolded<L: Lanes>(
    [last_top, last_bottom]: [Vector<L>; 2],
    [top, bottom]: [Vector<L>; 2],
    has_begun: Flags<L>,
) -> ([Vector<L>; 2], Flags<L>) {
    let [to_top, to_bottom, across] = [top - last_top, bottom - last_top, last_bottom - last_top];
    let bottom_waits = has_begun & to_bottom.perpendicular().dot(across).above(0.0);
    let top_waits = has_begun & !bottom_waits & to_top.perpendicular().dot(to_bottom).above(0.0);
    let is_folded = bottom_waits & to_top.perpendicular().dot(across).above(0.0);
    (
        [
            Vector::select(top_waits, last_top, top),
            Vector::select(bottom_waits, last_bottom, bottom),
        ],
        is_folded,
    )
}
