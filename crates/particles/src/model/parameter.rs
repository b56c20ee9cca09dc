//! Values that the artist exposes and the game sets.

use super::Extras;
use crate::schema::{Kind, Value};
use crate::{Animated, Choice, Color, ColorRange, Properties, Range};

/// Which kind of value a [`Parameter`] has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum ParameterKind {
    /// A number, which drives numbers, ranges, sectors, points and animated values.
    #[default]
    Number,
    /// Two numbers, which drive a point.
    Point,
    /// A colour, which drives colours.
    Color,
}

/// A named value that a game can set, and that drives the properties bound to it.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct Parameter {
    /// The name that the game uses.
    #[property]
    pub name: String,
    /// Which kind of value it has.
    #[property]
    pub kind: ParameterKind,
    /// Its value until the game sets another.
    #[property(default = 1.0, slider = 0.0..=2.0, when = self.kind == ParameterKind::Number)]
    pub value: f32,
    /// The values that it is meant for. The editor's slider covers them.
    #[property(default = 0.0..=2.0, slider = 0.0..=10.0, when = self.kind == ParameterKind::Number)]
    pub range: Range,
    /// Its value until the game sets another.
    #[property(slider = -500.0..=500.0, when = self.kind == ParameterKind::Point)]
    pub point: [f32; 2],
    /// Its value until the game sets another.
    #[property(when = self.kind == ParameterKind::Color)]
    pub color: Color,

    /// What its element carries besides.
    pub extras: Extras,
}

impl Parameter {
    /// A number with this name, which starts at 1.
    pub fn new(name: impl Into<String>) -> Self {
        Self::default().with_name(name)
    }

    /// Its value until the game sets another.
    pub fn initial(&self) -> Value {
        match self.kind {
            ParameterKind::Number => self.value.into(),
            ParameterKind::Point => self.point.into(),
            ParameterKind::Color => self.color.into(),
        }
    }
}

impl ParameterKind {
    /// Whether a parameter of this kind can drive a property of `kind`.
    pub fn drives(self, kind: Kind) -> bool {
        match self {
            Self::Number => matches!(
                kind,
                Kind::Number | Kind::Range | Kind::Sector | Kind::Point | Kind::Animated
            ),
            Self::Point => kind == Kind::Point,
            Self::Color => matches!(kind, Kind::Color | Kind::ColorRange),
        }
    }
}

/// How a parameter's value combines with a property's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
#[non_exhaustive]
pub enum BindMode {
    /// The property is multiplied by it.
    #[default]
    Multiply,
    /// It is added to the property.
    Add,
    /// It takes the property's place.
    Replace,
}

/// Lets a parameter drive one property of the emitter, burst, shape or modifier that it stands in.
#[derive(Clone, Debug, PartialEq, Properties)]
#[properties(name = "bind")]
#[non_exhaustive]
pub struct Binding {
    /// The property's name.
    #[property]
    pub property: String,
    /// The parameter's name.
    #[property]
    pub parameter: String,
    /// How their values combine.
    #[property]
    pub mode: BindMode,

    /// What its element carries besides.
    pub extras: Extras,
}

impl Binding {
    /// Multiplies `property` by `parameter`.
    pub fn new(property: impl Into<String>, parameter: impl Into<String>) -> Self {
        Self::default().with_property(property).with_parameter(parameter)
    }
}

impl BindMode {
    /// What a property of value `own` becomes. One that `by` cannot drive stays as it is.
    pub(crate) fn combine(self, own: Value, by: &Value) -> Value {
        let mix = |own: f32, by: f32| match self {
            Self::Multiply => own * by,
            Self::Add => own + by,
            Self::Replace => by,
        };
        let tint = |own: Color, by: Color| {
            Color::new(mix(own.r, by.r), mix(own.g, by.g), mix(own.b, by.b), mix(own.a, by.a))
        };
        match (own, by) {
            (Value::Point([x, y]), &Value::Point(by)) => [mix(x, by[0]), mix(y, by[1])].into(),
            (Value::Color(own), &Value::Color(by)) => tint(own, by).into(),
            (Value::ColorRange(own), &Value::Color(by)) => {
                ColorRange::new(tint(own.from, by), tint(own.to, by)).into()
            }
            (Value::Animated(own), &Value::Number(by)) => {
                let high = match self {
                    Self::Add if own.relative => own.high,
                    Self::Replace if own.relative => Range::default(),
                    _ => own.high.map(|end| mix(end, by)),
                };
                Animated { low: own.low.map(|end| mix(end, by)), high, ..own }.into()
            }
            (own, &Value::Number(by)) => own.map_numbers(|number| mix(number, by)),
            (own, _) => own,
        }
    }
}
