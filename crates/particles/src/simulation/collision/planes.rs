//! Finds the first surface that a move meets. Every outline comes down to the plane that it would
//! be hit in.

use crate::base::simd::{Block, Flags, Float, Lanes, Vector, Xy};
use crate::hooks::{LaneFrame, Obstacle, OnHit, Outline, Surface};

/// A straight move of each particle.
pub(super) struct Sweep<L: Lanes> {
    start: Vector<L>,
    end: Vector<L>,
    seconds: Float<L>,
    scale: Float<L>,
    /// Particles stop this far from a surface, so that no rounding takes them through it.
    pub skin: Float<L>,
}

/// The earliest hit so far.
pub(super) struct Nearest<L: Lanes> {
    /// Of the move. Above 1 while there is no hit.
    pub share: Float<L>,
    pub normal: Vector<L>,
    /// Of the surface.
    pub velocity: Vector<L>,
    /// How far behind the surface the move began.
    pub depth: Float<L>,
    pub bounce: Float<L>,
    pub friction: Float<L>,
    pub sticks: Flags<L>,
    pub dies: Flags<L>,
    pub is_reported: Flags<L>,
}

/// A move as a collider sees it: in its own axes, from its centre.
#[derive(Clone, Copy)]
struct Local<L: Lanes> {
    start: Vector<L>,
    end: Vector<L>,
    skin: Float<L>,
    /// The collider's, in the columns' space.
    velocity: Vector<L>,
}

/// The points p for which `normal · p` is at least `offset` are clear of it.
#[derive(Clone, Copy)]
struct Plane<L: Lanes> {
    normal: Vector<L>,
    offset: Float<L>,
    /// Whether the collider is there, where the move meets the plane.
    is_there: Flags<L>,
}

impl<L: Lanes> Nearest<L> {
    #[inline(always)]
    pub fn nothing(block: Block<L>) -> Self {
        let zero = block.splat(0.0);
        let normal = Xy { x: zero, y: zero };
        Self {
            share: zero + 2.0,
            normal,
            velocity: normal,
            depth: zero,
            bounce: zero,
            friction: zero,
            sticks: block.flags_of(0),
            dies: block.flags_of(0),
            is_reported: block.flags_of(0),
        }
    }

    #[inline(always)]
    pub fn is_hit(&self) -> Flags<L> {
        self.share.below(1.5)
    }

    #[inline(always)]
    fn consider(&mut self, local: Local<L>, plane: Plane<L>, axis: Vector<L>, surface: &Surface) {
        let ends_behind = plane.is_there & local.end.dot(plane.normal).below(plane.offset);
        if ends_behind.bitmask() == 0 {
            return;
        }
        let share = local.share_to(plane.normal, plane.offset);
        let gap = local.start.dot(plane.normal) - plane.offset;
        let wins = ends_behind & share.below(self.share);
        self.share = wins.select(share, self.share);
        self.normal = Vector::select(wins, plane.normal.turned(axis), self.normal);
        self.velocity = Vector::select(wins, local.velocity, self.velocity);
        self.depth = wins.select((-gap).max(0.0), self.depth);
        self.bounce = wins.select(surface.bounce, self.bounce);
        self.friction = wins.select(surface.friction, self.friction);
        self.sticks = self.sticks.set_where(wins, surface.on_hit == OnHit::Stick);
        self.dies = self.dies.set_where(wins, surface.on_hit == OnHit::Die);
        self.is_reported = self.is_reported.set_where(wins, surface.is_reported);
    }
}

impl<L: Lanes> Sweep<L> {
    #[inline(always)]
    pub fn new(start: Vector<L>, end: Vector<L>, seconds: Float<L>, scale: Float<L>) -> Self {
        Self {
            start,
            end,
            seconds,
            scale,
            skin: scale * 0.01 + start.x.abs().max(start.y.abs()) * 2e-6,
        }
    }

    /// The obstacle stands in `frame`, which itself moves at `drift`.
    #[inline(always)]
    pub fn against(
        &self,
        block: Block<L>,
        obstacle: &Obstacle,
        (frame, drift): &(LaneFrame<L>, Vector<L>),
        nearest: &mut Nearest<L>,
    ) {
        let Obstacle { collider, surface, .. } = obstacle;
        let centre = frame.point(block.splat_xy(collider.centre));
        let axis = frame.direction(block.splat_xy(collider.axis));
        let back = Xy { x: axis.x, y: -axis.y };
        let velocity = frame.vector(block.splat_xy(collider.velocity)) + *drift;
        let start = (self.start + velocity * self.seconds - centre).turned(back);
        // Far from a large collider's centre, rounding is coarser than it is in the world.
        let skin = self.skin + (start.x.abs() * axis.x.abs().min(axis.y.abs())) * 2e-6;
        let local = Local { start, end: (self.end - centre).turned(back), skin, velocity };
        let margin = self.scale * surface.margin + skin;
        let reach = block.splat_xy(collider.reach) * frame.scale;
        let grown = Xy { x: reach.x + margin, y: reach.y + margin };
        if !collider.is_hollow && local.comes_near(grown).bitmask() == 0 {
            return;
        }
        let shrunk = Xy { x: (reach.x - margin).max(skin), y: (reach.y - margin).max(skin) };

        let [first, second] = match (collider.outline, collider.is_hollow) {
            (Outline::Segment, _) => {
                return nearest.consider(local, local.segment(grown), axis, surface);
            }
            (Outline::Circle, false) => {
                return nearest.consider(local, local.solid_circle(grown.x), axis, surface);
            }
            (Outline::Circle, true) => {
                return nearest.consider(local, local.hollow_circle(shrunk.x), axis, surface);
            }
            (Outline::Box, false) => {
                [local.solid_side(grown), local.swapped().solid_side(swapped(grown)).swapped()]
            }
            (Outline::Box, true) => {
                [local.hollow_side(shrunk.x), local.swapped().hollow_side(shrunk.y).swapped()]
            }
        };
        nearest.consider(local, first, axis, surface);
        nearest.consider(local, second, axis, surface);
    }
}

