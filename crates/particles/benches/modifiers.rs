//! What each built-in modifier and shape costs: `cargo bench -p peffect-particles --bench modifiers`.
//!
//! A modifier's cost is what it adds, at its defaults, to the update and fill of a plain emitter of
//! 10,000 particles on one thread. A shape's is what it adds to a birth. Arguments choose by name.

#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::hint::black_box;
use std::time::Instant;

use particles::modifiers::SubEmitter;
use particles::{
    Burst, DrawData, Effect, Emitter, Image, Instance, ModifierPart, Pointer, Registry, ShapePart,
    Texture,
};

const FRAMES: usize = 1000;

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let registry = Registry::default();

    let [plain, _] = nanoseconds([effect(fountain()), effect(fountain())]);
    println!("{:20} {plain:6.2} ns a particle", "no modifier");
    for part in registry.modifiers().iter().filter(|part| is_wanted(part.name())) {
        let [plain, with] = nanoseconds([effect(fountain()), with_modifier(part.clone())]);
        println!("{:20} {:+6.2}", part.name(), with - plain);
    }

    let [point, _] = nanoseconds([births(ShapePart::default()), births(ShapePart::default())]);
    println!("\n{:20} {point:6.2} ns a birth", "no shape");
    for part in registry.shapes().iter().filter(|part| is_wanted(part.name())) {
        let [point, with] = nanoseconds([births(ShapePart::default()), births(part.clone())]);
        println!("{:20} {:+6.2}", part.name(), with - point);
    }
}

fn fountain() -> Emitter {
    Emitter::default().with_rate(5000.0).with_life(1.0..=3.0).with_speed(50.0..=200.0)
}

fn effect(emitter: Emitter) -> Effect {
    Effect::default().with_emitter(emitter)
}

/// Gives those that would otherwise be idle something to do.
fn with_modifier(mut part: ModifierPart) -> Effect {
    if let Some(link) = part.downcast_mut::<SubEmitter>() {
        link.emitter = "Child".into();
        let child = Emitter::new("Child").with_life(0.0).with_burst(Burst::of(1));
        return effect(fountain().with_modifier(part)).with_emitter(child);
    }
    let texture = if part.name() == "flipbook" { "frames" } else { "" };
    let frames = Texture::new("frames", Image::soft_dot()).with_columns(4_u32).with_rows(4_u32);
    effect(fountain().with_texture(texture).with_modifier(part)).with_texture(frames)
}

/// Each particle is drawn in about one frame.
fn births(shape: ShapePart) -> Effect {
    effect(fountain().with_rate(600_000.0).with_life(1.0 / 60.0).with_shape(shape))
}

/// The median time for a particle in each. They take turns, so that noise strikes both alike.
fn nanoseconds(effects: [Effect; 2]) -> [f64; 2] {
    let mut data = DrawData::new();
    let mut runs = effects.map(|effect| {
        let mut instance = Instance::new(effect, 0);
        instance.settings_mut().threads = false;
        instance.seek(3.0);
        instance.set_pointer(Pointer::new([0.0, 0.0], true));
        (instance, Vec::new())
    });
    for _ in 0..FRAMES {
        for (instance, times) in &mut runs {
            let start = Instant::now();
            instance.update(1.0 / 60.0);
            data.clear();
            instance.draw(black_box(&mut data));
            times.push(start.elapsed().as_nanos() as f64 / instance.particle_count() as f64);
        }
    }
    runs.map(|(_, mut times)| *times.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1)
}
