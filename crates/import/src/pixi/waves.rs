//! pixi gives birth in waves, the first of them at once.

use particles::{Burst, Diagnostic, Emitter, Launch, Range};

use crate::draft::Draft;
use crate::json::Node;
use crate::mapping::start_at_once;

pub struct Waves {
    /// Particles in each.
    pub size: f32,
    /// The most particles that can be alive.
    pub most: f32,
    interval: f32,
    chance: f32,
    /// Infinite for an emitter that never ends.
    count: f32,
}

impl Waves {
    pub fn read(root: &Node<'_>) -> Result<Self, Diagnostic> {
        let positive = |key: &str, otherwise: f32| {
            root.get(key).number_or(0.0).map(|number| if number > 0.0 { number } else { otherwise })
        };
        let interval = positive("frequency", 1.0)?;
        Ok(Self {
            size: positive("particlesPerWave", 1.0)?.ceil(),
            most: positive("maxParticles", 1000.0)?,
            interval,
            chance: positive("spawnChance", 1.0)?.min(1.0),
            // A wave comes only if the one after it would still be within the emitter's life.
            count: ((positive("emitterLifetime", f32::INFINITY)? / interval - 1e-4).ceil() - 1.0)
                .max(0.0),
        })
    }

    pub fn is_endless(&self) -> bool {
        self.count.is_infinite()
    }

    /// Gives `emitter` this share of the births.
    pub fn apply(&self, share: f32, emitter: &mut Emitter, draft: &mut Draft<'_>) {
        const SHORTEST_INTERVAL: f32 = 0.001;
        const SHORTEST_PERIOD: f32 = 0.01;

        let chance = self.chance * share;
        let is_patterned = emitter.launch == Launch::Fan
            || emitter.shape.properties().get("even") == Some(true.into());
        let is_trickle = self.size == 1.0 && chance == 1.0 && !is_patterned;
        // It ends between two waves, so that rounding loses none.
        emitter.duration =
            (!self.is_endless()).then(|| (self.count - 0.5).max(0.0) * self.interval);
        if self.count == 0.0 {
            draft.warn(
                "`emitterLifetime` is no longer than `frequency`, so nothing is born, as in pixi",
            );
        } else if is_trickle || self.interval < SHORTEST_INTERVAL {
            emitter.rate = self.size * chance / self.interval;
            start_at_once(emitter, chance);
            if emitter.bursts.is_empty() && !self.is_endless() {
                emitter.duration = Some(self.count * self.interval + 0.5 / emitter.rate);
            }
            if !is_trickle && (is_patterned || chance < 1.0) {
                draft.warn("waves less than a millisecond apart became a steady rate");
            }
        } else {
            let repeats = if self.is_endless() {
                (SHORTEST_PERIOD / self.interval).ceil()
            } else {
                self.count
            };
            emitter.period = self.is_endless().then_some(repeats * self.interval);
            let burst = self.wave(chance, draft).with_repeats(repeats as u32 - 1);
            emitter.bursts.push(if repeats > 1.0 {
                burst.with_interval(self.interval)
            } else {
                burst
            });
        }
    }

    fn wave(&self, chance: f32, draft: &mut Draft<'_>) -> Burst {
        let expected = self.size * chance;
        if chance == 1.0 || self.size == 1.0 {
            return Burst::of(self.size as u32).with_chance(chance);
        }
        draft.warn("`spawnChance` is approximated by waves of a random size");
        // An even draw with the mean of the true number, and about its spread.
        let middle = expected.ceil().max(1.0);
        let reach =
            (3.0 * expected * (1.0 - chance)).sqrt().round().min(middle).min(self.size - middle);
        Burst::default()
            .with_count(Range::new(middle - reach, middle + reach))
            .with_chance(expected / middle)
    }
}
