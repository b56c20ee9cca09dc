//! A group, made ready to run.

use std::sync::Arc;

use glam::Vec2;

use super::binding::{self, Bound, Controls};
use crate::schema::Value;
use crate::{Effect, Group};

#[derive(Clone)]
pub(crate) struct GroupProgram {
    group: Group,
    /// Its place in the effect's list, and that of the group that it is in.
    pub index: usize,
    pub outer: Option<usize>,
    bindings: Arc<[Bound<()>]>,
}

impl GroupProgram {
    /// Each after the one that it is in. One in a circle is in none.
    pub fn all(effect: &Effect) -> Vec<Self> {
        let depth = |group: &Group| effect.groups_around(&group.group).count();
        let depths: Vec<usize> = effect.groups.iter().map(depth).collect();
        let mut all = Vec::new();
        for level in 0..=Group::DEEPEST {
            let at_level =
                effect.groups.iter().enumerate().filter(|(index, _)| depths[*index] == level);
            all.extend(at_level.map(|(index, group)| Self {
                group: group.clone(),
                index,
                outer: effect.group_index(&group.group).filter(|_| level < Group::DEEPEST),
                bindings: binding::resolve(effect, (), group, &group.extras).collect(),
            }));
        }
        all
    }

    /// How far from the origin of the group around it its own can be.
    pub fn farthest(&mut self, parameters: &[Value]) -> f32 {
        binding::apply_farthest(&self.bindings, parameters, &mut self.group, |(), group| group);
        Vec2::from(self.group.position).length()
    }

    /// Its position and its orientation.
    pub fn placement(&mut self, controls: Controls<'_>) -> ([f32; 2], f32) {
        binding::apply(&self.bindings, controls, &mut self.group, |(), group| group);
        (self.group.position, self.group.orientation)
    }
}
