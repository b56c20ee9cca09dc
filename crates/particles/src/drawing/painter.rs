//! Works out how particles look, a few hundred at a time. None of it is stored.

use std::ops::Range;

use super::above::AboveColumns;
use super::finish::Tint;
use super::moment::{Looks, Painted};
use crate::OnTop;
use crate::base::simd::{Block, Xy, for_each_block, vectorized};
use crate::hooks::{Appearance, Shades, StepInputs};
use crate::simulation::{EmitterState, Triggers};
use crate::storage::{Chunk, Column, Rows};

/// As many particles as fit into the first-level cache with all the columns of their looks.
pub(super) const BATCH: usize = 256;

/// A chunk's rows, `size` at a time. That is whole blocks, and at most [`BATCH`].
#[inline]
pub(super) fn batches(
    chunk: &Chunk,
    size: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let (mut start, end) = (0, chunk.rows().end);
    // `step_by` would divide.
    std::iter::from_fn(move || {
        let rows = start..end.min(start + size);
        start = rows.end;
        (!rows.is_empty()).then_some(rows)
    })
}

/// Room for the columns of an [`Appearance`].
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Canvas {
    looks: [[f32; BATCH]; 13],
    shades: [[f32; BATCH]; 4],
    above: AboveColumns,
}

impl Canvas {
    pub fn new() -> Self {
        let above = AboveColumns {
            elevation: [0.0; BATCH],
            velocity: Xy { x: [0.0; BATCH], y: [0.0; BATCH] },
        };
        Self { looks: [[0.0; BATCH]; 13], shades: [[0.0; BATCH]; 4], above }
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

/// One emitter in one frame.
pub(crate) struct Painter<'a> {
    pub running: &'a EmitterState,
    pub triggers: &'a Triggers,
    pub inputs: StepInputs<'a>,
    /// The seconds of the last step that are undone.
    pub lag: f32,
    /// Unless it would change nothing.
    pub tint: Option<Tint<'a>>,
}

fn neutral_shades(columns: &mut [[f32; BATCH]; 4], len: usize) -> Shades<'_> {
    let [additive, brightness, next_frame, fade] =
        columns.each_mut().map(|column| &mut column[..len]);
    additive.fill(0.0);
    brightness.fill(1.0);
    next_frame.fill(0.0);
    fade.fill(0.0);
    Shades { additive, brightness, next_frame, fade }
}

