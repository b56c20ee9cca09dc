//! A box around all of an emitter's colliders. Most particles are far from it, and need no sweep.

use glam::Vec2;

use crate::base::simd::{Flags, Lanes, Vector};
use crate::hooks::{Frame, Obstacle};

pub(super) struct Vicinity {
    min: Vec2,
    max: Vec2,
}

impl Vicinity {
    pub const EVERYWHERE: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// During a step of `dt`, for obstacles in these frames, which stand still.
    pub fn of(obstacles: &[Obstacle], effect: &Frame, world: &Frame, dt: f32) -> Self {
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for Obstacle { collider, surface, is_in_world } in obstacles {
            if collider.is_hollow {
                return Self::EVERYWHERE;
            }
            let frame = if *is_in_world { world } else { effect };
            let centre = Vec2::from(frame.point(collider.centre));
            let margin = surface.margin.abs() * effect.scale;
            let grown = Vec2::from(collider.reach) * frame.scale + margin;
            let axis = (Vec2::from(frame.vector(collider.axis)) / frame.scale).abs();
            let turned = Vec2::new(axis.dot(grown), axis.perp().abs().dot(grown));
            let travel = Vec2::from(frame.vector(collider.velocity)).abs() * dt;
            // Far more than a sweep's skin, and than any rounding.
            let slack = 0.1 * effect.scale + 1e-4 * (centre.abs() + turned + travel).max_element();
            min = min.min(centre - turned - travel - slack);
            max = max.max(centre + turned + travel + slack);
        }
        Self { min, max }
    }

    /// Whether the box around each move meets it.
    #[inline(always)]
    pub fn meets<L: Lanes>(&self, start: Vector<L>, end: Vector<L>) -> Flags<L> {
        start.x.min(end.x).below(self.max.x)
            & start.x.max(end.x).above(self.min.x)
            & start.y.min(end.y).below(self.max.y)
            & start.y.max(end.y).above(self.min.y)
    }
}
