//! Strips whose two sides are known exactly, so that they need no joins.

use glam::Vec2;

use super::Edge;
use crate::Simd;
use crate::base::simd::{Block, Float, WIDEST, Xy, vectorized};
use crate::hooks::EdgeBlock;

/// Makes `edges` those of `band`, `widening` times as wide. The last block's padding is among them.
pub(super) fn widen(simd: Simd, band: &[EdgeBlock], widening: f32, edges: &mut Vec<Edge>) {
    edges.clear();
    for given in band {
        let mut columns = [[0.0; WIDEST]; 7];
        let [top_x, top_y, bottom_x, bottom_y, widths, depths, colors] = &mut columns;
        vectorized!(simd, |lanes| {
            for block in Block::all(lanes, WIDEST) {
                let [top, bottom] = [block.load_xy(&given.top), block.load_xy(&given.bottom)];
                let across = (bottom - top) * widening;
                let top = (top + bottom) * 0.5 - across * 0.5;
                let width = across.length();
                let depth = ((top - block.load_xy(&given.innermost)).length() / width).min(1.0);
                let [r, g, b, a] = &given.color;
                let color =
                    Float::to_bytes([block.load(r), block.load(g), block.load(b), block.load(a)]);
                block.store_xy(&mut Xy { x: top_x, y: top_y }, top);
                block.store_xy(&mut Xy { x: bottom_x, y: bottom_y }, top + across * depth);
                block.store(widths, width);
                block.store(depths, depth);
                block.store(colors, color.as_float());
            }
        });
        edges.extend((0..WIDEST).map(|lane| Edge {
            top: Vec2::new(top_x[lane], top_y[lane]),
            bottom: Vec2::new(bottom_x[lane], bottom_y[lane]),
            width: widths[lane],
            color: colors[lane].to_le_bytes(),
            u: given.u[lane],
            erosion: [0; 2],
            depth: depths[lane],
            surface: 0,
            descent: 0.0,
        }));
    }
}
