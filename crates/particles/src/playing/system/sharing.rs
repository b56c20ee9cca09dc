//! Builds the strips of many small instances across threads.
//!
//! A strip's size is not known before it is built, so it cannot be given places to fill. Each thread
//! draws a run of instances into draw data of its own instead, and those are then joined in order.

use super::System;
use super::drawing::LayerDraw;
use crate::DrawData;
use crate::base::parallel;
use crate::drawing::MOST_CORNERS;

/// A point of a strip takes about as long as this many sprites.
const POINT_WEIGHT: usize = 2;

/// An emitter of about this many particles shares out its strips itself, which copies less.
const LARGE: usize = 1024;

impl System {
    /// Counts each layer draw's points, and says whether sharing them out pays for the copying.
    pub(super) fn is_worth_sharing(&mut self) -> bool {
        if !cfg!(feature = "threads") || !self.settings.threads {
            return false;
        }
        let mut points: usize = 0;
        let mut most_in_one = 0;
        for draw in &mut self.layer_draws {
            draw.points = self.entries[draw.entry].instance.strip_points(draw.layer_in_effect);
            points = points.saturating_add(draw.points);
            most_in_one = most_in_one.max(draw.points);
        }
        let draws = self.layer_draws.len();
        if !parallel::worth_splitting(true, draws, || points.saturating_mul(POINT_WEIGHT)) {
            return false;
        }
        let particles = self.noted_particles();
        let is_mostly_strips = points > particles;
        let are_small = particles < LARGE * draws && most_in_one <= points / 2;
        // Near the frame's limit, the shares would only have to be drawn again.
        let is_far_from_limit = points < MOST_CORNERS / 4;
        is_mostly_strips && are_small && is_far_from_limit
    }

    pub(super) fn draw_in_shares(&mut self, data: &mut DrawData) {
        for draw in &self.layer_draws {
            self.entries[draw.entry].instance.prepare_drawing();
        }
        let Self { entries, layer_draws, spare_data, .. } = self;
        let shares = parallel::thread_count().min(layer_draws.len());
        if spare_data.len() < shares - 1 {
            spare_data.resize_with(shares - 1, DrawData::new);
        }
        let spares = &mut spare_data[..shares - 1];
        spares.iter_mut().for_each(|spare| spare.take_settings_of(data));

        let draw_share = |number: usize, data: &mut DrawData| {
            for draw in share(layer_draws, number, shares) {
                let entry = &entries[draw.entry];
                entry.instance.draw_layer(draw.layer_in_effect, Some(entry.id), data, None);
            }
        };
        parallel::join(|| draw_share(0, data), || parallel::for_each_item(spares, 1, &draw_share));
        for (number, spare) in (1..).zip(spares) {
            if data.has_room_for(spare) {
                data.append(spare, 1);
            } else {
                // Only drawing in turn finds the strip at which the frame's limit is reached.
                draw_share(number, data);
            }
            // Its batches would keep an unloaded effect's pictures alive.
            spare.clear();
        }
    }
}

/// One of `shares` runs of `draws`, which all have about as many points.
fn share(draws: &[LayerDraw], number: usize, shares: usize) -> impl Iterator<Item = &LayerDraw> {
    let each = draws.iter().map(|draw| draw.points).sum::<usize>() / shares + 1;
    let mut points_before = 0;
    draws.iter().filter(move |draw| {
        let is_in_share = points_before / each == number;
        points_before += draw.points;
        is_in_share
    })
}
