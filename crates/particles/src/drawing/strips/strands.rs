//! Strips that run through many particles.

use std::cell::Cell;

use super::builder::{Builder, Scratch, StripSink};
use super::{Strips, Surface};
use crate::Space;
use crate::base::HAS_SHORT_WAYS;
use crate::base::parallel;
use crate::drawing::Painter;
use crate::drawing::shading::Shade;
use crate::hooks::{Frame, RibbonPoint, RibbonSink};
use crate::program::RibbonSource;
use crate::simulation::{EmitterState, Source};

/// The points of all of an emitter's strands.
#[derive(Clone, Default)]
pub(in crate::drawing) struct Strands {
    /// In order of birth, and then the heads.
    points: Vec<RibbonPoint>,
    surfaces: Vec<Surface>,
    /// How many of those are particles, once the heads have been added.
    particles: usize,
    /// These are sorted in place of the points, which are large.
    entries: Vec<Entry>,
    /// Room for grouping them by slot.
    ungrouped: Vec<Entry>,
    next_places: Vec<usize>,
}

/// Sorts by slot and strand, and each strand's newest first. One number is compared without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    fn new(slot: u32, strand: u32, index: usize) -> Self {
        Self(u128::from(slot) << 64 | u128::from(strand) << 32 | u128::from(!(index as u32)))
    }

    fn slot(self) -> u32 {
        (self.0 >> 64) as u32
    }

    fn strand(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Its point's.
    fn index(self) -> usize {
        !(self.0 as u32) as usize
    }

    fn is_on_strand_of(&self, other: &Self) -> bool {
        (self.slot(), self.strand()) == (other.slot(), other.strand())
    }
}

/// Some whole strands.
#[derive(Clone, Copy)]
pub(in crate::drawing) struct SomeStrands<'a> {
    all: &'a Strands,
    entries: &'a [Entry],
}

thread_local! {
    static SPARE: Cell<Strands> = Cell::default();
}

impl Strands {
    /// None yet, in the memory that was last put away on this thread.
    pub fn take_out() -> Self {
        SPARE.take()
    }

    pub fn put_away(mut self) {
        self.clear();
        SPARE.set(self);
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.surfaces.clear();
        self.entries.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, slot: u32, strand: u32, point: RibbonPoint, surface: Surface) {
        self.entries.push(Entry::new(slot, strand, self.points.len()));
        self.points.push(point);
        self.surfaces.push(surface);
    }

    /// Adds points that were born after its own.
    pub fn append(&mut self, later: &Self) {
        let first = self.points.len();
        let moved = |entry: &Entry| Entry::new(entry.slot(), entry.strand(), first + entry.index());
        self.entries.extend(later.entries.iter().map(moved));
        self.points.extend_from_slice(&later.points);
        self.surfaces.extend_from_slice(&later.surfaces);
    }

    #[inline]
    pub fn sort(&mut self, threads: bool) {
        if !HAS_SHORT_WAYS {
            return self.entries.sort_unstable();
        }
        self.group_by_slot();
        // Most triggers have one strand. That is in order by now, and the sort sees so in one pass.
        for entries in self.entries.chunk_by_mut(|entry, next| entry.slot() == next.slot()) {
            parallel::sort(entries, threads);
        }
    }

    /// A counting sort, which leaves each slot's newest first.
    fn group_by_slot(&mut self) {
        let Self { entries, ungrouped, next_places, .. } = self;
        ungrouped.clone_from(entries);
        next_places.clear();
        for entry in &*ungrouped {
            let slot = entry.slot() as usize;
            if slot >= next_places.len() {
                next_places.resize(slot + 1, 0);
            }
            next_places[slot] += 1;
        }
        let mut total = 0;
        for place in &mut *next_places {
            total += std::mem::replace(place, total);
        }
        for &entry in ungrouped.iter().rev() {
            let place = &mut next_places[entry.slot() as usize];
            entries[*place] = entry;
            *place += 1;
        }
    }

