//! Getting an instance's particles out.

use super::Instance;
use crate::draw::{Canvas, Painter, Tint};
use crate::hooks::Surroundings;
use crate::runtime::Running;
use crate::{Bounds, DrawData, EmitterId, OnTop, Particle, Sprite};

impl Instance {
    /// Adds its particles to `data`, on top of what is there.
    pub fn draw(&mut self, data: &mut DrawData) {
        let first = data.sprites().len();
        self.plan_drawing(data);
        let (sprites, canvas) = data.sprites_to_fill(first);
        self.fill(sprites, canvas);
    }

    /// Shows or hides one emitter. A hidden one is still simulated.
    pub fn set_emitter_visible(&mut self, id: EmitterId, visible: bool) {
        let emitters = self.simulation.emitters.iter_mut();
        emitters
            .filter(|running| running.recipe.id == id)
            .for_each(|running| running.visible = visible);
    }

    /// A rectangle around all that it would draw now, in world space. `None` if that is nothing.
    pub fn bounds(&mut self) -> Option<Bounds> {
        self.prepare_drawing();
        let mut canvas = Canvas::new();
        let each = self
            .visible()
            .filter_map(|running| self.painter(running, self.lag()).bounds(&mut canvas));
        each.reduce(Bounds::union)
    }

    /// Its live particles as the last step left them, in the order in which they are drawn.
    pub fn particles(&mut self) -> Vec<Particle> {
        let mut particles = Vec::with_capacity(self.particle_count());
        self.for_each_particle(|particle| particles.push(particle));
        particles
    }

    /// A hash of [`particles`](Self::particles), to tell whether two runs agree bit for bit.
    /// It may change between releases.
    pub fn state_hash(&mut self) -> u64 {
        let mut hash = 0xcbf2_9ce4_8422_2325;
        self.for_each_particle(|particle| hash = particle.hashed_onto(hash));
        hash
    }

    fn for_each_particle(&mut self, mut visit: impl FnMut(Particle)) {
        self.prepare_drawing();
        let mut canvas = Canvas::new();
        for running in &self.simulation.emitters {
            self.painter(running, 0.0).for_each_particle(&mut canvas, &mut visit);
        }
    }

    fn prepare_drawing(&mut self) {
        self.catch_up_with_game();
        self.simulation.triggers.survey();
    }

    fn visible(&self) -> impl Iterator<Item = &Running> {
        self.simulation.emitters.iter().filter(|running| running.visible)
    }

    fn painter<'a>(&'a self, running: &'a Running, lag: f32) -> Painter<'a> {
        let triggers = &self.simulation.triggers;
        let stepped = self.simulation.surroundings(running.recipe.emitter.space);
        Painter {
            running,
            surroundings: Surroundings { to_world: &triggers.shown, ..stepped },
            lag,
            tint: Tint {
                instance: self.tint,
                triggers: triggers.any_tinted.then_some(&triggers.tints[..]),
            },
        }
    }

    /// Adds its batches to `data`: the ribbons whole, and places for the sprites.
    pub(crate) fn plan_drawing(&mut self, data: &mut DrawData) {
        self.prepare_drawing();
        for running in self.visible() {
            for (place, material) in &running.recipe.ribbons {
                let reversed = running.recipe.emitter.on_top == OnTop::Oldest;
                data.add_quads(material, reversed, |canvas, emit| {
                    self.painter(running, self.lag()).ribbons(*place, canvas, emit);
                });
            }
            data.add_sprites(&running.recipe.material, running.pool.live());
        }
    }

    /// Fills the places that `plan_drawing` made.
    pub(crate) fn fill(&self, mut sprites: &mut [Sprite], canvas: &mut Canvas) {
        for running in self.visible() {
            let own = sprites.split_off_mut(..running.pool.live()).unwrap_or_default();
            if !own.is_empty() {
                self.painter(running, self.lag()).fill(own, canvas);
            }
        }
    }
}
