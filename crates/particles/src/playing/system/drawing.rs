//! Gathers what all instances draw.

use super::{Entry, System};
use crate::base::parallel;
use crate::drawing::{Canvas, Counts, Places, fill_in_parallel};
use crate::playing::lookahead;
use crate::{Bounds, DrawData};

/// What one instance draws on one layer.
pub(super) struct LayerDraw {
    layer_in_frame: i32,
    depth: f32,
    pub entry: usize,
    pub layer_in_effect: u32,
    counts: Counts,
    /// About how many points its strips have, once they have been counted.
    pub points: usize,
}

impl System {
    /// Works out what is to be drawn now.
    pub fn draw(&mut self) -> &DrawData {
        self.draw_within(None)
    }

    /// As [`draw`](Self::draw), without the emitters of which nothing is in this part of the world.
    pub fn draw_within(&mut self, view: impl Into<Option<Bounds>>) -> &DrawData {
        let mut data = self.draw_data.take().unwrap_or_default();
        data.clear();
        data.set_view(view);
        self.draw_into(&mut data);
        self.draw_data.insert(data)
    }

    /// Adds what is to be drawn now to `data`, on top of what is there on each layer. Keep `data` from
    /// frame to frame: threads build strips only into the memory that it already has.
    pub fn draw_into(&mut self, data: &mut DrawData) {
        if self.entries.iter().any(|entry| entry.instance.simulation.has_unbegun) {
            self.rank_priorities();
            self.decide_who_sleeps(0.0);
            self.entries.iter_mut().for_each(|entry| entry.instance.catch_up_with_game());
            self.enforce_budget();
        }
        self.list_layer_draws();
        if self.is_worth_sharing() {
            self.draw_in_shares(data);
        } else if self.is_worth_splitting() {
            self.draw_in_parallel(data);
        } else {
            self.draw_in_turn(data);
        }
        data.release_leftovers();
    }

    fn is_worth_splitting(&self) -> bool {
        let particles = || self.noted_particles();
        parallel::worth_splitting(self.settings.threads, self.layer_draws.len(), particles)
    }

    /// Each instance is planned and filled while it is in the cache.
    fn draw_in_turn(&mut self, data: &mut DrawData) {
        let looks_ahead = lookahead::pays(self.layer_draws.len());
        let mut draws = &self.layer_draws[..];
        while let Some(draw) = draws.split_off_first() {
            self.entries[draw.entry].instance.prepare_drawing();
            let later = draws.iter().map(|later| &self.entries[later.entry].instance);
            let next = if looks_ahead { lookahead::for_fill(later) } else { None };
            let Entry { id, instance, .. } = &self.entries[draw.entry];
            instance.draw_layer(draw.layer_in_effect, Some(*id), data, next);
        }
    }

    fn draw_in_parallel(&mut self, data: &mut DrawData) {
        let looks_ahead = lookahead::pays(self.layer_draws.len());
        let first = data.planned();
        let mut draws = &mut self.layer_draws[..];
        while let Some(draw) = draws.split_off_first_mut() {
            if looks_ahead {
                lookahead::for_counting(
                    draws.iter().map(|later| &self.entries[later.entry].instance),
                );
            }
            let before = data.planned();
            let Entry { id, instance, .. } = &mut self.entries[draw.entry];
            instance.plan_drawing(draw.layer_in_effect, Some(*id), data);
            draw.counts = data.planned() - before;
        }

        let instance = |draw: &LayerDraw| &self.entries[draw.entry].instance;
        let fill = |mut draws: &[LayerDraw], mut places: Places<'_>, canvas: &mut Canvas| {
            while let Some(draw) = draws.split_off_first() {
                let next = if looks_ahead {
                    lookahead::for_fill(draws.iter().map(instance))
                } else {
                    None
                };
                instance(draw).fill(draw.layer_in_effect, &mut places, canvas, next);
            }
        };
        let (places, canvas) = data.places_from(first);
        fill_in_parallel(
            &self.layer_draws,
            places,
            canvas,
            self.settings.threads,
            &|draw| draw.counts,
            &fill,
        );
    }

    fn list_layer_draws(&mut self) {
        self.layer_draws.clear();
        for (entry, Entry { instance, .. }) in self.entries.iter().enumerate() {
            if instance.is_asleep() {
                continue;
            }
            self.layer_draws.extend(instance.simulation.program.layers.iter().map(|&layer| {
                LayerDraw {
                    layer_in_frame: instance.layer_in_frame(layer),
                    depth: instance.depth(),
                    entry,
                    layer_in_effect: layer,
                    counts: Counts::default(),
                    points: 0,
                }
            }));
        }
        self.layer_draws.sort_unstable_by(|a, b| {
            let by_place = || (a.entry, a.layer_in_effect).cmp(&(b.entry, b.layer_in_effect));
            a.layer_in_frame
                .cmp(&b.layer_in_frame)
                .then(a.depth.total_cmp(&b.depth))
                .then_with(by_place)
        });
    }
}
