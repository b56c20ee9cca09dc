//! Builds the plain strips of a block of particles side by side, one in each lane.
//!
//! It joins them as `joins.rs` does. The few that must be cut in two are left to that.
//! It takes several short passes, since one long one would not keep its vectors in registers.

use glam::{Vec2, Vec4};

use super::joins::{GENTLE, HAIRPIN};
use crate::base::simd::{
    Block, Float, LANES, LaneSet, Lanes, Shuffles, Vector, WIDEST, Xy, vectorized,
};
use crate::hooks::Knot;
use crate::{Simd, Vertex};

pub(in crate::drawing) const VERTEX_WORDS: usize = size_of::<Vertex>() / size_of::<f32>();

/// A line across each strip.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(in crate::drawing) struct Edges {
    /// For each strip: the words of its top's [`Vertex`], and where its bottom is.
    rows: [[f32; 8]; LANES],
    widths: [f32; WIDEST],
    /// The strips that have it.
    pub lanes: LaneSet,
}

/// What the passes hand each other on the way to [`Edges`]. It is apart from those, since a thread keeps many of them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Draft {
    /// The way to the next knot, and later from the middle to the top.
    vector: [[f32; WIDEST]; 2],
    /// The top's x and y, and the bottom's.
    sides: [[f32; WIDEST]; 4],
    /// The strips that go on from here.
    going_on: LaneSet,
}

impl Edges {
    /// Where a strip's top and bottom are.
    pub fn corners(&self, lane: usize) -> [Vec2; 2] {
        [0, VERTEX_WORDS].map(|start| Vec2::from_slice(&self.rows[lane][start..]))
    }

    /// Writes the two [`Vertex`]es of a strip, and their widths.
    #[inline(always)]
    pub fn write(&self, lane: usize, words: &mut [f32; 2 * VERTEX_WORDS], widths: &mut [f32; 2]) {
        let row = &self.rows[lane];
        words[..8].copy_from_slice(row);
        // The bottom differs from the top only in its place, and in being all the way down the picture.
        Vec4::from_slice(&row[2..6]).with_y(1.0).write_to_slice(&mut words[8..]);
        // Twice the same, in one store. Stores are what a strip waits for.
        *widths = bytemuck::cast(u64::from(self.widths[lane].to_bits()) * 0x1_0000_0001);
    }
}

/// The lanes by what has become of their lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub built: LaneSet,
    pub left_over: LaneSet,
}

pub(super) fn build(
    simd: Simd,
    knots: &[Knot],
    drafts: &mut [Draft],
    edges: &mut [Edges],
) -> Outcome {
    vectorized!(simd, |lanes| {
        let block = Block::first(lanes);
        let is_drawn = find_ways(block, knots, drafts, edges);
        let hairpins = turn_aside(block, knots, drafts);
        let folds = unfold(block, knots, drafts);
        turn_to_rows(block, knots, drafts, edges);
        let is_cut = hairpins | folds;
        Outcome { built: is_drawn & !is_cut, left_over: is_drawn & is_cut }
    })
}

/// Also fills the widths, and gives the strips of which anything can be drawn.
#[inline(always)]
fn find_ways<L: Lanes>(
    block: Block<L>,
    knots: &[Knot],
    drafts: &mut [Draft],
    edges: &mut [Edges],
) -> LaneSet {
    let mut next = block.splat_xy([0.0; 2]);
    let [mut sum, mut widest] = [block.splat(0.0); 2];
    let [mut later, mut has_length] = [0; 2];
    for ((knot, draft), edges) in knots.iter().zip(drafts).zip(edges).rev() {
        let place = Xy { x: block.load(&knot.x), y: block.load(&knot.y) };
        let way = next - place;
        block.store(&mut draft.vector[0], way.x);
        block.store(&mut draft.vector[1], way.y);
        edges.lanes = knot.lanes;
        draft.going_on = later;
        let is_here = block.flags_of(knot.lanes);
        next = Vector::select(is_here, place, next);

        let width = block.load(&knot.width);
        block.store(&mut edges.widths, width.max(super::NARROWEST));
        sum = sum + is_here.select(place.x + place.y + width + block.load(&knot.u), 0.0);
        widest = widest.max(is_here.select(width, 0.0));
        has_length |= later & knot.lanes;
        later |= knot.lanes;
    }
    // A sum is not finite if any of its parts is not.
    has_length & (widest.above(0.0) & sum.abs().below(f32::INFINITY)).bitmask()
}

