//! Shows particles that are squashed onto a tilted ground, or lifted off it.

use super::Painter;
use super::painter::BATCH;
use crate::base::simd::for_each_block;
use crate::hooks::{Appearance, Context, Xy};
use crate::simulation::Row;
use crate::storage::{Column, Rows};

/// Room for what only a view from above needs.
#[derive(Clone)]
pub(super) struct AboveColumns {
    pub elevation: [f32; BATCH],
    pub velocity: Xy<[f32; BATCH]>,
}

impl Painter<'_> {
    /// How far up the screen a particle is at the moment that is drawn, in the world's pixels.
    pub(super) fn elevation(&self, row: Row<'_>) -> f32 {
        if !row.program.layout.has(Column::Lift) {
            return 0.0;
        }
        row.height(self.lag, self.inputs.dt) * row.ground(self.inputs.to_world).to_world.scale
    }

    /// Works out the elevations, and the velocities that a picture should face.
    pub(super) fn look_from_above(
        &self,
        rows: &Rows<'_>,
        context: Context<'_>,
        motion: Xy<&[f32]>,
        columns: &mut AboveColumns,
    ) {
        let program = &*self.running.program;
        let frames = context.frames_to_world();
        let age = rows.basic().age;
        let [lift, rise, previous_lift] =
            [Column::Lift, Column::Rise, Column::PreviousLift].map(|column| rows.optional(column));
        // A picture that lies on the ground is squashed after it is turned, and its direction with it.
        let (squash, squashed_later) =
            if program.emitter.upright { (program.squash(), 1.0) } else { (1.0, program.squash()) };
        for_each_block!(self.inputs.simd, age.len(), |block| {
            let frame = frames.at(block);
            let now = block.load_or(lift, 0.0);
            let lived = block.load(age).min(self.inputs.dt).max(1e-9);
            let undone = (block.splat(self.lag) / lived).min(1.0);
            let height = undone.between(now, block.load_or(previous_lift, 0.0));
            block.store(&mut columns.elevation, height * frame.scale);

            let upwards = block.load_or(rise, 0.0) / squashed_later * frame.scale;
            let Xy { x, y } = frame.vector(block.load_xy(&motion));
            let seen = Xy { x, y: y * squash - upwards };
            block.store_xy(&mut columns.velocity.columns_mut(), frame.vector_back(seen));
        });
    }

    /// Moves positions, which are in world space already, to where they are seen.
    pub(super) fn project(&self, rows: &Rows<'_>, appearance: &mut Appearance<'_>) {
        let Some(elevations) = appearance.elevation else { return };
        let frames = appearance.context.frames_to_world();
        let squash = self.running.program.squash();
        let origins = rows.optional_xy(Column::OriginX, Column::OriginY).filter(|_| squash != 1.0);
        for_each_block!(self.inputs.simd, elevations.len(), |block| {
            let mut y = block.load(appearance.position.y);
            if let Some(origins) = &origins {
                let level = frames.at(block).point(block.load_xy(origins)).y;
                y = level + (y - level) * squash;
            }
            block.store(appearance.position.y, y - block.load(elevations));
        });
    }
}
