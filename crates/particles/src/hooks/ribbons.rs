//! Bands that follow a line of points.

use glam::Vec2;

use crate::{Color, TextureName, Vertex};

/// What a modifier's ribbons are drawn with. They blend as their emitter does.
#[derive(Clone, Copy, Debug)]
pub struct RibbonLook<'a> {
    pub(crate) texture: &'a TextureName,
    pub(crate) tiled: bool,
}

impl<'a> RibbonLook<'a> {
    /// The whole of a texture, which repeats along the ribbon if it is `tiled`.
    pub fn new(texture: &'a TextureName, tiled: bool) -> Self {
        Self { texture, tiled }
    }
}

/// A place on a ribbon's centre line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RibbonPoint {
    /// In world space.
    pub position: [f32; 2],
    /// The ribbon's full width there.
    pub width: f32,
    /// Multiplies the picture.
    pub color: Color,
    /// How far across the picture it is, from 0 at the left to 1.
    pub u: f32,
}

/// Takes a modifier's ribbons.
pub struct Ribbons<'a> {
    pub(crate) emit: &'a mut dyn FnMut([Vertex; 4]),
}

impl Ribbons<'_> {
    /// Adds a ribbon through `points`. Going along them, the picture's top is on the right.
    pub fn add(&mut self, points: &[RibbonPoint]) {
        let mut last_edge: Option<[Vertex; 2]> = None;
        for (index, point) in points.iter().enumerate() {
            let [before, after] = [index.saturating_sub(1), (index + 1).min(points.len() - 1)]
                .map(|near| Vec2::from(points[near].position));
            let aside = (after - before).normalize_or_zero().perp() * (point.width / 2.0);
            let shared = Vertex { color: point.color.to_bytes(), ..Vertex::default() };
            let edge = [(aside, 0.0), (-aside, 1.0)].map(|(aside, v)| Vertex {
                position: (Vec2::from(point.position) + aside).into(),
                uv: [point.u, v],
                ..shared
            });
            if let Some(last) = last_edge.replace(edge) {
                (self.emit)([last[0], edge[0], edge[1], last[1]]);
            }
        }
    }
}