/// Finds the way from each knot to its top, and gives the strips that have a hairpin.
#[inline(always)]
fn turn_aside<L: Lanes>(block: Block<L>, knots: &[Knot], drafts: &mut [Draft]) -> LaneSet {
    let mut last_way = block.splat_xy([0.0; 2]);
    let [mut begun, mut hairpins] = [0; 2];
    for (knot, draft) in knots.iter().zip(drafts) {
        let [x, y] = &mut draft.vector;
        let mut outgoing = Xy { x: block.load(x), y: block.load(y) };
        let mut incoming = last_way;
        // Most knots are in the middle of all the strips.
        if knot.lanes == begun && knot.lanes == draft.going_on {
            last_way = outgoing;
        } else {
            outgoing = Vector::select(block.flags_of(draft.going_on), outgoing, last_way);
            incoming = Vector::select(block.flags_of(begun), last_way, outgoing);
            last_way = Vector::select(block.flags_of(knot.lanes), outgoing, last_way);
        }
        let (along, turning_back) = join(incoming, outgoing, knot.lanes);
        let aside = along.perpendicular() * (block.load(&knot.width) * 0.5);
        block.store(x, aside.x);
        block.store(y, aside.y);
        hairpins |= turning_back;
        begun |= knot.lanes;
    }
    hairpins
}

/// Finds the sides, and gives the strips that fold.
#[inline(always)]
fn unfold<L: Lanes>(block: Block<L>, knots: &[Knot], drafts: &mut [Draft]) -> LaneSet {
    let mut last = [block.splat_xy([0.0; 2]); 2];
    let [mut begun, mut folds] = [0; 2];
    for (knot, draft) in knots.iter().zip(drafts) {
        let place = Xy { x: block.load(&knot.x), y: block.load(&knot.y) };
        let aside = Xy { x: block.load(&draft.vector[0]), y: block.load(&draft.vector[1]) };
        let ([top, bottom], folding) =
            unfolded(block, last, [place + aside, place - aside], begun & knot.lanes);
        for (column, side) in draft.sides.iter_mut().zip([top.x, top.y, bottom.x, bottom.y]) {
            block.store(column, side);
        }
        last = if begun & !knot.lanes == 0 {
            [top, bottom]
        } else {
            let is_here = block.flags_of(knot.lanes);
            [Vector::select(is_here, top, last[0]), Vector::select(is_here, bottom, last[1])]
        };
        folds |= folding;
        begun |= knot.lanes;
    }
    folds
}

#[inline(always)]
fn turn_to_rows<L: Shuffles>(
    block: Block<L>,
    knots: &[Knot],
    drafts: &[Draft],
    edges: &mut [Edges],
) {
    let zero = block.splat(0.0);
    for ((knot, draft), edges) in knots.iter().zip(drafts).zip(edges) {
        let [red, green, blue, alpha] = &knot.color;
        let color = Float::to_bytes([
            block.load(red),
            block.load(green),
            block.load(blue),
            block.load(alpha),
        ]);
        let [top_x, top_y, bottom_x, bottom_y] = &draft.sides;
        let rows = Float::transpose([
            block.load(top_x),
            block.load(top_y),
            block.load(&knot.u),
            zero,
            color.as_float(),
            zero,
            block.load(bottom_x),
            block.load(bottom_y),
        ]);
        for (place, row) in edges.rows.iter_mut().zip(rows) {
            L::store_row(row, place);
        }
    }
}

/// The direction of each strip between two ways, and those of the `lanes` in which that is a hairpin.
#[inline(always)]
fn join<L: Lanes>(
    incoming: Vector<L>,
    outgoing: Vector<L>,
    lanes: LaneSet,
) -> (Vector<L>, LaneSet) {
    let dot = incoming.dot(outgoing);
    let least = incoming.dot(incoming) * outgoing.dot(outgoing) * (GENTLE * GENTLE);
    let is_sharp = !dot.above(0.0) | (dot * dot).below(least);
    let gentle = (incoming + outgoing).normalized();
    if is_sharp.bitmask() & lanes == 0 {
        return (gentle, 0);
    }
    let [incoming, outgoing] = [incoming.normalized(), outgoing.normalized()];
    let turn = incoming.dot(outgoing);
    let mitre = (incoming + outgoing).over(turn + 1.0);
    (Vector::select(is_sharp, mitre, gentle), (is_sharp & turn.below(HAIRPIN)).bitmask() & lanes)
}

/// In these `lanes`, a side that would run backwards waits where it is. Also gives those in which both would.
#[inline(always)]
fn unfolded<L: Lanes>(
    block: Block<L>,
    [last_top, last_bottom]: [Vector<L>; 2],
    [top, bottom]: [Vector<L>; 2],
    lanes: LaneSet,
) -> ([Vector<L>; 2], LaneSet) {
    let [to_top, to_bottom, across] = [top - last_top, bottom - last_top, last_bottom - last_top];
    let bottom_turns_back = to_bottom.perpendicular().dot(across).above(0.0);
    let top_turns_back = to_top.perpendicular().dot(to_bottom).above(0.0);
    if (bottom_turns_back | top_turns_back).bitmask() & lanes == 0 {
        return ([top, bottom], 0);
    }
    let matters = block.flags_of(lanes);
    let bottom_waits = matters & bottom_turns_back;
    let top_waits = matters & !bottom_waits & top_turns_back;
    let is_folded = bottom_waits & to_top.perpendicular().dot(across).above(0.0);
    (
        [
            Vector::select(top_waits, last_top, top),
            Vector::select(bottom_waits, last_bottom, bottom),
        ],
        is_folded.bitmask(),
    )
}
