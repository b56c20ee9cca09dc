//! Builds the strips of many small instances across threads.
//!
//! A strip's size is not known before it is built, so it cannot be given places to fill. A thread
//! draws a few instances into draw data of its own instead, and those are joined in order.

use super::drawing::LayerDraw;
use super::{Entry, System};
use crate::DrawData;
use crate::base::parallel;
use crate::drawing::{POINTS_IN_A_BATCH, are_worth_sharing, points_in_a_piece};

/// What an instance costs before it has any strips, counted in points.
const OVERHEAD: usize = 16;

impl System {
    /// Counts each layer draw's points, and says whether sharing them out pays for copying the sprites too.
    pub(super) fn is_worth_sharing(&mut self) -> bool {
        if !cfg!(feature = "threads") || !self.settings.threads {
            return false;
        }
        for draw in &mut self.layer_draws {
            draw.points = self.entries[draw.entry].instance.strip_points(draw.layer_in_effect);
        }
        let draws = &self.layer_draws;
        are_worth_sharing(true, || points_below(draws, usize::MAX))
            && points_below(draws, least_large(draws)) > self.noted_particles() / 4
    }

    pub(super) fn draw_in_shares(&mut self, data: &mut DrawData) {
        for draw in &self.layer_draws {
            self.entries[draw.entry].instance.prepare_drawing();
        }
        let Self { entries, layer_draws, shares, .. } = self;
        let large = least_large(layer_draws);
        for draws in layer_draws.chunk_by(|draw, next| draw.points.max(next.points) < large) {
            let mut admitted = 0;
            if are_worth_sharing(true, || points_below(draws, large)) {
                admitted = data.draw_in_shares(pieces(draws), shares, |piece, share| {
                    draw_in_turn(entries, piece, share);
                });
            }
            // Only drawing in turn makes the lists grow, and finds the strip that reaches the frame's limit.
            pieces(draws).skip(admitted).for_each(|piece| draw_in_turn(entries, piece, data));
        }
    }
}

fn draw_in_turn(entries: &[Entry], draws: &[LayerDraw], data: &mut DrawData) {
    for draw in draws {
        let Entry { id, instance, .. } = &entries[draw.entry];
        instance.draw_layer(draw.layer_in_effect, Some(*id), data, None);
    }
}

/// The points from which a draw is left to share out its strips itself, as too much for one thread.
fn least_large(draws: &[LayerDraw]) -> usize {
    let share = points_below(draws, usize::MAX) / parallel::thread_count();
    share.clamp(8 * POINTS_IN_A_BATCH, 64 * POINTS_IN_A_BATCH)
}

/// The points of those draws that each have fewer than `limit`.
fn points_below(draws: &[LayerDraw], limit: usize) -> usize {
    let each = draws.iter().map(|draw| draw.points);
    each.filter(|&points| points < limit).fold(0, usize::saturating_add)
}

/// Runs of `draws`, each of which one thread builds at a time.
fn pieces(mut draws: &[LayerDraw]) -> impl Iterator<Item = &[LayerDraw]> {
    let size = points_in_a_piece(points_below(draws, usize::MAX));
    std::iter::from_fn(move || {
        let mut points = 0;
        let is_within_piece = |draw: &&LayerDraw| {
            let has_room = points < size;
            points += draw.points.min(size) + OVERHEAD;
            has_room
        };
        let count = draws.iter().take_while(is_within_piece).count();
        draws.split_off(..count).filter(|piece| !piece.is_empty())
    })
}