#[inline(always)]
fn swapped<L: Lanes>(vector: Vector<L>) -> Vector<L> {
    Xy { x: vector.y, y: vector.x }
}

impl<L: Lanes> Plane<L> {
    #[inline(always)]
    fn swapped(self) -> Self {
        Self { normal: swapped(self.normal), ..self }
    }
}

impl<L: Lanes> Local<L> {
    #[inline(always)]
    fn swapped(self) -> Self {
        Self { start: swapped(self.start), end: swapped(self.end), ..self }
    }

    /// Whether the box around the move meets one of this reach, with room for rounding.
    #[inline(always)]
    fn comes_near(self, reach: Vector<L>) -> Flags<L> {
        let Self { start, end, skin, .. } = self;
        let [across, down] = [reach.x + skin, reach.y + skin];
        start.x.min(end.x).below(across)
            & start.x.max(end.x).above(-across)
            & start.y.min(end.y).below(down)
            & start.y.max(end.y).above(-down)
    }

    /// How much of the move lies before a plane.
    #[inline(always)]
    fn share_to(self, normal: Vector<L>, offset: Float<L>) -> Float<L> {
        let (before, after) = (self.start.dot(normal), self.end.dot(normal));
        ((before - offset) / (before - after).max(1e-20)).saturate()
    }

    #[inline(always)]
    fn at(self, share: Float<L>) -> Vector<L> {
        self.start + (self.end - self.start) * share
    }

    #[inline(always)]
    fn segment(self, reach: Vector<L>) -> Plane<L> {
        // One that starts on the line belongs to the side that it is going to.
        let [starts_on, ends_on] =
            [self.start.y.abs().below(self.skin * 0.01), self.end.y.abs().below(self.skin * 0.01)];
        let side = starts_on.select(self.end.y, self.start.y).sign();
        let normal = Xy { x: side.splat(0.0), y: side };
        // It may meet the plane beside the segment and still cross the line within it.
        let [met, crossed] = [
            self.at(self.share_to(normal, reach.y)).x,
            self.at(self.share_to(normal, side.splat(0.0))).x,
        ];
        let is_there = met.min(crossed).below(reach.x)
            & met.max(crossed).above(-reach.x)
            & !(starts_on & ends_on);
        Plane { normal, offset: reach.y, is_there }
    }

    /// The left or the right side of a box, whichever faces the start.
    #[inline(always)]
    fn solid_side(self, reach: Vector<L>) -> Plane<L> {
        let normal = Xy { x: self.start.x.sign(), y: self.skin.splat(0.0) };
        let [own_gap, other_gap] = [self.start.x.abs() - reach.x, self.start.y.abs() - reach.y];
        let is_beside =
            self.at(self.share_to(normal, reach.x)).y.abs().below(reach.y + self.skin * 0.5);
        Plane { normal, offset: reach.x, is_there: is_beside & !own_gap.below(other_gap.min(0.0)) }
    }

    /// The left or the right wall of a box, whichever the move ends nearer.
    #[inline(always)]
    fn hollow_side(self, reach: Float<L>) -> Plane<L> {
        Plane {
            normal: Xy { x: -self.end.x.sign(), y: reach.splat(0.0) },
            offset: -reach,
            is_there: reach.above(0.0),
        }
    }

    /// The place where the move's line enters (`side` −1) or leaves (1) a circle, and whether it does.
    #[inline(always)]
    fn crossing(self, radius: Float<L>, side: f32) -> (Vector<L>, Flags<L>) {
        let direction = (self.end - self.start).normalized();
        let closest = self.start - direction * self.start.dot(direction);
        let half_chord_squared = radius * radius - closest.dot(closest);
        (
            closest + direction * (half_chord_squared.max(0.0).sqrt() * side),
            half_chord_squared.above(0.0),
        )
    }

    #[inline(always)]
    fn solid_circle(self, radius: Float<L>) -> Plane<L> {
        let (entry, crosses) = self.crossing(radius, -1.0);
        let is_outside = self.start.dot(self.start).above(radius * radius);
        let approaches = self.start.dot(self.end - self.start).below(0.0);
        // One at the very centre leaves upward.
        let from_inside = Xy { x: self.start.x, y: self.start.y - self.skin * 1e-3 };
        let normal = Vector::select(is_outside, entry, from_inside).normalized();
        Plane { normal, offset: radius, is_there: !is_outside | (crosses & approaches) }
    }

    #[inline(always)]
    fn hollow_circle(self, radius: Float<L>) -> Plane<L> {
        // One that slides along the wall is led round it, or it would hit again and again.
        let exit = self.crossing(radius, 1.0).0;
        let travel = self.end - self.start;
        let is_clear = self.start.length().below(radius - self.skin * 2.0)
            | self.start.dot(travel).below(-travel.length() * radius * 0.2);
        let normal = -Vector::select(
            is_clear & self.start.length().below(radius + self.skin),
            exit,
            self.end,
        )
        .normalized();
        Plane { normal, offset: -radius, is_there: self.end.dot(self.end).above(radius * radius) }
    }
}
