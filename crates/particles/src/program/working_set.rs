//! The columns that an emitter is likely to use, and so are worth fetching ahead. A wrong guess only costs time.

use super::hook_lists::HookLists;
use crate::storage::{Column, Layout};

const STEPPED_AND_DRAWN: &[Column] = &[
    Column::X,
    Column::Y,
    Column::Age,
    Column::Life,
    Column::MotionX,
    Column::MotionY,
    Column::PreviousX,
    Column::PreviousY,
];

const VELOCITY: &[Column] = &[Column::VelocityX, Column::VelocityY];

const ONLY_STEPPED: &[Column] = &[Column::Mass, Column::Contact];

const ONLY_DRAWN: &[Column] = &[
    Column::Size,
    Column::Rotation,
    Column::Spin,
    Column::Height,
    Column::Red,
    Column::Green,
    Column::Blue,
    Column::Alpha,
];

const BASIC: u32 = (1 << Layout::BASIC) - 1;

/// In each, bit `n` stands for a chunk's `n`th column.
#[derive(Clone, Copy, Default)]
pub(crate) struct WorkingSet {
    pub stepped: u32,
    pub drawn: u32,
}

impl WorkingSet {
    /// The basic columns that are in every set. They have the same places in every layout.
    pub const ALWAYS_STEPPED: u32 = Column::set(STEPPED_AND_DRAWN) & BASIC | Column::set(VELOCITY);
    pub const ALWAYS_DRAWN: u32 =
        (Column::set(STEPPED_AND_DRAWN) | Column::set(ONLY_DRAWN)) & BASIC;

    pub fn of(layout: &Layout, hooks: &HookLists) -> Self {
        let [both, velocity, seed] =
            [STEPPED_AND_DRAWN, VELOCITY, &[Column::Seed]].map(|columns| layout.places_of(columns));
        let mut stepped = both | velocity | layout.places_of(ONLY_STEPPED);
        let mut drawn = both | layout.places_of(ONLY_DRAWN);
        if !layout.has(Column::MotionX) {
            drawn |= velocity;
        }
        // Most hooks draw a random number.
        if hooks.force.len() > hooks.first_forces.count || !hooks.steer.is_empty() {
            stepped |= seed;
        }
        if !hooks.draw_before_curves.is_empty() {
            drawn |= seed;
        }
        Self { stepped, drawn }
    }
}
