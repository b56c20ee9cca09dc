//! Boxes around an emitter's colliders. Most particles are far from most of them, and need no sweep.

use glam::Vec2;

use crate::base::simd::{Flags, Lanes, Vector};
use crate::hooks::{Frame, Obstacle};

/// Where moves may meet an obstacle, or any of several.
#[derive(Clone, Copy)]
pub(super) struct Vicinity {
    min: Vec2,
    max: Vec2,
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
            let all = &mut vicinities.all;
            *all = Vicinity { min: all.min.min(own.min), max: all.max.max(own.max) };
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
    const EVERYWHERE: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
    const NOWHERE: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// `scale` is the effect's.
    fn of(
        Obstacle { collider, surface, .. }: &Obstacle,
        frame: &Frame,
        scale: f32,
        dt: f32,
    ) -> Self {
        if collider.is_hollow {
            return Self::EVERYWHERE;
        }
        let centre = Vec2::from(frame.point(collider.centre));
        let grown = Vec2::from(collider.reach) * frame.scale + surface.margin.abs() * scale;
        let axis = (Vec2::from(frame.vector(collider.axis)) / frame.scale).abs();
        let turned = Vec2::new(axis.dot(grown), axis.perp().abs().dot(grown));
        let travel = Vec2::from(frame.vector(collider.velocity)).abs() * dt;
        // Far more than a sweep's skin, and than any rounding.
        let slack = 0.1 * scale + 1e-4 * (centre.abs() + turned + travel).max_element();
        let reach = turned + travel + slack;
        Self { min: centre - reach, max: centre + reach }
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
