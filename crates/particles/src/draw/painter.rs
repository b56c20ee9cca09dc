//! Works out how particles look, a few hundred at a time. None of it is stored.

use std::ops::Range;

use crate::hooks::{Appearance, Context, Surroundings, Values, progress};
use crate::random::Key;
use crate::runtime::{Chunk, Column, Running};
use crate::simd::{Xy, for_each_block};
use crate::{Color, Space};

/// As many particles as fit into the first-level cache with all the columns of their looks.
const BATCH: usize = 256;

/// Room for the columns of an [`Appearance`].
#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Canvas([[f32; BATCH]; 13]);

impl Canvas {
    pub fn new() -> Self {
        Self([[0.0; BATCH]; 13])
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tint<'a> {
    pub instance: Color,
    /// By slot, if any trigger has one.
    pub triggers: Option<&'a [[f32; 4]]>,
}

/// One emitter in one frame.
pub(crate) struct Painter<'a> {
    pub running: &'a Running,
    pub surroundings: Surroundings<'a>,
    /// The seconds of the last step that are undone.
    pub lag: f32,
    pub tint: Tint<'a>,
}

/// The rows of a chunk that are painted together.
struct Rows<'a> {
    chunk: &'a Chunk,
    running: &'a Running,
    range: Range<usize>,
}

impl<'a> Rows<'a> {
    #[inline]
    fn of(&self, column: Column) -> &'a [f32] {
        &self.chunk.column(column)[self.range.clone()]
    }

    #[inline]
    fn optional(&self, column: Column) -> Option<&'a [f32]> {
        Some(&self.chunk.optional(&self.running.recipe.layout, column)?[self.range.clone()])
    }

    #[inline]
    fn optional_xy(&self, x: Column, y: Column) -> Option<Xy<&'a [f32]>> {
        Some(Xy { x: self.optional(x)?, y: self.optional(y)? })
    }
}

