mod bouncing;
mod history;
mod tracing;

use history::{
    History, Moment, follow_jumps, has_teleported, make_room_for_sample, note_ends, note_places,
    start_over,
};

use tracing::Lines;

use crate::base::simd::for_each_block;
use crate::hooks::{
    Appearance, Hook, Particles, Reach, RibbonLook, Ribbons, Shift, Stage, Step, Visibility, Work,
};
use crate::{Color, Curve, Gradient, Modifier, Properties, Range, Space, TextureName};

/// Draws a ribbon along the way that each particle has come through the world. It has the particle's
/// colour.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct Trail {
    /// How far back in time it reaches.
    #[property(default = 0.3, unit = "s", limits = 0.001..=1e3, slider = 0.02..=2.0)]
    pub length: f32,
    /// The most straight pieces that it is made of.
    #[property(default = 12, limits = 1.0..=64.0)]
    pub pieces: u32,
    /// How wide it is. Unset, as wide as the particle is high.
    #[property(unit = "px", limits = 0.0..=1e5, slider = 0.0..=100.0)]
    pub width: Option<Range>,
    /// Multiplies its width, from the particle to the tail.
    #[property(default = Curve::ramp(1.0, 0.0), unit = "×", limits = 0.0..=1e3, slider = 0.0..=1.0)]
    pub taper: Curve,
    /// Multiplies its colour, from the particle to the tail.
    #[property(default = Gradient::ramp(Color::WHITE, Color::new(1.0, 1.0, 1.0, 0.0)))]
    pub gradient: Gradient,
    /// Its picture, with the right side at the particle. Without one it is a soft line.
    #[property]
    pub texture: TextureName,
    /// Repeats the picture this often along the ribbon. Unset, it is stretched over the whole.
    #[property(unit = "px", limits = 0.01..=1e6, slider = 1.0..=500.0, when = self.texture.get().is_some())]
    pub tile: Option<f32>,
    /// Curves between its pieces.
    #[property]
    pub smooth: bool,
    /// Lets the emitter's erosion, glow and other materials act on it too.
    #[property]
    pub use_material: bool,
    /// Lets it run out after its particle has died, in the colour that the particle ended with.
    #[property]
    pub linger: bool,
    /// Whether the particle's own picture is drawn too.
    #[property(default = true)]
    pub draw_sprite: bool,
}

impl Modifier for Trail {
    type State = History;
    const STAGE: Stage = Stage::Observe;
    const HOOKS: &[Hook] = &[Hook::Step, Hook::Spawn, Hook::Update];

    fn shift_origin(&self, _: &mut History, shift: &mut Shift<'_>) {
        // The last two columns are in the particles' own space.
        let is_local = shift.space() == Space::Local;
        shift.move_columns(0..self.own_columns() - if is_local { 2 } else { 0 });
    }

    fn reach(&self, reach: &mut Reach) {
        // A mitre is up to twice as wide as its strip.
        let taper = self.taper.extent().max;
        match self.width {
            Some(width) => reach.widen(width.magnitude() * taper),
            None => reach.enlarge(2.0 * taper),
        }
    }

    fn visibility(&self) -> Visibility {
        if self.width.is_some() { Visibility::Revealed } else { Visibility::Unchanged }
    }

    fn work(&self) -> Work {
        let points = self.pieces as f32 + 2.0;
        Work::for_each_particle(points / 2.0).with_ribbon_points(if self.smooth {
            4.0 * points
        } else {
            points
        })
    }

    /// An x and a y for each sample, and for where the last step left the particle.
    fn own_columns(&self) -> usize {
        2 * (self.pieces as usize + 2)
    }

    fn step(&self, history: &mut History, step: &mut Step<'_>) {
        history.is_due =
            step.dt() > 0.0 && history.ago[0] + 1e-5 >= self.length / self.pieces as f32;
        if history.is_due {
            history.ago.copy_within(..self.pieces as usize, 1);
            history.ago[0] = 0.0;
        }
        history.ago[..=self.pieces as usize].iter_mut().for_each(|ago| *ago += step.dt());
    }

    fn spawn(&self, _: &History, particles: &mut Particles<'_>) {
        start_over(particles);
        note_ends(particles);
    }

    fn update(&self, history: &History, particles: &mut Particles<'_>) {
        if has_teleported(particles.context) {
            start_over(particles);
            (0..particles.len()).for_each(|index| particles.forget_bounces(index));
        } else {
            follow_jumps(particles);
        }
        // A sample is where the step began, which no drawn moment is before.
        if history.is_due {
            make_room_for_sample(particles);
            note_places(particles, Moment::StepStart);
        }
        note_ends(particles);
    }

    fn ribbon_look(&self) -> Option<RibbonLook<'_>> {
        let look = RibbonLook::new(&self.texture, self.tile.is_some());
        let lingers_for = if self.linger { self.length } else { 0.0 };
        Some(
            look.with_material(self.use_material)
                .with_sprite(self.draw_sprite)
                .with_smoothing(self.smooth)
                .with_linger(lingers_for),
        )
    }

    fn draw_ribbons(
        &self,
        history: &History,
        appearance: &Appearance<'_>,
        ribbons: &mut Ribbons<'_>,
    ) {
        let context = appearance.context;
        if has_teleported(context) {
            return;
        }
        let own_width = self.width.map(|width| context.random("width", width));
        let effect = context.effect_frames();
        let world = context.frames_to_world();
        appearance.own.prefetch(0);
        for_each_block!(context.simd(), appearance.len(), |block| {
            appearance.own.prefetch(block.start + block.width());
            if block.bitmask(appearance.alive) == 0 {
                continue;
            }
            let width = match &own_width {
                Some(width) => width.at(block) * effect.at(block).scale * world.at(block).scale,
                None => block.load(appearance.height).abs(),
            };
            let knots = ribbons.sink.knots(self.pieces as usize + 2);
            let count = self.trace(history, appearance, block, width, knots);
            let lines = Lines {
                first: block.start,
                lanes: block.bitmask(appearance.alive),
                knots: count,
                widths: width.to_array(),
            };
            self.add_ribbons(history, appearance, &lines, ribbons);
        });
    }
}
