//! An effect, made ready to run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::binding::{self, Bound};
use super::recipe::{Recipe, salts};
use super::storage::Column;
use crate::model::{Links, Schedule};
use crate::modifiers::SubEmitter;
use crate::random::Key;
use crate::{Effect, EmitterModifierPart, Limits};

/// What all instances of one effect share.
pub(crate) struct Program {
    /// With every value within its limits.
    pub effect: Effect,
    /// One for each emitter that can play, in the order in which they are drawn.
    pub recipes: Vec<Arc<Recipe>>,
    /// The recipes' places, each after those that fire it.
    pub order: Vec<usize>,
    pub drivers: Vec<Driver>,
    /// Those that the recipes are on, each once, from the lowest up.
    pub layers: Vec<u32>,
    /// When a trigger stops emitting by itself, in seconds.
    pub emits_until: f64,
}

/// An enabled emitter modifier.
#[derive(Clone)]
pub(crate) struct Driver {
    pub part: EmitterModifierPart,
    pub salt: Key,
    /// Whether it acts on each recipe.
    pub concerns: Arc<[bool]>,
    pub bindings: Arc<[Bound<()>]>,
}

impl Program {
    pub fn new(effect: &Effect) -> Self {
        let effect = effect.legalized();
        let links = Links::of(&effect);
        let schedule = Schedule::of(&effect);

        // An emitter in a cycle is missing from the order, and so never plays.
        let plays = |index: &usize| effect.emitters[*index].enabled;
        let mut playing: Vec<usize> = links.order.iter().copied().filter(plays).collect();
        playing.sort_unstable();
        let place = |emitter: usize| playing.binary_search(&emitter).ok();
        let order: Vec<usize> = links.order.iter().filter_map(|&emitter| place(emitter)).collect();

        let mut recipes = Vec::new();
        for &index in &playing {
            let emitter = &effect.emitters[index];
            let mut recipe = Recipe::new(&effect, emitter, schedule, links.is_child[index]);
            let enabled_before =
                |slot: usize| emitter.modifiers[..slot].iter().filter(|p| p.enabled).count();
            let enabled =
                links.fired_by[index].iter().filter(|link| emitter.modifiers[link.0].enabled);
            recipe.links = enabled
                .filter_map(|&(slot, child)| Some((enabled_before(slot), place(child)?)))
                .collect();
            recipes.push(recipe);
        }

        let drivers = drivers(&effect, &playing, &recipes);
        for driver in &drivers {
            let boosted =
                recipes.iter_mut().zip(&*driver.concerns).filter(|(_, concerns)| **concerns);
            boosted.for_each(|(recipe, _)| {
                recipe.firings *= f64::from(driver.part.body.highest_rate().max(1.0));
            });
        }
        size_recipes(&mut recipes, &order);

        let can_change =
            !drivers.is_empty() || recipes.iter().any(|recipe| !recipe.bindings.is_empty());
        let roots = recipes.iter().filter(|recipe| !recipe.is_child).map(|recipe| &recipe.emitter);
        let emits_until = schedule.end_of_emission(roots, can_change);
        let layers: BTreeSet<u32> = recipes.iter().map(|recipe| recipe.layer).collect();
        Self {
            effect,
            layers: layers.into_iter().collect(),
            recipes: recipes.into_iter().map(Arc::new).collect(),
            order,
            drivers,
            emits_until,
        }
    }
}

/// Works out capacities and columns, parents first, since a sub-emitter's follow from theirs.
fn size_recipes(recipes: &mut [Recipe], order: &[usize]) {
    for recipe in recipes.iter_mut().filter(|recipe| recipe.is_child) {
        recipe.firings = 0.0;
    }
    for &parent in order {
        recipes[parent].refresh();
        let links: Vec<(SubEmitter, usize)> =
            recipes[parent].sub_emitters().map(|(link, _, child)| (link.clone(), child)).collect();
        let parents = recipes[parent].capacity as f64;
        let shortest_life = recipes[parent].emitter.life.ordered().min;
        for (link, child) in links {
            let child = &mut recipes[child];
            let overlap = link.firings_alive(shortest_life, child.emitter.longest_life());
            child.firings =
                (child.firings + parents * overlap).min(Limits::HIGHEST.particles as f64);
            if link.inherit_color {
                [Column::Red, Column::Green, Column::Blue]
                    .into_iter()
                    .for_each(|c| child.layout.add(c));
            }
        }
    }
}

fn drivers(effect: &Effect, playing: &[usize], recipes: &[Recipe]) -> Vec<Driver> {
    let salts = salts(effect.modifiers.iter().map(crate::Part::name));
    let driver = |(part, salt): (&EmitterModifierPart, Key)| {
        let concerns = match part.body.emitter().map(|name| effect.emitter_index(name)) {
            Some(named) => playing.iter().map(|&index| Some(index) == named).collect(),
            None => recipes.iter().map(|recipe| !recipe.is_child).collect(),
        };
        let bindings = binding::resolve(effect, (), part.properties(), &part.extras).collect();
        Driver { part: part.clone(), salt, concerns, bindings }
    };
    effect.modifiers.iter().zip(salts).filter(|(part, _)| part.enabled).map(driver).collect()
}
