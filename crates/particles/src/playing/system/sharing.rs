//! Builds the strips of many small instances across threads.
//!
//! A strip's size is not known before it is built, so it cannot be given places to fill. A thread
//! draws a few instances into draw data of its own instead, and those are appended in order.

use super::drawing::LayerDraw;
use super::{Entry, System};
use crate::DrawData;
use crate::base::relay::{Stages, relay};
use crate::drawing::{POINTS_IN_A_PIECE, are_worth_sharing};

/// An instance with this many points shares out its strips itself, which copies less.
const LARGE: usize = 16 * POINTS_IN_A_PIECE;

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
        let points = small_points(&self.layer_draws);
        are_worth_sharing(true, || points) && points > self.noted_particles() / 4
    }

    pub(super) fn draw_in_shares(&mut self, data: &mut DrawData) {
        for draw in &self.layer_draws {
            self.entries[draw.entry].instance.prepare_drawing();
        }
        let Self { entries, layer_draws, benches, .. } = self;
        for draws in layer_draws.chunk_by(|draw, next| draw.points.max(next.points) < LARGE) {
            let mut admitted = 0;
            if are_worth_sharing(true, || small_points(draws)) {
                admitted = share(entries, draws, benches, data);
            }
            // Only drawing in turn finds the strip at which the frame's limit is reached.
            pieces(draws).skip(admitted).for_each(|piece| draw_in_turn(entries, piece, data));
        }
    }
}

/// Says how many of the [`pieces`] were drawn.
fn share(
    entries: &[Entry],
    draws: &[LayerDraw],
    benches: &mut Vec<DrawData>,
    data: &mut DrawData,
) -> usize {
    let choices = data.choices();
    let stages = Stages {
        build: |piece: &[LayerDraw], bench: &mut DrawData| {
            bench.start_over_with(choices);
            draw_in_turn(entries, piece, bench);
        },
        admit: |bench: &DrawData| data.has_room_for(bench).then(|| data.append(bench, 1)),
        deliver: |(), _: &mut DrawData| {},
    };
    let admitted = relay(pieces(draws), benches, stages);
    // Their batches would keep an unloaded effect's pictures alive.
    benches.iter_mut().for_each(DrawData::clear);
    admitted
}

fn draw_in_turn(entries: &[Entry], draws: &[LayerDraw], data: &mut DrawData) {
    for draw in draws {
        let Entry { id, instance, .. } = &entries[draw.entry];
        instance.draw_layer(draw.layer_in_effect, Some(*id), data, None);
    }
}

fn small_points(draws: &[LayerDraw]) -> usize {
    draws.iter().map(|draw| draw.points).filter(|&points| points < LARGE).sum()
}

/// Runs of `draws`, each of which one thread builds at a time.
fn pieces(mut draws: &[LayerDraw]) -> impl Iterator<Item = &[LayerDraw]> {
    std::iter::from_fn(move || {
        let mut points = 0;
        let is_within_piece = |draw: &&LayerDraw| {
            let has_room = points < POINTS_IN_A_PIECE;
            points += draw.points.min(LARGE) + OVERHEAD;
            has_room
        };
        let count = draws.iter().take_while(is_within_piece).count();
        draws.split_off(..count).filter(|piece| !piece.is_empty())
    })
}