    /// All of them, once they are sorted.
    pub(super) fn whole(&self) -> SomeStrands<'_> {
        SomeStrands { all: self, entries: &self.entries }
    }

    /// The same, more than `size` points at a time.
    pub fn pieces(&self, size: usize) -> impl Iterator<Item = SomeStrands<'_>> + Clone {
        let mut rest = &self.entries[..];
        std::iter::from_fn(move || {
            let last = rest.get(size).or(rest.last())?;
            let end = rest.partition_point(|entry| entry < last || entry.is_on_strand_of(last));
            Some(SomeStrands { all: self, entries: rest.split_off(..end)? })
        })
    }
}

impl Painter<'_> {
    pub(in crate::drawing) fn build_strands(
        &self,
        strips: Strips<'_>,
        SomeStrands { all, entries }: SomeStrands<'_>,
        sink: &mut dyn StripSink,
    ) {
        let RibbonSource::Modifier(place) = strips.ribbons.source else { return };
        let EmitterState { program, keyed, .. } = self.running;
        let (modifier, _) = program.modifier(place);
        let copies = keyed.copies(&program.driven_modifiers, place);
        let nothing_to_gather = &mut Strands::default();
        let mut builder = Builder::new(strips, nothing_to_gather, sink);
        builder.is_smooth = modifier.ribbon_look().is_some_and(|look| look.is_smooth);
        for strand in entries.chunk_by(Entry::is_on_strand_of) {
            let (heads, particles) =
                strand.split_at(strand.partition_point(|entry| entry.index() >= all.particles));
            let Some(newest) = particles.first() else { continue };
            self.lay_out(all, heads, particles, &mut builder.scratch);
            let shaper = copies.map_or(modifier, |copies| copies.of(newest.slot(), modifier));
            shaper.shape_strand(&mut builder.scratch.points);
            builder.add_line();
        }
        builder.put_away();
    }

    /// Puts one strand into the scratch. It has at least one particle, and its heads look like the newest.
    fn lay_out(&self, all: &Strands, heads: &[Entry], particles: &[Entry], scratch: &mut Scratch) {
        let newest = particles[0];
        let Scratch { points, surfaces, .. } = scratch;
        points.clear();
        surfaces.clear();
        for head in heads {
            let position = all.points[head.index()].position;
            points.push(RibbonPoint { position, ..all.points[newest.index()] });
            surfaces.push(Surface { elevation: 0.0, ..all.surfaces[newest.index()] });
        }
        points.extend(particles.iter().map(|entry| all.points[entry.index()]));
        surfaces.extend(particles.iter().map(|entry| all.surfaces[entry.index()]));

        // One strip shows one frame, and its pictures slide as one.
        let frames = surfaces[0].shade.frames;
        let random = (newest.strand() as u16).to_le_bytes();
        let trigger = self.triggers.in_slot(newest.slot());
        let age = trigger.map_or(0.0, |active| active.clock.time() as f32 - self.lag);
        for (place, (point, surface)) in (0..).zip(points.iter_mut().zip(surfaces)) {
            point.surface = place;
            surface.shade = Shade { age, frames, random, ..surface.shade };
        }
    }

    /// Gives each growing strand a point at its emitter.
    pub(in crate::drawing) fn add_heads(&self, strands: &mut Strands) {
        strands.particles = strands.points.len();
        for source in &self.running.sources {
            if let Some(position) = self.place_of(source) {
                let point = RibbonPoint { position, ..RibbonPoint::default() };
                strands.add(source.trigger, source.strand.0, point, Surface::default());
            }
        }
    }

    /// Where a source is in this frame, if its strand is still growing from there.
    fn place_of(&self, source: &Source) -> Option<[f32; 2]> {
        let emitter = &self.running.program.emitter;
        let active = self.triggers.in_slot(source.trigger)?;
        let is_local = emitter.space == Space::Local;
        let is_emitting = source.is_in_window && (active.emitting || source.parent.is_some());
        if !is_emitting || !emitter.emits_steadily() || (!is_local && source.is_teleported(active))
        {
            return None;
        }
        let (position, _) = source.last_placement?;
        let effect = self.inputs.to_world.get(source.trigger);
        Some(match source.parent {
            Some(parent) if is_local => effect.point(Frame::from(parent.transform).point(position)),
            Some(parent) => Frame::from(parent.transform).point(position),
            None => effect.point(position),
        })
    }
}
