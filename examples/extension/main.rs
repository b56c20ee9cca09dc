//! A game's own shape, modifier and emitter modifier, in a file and in the editor.
//!
//! `cargo run --example extension -- examples/extension/valentine.peffect` opens the editor with
//! them. The commands know them too: put `check` or `simulate` before the file.

use std::process::ExitCode;

use particles::hooks::{Appearance, Births, Overrides, Particles, Placement, sin_cos};
use particles::schema::Handle;
use particles::{EmitterModifier, Modifier, Properties, Range, Registry, Shape};

/// Particles start on the outline of a heart.
#[derive(Clone, Debug, Properties)]
#[properties(name = "acme.heart")]
struct Heart {
    /// Half its width.
    #[property(default = 100.0, unit = "px", limits = 0.0..=1e4, slider = 0.0..=400.0, handle = Handle::Radius)]
    radius: f32,
}

impl Shape for Heart {
    type Prepared = ();

    fn place(&self, (): &(), births: &mut Births<'_>) {
        let shares = births.shares(false);
        for index in 0..births.len() {
            let angle = shares.get(index)[0] * 360.0;
            let (sin, cos) = sin_cos(angle);
            let [two, three, four] = [2.0, 3.0, 4.0].map(|times| sin_cos(angle * times).1);
            let up = (13.0 * cos - 5.0 * two - 2.0 * three - four) / 16.0;
            births.position.set(index, [sin * sin * sin * self.radius, -up * self.radius]);
            births.outward.set(index, [sin, -cos]);
        }
    }
}

/// Makes each particle larger the further it has flown.
#[derive(Clone, Debug, Properties)]
#[properties(name = "acme.snowball", category = "Acme")]
struct Snowball {
    /// The pixels of width that it gains for each pixel of its way.
    #[property(default = 0.1, limits = 0.0..=10.0, slider = 0.0..=1.0)]
    growth: Range,
}

impl Modifier for Snowball {
    type State = ();

    /// How far each has flown.
    fn own_columns(&self) -> usize {
        1
    }

    fn update(&self, (): &(), particles: &mut Particles<'_>) {
        let elapsed = particles.elapsed();
        let [flown] = particles.own.first_mut();
        for (index, flown) in flown.iter_mut().enumerate() {
            let [x, y] = particles.velocity.get(index);
            *flown += (x * x + y * y).sqrt() * elapsed.get(index);
        }
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let growth = appearance.context.random("growth", self.growth);
        for (index, flown) in appearance.own.get(0).iter().enumerate() {
            let gain = flown * growth.get(index);
            appearance.width[index] += gain.copysign(appearance.width[index]);
            appearance.height[index] += gain;
        }
    }
}

/// Makes emitters throb: on each beat they emit more, and faster.
#[derive(Clone, Debug, Properties)]
#[properties(name = "acme.heartbeat", category = "Acme")]
struct Heartbeat {
    /// Beats in a minute.
    #[property(default = 60.0, unit = "/min", limits = 1.0..=600.0, slider = 30.0..=200.0)]
    pulse: f32,
}

impl Heartbeat {
    /// 3 in the first fifth of each beat, and 1 in the rest.
    fn strength(&self, time: f64) -> f32 {
        if (time * f64::from(self.pulse) / 60.0).fract() < 0.2 { 3.0 } else { 1.0 }
    }
}

impl EmitterModifier for Heartbeat {
    type State = ();

    fn change(&self, (): &(), overrides: &mut Overrides<'_>) {
        let strength = self.strength(overrides.time());
        let speed = overrides.original().speed.map(|speed| speed * strength);
        overrides.set("speed", speed).expect("an emitter's speed is a range");
    }

    fn place(&self, (): &(), placement: &mut Placement<'_>) {
        placement.rate *= self.strength(placement.time());
    }
}

fn registry() -> Registry {
    Registry::default()
        .with_shape::<Heart>()
        .with_modifier::<Snowball>()
        .with_emitter_modifier::<Heartbeat>()
}

fn main() -> ExitCode {
    peffect::run(registry())
}

#[cfg(test)]
mod tests {
    use particles::{Effect, Instance, Loader};

    use super::*;

    const FILE: &str = include_str!("valentine.peffect");

    #[test]
    fn the_file_needs_the_registry_and_then_plays_all_three() {
        assert!(
            Effect::from_bytes(FILE)
                .unwrap_err()
                .to_string()
                .contains("unknown element <acme.heart>")
        );
        let effect = Loader::default()
            .with_registry(registry())
            .read(FILE.as_bytes())
            .unwrap()
            .into_effect()
            .unwrap();
        assert_eq!(effect.to_xml(), FILE);

        let mut instance = Instance::new(effect, 0);
        instance.seek(0.9);
        for particle in instance.particles() {
            let speed = particle.velocity[0].hypot(particle.velocity[1]);
            let [x, y] =
                [0, 1].map(|axis| particle.position[axis] - particle.velocity[axis] * particle.age);
            assert!(
                x.abs() < 120.01 && (-90.0..127.6).contains(&y),
                "a heart is 16 wide, 11.9 high and 17 deep"
            );
            assert!(
                (speed - if particle.age > 0.9 - 11.0 / 60.0 - 1e-4 { 60.0 } else { 20.0 }).abs()
                    < 1e-3
            );
            assert!((particle.size[0] - (8.0 + 0.25 * speed * particle.age)).abs() < 1e-3);
        }
        assert_eq!(instance.particle_count(), (11 * 3 + 43) * 10);
    }
}
