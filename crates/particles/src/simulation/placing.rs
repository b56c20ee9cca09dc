//! Carries new particles from their emitter's own space to where it was at each birth.

use std::ops;

use super::emission::{Path, Run};
use crate::Transform;
use crate::base::simd::{Block, Lanes, PartOfBlock};
use crate::hooks::{Frame, LaneFrame};
use crate::storage::{Column, Columns};

/// Places the `rows` of one run, and gives them what its source passes on.
#[inline(always)]
pub(super) fn place<L: Lanes>(
    lanes: L,
    columns: &mut Columns<'_>,
    rows: ops::Range<usize>,
    run: &Run,
    dt: f32,
) {
    let Path { from, to, heritage } = &run.path;
    let is_moving = from != to && dt > 0.0;
    let is_only_shifted = !is_moving
        && *to == Transform::at(to.position)
        && heritage.rotation.is_none()
        && !columns.optional.has(Column::OriginX);
    if is_only_shifted {
        for part in Block::covering(lanes, rows.clone()) {
            let block = part.block;
            let velocity = block.load_xy(&columns.velocity) + block.splat_xy(heritage.velocity);
            let position = block.load_xy(&columns.position) + block.splat_xy(to.position);
            part.store_xy(&mut columns.velocity, velocity);
            part.store_xy(&mut columns.position, position);
        }
    } else {
        for part in Block::covering(lanes, rows.clone()) {
            let frame = if is_moving {
                LaneFrame::between(*from, *to, -part.block.load(columns.age) / dt)
            } else {
                LaneFrame::splat(part.block, &Frame::from(*to))
            };
            carry(part, columns, &frame, &run.path);
        }
    }
    if run.life_scale != 1.0 || run.life_scale_gap != 0.0 {
        for part in Block::covering(lanes, rows.clone()) {
            let offset = part.block.rows().convert() - rows.start as f32;
            part.multiply(columns.life, (offset * run.life_scale_gap + run.life_scale).max(0.0));
        }
    }
    inherit(columns, rows, run, dt);
}

/// Moves, turns, scales and mirrors some new particles by their `frame` on a `path`.
#[inline(always)]
fn carry<L: Lanes>(
    part: PartOfBlock<L>,
    columns: &mut Columns<'_>,
    frame: &LaneFrame<L>,
    path: &Path,
) {
    let Path { from, to, heritage } = path;
    let block = part.block;
    let velocity =
        frame.vector(block.load_xy(&columns.velocity)) + block.splat_xy(heritage.velocity);
    let position = frame.point(block.load_xy(&columns.position));
    part.store_xy(&mut columns.velocity, velocity);
    part.store_xy(&mut columns.position, position);
    if let Some(mut origin) = columns.optional.xy(Column::OriginX) {
        part.store_xy(&mut origin, frame.origin);
    }

    let turn = match heritage.rotation {
        Some(rotation) => block.splat(rotation),
        None => frame.rotation,
    };
    let rotation = turn + block.load(columns.rotation) * frame.hand;
    part.store(columns.rotation, rotation);
    if from.scale != 1.0 || to.scale != 1.0 || to.mirrored {
        part.multiply(columns.size, frame.scale * frame.hand);
        if let Some(spin) = columns.optional.one(Column::Spin) {
            part.multiply(spin, frame.hand);
        }
        if let Some(height) = columns.optional.one(Column::Height) {
            part.multiply(height, frame.scale);
        }
    }
}

/// Gives a run what only some have: its strand, and its parent's colour, size and life.
#[inline(always)]
fn inherit(columns: &mut Columns<'_>, rows: ops::Range<usize>, run: &Run, dt: f32) {
    if let Some(strand) = columns.optional.one(Column::Strand) {
        strand[rows.clone()].fill(f32::from_bits(run.strand));
    }
    if columns.optional.has(Column::Red) && run.path.heritage.color != [1.0; 3] {
        let channels = columns.optional.color().into_iter().flatten();
        for (channel, tint) in channels.zip(run.path.heritage.color) {
            channel[rows.clone()].iter_mut().for_each(|share| *share *= tint);
        }
    }
    if let Some(size) = run.path.heritage.size {
        for row in rows.clone() {
            if let Some(height) = columns.optional.one(Column::Height)
                && columns.size[row] != 0.0
            {
                height[row] *= (size / columns.size[row].abs()).min(1e4);
            }
            columns.size[row] = size.copysign(columns.size[row]);
        }
    }
    if let Some(life_left) = run.path.heritage.life_left {
        for row in rows {
            columns.life[row] = (life_left + columns.age[row] + dt).max(0.0);
        }
    }
}
