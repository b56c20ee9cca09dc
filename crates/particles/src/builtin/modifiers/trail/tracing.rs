//! From the noted places to the points of a ribbon.

use glam::Vec2;

use super::Trail;
use super::bouncing::Way;
use super::history::History;
use crate::base::simd::{Block, Float, LaneSet, Lanes, Vector, WIDEST, Xy};
use crate::hooks::{Appearance, Knot, RibbonPoint, Ribbons};
use crate::storage::lanes_of;

/// The ways of a block of particles, once they have been traced.
pub(super) struct Lines {
    /// The block's first row.
    pub first: usize,
    pub lanes: LaneSet,
    /// How many of the knots are in use.
    pub knots: usize,
    /// The particles' own.
    pub widths: [f32; WIDEST],
}

impl Trail {
    /// Writes the ways of a block of particles, from their heads back, and says how many knots that took.
    #[inline(always)]
    pub(super) fn trace<L: Lanes>(
        &self,
        history: &History,
        appearance: &Appearance<'_>,
        block: Block<L>,
        width: Float<L>,
        knots: &mut [Knot],
    ) -> usize {
        let age = block.load(appearance.age);
        let span = age.min(self.length).max(1e-9);
        let per_second = block.splat(1.0) / span;
        let [red, green, blue, alpha] = &appearance.color;
        let color = [block.load(red), block.load(green), block.load(blue), block.load(alpha)];
        let has_picture = self.has_picture();
        let mut newer = block.load_xy(&appearance.position);
        let mut newer_ago = block.splat(0.0);
        let mut travelled = block.splat(0.0);
        let mut unfinished = block.bitmask(appearance.alive);
        let mut at_head = unfinished;
        let mut count = 0;
        let mut samples = appearance.own.each_from(block.start);
        for index in 0..knots.len() {
            let mut lanes = unfinished;
            if let Some(sample) = index.checked_sub(1) {
                // A sample from before the birth holds the birthplace.
                let ago = block
                    .splat(history.ago[sample] - appearance.lag)
                    .clamp(newer_ago, age.max(newer_ago));
                let (Some(x), Some(y)) = (samples.next(), samples.next()) else { break };
                let mut place = block.at(0).load_xy(&Xy { x, y });
                let is_too_old = ago.above(span);
                if is_too_old.bitmask() != 0 {
                    let share = (span - newer_ago) / (ago - newer_ago).max(1e-9);
                    place = Vector::select(is_too_old, newer + (place - newer) * share, place);
                }
                let way = place - newer;
                lanes &= way.dot(way).above(1e-6).bitmask();
                if self.tile.is_some() {
                    travelled = travelled + way.length();
                }
                if self.linger {
                    // Where its particle has died, it runs out: the head is as old as the last sample there.
                    at_head &= unfinished & !lanes;
                    knots[count - 1].lanes &= !at_head;
                    lanes |= at_head;
                }
                unfinished &= ago.below(span).bitmask();
                newer = place;
                newer_ago = ago;
            }
            if lanes != 0 {
                let share = (newer_ago * per_second).min(1.0);
                let u = match self.tile {
                    _ if !has_picture => block.splat(0.5),
                    None => share.one_minus(),
                    Some(tile) => (travelled / tile).one_minus(),
                };
                let knot = &mut knots[count];
                count += 1;
                knot.lanes = lanes;
                let first = block.at(0);
                first.store(&mut knot.x, newer.x);
                first.store(&mut knot.y, newer.y);
                first.store(&mut knot.u, u);
                first.store(&mut knot.width, width * self.taper.at(share).max(0.0));
                let tints: [Float<L>; 4] = self.gradient.channels_at(share);
                for channel in 0..4 {
                    first.store(&mut knot.color[channel], color[channel] * tints[channel]);
                }
            }
            if unfinished == 0 {
                break;
            }
        }
        count
    }

    pub(super) fn add_ribbons(
        &self,
        history: &History,
        appearance: &Appearance<'_>,
        lines: &Lines,
        ribbons: &mut Ribbons<'_>,
    ) {
        let Lines { first, knots, .. } = *lines;
        let mut left = lines.lanes;
        let has_bounced = |lane: &usize| {
            let oldest_shown = appearance.age[first + lane] - self.length;
            appearance.bounces(first + lane).next().is_some_and(|bounce| bounce.age > oldest_shown)
        };
        let can_bounce = !appearance.bounce_columns.is_empty();
        for lane in lanes_of(if can_bounce { left } else { 0 }).filter(has_bounced) {
            let earlier = left & ((1 << lane) - 1);
            ribbons.sink.add_lines(appearance, first, knots, earlier);
            self.add_bouncing_ribbon(
                history,
                appearance,
                first + lane,
                lines.widths[lane],
                ribbons,
            );
            left &= !(earlier | 1 << lane);
        }
        ribbons.sink.add_lines(appearance, first, knots, left);
    }

    fn add_bouncing_ribbon(
        &self,
        history: &History,
        appearance: &Appearance<'_>,
        index: usize,
        width: f32,
        ribbons: &mut Ribbons<'_>,
    ) {
        let way = Way::of(history, appearance, index, self);
        let color = appearance.color_of(index);
        ribbons.turn_to(appearance, index);
        ribbons.add_points(self.with_picture(way.places().iter().map(|place| {
            let share = place.ago / way.span;
            let width = width * self.taper.sample(share).max(0.0);
            let point = RibbonPoint::new(
                place.position,
                width,
                color * self.gradient.sample(share),
                1.0 - share,
            );
            RibbonPoint { is_corner: place.is_bounce, ..point }
        })));
    }

    /// A plain trail without one is the middle of the soft dot.
    #[inline]
    fn has_picture(&self) -> bool {
        self.use_material || self.texture.get().is_some()
    }

    /// `points` come with the picture stretched over them.
    fn with_picture(
        &self,
        points: impl Iterator<Item = RibbonPoint>,
    ) -> impl Iterator<Item = RibbonPoint> {
        let has_picture = self.has_picture();
        let mut last: Option<Vec2> = None;
        let mut travelled = 0.0;
        points.map(move |point| {
            let u = match self.tile {
                _ if !has_picture => 0.5,
                None => point.u,
                Some(tile) => {
                    let here = Vec2::from(point.position);
                    travelled += last.replace(here).map_or(0.0, |last| last.distance(here));
                    1.0 - travelled / tile
                }
            };
            RibbonPoint { u, ..point }
        })
    }
}
