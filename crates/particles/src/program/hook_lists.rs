//! Which of an emitter's modifiers are called at each point of a step or a frame, and which need no call.

use super::DrivenModifier;
use crate::base::HAS_SHORT_WAYS;
use crate::hooks::erased::AnyModifier;
use crate::hooks::{Coloring, Damping, Formula, Hook, KeptAnimation, Stage, Style};
use crate::storage::Layout;
use crate::{Curve, Emitter, Gradient};

/// Each list has places in the emitter's list of modifiers, in the order in which they are called.
pub(crate) struct HookLists {
    pub step: Vec<usize>,
    pub spawn: Vec<usize>,
    pub force: Vec<usize>,
    pub first_forces: FirstForces,
    pub steer: Vec<usize>,
    pub constrain: Vec<usize>,
    pub after_move: Vec<usize>,
    /// If the only one of those remembers which way particles face: the first of its two columns.
    pub last_way: Option<usize>,
    pub observe: Vec<usize>,
    pub draw: Vec<usize>,
    /// For sprites, these two do what `draw` does.
    pub draw_before_curves: Vec<usize>,
    pub last_curves: LastCurves,
    /// What `draw_before_curves` does, if each of those has a formula.
    pub styles: Option<Styles>,
}

/// The formulas of some draw hooks. Neither kind reads what the other writes.
#[derive(Default)]
pub(crate) struct Styles {
    pub colorings: Vec<Coloring>,
    pub poses: Vec<Style>,
}

/// The formulas that an emitter's forces begin with. They can act in the pass that ages its particles.
#[derive(Default)]
pub(crate) struct FirstForces {
    /// Its vector, and whether that is local.
    pub acceleration: Option<([f32; 2], bool)>,
    /// The place of a wind, which acts after that, and whether it is local.
    pub gust: Option<(usize, bool)>,
    /// For the effect's own step.
    pub drag: Option<Damping>,
    pub drag_is_first: bool,
    /// Whether one of them is the pointer's, so that the hooks run instead while it is pressed.
    pub yields_to_pointer: bool,
    /// How many forces they stand for.
    pub count: usize,
}

/// The formulas that an emitter's looks end with. They act in the pass that packs its sprites.
#[derive(Default)]
pub(crate) struct LastCurves {
    pub color: Option<Gradient>,
    pub opacity: Option<Curve>,
    pub size: Option<Curve>,
}

impl HookLists {
    pub fn of(emitter: &Emitter, layout: &Layout, driven: &[DrivenModifier], dt: f32) -> Self {
        let modifier = |place: usize| -> &dyn AnyModifier { &*emitter.modifiers[place].body };
        let with = |hook: Hook| {
            (0..emitter.modifiers.len())
                .filter(move |&place| modifier(place).hooks().contains(&hook))
        };
        let in_stage = |stage: Stage| {
            with(Hook::Update).filter(move |&place| modifier(place).stage() == stage)
        };
        // A formula is read once, so it would miss what keys and parameters do.
        let formula = |place: usize| {
            let is_driven = driven.iter().any(|other| other.place == place);
            if is_driven { None } else { modifier(place).formula(&layout.slots[place]) }
        };

        // A trail must know how high it starts. Sorting would add to the browser's download.
        let (mut spawn, later): (Vec<usize>, Vec<usize>) =
            with(Hook::Spawn).partition(|&place| modifier(place).lifts());
        spawn.extend(later);

        let mut first_forces = FirstForces::default();
        let force: Vec<usize> = in_stage(Stage::Force).collect();
        first_forces.count = force
            .iter()
            .take_while(|&&place| first_forces.take_on(place, formula(place).as_ref(), dt))
            .count();

        let after_move: Vec<usize> = with(Hook::AfterMove).collect();
        let last_way = match after_move[..] {
            [only]
                if HAS_SHORT_WAYS
                    && let Some(Formula::Style(Style::Face(facing))) = formula(only) =>
            {
                Some(facing.last_way)
            }
            _ => None,
        };

        let draw: Vec<usize> = with(Hook::Draw).collect();
        let (draw_before_curves, last_curves) = LastCurves::split_from(&draw, formula);
        let styles = if HAS_SHORT_WAYS || draw_before_curves.is_empty() {
            Styles::of(draw_before_curves.iter().map(|&place| formula(place)))
        } else {
            None
        };

        Self {
            step: with(Hook::Step).collect(),
            spawn,
            force,
            first_forces,
            steer: in_stage(Stage::Steer).collect(),
            constrain: in_stage(Stage::Constrain).collect(),
            after_move,
            last_way,
            observe: in_stage(Stage::Observe).collect(),
            draw,
            draw_before_curves,
            last_curves,
            styles,
        }
    }
}

