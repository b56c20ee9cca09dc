//! One emitter, made ready to run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::binding::{self, Bound, Controls, Within};
use super::hook_lists::{HookLists, Styles};
use super::working_set::WorkingSet;
use super::{Drawn, Look};
use crate::base::random::RandomKey;
use crate::hooks::erased::{AnyModifier, State};
use crate::hooks::{FireOn, Firing, Stage, bounces};
use crate::model::cost::Price;
use crate::model::{Outlook, Schedule};
use crate::storage::{Column, Layout, ModifierSlot};
use crate::{Effect, Emitter, EmitterId, OnTop, Range, ShapePart, Space};

/// An emitter with legal values and without its disabled parts, and what follows from them.
/// Instances share it until a parameter or an emitter modifier changes it.
#[derive(Clone)]
pub(crate) struct EmitterProgram {
    pub emitter: Emitter,
    pub id: EmitterId,
    pub schedule: Schedule,
    pub outlook: Outlook,
    pub is_child: bool,
    /// The file's, whatever an emitter modifier does to `emitter`.
    pub layer: u32,
    pub shape: State,
    pub layout: Layout,
    pub working_set: WorkingSet,
    pub links: Vec<Link>,
    pub bindings: Vec<Bound<Within>>,
    /// Whether any of those is keyframes.
    pub is_keyed: bool,
    pub driven_modifiers: Vec<DrivenModifier>,
    /// The most particles that its keys can ask for, so that room does not come and go with them.
    keyed_peak: f64,
    /// The place of its group in the effect's list.
    group: Option<usize>,
    /// How many times its own emission one trigger can ask of it: more than 1 for a sub-emitter, or
    /// where an emitter modifier raises its rate.
    pub firings: f64,
    /// The particles that one trigger has room for.
    pub capacity: usize,
    pub drawn: Drawn,
    pub price: Price,
    pub hooks: Arc<HookLists>,
    /// Its own id, or that of the emitter whose random numbers it shares.
    pub random_id: u32,
    /// Whether its `squash` can be other than 1.
    is_squashed: bool,
    /// Whether it is fired by particles that it goes along with.
    pub follows_parents: bool,
    pub is_fired_by_collisions: bool,
    /// Whether an emitter modifier acts on it.
    pub is_driven: bool,
}

/// Which space an emitter's particles are in, and which group's is "the effect's" for it.
#[derive(Clone, Copy)]
pub(crate) struct Standpoint {
    pub space: Space,
    pub group: Option<usize>,
}

/// A modifier with keys or parameters, which can differ between triggers.
#[derive(Clone, Copy)]
pub(crate) struct DrivenModifier {
    pub place: usize,
    pub is_keyed: bool,
}

/// A modifier that fires another emitter.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// Its place among the modifiers.
    pub modifier: usize,
    /// The place in the program of the emitter that it fires.
    pub child: usize,
    /// Sets its random numbers apart from those of the other links.
    pub salt: RandomKey,
}

impl EmitterProgram {
    /// `links`, `firings` and `is_driven` are left for the effect's program to fill in.
    pub fn new(effect: &Effect, emitter: &Emitter, schedule: Schedule, is_child: bool) -> Self {
        let random_id = effect.source_of_randomness(emitter).id.map_or(0, |id| id.0);
        let mut emitter = emitter.clone();
        let salts = salts(emitter.modifiers.iter().map(crate::Part::name));
        let enabled = emitter.modifiers.iter().zip(salts).filter(|(part, _)| part.enabled);
        let layout = Layout::new(enabled.map(|(part, salt)| (salt, part.body.own_columns())));
        emitter.modifiers.retain(|part| part.enabled);
        if !emitter.shape.enabled {
            emitter.shape = ShapePart::default();
        }

        let bindings = binding::resolve_emitter(effect, &emitter);
        let is_keyed = bindings.iter().any(Bound::is_keyed);
        let driven = |place: usize| {
            let own =
                || bindings.iter().filter(move |bound| bound.element == Within::Modifier(place));
            own().next().map(|_| DrivenModifier { place, is_keyed: own().any(Bound::is_keyed) })
        };
        let driven_modifiers: Vec<_> = (0..emitter.modifiers.len()).filter_map(driven).collect();
        let mut keyed_peak = 0.0;
        if is_keyed {
            // A property that only its keys set must be there when columns and pictures are settled.
            binding::apply(&bindings, Controls::new(&[], 0.0), &mut emitter, Within::of);
            let mut fullest = emitter.clone();
            fullest.raise_to_highest_keys();
            keyed_peak = schedule.for_child(is_child).peak_particles(&fullest);
        }

        let dt = f64::from(effect.step_rate).recip() as f32;
        let is_squashed = emitter.squash != 1.0 || emitter.is_bound("squash");
        let mut program = Self {
            id: emitter.id.unwrap_or(EmitterId(0)),
            schedule: schedule.for_child(is_child),
            outlook: Outlook::UNKNOWN,
            is_child,
            layer: emitter.layer,
            shape: emitter.shape.body.new_state(),
            hooks: Arc::new(HookLists::of(&emitter, &layout, &driven_modifiers, dt)),
            layout,
            working_set: WorkingSet::default(),
            links: Vec::new(),
            bindings,
            is_keyed,
            driven_modifiers,
            keyed_peak,
            group: effect.group_index(&emitter.group),
            firings: 1.0,
            capacity: 0,
            drawn: Drawn::new(effect, &emitter, is_squashed),
            price: Price::of(effect, &emitter),
            random_id,
            is_squashed,
            follows_parents: false,
            is_fired_by_collisions: false,
            is_driven: false,
            emitter,
        };
        program.prepare_shape(effect);
        for part in &program.emitter.modifiers {
            add_columns_for(&*part.body, &mut program.layout);
        }
        program.add_emitter_columns();
        program.working_set = WorkingSet::of(&program.layout, &program.hooks);
        program
    }

