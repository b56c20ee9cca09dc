//! What an emitter modifier changes.

use super::Frame;
use crate::base::random::RandomKey;
use crate::base::simd::fraction;
use crate::schema::Value;
use crate::{Emitter, Properties, Range, ValueError};

/// Where one emitter of one trigger is at the end of this step, in the effect's space.
#[non_exhaustive]
pub struct Placement<'a> {
    /// In pixels. It starts as the emitter's own.
    pub position: [f32; 2],
    /// In degrees, clockwise. It starts as the emitter's own.
    pub orientation: f32,
    /// Multiplies the emitter's rate. It starts as 1.
    pub rate: f32,
    /// Set it when the emitter has jumped here, so that it emits nothing along the way.
    pub jumped: bool,
    pub(crate) time: f64,
    pub(crate) round_time: f64,
    pub(crate) dt: f32,
    /// Of the trigger and the modifier, so that the emitters of one trigger move together.
    pub(crate) key: RandomKey,
    pub(crate) from_world: &'a Frame,
}

impl Placement<'_> {
    /// How long the trigger has been playing, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The same, but starting over with each round of a looping effect.
    pub fn round_time(&self) -> f64 {
        self.round_time
    }

    /// The length of the step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// How far the trigger is through a cycle of `period` seconds, from 0 up to 1.
    pub fn phase(&self, period: f32) -> f32 {
        fraction(self.time / f64::from(period)) as f32
    }

    /// From world space to the effect's.
    pub fn world_frame(&self) -> &Frame {
        self.from_world
    }

    /// Moves the emitter.
    pub fn shift(&mut self, offset: impl Into<[f32; 2]>) {
        let [x, y] = offset.into();
        self.position = [self.position[0] + x, self.position[1] + y];
    }

    /// Wanders smoothly within `range`, reaching a new random value every `period` seconds.
    #[inline]
    pub fn wander(&self, name: &str, range: impl Into<Range>, period: f32) -> f32 {
        range.into().at(self.key.named(name).wander(self.time / f64::from(period)))
    }
}

/// The properties of one emitter in one instance.
pub struct Overrides<'a> {
    pub(crate) original: &'a Emitter,
    /// The instance's own copy, which is made when it is first asked for.
    pub(crate) own: &'a mut (dyn AsMut<Emitter> + Send + Sync),
    pub(crate) time: f64,
    pub(crate) changed: bool,
}

impl Overrides<'_> {
    /// How long the instance has been playing, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The emitter as the effect has it.
    pub fn original(&self) -> &Emitter {
        self.original
    }

    /// Gives a property a value, until it is given another. It is clamped to the limits.
    ///
    /// # Errors
    /// If there is no such property, the value is of the wrong kind, or it is not made of numbers.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), ValueError> {
        let schema = self.original.schema();
        let value = value.into();
        let index = schema.index_of(name).ok_or_else(|| ValueError(schema.unknown(name)))?;
        if matches!(value, Value::Choice(_) | Value::Text(_) | Value::Bool(_)) {
            return Err(ValueError(format!("`{name}` cannot change while the effect plays")));
        }
        let emitter = self.own.as_mut();
        if !emitter.put_value_at(index, value) {
            return Err(ValueError(format!("`{name}` takes another kind of value")));
        }
        if let Some(value) = emitter.value_at(index) {
            emitter.put_value_at(index, schema.properties[index].nearest_legal(value));
        }
        self.changed = true;
        Ok(())
    }
}