impl Painter<'_> {
    /// Calls `visit` with each batch of a chunk as it looks in world space, and its first row.
    #[inline]
    pub fn paint(&self, chunk: &Chunk, canvas: &mut Canvas, mut visit: impl FnMut(&mut Appearance<'_>, usize)) {
        let end = chunk.rows().end;
        for start in (0..end).step_by(BATCH) {
            let rows = Rows { chunk, running: self.running, range: start..end.min(start + BATCH) };
            let mut appearance = self.start_values(&rows, canvas);
            self.finish(&mut appearance);
            visit(&mut appearance, start);
        }
    }

    fn start_values<'a>(&'a self, rows: &Rows<'a>, canvas: &'a mut Canvas) -> Appearance<'a> {
        let recipe = &self.running.recipe;
        let (range, len) = (rows.range.clone(), rows.range.len());
        let [x, y, age, share, width, height, rotation, r, g, b, a, frame, erosion] =
            canvas.0.each_mut().map(|column| &mut column[..len]);
        let mut position = Xy { x, y };
        let stepped_velocity = Xy { x: rows.of(Column::VelocityX), y: rows.of(Column::VelocityY) };
        let velocity = rows.optional_xy(Column::MotionX, Column::MotionY).unwrap_or(stepped_velocity);

        let stepped = Xy { x: rows.of(Column::X), y: rows.of(Column::Y) };
        let previous = rows.optional_xy(Column::PreviousX, Column::PreviousY);
        let (stepped_age, life) = (rows.of(Column::Age), rows.of(Column::Life));
        let (size, start_rotation) = (rows.of(Column::Size), rows.of(Column::Rotation));
        let (spin, own_height) = (rows.optional(Column::Spin), rows.optional(Column::Height));
        let (lag, dt) = (self.lag, self.surroundings.dt);
        for_each_block!(self.surroundings.simd, len, |block| {
            // One that is born later in the step than the moment drawn waits at its birthplace.
            let end_age = block.load(stepped_age);
            let back = end_age.min(lag);
            let end = block.load_xy(&stepped);
            let undone = match &previous {
                Some(previous) => (end - block.load_xy(previous)) * (back / end_age.clamp(1e-9, dt.max(1e-9))),
                None => block.load_xy(&velocity) * back,
            };
            block.store_xy(&mut position, end - undone);
            block.store(age, end_age - back);
            block.store(share, progress(end_age - back, block.load(life)));
            block.store(rotation, block.load(start_rotation) + block.load_or(spin, 0.0) * (end_age - back));
            block.store(width, block.load(size));
            block.store(height, block.load(own_height.unwrap_or(size)).abs());
        });

        let shared = recipe.emitter.color.from * Color::new(1.0, 1.0, 1.0, recipe.emitter.opacity.min);
        let mut color = [r, g, b, a];
        let columns = [Column::Red, Column::Green, Column::Blue, Column::Alpha];
        for ((channel, column), shared) in color.iter_mut().zip(columns).zip(shared.channels()) {
            self.copy(channel, Values { column: rows.optional(column), shared });
        }
        self.copy(frame, Values { column: None, shared: 0.0 });
        self.copy(erosion, Values { column: None, shared: 0.0 });

        let (seeds, triggers) = (&rows.chunk.seeds()[range.clone()], &rows.chunk.triggers()[range.clone()]);
        Appearance {
            position,
            width,
            height,
            rotation,
            color,
            frame,
            erosion,
            softness: 0.0,
            velocity,
            size,
            age,
            progress: share,
            context: Context { surroundings: &self.surroundings, seeds, triggers, salt: Key(0) },
            frame_widths: &recipe.frame_widths,
            alive: &rows.chunk.alive()[range.start / 8..range.end / 8],
            own: rows.chunk.own(&recipe.layout, range),
        }
    }

    #[inline]
    fn copy(&self, to: &mut [f32], from: Values<'_>) {
        for_each_block!(self.surroundings.simd, to.len(), |block| {
            block.store(to, from.at(block));
        });
    }

    /// Runs the draw hooks, and then applies the frames' proportions, the space and the tints.
    fn finish(&self, appearance: &mut Appearance<'_>) {
        let Running { recipe, states, .. } = self.running;
        for ((modifier, (salt, own)), state) in recipe.modifiers().zip(states) {
            (appearance.context.salt, appearance.own.columns) = (*salt, own.clone());
            modifier.draw(state, appearance);
        }
        let (simd, len) = (self.surroundings.simd, appearance.len());

        let aspects = &recipe.frame_aspects[..];
        let (last_frame, has_own_height) = (aspects.len() as f32 - 1.0, recipe.layout.has(Column::Height));
        if aspects != [1.0] {
            for_each_block!(simd, len, |block| {
                let frame = block.load(appearance.frame).clamp(0.0, last_frame).floor();
                block.store(appearance.frame, frame);
                if !has_own_height {
                    block.multiply(appearance.height, block.gather(aspects, frame.truncate()));
                }
            });
        }
        if self.surroundings.space == Space::Local {
            let frames = appearance.context.frames_to_world();
            for_each_block!(simd, len, |block| {
                let frame = frames.at(block);
                let position = frame.point(block.load_xy(&appearance.position));
                block.store_xy(&mut appearance.position, position);
                block.store(appearance.rotation, frame.rotation + block.load(appearance.rotation) * frame.hand);
                block.multiply(appearance.width, frame.scale * frame.hand);
                block.multiply(appearance.height, frame.scale);
            });
        }
        if self.tint.instance != Color::WHITE || self.tint.triggers.is_some() {
            self.apply_tints(appearance);
        }
    }

    fn apply_tints(&self, appearance: &mut Appearance<'_>) {
        let slots = appearance.context.triggers;
        let channels = appearance.color.iter_mut().zip(self.tint.instance.channels());
        for (index, (channel, tint)) in channels.enumerate() {
            for_each_block!(self.surroundings.simd, channel.len(), |block| {
                let own = match self.tint.triggers {
                    Some(tints) => block.gather(tints.as_flattened(), block.load_bits(slots) * 4 + index as u32),
                    None => block.splat(1.0),
                };
                block.multiply(channel, own * tint);
            });
        }
    }
}
