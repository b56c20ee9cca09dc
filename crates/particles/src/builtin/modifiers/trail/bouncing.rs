//! The way of a particle that has bounced between two samples.

use glam::Vec2;

use super::Trail;
use super::history::{History, MOST_SAMPLES};
use crate::hooks::{Appearance, bounces};

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// Seconds before the moment that is drawn.
    pub ago: f32,
    pub position: Vec2,
    pub is_bounce: bool,
}

/// Its samples and its bounces in one row, from the particle back.
pub(super) struct Way {
    places: [Place; 1 + MOST_SAMPLES + bounces::REMEMBERED],
    count: usize,
    /// How far back it reaches, in seconds.
    pub span: f32,
}

impl Way {
    pub fn of(history: &History, appearance: &Appearance<'_>, index: usize, trail: &Trail) -> Self {
        let age = appearance.age[index];
        let head = Place { position: appearance.position.get(index).into(), ..Place::default() };
        let own = &appearance.own;
        let samples = (0..=trail.pieces as usize).map(|sample| Place {
            // A sample from before the birth holds the birthplace.
            ago: (history.ago[sample] - appearance.lag).clamp(0.0, age.max(0.0)),
            position: Vec2::new(own.get(2 * sample)[index], own.get(2 * sample + 1)[index]),
            is_bounce: false,
        });
        let bounces = appearance.bounces(index).filter(|bounce| bounce.age <= age);
        let bounces = bounces.map(|bounce| Place {
            ago: age - bounce.age,
            position: bounce.position.into(),
            is_bounce: true,
        });

        let mut way = Self { places: [head; _], count: 1, span: age.min(trail.length).max(1e-9) };
        for place in samples.chain(bounces) {
            way.places[way.count] = place;
            way.count += 1;
        }
        way.places[1..way.count].sort_unstable_by(|a, b| a.ago.total_cmp(&b.ago));
        way.cut_short();
        way
    }

    fn cut_short(&mut self) {
        let Some(last) = self.places().iter().position(|place| place.ago >= self.span) else {
            return;
        };
        let newer = self.places[last - 1];
        let older = &mut self.places[last];
        older.position =
            newer.position.lerp(older.position, (self.span - newer.ago) / (older.ago - newer.ago));
        older.ago = self.span;
        self.count = last + 1;
    }

    pub fn places(&self) -> &[Place] {
        &self.places[..self.count]
    }
}
