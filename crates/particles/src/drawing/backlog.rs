//! Plain strips that a thread has built and counted, and writes only once it knows where they go.
//!
//! They take less time to build than to write, so a second thread would gain little if it wrote them twice.

use std::ops::Range;

use super::plain_strips::PlainStrips;
use super::strips::Edges;
use crate::Simd;
use crate::base::simd::LaneSet;

#[derive(Clone, Default)]
pub(super) struct Backlog {
    edges: Vec<Edges>,
    /// The edges of the block that is being built, which follow those that are kept.
    latest: Range<usize>,
    gaps: Vec<Gap>,
}

/// Places among a piece's triangles that are counted, but hold nothing.
#[derive(Clone)]
pub(super) struct Gap {
    pub indices: Range<usize>,
    pub corners: Range<usize>,
    edges: Range<usize>,
    lanes: LaneSet,
    simd: Simd,
}

impl Backlog {
    pub fn clear(&mut self) {
        self.gaps.clear();
    }

    /// Where the next block is to be built.
    pub fn room(&mut self, count: usize) -> &mut [Edges] {
        let kept = self.gaps.last().map_or(0, |gap| gap.edges.end);
        self.latest = kept..kept + count;
        if self.edges.len() < self.latest.end {
            self.edges.resize(self.latest.end, Edges::default());
        }
        &mut self.edges[self.latest.clone()]
    }

    /// The strips in these lanes of the block that was built last.
    pub fn latest(&self, lanes: LaneSet, simd: Simd) -> PlainStrips<'_> {
        PlainStrips { edges: &self.edges[self.latest.clone()], lanes, simd }
    }

    /// Keeps the [`latest`](Self::latest) for the places from this index and corner on, and says how many of each they take.
    pub fn keep(
        &mut self,
        lanes: LaneSet,
        simd: Simd,
        index: usize,
        corner: usize,
    ) -> (usize, usize) {
        let (index_count, corner_count) = self.latest(lanes, simd).counts();
        self.gaps.push(Gap {
            indices: index..index + index_count,
            corners: corner..corner + corner_count,
            edges: self.latest.clone(),
            lanes,
            simd,
        });
        (index_count, corner_count)
    }

    /// In order, each with the strips that belong there.
    pub fn gaps_within(
        &self,
        indices: &Range<usize>,
    ) -> impl Iterator<Item = (&Gap, PlainStrips<'_>)> {
        let [first, end] = [indices.start, indices.end]
            .map(|index| self.gaps.partition_point(|gap| gap.indices.start < index));
        self.gaps[first..end].iter().map(|gap| {
            let Gap { edges, lanes, simd, .. } = gap.clone();
            (gap, PlainStrips { edges: &self.edges[edges], lanes, simd })
        })
    }
}
