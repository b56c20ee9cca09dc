//! Getting an instance's particles out.

use super::Instance;
use crate::drawing::{Canvas, Painter, Places, Tint};
use crate::hooks::StepInputs;
use crate::playing::lookahead;
use crate::simulation::EmitterState;
use crate::{Bounds, Color, DrawData, EmitterId, InstanceId, Particle};

impl Instance {
    /// Adds its particles to `data`, on top of what is there on each layer.
    pub fn draw(&mut self, data: &mut DrawData) {
        self.prepare_drawing();
        for &layer in &self.simulation.program.layers {
            self.draw_layer(layer, None, data, None);
        }
    }

    /// Plans and fills one emitter after another, once it has been prepared. `next` is fetched meanwhile.
    pub(crate) fn draw_layer(
        &self,
        layer: u32,
        id: Option<InstanceId>,
        data: &mut DrawData,
        next: Option<&Self>,
    ) {
        data.turn_to(id, self.depth);
        for (index, running) in self.emitters_on(layer) {
            if !running.has_anything_to_draw() {
                continue;
            }
            let mut painter = self.painter(running, self.lag());
            painter.inputs.threads &= !data.is_a_share();
            if data.shows(&painter) {
                painter.draw(
                    self.layer_in_frame(layer),
                    data,
                    lookahead::drawn_columns(next, index),
                );
            }
        }
        data.turn_to(None, 0.0);
    }

    /// About how many points the strips on one of its effect's layers have now.
    pub(crate) fn strip_points(&self, layer: u32) -> usize {
        if !self.simulation.program.has_strips {
            return 0;
        }
        let points = |(_, running): (usize, &EmitterState)| {
            running.live_and_lingering() as f64 * running.program.price.points
        };
        self.emitters_on(layer).map(points).sum::<f64>() as usize
    }

    /// Each with its place among all.
    fn emitters_on(&self, layer: u32) -> impl Iterator<Item = (usize, &EmitterState)> {
        self.simulation
            .emitters
            .iter()
            .enumerate()
            .filter(move |(_, running)| running.program.layer == layer)
    }

    /// Sets the number that is added to the layer of each of its emitters. It starts as 0.
    pub fn set_layer(&mut self, layer: i32) {
        self.layer = layer;
    }

    /// The number that is added to the layer of each of its emitters.
    pub fn layer(&self) -> i32 {
        self.layer
    }

    /// Orders it among the instances on a layer: a higher depth covers a lower one, so a game seen from
    /// above can pass its y. It starts as 0, and equals are drawn in the order in which they came.
    pub fn set_depth(&mut self, depth: f32) {
        if !depth.is_nan() {
            // Zero has one sign.
            self.depth = depth + 0.0;
        }
    }

    /// What it is ordered by on a layer.
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// Where one of its effect's layers is among those of all instances.
    pub(crate) fn layer_in_frame(&self, layer: u32) -> i32 {
        self.layer.saturating_add_unsigned(layer)
    }

    /// Shows or hides one emitter. A hidden one is still simulated.
    pub fn set_emitter_visible(&mut self, id: EmitterId, visible: bool) {
        let emitters = self.simulation.emitters.iter_mut();
        emitters
            .filter(|running| running.program.id == id)
            .for_each(|running| running.visible = visible);
    }

    /// A rectangle around all that it would draw now, in world space. `None` if that is nothing.
    pub fn bounds(&mut self) -> Option<Bounds> {
        self.prepare_drawing();
        let mut canvas = Canvas::new();
        let visible = self.simulation.emitters.iter().filter(|running| running.visible);
        let each =
            visible.filter_map(|running| self.painter(running, self.lag()).bounds(&mut canvas));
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

    pub(crate) fn prepare_drawing(&mut self) {
        self.catch_up_with_game();
        self.simulation.triggers.survey();
        self.simulation.place_groups(0.0);
    }

    #[inline]
    fn painter<'a>(&'a self, running: &'a EmitterState, lag: f32) -> Painter<'a> {
        let triggers = &self.simulation.triggers;
        let standpoint = running.program.standpoint();
        let stepped = self.simulation.step_inputs(standpoint);
        Painter {
            running,
            triggers,
            inputs: StepInputs { to_world: &triggers.spaces(standpoint.group).shown, ..stepped },
            lag,
            tint: self.tint(),
        }
    }

    #[inline]
    fn tint(&self) -> Option<Tint<'_>> {
        let triggers = &self.simulation.triggers;
        let instance = Color { a: self.tint.a * self.opacity(), ..self.tint };
        let triggers = triggers.any_tinted.then_some(&triggers.tints[..]);
        (instance != Color::WHITE || triggers.is_some()).then_some(Tint { instance, triggers })
    }

    /// Adds the batches of one of its effect's layers: the ribbons whole, and places for the sprites.
    pub(crate) fn plan_drawing(&mut self, layer: u32, id: Option<InstanceId>, data: &mut DrawData) {
        self.prepare_drawing();
        data.turn_to(id, self.depth);
        let in_frame = self.layer_in_frame(layer);
        for index in 0..self.simulation.emitters.len() {
            let running = &self.simulation.emitters[index];
            if running.program.layer != layer {
                continue;
            }
            let mut is_drawn = false;
            if running.has_anything_to_draw() {
                let painter = self.painter(running, self.lag());
                is_drawn = data.shows(&painter);
                if is_drawn {
                    painter.plan(in_frame, data);
                }
            }
            self.simulation.emitters[index].is_drawn = is_drawn;
        }
        data.turn_to(None, 0.0);
    }

    /// Fills the places that `plan_drawing` made, and takes them from the front of `places`.
    pub(crate) fn fill(
        &self,
        layer: u32,
        places: &mut Places<'_>,
        canvas: &mut Canvas,
        next: Option<&Self>,
    ) {
        for (index, running) in self.emitters_on(layer).filter(|(_, running)| running.is_drawn) {
            let painter = self.painter(running, self.lag());
            painter.fill(places.reborrow(), canvas, lookahead::drawn_columns(next, index));
            places.split_off(painter.counts());
        }
    }
}