    fn add_emitter_columns(&mut self) {
        let layout = &mut self.layout;
        if self.is_squashed {
            layout.add(Column::OriginX);
            layout.add(Column::OriginY);
        }
        if self.emitter.lasting {
            layout.add(Column::StartLife);
            layout.add(Column::LifeUsed);
        }
        let can_bounce = layout.has(Column::Contact) || layout.has(Column::Lift);
        if can_bounce && self.emitter.ribbon_looks().next().is_some() {
            layout.add_bounces(bounces::COLUMNS);
        }
    }

    #[inline]
    pub fn standpoint(&self) -> Standpoint {
        Standpoint { space: self.emitter.space, group: self.group }
    }

    /// Works out all bound and keyed properties. [`Self::refresh`] and the shape are left to the caller.
    pub fn obey(&mut self, controls: Controls<'_>) {
        binding::apply(&self.bindings, controls, &mut self.emitter, Within::of);
        self.renew_outlook();
    }

    /// After any change to when the emitter emits.
    #[inline(never)]
    pub fn renew_outlook(&mut self) {
        self.outlook = self.schedule.outlook(&self.emitter);
    }

    /// Catches up with new values of the parameters. [`Self::refresh`] is left to the caller.
    pub fn obey_parameters(&mut self, controls: Controls<'_>, effect: &Effect) {
        self.obey(controls);
        if self.bindings.iter().any(|bound| bound.element == Within::Shape) {
            self.prepare_shape(effect);
        }
    }

    /// Takes on what keys and parameters have made of another copy of the same program.
    pub fn copy_from(&mut self, source: &Self) {
        for bound in &self.bindings {
            bound.copy(bound.element.read(&source.emitter), bound.element.of(&mut self.emitter));
        }
        self.shape.clone_from(&source.shape);
        self.drawn.refresh(&self.emitter);
        self.renew_outlook();
        self.capacity = source.capacity;
    }

    /// About the work of a step, for each trigger, when it is at its fullest.
    pub fn busy_step_work(&self, step_rate: f64) -> f64 {
        let particles =
            self.schedule.peak_particles(&self.emitter).max(self.keyed_peak) * self.firings;
        let births = particles / (f64::from(self.emitter.longest_life()) * step_rate).max(1.0);
        self.price.source.step + particles * self.price.particle.step + births * self.price.birth
    }

    /// Works out only those of the emitter and its bursts, which come first. [`Self::renew_outlook`] is left to the caller.
    pub fn obey_for_emission(&mut self, controls: Controls<'_>) {
        let count = self
            .bindings
            .partition_point(|bound| matches!(bound.element, Within::Emitter | Within::Burst(_)));
        binding::apply(&self.bindings[..count], controls, &mut self.emitter, Within::of);
    }

    #[inline]
    pub fn squash(&self) -> f32 {
        if self.is_squashed { self.emitter.squash } else { 1.0 }
    }

    /// Whether a particle can be seen elsewhere than it is.
    #[inline]
    pub fn is_seen_from_above(&self) -> bool {
        self.is_squashed || self.layout.has(Column::Lift)
    }

    /// Whether it is a sub-emitter that has all its births in the moment that it is fired.
    #[inline]
    pub fn is_over_at_once(&self) -> bool {
        self.is_child && self.emitter.only_bursts_at_first()
    }

