//! The rules: a ship shoots rocks in a walled arena, and collects the gems in them.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use particles::InstanceId;

use crate::effects::Effects;

/// Its full size, around the origin.
pub const ARENA: Vec2 = vec2(1500.0, 1000.0);
pub const WALLS: [Wall; 3] = [
    Wall { centre: vec2(-330.0, -120.0), size: vec2(36.0, 300.0) },
    Wall { centre: vec2(310.0, 190.0), size: vec2(340.0, 36.0) },
    Wall { centre: vec2(260.0, -250.0), size: vec2(120.0, 120.0) },
];
const ROCKS: usize = 14;

pub struct Wall {
    pub centre: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub left: bool,
    pub right: bool,
    pub thrust: bool,
    pub fire: bool,
}

pub struct World {
    pub ship: Body,
    /// In radians.
    pub heading: f32,
    pub rocks: Vec<Body>,
    pub camera: Vec2,
    pub score: usize,
    thrust: f32,
    /// The seconds until the next shot is ready.
    reloading: f32,
    shots: Vec<(Body, InstanceId)>,
}

impl World {
    pub fn new() -> Self {
        Self {
            ship: Body { position: Vec2::ZERO, velocity: Vec2::ZERO, radius: 16.0 },
            heading: 0.0,
            rocks: Vec::new(),
            camera: Vec2::ZERO,
            score: 0,
            thrust: 0.0,
            reloading: 0.0,
            shots: Vec::new(),
        }
    }

    /// Heads for the nearest rock.
    pub fn autopilot(&self) -> Controls {
        let offsets = self.rocks.iter().map(|rock| rock.position - self.ship.position);
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec2::X);
        let off = Vec2::from_angle(self.heading).angle_to(nearest);
        Controls {
            left: off < -0.1,
            right: off > 0.1,
            thrust: off.abs() < 0.8,
            fire: off.abs() < 0.4,
        }
    }

    pub fn update(&mut self, controls: Controls, seconds: f32, effects: &mut Effects) {
        self.fly(controls, seconds, effects);
        self.move_shots(seconds, effects);
        for rock in &mut self.rocks {
            rock.advance(seconds);
        }
        if self.rocks.len() < ROCKS {
            let rock = Body::rock((vec2(fastrand::f32(), fastrand::f32()) - 0.5) * ARENA, 48.0);
            self.rocks.extend(
                Some(rock).filter(|rock| rock.position.distance(self.ship.position) > 400.0),
            );
        }
        self.camera = self.ship.position.lerp(self.camera, (-3.0 * seconds).exp());
        effects.follow(&self.ship, self.heading, self.thrust, self.camera);
        self.score += 10 * effects.update(seconds);
    }

    fn fly(&mut self, controls: Controls, seconds: f32, effects: &mut Effects) {
        self.heading += (f32::from(controls.right) - f32::from(controls.left)) * 3.5 * seconds;
        self.thrust += (f32::from(controls.thrust) - self.thrust) * (1.0 - (-8.0 * seconds).exp());
        let forward = Vec2::from_angle(self.heading);
        self.ship.velocity += forward * 420.0 * self.thrust * seconds;
        self.ship.velocity *= (-1.4 * seconds).exp();
        self.ship.advance(seconds);

        self.reloading -= seconds;
        if controls.fire && self.reloading <= 0.0 {
            self.reloading = 0.16;
            let position = self.ship.position + forward * 22.0;
            let shot =
                Body { position, velocity: self.ship.velocity + forward * 620.0, radius: 5.0 };
            self.shots.push((shot, effects.fire(position)));
        }
        if let Some(rammed) = self.rock_at(&self.ship) {
            self.ship.velocity *= -0.5;
            self.shatter(rammed, effects);
        }
    }

    /// A shot lasts for as long as its effect does.
    fn move_shots(&mut self, seconds: f32, effects: &mut Effects) {
        for (mut shot, id) in std::mem::take(&mut self.shots) {
            shot.advance(seconds);
            let Some(instance) = effects.system.get_mut(id) else { continue };
            instance.set_position(shot.position);
            if let Some(hit) = self.rock_at(&shot) {
                effects.system.remove(id);
                self.shatter(hit, effects);
            } else {
                self.shots.push((shot, id));
            }
        }
    }

    fn rock_at(&self, body: &Body) -> Option<usize> {
        self.rocks
            .iter()
            .position(|rock| rock.position.distance(body.position) < rock.radius + body.radius)
    }

    fn shatter(&mut self, index: usize, effects: &mut Effects) {
        let rock = self.rocks.swap_remove(index);
        effects.explode(&rock);
        if rock.radius > 30.0 {
            self.rocks.extend([(); 2].map(|()| Body::rock(rock.position, rock.radius * 0.6)));
        }
    }
}

impl Body {
    fn rock(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity: Vec2::from_angle(fastrand::f32() * TAU) * 2400.0 / radius,
            radius,
        }
    }

    /// Moves on, and bounces off the walls.
    fn advance(&mut self, seconds: f32) {
        self.position += self.velocity * seconds;
        let room = ARENA / 2.0 - self.radius;
        self.bounce(self.position.clamp(-room, room) - self.position);
        for wall in &WALLS {
            let offset = self.position - wall.centre;
            let depth = wall.size / 2.0 + self.radius - offset.abs();
            if depth.min_element() > 0.0 {
                let shallowest = if depth.x < depth.y { Vec2::X } else { Vec2::Y };
                self.bounce(shallowest * depth * offset.signum());
            }
        }
    }

    fn bounce(&mut self, push: Vec2) {
        self.position += push;
        if self.velocity.dot(push) < 0.0 {
            self.velocity = self.velocity.reflect(push.normalize());
        }
    }
}