impl Painter<'_> {
    /// Whether the first born is drawn last.
    pub fn is_reversed(&self) -> bool {
        self.running.program.emitter.on_top == OnTop::Oldest
    }

    /// Calls `visit` with each batch of a chunk as it looks in world space, and its first row.
    #[inline]
    pub fn paint(
        &self,
        chunk: &Chunk,
        canvas: &mut Canvas,
        mut visit: impl FnMut(&mut Appearance<'_>, usize),
    ) {
        for rows in batches(chunk, BATCH) {
            self.paint_batch(chunk, rows.clone(), canvas, |it| visit(it, rows.start));
        }
    }

    /// Calls `visit` with one batch of rows. Returning it would copy it.
    #[inline(always)]
    pub(super) fn paint_batch<R>(
        &self,
        chunk: &Chunk,
        rows: Range<usize>,
        canvas: &mut Canvas,
        visit: impl FnOnce(&mut Appearance<'_>) -> R,
    ) -> R {
        let program = &self.running.program;
        let mut appearance = self.start_values(chunk, rows.clone(), canvas);
        self.run_hooks(&program.hooks.draw, &mut appearance);
        self.finish_in_place(&mut appearance);
        if appearance.elevation.is_some() {
            self.project(&chunk.read(&program.layout, rows), &mut appearance);
        }
        visit(&mut appearance)
    }

    #[inline(always)]
    pub(super) fn start_values<'a>(
        &'a self,
        chunk: &'a Chunk,
        range: Range<usize>,
        canvas: &'a mut Canvas,
    ) -> Appearance<'a> {
        let program = &self.running.program;
        let rows = chunk.read(&program.layout, range.clone());
        let len = rows.len().min(BATCH);
        self.note_moment(&rows, canvas);
        let basic = rows.basic();
        let context = self.context(basic.seed, basic.trigger);
        let mut velocity =
            rows.optional_xy(Column::MotionX, Column::MotionY).unwrap_or(basic.velocity);
        let mut elevation = None;
        if program.is_seen_from_above() {
            self.look_from_above(&rows, context, velocity, &mut canvas.above);
            velocity =
                Xy { x: &canvas.above.velocity.x[..len], y: &canvas.above.velocity.y[..len] };
            elevation = Some(&canvas.above.elevation[..len]);
        }
        let [x, y, age, share, width, height, rotation, frame, r, g, b, a, erosion] =
            &mut canvas.looks;

        Appearance {
            position: Xy { x: &mut x[..len], y: &mut y[..len] },
            width: &mut width[..len],
            height: &mut height[..len],
            rotation: &mut rotation[..len],
            color: [&mut r[..len], &mut g[..len], &mut b[..len], &mut a[..len]],
            frame: &mut frame[..len],
            erosion: &mut erosion[..len],
            softness: None,
            shades: program.drawn.has_shades.then(|| neutral_shades(&mut canvas.shades, len)),
            lag: self.lag,
            squash: if program.emitter.upright { 1.0 } else { program.squash() },
            elevation,
            strands: rows.optional(Column::Strand).map(bytemuck::cast_slice),
            bounce_columns: program.layout.bounces.clone(),
            velocity,
            size: basic.size,
            age: &age[..len],
            progress: &share[..len],
            context,
            frame_widths: &program.drawn.frame_widths,
            alive: rows.alive,
            own: chunk.own(&program.layout, range),
        }
    }

    /// Fills the canvas with the moment that is drawn.
    fn note_moment(&self, rows: &Rows<'_>, canvas: &mut Canvas) {
        vectorized!(self.inputs.simd, |lanes| {
            let rows = *rows;
            let moment = self.moment(&rows);
            let [x, y, age, share, width, height, rotation, frame, color @ .., _] =
                &mut canvas.looks;
            for block in Block::all(lanes, rows.len().min(BATCH)) {
                let (now, progress) = (moment.age_at(block), moment.progress_at(block));
                let pose = moment.pose_at(block, progress);
                let position = moment.position_at(block);
                block.store(age, now);
                block.store(share, progress);
                block.store(x, position.x);
                block.store(y, position.y);
                block.store(width, pose.width);
                block.store(height, pose.height);
                block.store(rotation, pose.rotation);
                block.store(frame, pose.frame);
                for (column, channel) in color.iter_mut().zip(moment.color_at(block, progress)) {
                    block.store(column, channel);
                }
            }
        });
    }

    #[inline]
    pub(super) fn run_hooks(&self, places: &[usize], appearance: &mut Appearance<'_>) {
        let EmitterState { program, states, keyed, .. } = self.running;
        for &place in places {
            let (modifier, slot) = program.modifier(place);
            let state = &states[place];
            appearance.turn_to(slot);
            match keyed.copies(&program.driven_modifiers, place) {
                None => modifier.draw(state, appearance),
                Some(copies) => appearance
                    .for_each_run(|trigger, run| copies.of(trigger, modifier).draw(state, run)),
            }
        }
    }

    fn finish_in_place(&self, appearance: &mut Appearance<'_>) {
        let context = appearance.context;
        let finish = self.finish(&context);
        let frame_count = appearance.frame_count();
        if !finish.shapes_places_or_tints() && frame_count == 1 {
            if !self.running.program.hooks.draw.is_empty() {
                appearance.frame.fill(0.0);
            }
            return;
        }
        for_each_block!(self.inputs.simd, appearance.len(), |block| {
            let looks = Painted::of(appearance);
            let progress = looks.progress_at(block);
            let color = finish.color(block, &looks, progress);
            let (pose, position) = finish.quad(block, &looks, progress, frame_count);
            for (column, channel) in appearance.color.iter_mut().zip(color) {
                block.store(column, channel);
            }
            block.store_xy(&mut appearance.position, position);
            block.store(appearance.width, pose.width);
            block.store(appearance.height, pose.height);
            block.store(appearance.rotation, pose.rotation);
            block.store(appearance.frame, pose.frame);
        });
    }

    /// Moves each position from the picture's pivot to its centre.
    pub(super) fn centre_on_pivot(&self, appearance: &mut Appearance<'_>) {
        let Some(&pivot) = self.pivot() else { return };
        for_each_block!(self.inputs.simd, appearance.len(), |block| {
            let looks = Painted::of(appearance);
            let pose = looks.pose_at(block, looks.progress_at(block));
            block.add_xy(&mut appearance.position, pose.way_to_centre(pivot));
        });
    }
}