    /// Its styles, if those and the last curves are all that its sprites need.
    #[inline]
    pub fn styles_alone(&self) -> Option<&Styles> {
        let needs_more = self.drawn.has_shades || self.is_seen_from_above();
        if needs_more { None } else { self.hooks.styles.as_ref() }
    }

    /// The same, if it draws nothing but those sprites, once and in order of birth.
    #[inline]
    pub fn plain_sprites(&self) -> Option<(&Look, &Styles)> {
        let look = self.drawn.sprites.as_ref()?;
        let is_plain = self.drawn.ribbons.is_empty()
            && look.underlays.is_empty()
            && self.emitter.on_top != OnTop::Oldest;
        if is_plain { Some((look, self.styles_alone()?)) } else { None }
    }

    pub fn prepare_shape(&mut self, effect: &Effect) {
        self.emitter.shape.body.prepare(effect, &mut self.shape);
    }

    /// The columns that the start values need and the layout lacks.
    pub fn missing_columns(&self) -> impl Iterator<Item = Column> + use<> {
        let emitter = &self.emitter;
        let [from, to] = [emitter.color.from, emitter.color.to].map(crate::Color::channels);
        // A parameter reaches only new particles, whether or not the value is a range.
        let is_bound = |name: &str| emitter.is_bound(name);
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

    pub fn add_column(&mut self, column: Column) {
        self.layout.add(column);
        self.working_set = WorkingSet::of(&self.layout, &self.hooks);
    }

    /// Catches up with a change of the emitter's properties. The layout only ever grows.
    pub fn refresh(&mut self) {
        self.missing_columns().for_each(|column| self.add_column(column));
        self.drawn.refresh(&self.emitter);
        self.renew_outlook();
        let estimate = || {
            (self.schedule.peak_particles(&self.emitter).max(self.keyed_peak) * self.firings)
                as usize
        };
        self.capacity = self.emitter.capacity.map_or_else(estimate, |capacity| capacity as usize);
    }

    #[inline]
    pub fn modifiers(&self) -> impl Iterator<Item = (&dyn AnyModifier, &ModifierSlot)> {
        self.emitter.modifiers.iter().map(|part| &*part.body).zip(&self.layout.slots)
    }

    #[inline]
    pub fn modifier(&self, place: usize) -> (&dyn AnyModifier, &ModifierSlot) {
        (&*self.emitter.modifiers[place].body, &self.layout.slots[place])
    }

    /// What each link asks for now, since a parameter can change that.
    #[inline]
    pub fn sub_emitters(&self) -> impl Iterator<Item = (Firing<'_>, Link)> {
        self.links.iter().filter_map(|&link| {
            let firing = self.emitter.modifiers[link.modifier].body.firing()?;
            Some((firing, link))
        })
    }

    #[inline]
    pub fn fires_on(&self, moment: FireOn) -> bool {
        self.sub_emitters().any(|(firing, _)| firing.on == moment)
    }
}

/// Adds those of the runtime's optional columns that a modifier reads.
fn add_columns_for(modifier: &dyn AnyModifier, layout: &mut Layout) {
    if modifier.stage() == Stage::Steer {
        layout.add(Column::MotionX);
        layout.add(Column::MotionY);
    }
    if modifier.collides()
        || modifier.lifts()
        || matches!(modifier.stage(), Stage::Constrain | Stage::Observe)
    {
        layout.add(Column::PreviousX);
        layout.add(Column::PreviousY);
    }
    if modifier.uses_origin() {
        layout.add(Column::OriginX);
        layout.add(Column::OriginY);
    }
    if modifier.collides() {
        layout.add(Column::Contact);
    }
    if modifier.lifts() {
        layout.add(Column::Lift);
        layout.add(Column::Rise);
        layout.add(Column::PreviousLift);
    }
    if let Some(look) = modifier.ribbon_look() {
        if look.has_strands {
            layout.add(Column::Strand);
        }
        if look.lingers_for > 0.0 {
            layout.add(Column::Linger);
        }
    }
}

/// A salt for each of a list's parts, from its name and its place among namesakes, so that adding
/// or reordering other kinds of parts leaves its random numbers alone.
pub(crate) fn salts<'a>(names: impl Iterator<Item = &'a str>) -> Vec<RandomKey> {
    let mut seen: BTreeMap<&str, u32> = BTreeMap::new();
    names
        .map(|name| {
            RandomKey(*seen.entry(name).and_modify(|count| *count += 1).or_insert(1)).named(name)
        })
        .collect()
}