impl FirstForces {
    /// Says whether it had a place for the next force.
    fn take_on(&mut self, place: usize, formula: Option<&Formula>, dt: f32) -> bool {
        let has_pushed = self.acceleration.is_some() || self.gust.is_some();
        let ends_with_drag = self.drag.is_some() && !self.drag_is_first;
        match formula {
            Some(&Formula::Acceleration { vector, local }) if !has_pushed => {
                self.acceleration = Some((vector, local));
            }
            Some(&Formula::Gust { local })
                if HAS_SHORT_WAYS && !ends_with_drag && self.gust.is_none() =>
            {
                self.gust = Some((place, local));
            }
            Some(&Formula::Drag(strength)) if self.drag.is_none() => {
                self.drag = Some(Damping::new(strength, dt));
                self.drag_is_first = !has_pushed;
            }
            Some(Formula::WhilePressed) if HAS_SHORT_WAYS => self.yields_to_pointer = true,
            _ => return false,
        }
        true
    }
}

impl Styles {
    /// `None` if a hook has no formula.
    fn of(formulas: impl Iterator<Item = Option<Formula>>) -> Option<Self> {
        let mut styles = Self::default();
        for formula in formulas {
            match formula? {
                Formula::Coloring(coloring) => styles.colorings.push(coloring),
                Formula::Style(style) => styles.poses.push(style),
                Formula::Acceleration { .. }
                | Formula::Gust { .. }
                | Formula::WhilePressed
                | Formula::Drag(_) => return None,
            }
        }
        Some(styles)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.colorings.is_empty() && self.poses.is_empty()
    }
}

impl LastCurves {
    pub const NONE: &Self = &Self { color: None, opacity: None, size: None };

    /// Takes those of the `draw` hooks that give the same when they act last, and gives the others.
    fn split_from(
        draw: &[usize],
        formula: impl Fn(usize) -> Option<Formula>,
    ) -> (Vec<usize>, Self) {
        let (mut others, mut curves) = (Vec::new(), Self::default());
        let (mut color_can_wait, mut size_can_wait) = (true, true);
        for &place in draw.iter().rev() {
            let is_taken = match formula(place) {
                Some(Formula::Coloring(coloring)) => {
                    color_can_wait = color_can_wait && curves.take_on_color(coloring);
                    color_can_wait
                }
                Some(Formula::Style(style)) if style.ignores_size() => false,
                Some(Formula::Style(style)) => {
                    size_can_wait = size_can_wait && curves.take_on_size(style);
                    size_can_wait
                }
                _ => {
                    (color_can_wait, size_can_wait) = (false, false);
                    false
                }
            };
            if !is_taken {
                others.insert(0, place);
            }
        }
        (others, curves)
    }

    /// Says whether it had a place for the coloring before.
    fn take_on_color(&mut self, coloring: Coloring) -> bool {
        match coloring {
            Coloring::Gradient(gradient) if self.color.is_none() => self.color = Some(gradient),
            // It acts after the gradient, and another order would round differently.
            Coloring::Opacity(KeptAnimation { value, .. })
                if value.is_plain_curve() && self.opacity.is_none() && self.color.is_none() =>
            {
                self.opacity = Some(value.curve);
            }
            _ => return false,
        }
        true
    }

    /// The same for the style before.
    fn take_on_size(&mut self, style: Style) -> bool {
        match style {
            Style::Size { across: KeptAnimation { value, .. }, down: None, least: 0.0 }
                if value.is_plain_curve() && self.size.is_none() =>
            {
                self.size = Some(value.curve);
            }
            _ => return false,
        }
        true
    }
}
