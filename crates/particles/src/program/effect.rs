//! An effect, made ready to run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::GroupProgram;
use super::binding::{self, Bound, Controls};
use super::emitter::{EmitterProgram, Link, salts};
use crate::base::random::RandomKey;
use crate::hooks::FireOn;
use crate::model::{Links, Schedule, seconds};
use crate::schema::Value;
use crate::storage::Column;
use crate::{Effect, EmitterModifierPart, Limits, MarkerId, Parameter};

/// What all instances of one effect share.
pub(crate) struct Program {
    /// With every value within its limits.
    pub effect: Effect,
    /// One for each emitter that can play, in the order in which they are drawn.
    pub emitters: Vec<Arc<EmitterProgram>>,
    /// The same with the parameters as the file sets them, which most instances can share.
    pub emitters_as_set: Vec<Arc<EmitterProgram>>,
    pub initial_parameters: Vec<Value>,
    /// Each one's time, the earliest first.
    pub markers: Vec<(f64, MarkerId)>,
    /// The emitters' places, each after those that fire it.
    pub order: Vec<usize>,
    pub drivers: Vec<Driver>,
    pub groups: Vec<GroupProgram>,
    pub schedule: Schedule,
    /// Those that the emitters are on, each once, from the lowest up.
    pub layers: Vec<u32>,
    pub has_strips: bool,
    /// When a trigger stops emitting by itself, in seconds.
    pub emits_until: f64,
    /// The work of a step before its first particle.
    pub step_work: f64,
    /// What each trigger adds to that, at its fullest.
    pub trigger_work: f64,
}

/// An enabled emitter modifier.
#[derive(Clone)]
pub(crate) struct Driver {
    pub part: EmitterModifierPart,
    pub salt: RandomKey,
    /// Whether it acts on each emitter.
    pub concerns: Arc<[bool]>,
    pub bindings: Arc<[Bound<()>]>,
}

impl Driver {
    pub fn is_keyed(&self) -> bool {
        self.bindings.iter().any(Bound::is_keyed)
    }

    pub fn obey(&mut self, controls: Controls<'_>) {
        binding::apply(&self.bindings, controls, &mut self.part, |(), part| part.properties_mut());
    }
}

impl Program {
    /// The seconds that keys go by, for a trigger of this age.
    pub fn key_time(&self, age: f64) -> f32 {
        self.schedule.time_in_round(age) as f32
    }

    pub fn new(effect: &Effect) -> Self {
        let mut effect = effect.legalized();
        effect.apply_delays();
        effect.disable_what_is_over_the_limits();
        let links = Links::of(&effect);
        let schedule = Schedule::of(&effect);

        // An emitter in a cycle is missing from the order, and so never plays.
        let mut is_in_order = vec![false; effect.emitters.len()];
        links.order.iter().for_each(|&index| is_in_order[index] = true);
        let playing: Vec<usize> = (0..effect.emitters.len())
            .filter(|&index| is_in_order[index] && effect.emitters[index].enabled)
            .collect();
        let place = |emitter: usize| playing.binary_search(&emitter).ok();
        let order: Vec<usize> = links.order.iter().filter_map(|&emitter| place(emitter)).collect();

        let mut emitters = Vec::new();
        for &index in &playing {
            let emitter = &effect.emitters[index];
            let mut program =
                EmitterProgram::new(&effect, emitter, schedule, links.is_child[index]);
            for &(slot, child) in &links.fired_by[index] {
                if emitter.modifiers[slot].enabled
                    && let Some(child) = place(child)
                {
                    // The program has dropped the disabled modifiers.
                    let modifier =
                        emitter.modifiers[..slot].iter().filter(|part| part.enabled).count();
                    let salt = program.layout.slots[modifier].salt;
                    program.links.push(Link { modifier, child, salt });
                }
            }
            emitters.push(program);
        }

        share_salts(&mut emitters);
        share_materials(&mut emitters);
        let drivers = drivers(&effect, &playing, &emitters);
        for driver in &drivers {
            let boost = f64::from(driver.part.body.highest_rate().max(1.0));
            for (program, &is_concerned) in emitters.iter_mut().zip(&*driver.concerns) {
                if is_concerned {
                    program.firings *= boost;
                    program.is_driven = true;
                }
            }
        }
        size_pools(&mut emitters, &order);

        let can_change =
            !drivers.is_empty() || emitters.iter().any(|program| !program.bindings.is_empty());
        let roots =
            emitters.iter().filter(|program| !program.is_child).map(|program| &program.emitter);
        let emits_until = schedule.end_of_emission(roots, can_change);
        let layers: BTreeSet<u32> = emitters.iter().map(|program| program.layer).collect();
        let mut markers: Vec<_> =
            effect.markers.iter().map(|marker| (seconds(marker.time), marker.id())).collect();
        markers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let emitters: Vec<_> = emitters.into_iter().map(Arc::new).collect();
        let initial_parameters: Vec<_> = effect.parameters.iter().map(Parameter::initial).collect();
        let emitters_as_set = with_parameters(&emitters, &initial_parameters, &effect);
        let step_rate = f64::from(effect.step_rate);
        Self {
            has_strips: emitters.iter().any(|program| program.price.points > 0.0),
            step_work: emitters.iter().map(|program| program.price.emitter.step).sum(),
            trigger_work: emitters_as_set
                .iter()
                .map(|program| program.busy_step_work(step_rate))
                .sum(),
            emitters_as_set,
            initial_parameters,
            markers,
            groups: GroupProgram::all(&effect),
            schedule,
            effect,
            layers: layers.into_iter().collect(),
            emitters,
            order,
            drivers,
            emits_until,
        }
    }
}

