//! The game's own graphics. To keep the example short, they borrow the particles' draw data.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, vec2};
use particles::{Blend, DrawData, Material, Vertex};

use crate::world::{ARENA, WALLS, World};

pub struct Shapes {
    pub data: DrawData,
    solid: Arc<Material>,
}

impl Shapes {
    pub fn new() -> Self {
        Self {
            data: DrawData::new(),
            solid: Arc::new(Material::new(Arc::default(), Blend::Normal)),
        }
    }

    /// `corner` is the top left of the screen, where the score goes.
    pub fn lay_out(&mut self, world: &World, corner: Vec2) {
        const WALL: [u8; 4] = [64, 84, 122, 255];
        const THICKNESS: f32 = 24.0;

        self.data.clear();
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let size = THICKNESS + side.perp().abs() * (ARENA + THICKNESS);
            self.rectangle(side * (ARENA + THICKNESS) / 2.0, size, WALL);
        }
        WALLS.iter().for_each(|wall| self.rectangle(wall.centre, wall.size, WALL));
        for rock in &world.rocks {
            let bumps = [1.0, 0.85, 1.05, 0.95, 1.1, 0.8, 1.0, 1.05, 0.9];
            let outline = |index: usize| {
                Vec2::from_angle(TAU * index as f32 / 9.0 + rock.position.x / 90.0) * bumps[index]
            };
            for (scale, color) in [(1.0, [128, 118, 112, 255]), (0.85, [84, 78, 80, 255])] {
                self.fan::<9>(
                    std::array::from_fn(|index| {
                        rock.position + outline(index) * rock.radius * scale
                    }),
                    color,
                );
            }
        }
        let hull = [vec2(-8.0, 0.0), vec2(-16.0, -15.0), vec2(24.0, 0.0), vec2(-16.0, 15.0)];
        let forward = Vec2::from_angle(world.heading);
        self.fan(
            hull.map(|point| world.ship.position + forward.rotate(point)),
            [225, 235, 250, 255],
        );
        self.number(world.score, corner + vec2(30.0, 40.0));
    }

    /// In digits of seven segments.
    fn number(&mut self, number: usize, first: Vec2) {
        const LIT: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
        const SEGMENTS: [[f32; 2]; 7] = [
            [0.0, -2.0],
            [1.0, -1.0],
            [1.0, 1.0],
            [0.0, 2.0],
            [-1.0, 1.0],
            [-1.0, -1.0],
            [0.0, 0.0],
        ];
        for (place, digit) in number.to_string().bytes().enumerate() {
            let is_lit = |segment: &usize| LIT[usize::from(digit - b'0')] >> segment & 1 == 1;
            for offset in (0..7).filter(is_lit).map(|segment| Vec2::from(SEGMENTS[segment])) {
                let size = if offset.x == 0.0 { vec2(14.0, 4.0) } else { vec2(4.0, 14.0) };
                self.rectangle(
                    first + Vec2::X * 28.0 * place as f32 + offset * 8.0,
                    size,
                    [130, 255, 200, 255],
                );
            }
        }
    }

    fn rectangle(&mut self, centre: Vec2, size: Vec2, color: [u8; 4]) {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        self.fan(corners.map(|corner| centre + corner * size), color);
    }

    fn fan<const N: usize>(&mut self, corners: [Vec2; N], color: [u8; 4]) {
        let corners =
            corners.map(|corner| Vertex { position: corner.into(), color, ..Vertex::default() });
        for pair in corners[1..].windows(2) {
            self.data.push_triangles(0, &self.solid, &[[corners[0], pair[0], pair[1]]]);
        }
    }
}
