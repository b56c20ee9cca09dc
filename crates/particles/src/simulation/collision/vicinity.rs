//! Boxes around an emitter's solid colliders, and inside its hollow ones. Most particles are far from most walls, and need no sweep.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use crate::base::HAS_SHORT_WAYS;
use crate::base::simd::{Flags, Lanes, Vector, Xy};
use crate::hooks::{Frame, Obstacle, Outline};

#[derive(Clone, Copy)]
struct Area {
    min: Vec2,
    max: Vec2,
}

/// Where moves may meet an obstacle, or any of several.
#[derive(Clone, Copy)]
pub(super) struct Vicinity {
    /// The solid ones are within this.
    solid: Area,
    /// The walls of the hollow ones are beyond this.
    room: Option<Area>,
}

/// That of all obstacles, and those of the first few.
pub(super) struct Vicinities {
    pub all: Vicinity,
    each: [Vicinity; 8],
}

impl Vicinities {
    pub const EVERYWHERE: Self =
        Self { all: Vicinity::EVERYWHERE, each: [Vicinity::EVERYWHERE; _] };

    /// During a step of `dt`, for obstacles in these frames, which stand still.
    #[inline]
    pub fn of(obstacles: &[Obstacle], effect: &Frame, world: &Frame, dt: f32) -> Self {
        let mut vicinities = Self { all: Vicinity::NOWHERE, ..Self::EVERYWHERE };
        for (place, obstacle) in obstacles.iter().enumerate() {
            let frame = if obstacle.is_in_world { world } else { effect };
            let own = Vicinity::of(obstacle, frame, effect.scale, dt);
            vicinities.all.add(own);
            if let Some(kept) = vicinities.each.get_mut(place) {
                *kept = own;
            }
        }
        vicinities
    }

    /// Of the obstacle at this place.
    #[inline(always)]
    pub fn get(&self, place: usize) -> &Vicinity {
        self.each.get(place).unwrap_or(&self.all)
    }
}

impl Vicinity {
    const EVERYWHERE: Self = Self { solid: Area::ALL, room: None };
    const NOWHERE: Self = Self { solid: Area::NONE, room: None };

    /// `scale` is the effect's.
    fn of(
        Obstacle { collider, surface, .. }: &Obstacle,
        frame: &Frame,
        scale: f32,
        dt: f32,
    ) -> Self {
        let centre = Vec2::from(frame.point(collider.centre));
        let reach = Vec2::from(collider.reach) * frame.scale;
        let margin = surface.margin.abs() * scale;
        let axis = (Vec2::from(frame.vector(collider.axis)) / frame.scale).abs();
        let turned = |half: Vec2| Vec2::new(axis.dot(half), axis.perp().abs().dot(half));
        let outer = turned(reach + margin);
        let travel = Vec2::from(frame.vector(collider.velocity)).abs() * dt;
        // Far more than a sweep's skin, and than any rounding.
        let slack = 0.1 * scale + 1e-4 * (centre.abs() + outer + travel).max_element();
        // Where this is negative, the room is empty, and every move is swept.
        let inner = reach - margin - slack;
        let room = match (collider.outline, collider.is_hollow) {
            (_, false) => {
                return Self { solid: Area::around(centre, outer + travel + slack), room: None };
            }
            (Outline::Circle, true) if HAS_SHORT_WAYS => inner * FRAC_1_SQRT_2,
            (Outline::Box, true) if HAS_SHORT_WAYS => {
                // The upright box around it, made small enough to fit into it.
                let upright = turned(inner.max(Vec2::ZERO));
                upright * (inner / turned(upright).max(Vec2::splat(slack))).min_element()
            }
            (_, true) => return Self::EVERYWHERE,
        };
        Self { solid: Area::NONE, room: Some(Area::around(centre, room - travel)) }
    }

    fn add(&mut self, Self { solid, room }: Self) {
        self.solid =
            Area { min: self.solid.min.min(solid.min), max: self.solid.max.max(solid.max) };
        if HAS_SHORT_WAYS && let Some(room) = room {
            let kept = self.room.unwrap_or(Area::ALL);
            self.room = Some(Area { min: kept.min.max(room.min), max: kept.max.min(room.max) });
        }
    }

    /// Whether the box around each move meets the solid area, or is not wholly in the room.
    #[inline(always)]
    pub fn meets<L: Lanes>(&self, start: Vector<L>, end: Vector<L>) -> Flags<L> {
        let least = Xy { x: start.x.min(end.x), y: start.y.min(end.y) };
        let most = Xy { x: start.x.max(end.x), y: start.y.max(end.y) };
        let meets_solid = self.solid.ends_after(least) & self.solid.begins_before(most);
        match &self.room {
            Some(room) if HAS_SHORT_WAYS => {
                meets_solid | !(room.begins_before(least) & room.ends_after(most))
            }
            _ => meets_solid,
        }
    }
}

impl Area {
    const ALL: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
    const NONE: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    fn around(centre: Vec2, reach: Vec2) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline(always)]
    fn begins_before<L: Lanes>(&self, point: Vector<L>) -> Flags<L> {
        point.x.above(self.min.x) & point.y.above(self.min.y)
    }

    #[inline(always)]
    fn ends_after<L: Lanes>(&self, point: Vector<L>) -> Flags<L> {
        point.x.below(self.max.x) & point.y.below(self.max.y)
    }
}