fn with_parameters(
    emitters: &[Arc<EmitterProgram>],
    parameters: &[Value],
    effect: &Effect,
) -> Vec<Arc<EmitterProgram>> {
    let mut emitters = emitters.to_vec();
    for program in emitters.iter_mut().filter(|program| !program.bindings.is_empty()) {
        let program = Arc::make_mut(program);
        program.obey_parameters(Controls::new(parameters, 0.0), effect);
        program.refresh();
    }
    emitters
}

/// Sub-emitters that share their randomness must also be fired with the same.
fn share_salts(emitters: &mut [EmitterProgram]) {
    let ids: Vec<_> = emitters.iter().map(|program| (program.id.0, program.random_id)).collect();
    for program in emitters {
        let links = program.links.clone();
        for link in &mut program.links {
            let (own, shared) = ids[link.child];
            if own != shared
                && let Some(twin) = links.iter().find(|other| ids[other.child].0 == shared)
            {
                link.salt = twin.salt;
            }
        }
    }
}

/// Gives neighbours with equal materials the same one, so that their batches join without a comparison.
fn share_materials(emitters: &mut [EmitterProgram]) {
    // Merge groups tell emitters apart by their materials, so those that may ever be shaded keep theirs.
    let mut looks = emitters
        .iter_mut()
        .filter(|program| program.driven_modifiers.is_empty())
        .filter_map(|program| program.drawn.sprites.as_mut())
        .filter(|look| !look.is_shaded);
    let Some(mut last) = looks.next() else { return };
    for look in looks {
        if look.material == last.material {
            look.material = Arc::clone(&last.material);
        }
        last = look;
    }
}

/// Works out capacities and columns, parents first, since a sub-emitter's follow from theirs.
fn size_pools(emitters: &mut [EmitterProgram], order: &[usize]) {
    for program in emitters.iter_mut().filter(|program| program.is_child) {
        program.firings = 0.0;
    }
    for &index in order {
        emitters[index].refresh();
        for Link { modifier, child, .. } in emitters[index].links.clone() {
            let Ok([parent, child]) = emitters.get_disjoint_mut([index, child]) else { continue };
            let Some(firing) = parent.emitter.modifiers[modifier].body.firing() else { continue };
            let shortest_life = parent.emitter.life.ordered().min;
            let overlap = firing.alive_together(shortest_life, child.emitter.longest_life());
            let firings = child.firings + parent.capacity as f64 * overlap;
            child.firings = firings.min(Limits::HIGHEST.particles as f64);
            child.follows_parents |= firing.follow;
            child.is_fired_by_collisions |= firing.on == FireOn::Collision;
            if firing.inherit_color {
                for column in [Column::Red, Column::Green, Column::Blue] {
                    child.add_column(column);
                }
            }
        }
    }
}

fn drivers(effect: &Effect, playing: &[usize], emitters: &[EmitterProgram]) -> Vec<Driver> {
    let salts = salts(effect.modifiers.iter().map(crate::Part::name));
    let driver = |(part, salt): (&EmitterModifierPart, RandomKey)| {
        let concerns = match part.body.emitter().map(|name| effect.emitter_index(name)) {
            Some(named) => playing.iter().map(|&index| Some(index) == named).collect(),
            None => emitters.iter().map(|program| !program.is_child).collect(),
        };
        let bindings = binding::resolve(effect, (), part.properties(), &part.extras).collect();
        Driver { part: part.clone(), salt, concerns, bindings }
    };
    effect.modifiers.iter().zip(salts).filter(|(part, _)| part.enabled).map(driver).collect()
}
