//! Puts draw calls in order from back to front: by layer, by depth, and then as they came.
//!
//! They are kept as they came, and sorted when they are asked for. Putting each in its place at once
//! would take quadratic time for instances that alternate between layers.

use std::cmp::Ordering;

use super::batch::{NewBatch, Owner};
use super::batch_list::BatchList;
use super::on_demand::OnDemand;
use super::{Batch, DistortionBatch, Geometry};

#[derive(Clone, Default)]
pub(super) struct Lists {
    pub drawn: BatchList,
    pub distortions: Vec<DistortionBatch>,
}

impl Lists {
    fn clear(&mut self) {
        self.drawn.clear();
        self.distortions.clear();
    }
}

/// Where a batch stands among the others.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Level {
    pub layer: i32,
    pub depth: f32,
}

impl Level {
    pub fn of(batch: &Batch) -> Self {
        Self { layer: batch.layer, depth: batch.depth }
    }

    fn compare(self, other: Self) -> Ordering {
        self.partial_cmp(&other).unwrap_or(Ordering::Equal)
    }
}

/// The last batch of its kind of geometry, while nothing has been put on top of it.
#[derive(Clone, Copy)]
struct Open {
    level: Level,
    distorts: bool,
    index: usize,
}

#[derive(Default)]
struct Sorted {
    lists: Lists,
    order: Vec<usize>,
    distortion_order: Vec<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Batches {
    as_they_came: Lists,
    last_level: Option<Level>,
    is_out_of_order: bool,
    sorted: OnDemand<Sorted>,
    /// For sprites, and for triangles.
    open: [Option<Open>; 2],
    pub owner: Owner,
}

impl Batches {
    pub fn clear(&mut self) {
        self.as_they_came.clear();
        self.sorted.forget(Sorted::release);
        self.last_level = None;
        self.is_out_of_order = false;
        self.close();
    }

    pub fn release_leftovers(&mut self) {
        self.as_they_came.drawn.release_leftovers();
    }

    /// What comes next lengthens no batch that is there.
    pub fn close(&mut self) {
        self.open = [None; 2];
    }

    pub fn in_order(&self) -> &Lists {
        if self.is_out_of_order {
            &self.sorted.get(|sorted| sorted.sort(&self.as_they_came)).lists
        } else {
            &self.as_they_came
        }
    }

    /// Puts it on top of what has its layer and depth. Gives what must be added to its indices, which
    /// is not 0 if it lengthens a batch of triangles.
    #[inline(always)]
    pub fn add(&mut self, batch: NewBatch<'_>, distorts: bool) -> u32 {
        if batch.geometry.range().is_empty() {
            return 0;
        }
        self.sorted.forget(Sorted::release);
        let level = Level { layer: batch.layer, depth: self.owner.depth };
        let kind = usize::from(matches!(batch.geometry, Geometry::Triangles(_)));
        let Lists { drawn, distortions } = &mut self.as_they_came;
        if let Some(open) =
            self.open[kind].filter(|open| open.level == level && open.distorts == distorts)
        {
            let last =
                if distorts { &mut distortions[open.index].batch } else { &mut drawn[open.index] };
            if let Some(corners_before) = batch.join(last) {
                if last.instance != self.owner.instance {
                    last.instance = None;
                }
                return corners_before;
            }
        }
        self.begin(batch, level, kind, distorts);
        0
    }

    /// More copies would add to the browser's download.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn begin(&mut self, batch: NewBatch<'_>, level: Level, kind: usize, distorts: bool) {
        let Lists { drawn, distortions } = &mut self.as_they_came;
        self.is_out_of_order |= self.last_level.replace(level).is_some_and(|last| last > level);
        let index = if distorts { distortions.len() } else { drawn.len() };
        self.open[1 - kind].take_if(|covered| covered.level == level);
        self.open[kind] = Some(Open { level, distorts, index });
        if distorts {
            let batch = batch.into_batch(self.owner);
            distortions.push(DistortionBatch { batch, behind: drawn.len() });
        } else {
            drawn.push_new(batch, self.owner);
        }
    }
}

impl Sorted {
    /// It may never be asked for again, so it must keep no material alive.
    fn release(&mut self) {
        self.lists.clear();
        self.lists.drawn.release_leftovers();
    }

    fn sort(&mut self, Lists { drawn, distortions }: &Lists) {
        sort_places(&mut self.order, drawn.len(), |index| Level::of(&drawn[index]));
        self.order.iter().for_each(|&index| self.lists.drawn.push(drawn[index].clone()));

        let level = |index: usize| Level::of(&distortions[index].batch);
        sort_places(&mut self.distortion_order, distortions.len(), level);
        for &index in &self.distortion_order {
            let DistortionBatch { batch, behind: came_after } = distortions[index].clone();
            let is_behind = |&other: &usize| {
                Level::of(&drawn[other]).compare(level(index)).then(other.cmp(&came_after)).is_lt()
            };
            self.lists
                .distortions
                .push(DistortionBatch { batch, behind: self.order.partition_point(is_behind) });
        }
    }
}

/// The standard library's stable sort would allocate.
fn sort_places(places: &mut Vec<usize>, count: usize, level: impl Fn(usize) -> Level) {
    places.clear();
    places.extend(0..count);
    places.sort_unstable_by(|&a, &b| level(a).compare(level(b)).then(a.cmp(&b)));
}
