//! One emitter, made ready to run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::binding::{self, Bound, Within};
use super::storage::{Column, Layout};
use crate::hooks::erased::{AnyModifier, State};
use crate::hooks::{RibbonLook, Stage};
use crate::model::Schedule;
use crate::modifiers::{FireOn, SubEmitter};
use crate::random::Key;
use crate::{Effect, Emitter, EmitterId, Material, Range, ShapePart};

/// An emitter with legal values and without its disabled parts, and what follows from them.
/// Instances share it until a parameter or an emitter modifier changes it.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub emitter: Emitter,
    pub id: EmitterId,
    pub schedule: Schedule,
    pub is_child: bool,
    /// The file's, whatever an emitter modifier does to `emitter`.
    pub layer: u32,
    pub shape: State,
    pub layout: Layout,
    /// The place among the modifiers of each sub-emitter, and the recipe that it fires.
    pub links: Vec<(usize, usize)>,
    pub bindings: Vec<Bound<Within>>,
    /// How many times its own emission one trigger can ask of it: more than 1 for a sub-emitter, or
    /// where an emitter modifier raises its rate.
    pub firings: f64,
    /// The particles that one trigger has room for.
    pub capacity: usize,
    pub material: Arc<Material>,
    /// The place of each modifier that draws ribbons, and what they are drawn with.
    pub ribbons: Vec<(usize, Arc<Material>)>,
    /// Of each frame: its height over its width, and its width over the first frame's.
    pub frame_aspects: Arc<[f32]>,
    pub frame_widths: Arc<[f32]>,
}

impl Recipe {
    /// `links` and `firings` are left for the program to fill in.
    pub fn new(effect: &Effect, emitter: &Emitter, schedule: Schedule, is_child: bool) -> Self {
        let mut emitter = emitter.clone();
        let salts = salts(emitter.modifiers.iter().map(crate::Part::name));
        let enabled = emitter.modifiers.iter().zip(salts).filter(|(part, _)| part.enabled);
        let layout = Layout::new(enabled.map(|(part, salt)| (salt, part.body.own_columns())));
        emitter.modifiers.retain(|part| part.enabled);
        if !emitter.shape.enabled {
            emitter.shape = ShapePart::default();
        }

        let material = Material::of(effect, &emitter.texture, emitter.blend);
        let ribbon_material = |(place, part): (usize, &crate::ModifierPart)| {
            let RibbonLook { texture, tiled } = part.body.ribbon_look()?;
            Some((
                place,
                Arc::new(Material { tiled, ..Material::of(effect, texture, emitter.blend) }),
            ))
        };
        let ribbons = emitter.modifiers.iter().enumerate().filter_map(ribbon_material).collect();
        let sizes = || material.frame_sizes();
        let first_width = sizes().next().map_or(1.0, |[width, _]| width);
        let mut recipe = Self {
            id: emitter.id.unwrap_or(EmitterId(0)),
            schedule: schedule.for_child(is_child),
            is_child,
            layer: emitter.layer,
            shape: emitter.shape.body.new_state(),
            layout,
            links: Vec::new(),
            bindings: binding::resolve_emitter(effect, &emitter),
            ribbons,
            firings: 1.0,
            capacity: 0,
            frame_aspects: sizes().map(|[width, height]| height / width).collect(),
            frame_widths: sizes().map(|[width, _]| width / first_width).collect(),
            material: Arc::new(material),
            emitter,
        };
        recipe.prepare_shape(effect);
        for modifier in recipe.emitter.modifiers.iter().map(|part| &part.body) {
            let wanted: [(bool, &[Column]); 4] = [
                (modifier.stage() == Stage::Steer, &[Column::MotionX, Column::MotionY]),
                (
                    modifier.collides()
                        || matches!(modifier.stage(), Stage::Constrain | Stage::Observe),
                    &[Column::PreviousX, Column::PreviousY],
                ),
                (modifier.uses_origin(), &[Column::OriginX, Column::OriginY]),
                (modifier.collides(), &[Column::Contact]),
            ];
            let columns = wanted
                .into_iter()
                .filter(|(is_wanted, _)| *is_wanted)
                .flat_map(|(_, columns)| columns);
            columns.for_each(|&column| recipe.layout.add(column));
        }
        recipe
    }

    pub fn prepare_shape(&mut self, effect: &Effect) {
        self.emitter.shape.body.prepare(effect, &mut self.shape);
    }

    /// The columns that the start values need and the layout lacks.
    pub fn missing_columns(&self) -> impl Iterator<Item = Column> + use<> {
        let emitter = &self.emitter;
        let [from, to] = [emitter.color.from, emitter.color.to].map(crate::Color::channels);
        // A parameter reaches only new particles, whether or not the value is a range.
        let is_bound = |name: &str| {
            emitter
                .extras
                .bindings
                .iter()
                .any(|binding| binding.property.eq_ignore_ascii_case(name))
        };
        let colors = from[..3] != to[..3] || emitter.shape.body.colors() || is_bound("color");
        let wanted = [
            (Column::Spin, emitter.spin != Range::default() || is_bound("spin")),
            (Column::Mass, !emitter.mass.is_fixed() || is_bound("mass")),
            (Column::Height, emitter.height.is_some()),
            (Column::Red, colors),
            (Column::Green, colors),
            (Column::Blue, colors),
            (
                Column::Alpha,
                from[3] != to[3]
                    || !emitter.opacity.is_fixed()
                    || is_bound("color")
                    || is_bound("opacity"),
            ),
        ];
        wanted
            .map(|(column, wanted)| (wanted && !self.layout.has(column)).then_some(column))
            .into_iter()
            .flatten()
    }

    /// Catches up with a change of the emitter's properties. The layout only ever grows.
    pub fn refresh(&mut self) {
        self.missing_columns().for_each(|column| self.layout.add(column));
        let estimate = || (self.schedule.peak_particles(&self.emitter) * self.firings) as usize;
        self.capacity = self.emitter.capacity.map_or_else(estimate, |capacity| capacity as usize);
    }

    /// Each modifier with its salt and its own columns.
    #[inline]
    pub fn modifiers(
        &self,
    ) -> impl Iterator<Item = (&dyn AnyModifier, &(Key, std::ops::Range<usize>))> {
        self.emitter.modifiers.iter().map(|part| &*part.body).zip(&self.layout.own)
    }

    /// Each sub-emitter with its salt and the recipe that it fires.
    #[inline]
    pub fn sub_emitters(&self) -> impl Iterator<Item = (&SubEmitter, Key, usize)> {
        self.links.iter().filter_map(|&(modifier, child)| {
            Some((
                self.emitter.modifiers[modifier].downcast_ref()?,
                self.layout.own[modifier].0,
                child,
            ))
        })
    }

    #[inline]
    pub fn fires_on(&self, moment: FireOn) -> bool {
        self.sub_emitters().any(|(link, ..)| link.on == moment)
    }
}

/// A salt for each of a list's parts, from its name and its place among namesakes, so that adding
/// or reordering other kinds of parts leaves its random numbers alone.
pub(crate) fn salts<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Key> {
    let mut seen: BTreeMap<&str, u32> = BTreeMap::new();
    names
        .map(|name| Key(*seen.entry(name).and_modify(|count| *count += 1).or_insert(1)).named(name))
        .collect()
}
