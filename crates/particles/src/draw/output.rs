//! Turns appearances into sprites, ribbons or a plain list.

use super::painter::BATCH;
use super::{Canvas, Painter, Sprite, Vertex};
use crate::hooks::{Appearance, Ribbons};
use crate::runtime::{Chunk, Column, Running, parallel};
use crate::simd::{
    Bits, Block, Float, LaneSet, Lanes, Lookahead, Vector, WIDEST, Xy, for_each_block, vectorized,
};
use crate::{Color, EmitterId, OnTop};

/// One live particle, in world space, for tools and tests.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its emitter.
    pub emitter: EmitterId,
    /// Where it is.
    pub position: [f32; 2],
    /// How it is moving, in pixels a second.
    pub velocity: [f32; 2],
    /// Its width and height as drawn. A negative one flips the picture.
    pub size: [f32; 2],
    /// In degrees, clockwise.
    pub rotation: f32,
    /// Its colour as drawn.
    pub color: Color,
    /// The frame of its texture.
    pub frame: u16,
    /// Seconds since its birth.
    pub age: f32,
    /// Seconds from its birth to its death.
    pub life: f32,
}

impl Particle {
    pub(crate) fn hashed_onto(&self, hash: u64) -> u64 {
        let Color { r, g, b, a } = self.color;
        let pairs = [
            self.position,
            self.velocity,
            self.size,
            [r, g],
            [b, a],
            [self.age, self.life],
            [self.rotation, f32::from(self.frame)],
        ];
        pairs.as_flattened().iter().fold(hash, |hash, value| {
            // Adding zero makes −0 and 0 alike.
            (hash.rotate_left(23) ^ u64::from((value + 0.0).to_bits()))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

/// Gives runs of `items` their shares of `sprites` to fill, across threads where that pays.
pub(crate) fn fill_in_parallel<T: Sync>(
    items: &[T],
    sprites: &mut [Sprite],
    canvas: &mut Canvas,
    threads: bool,
    count: &(impl Fn(&T) -> usize + Sync),
    fill: &(impl Fn(&[T], &mut [Sprite], &mut Canvas) + Sync),
) {
    if parallel::worth_splitting(threads, items.len(), || sprites.len()) {
        let (left, right) = items.split_at(items.len() / 2);
        let (first, second) = sprites.split_at_mut(left.iter().map(count).sum());
        parallel::join(
            || fill_in_parallel(left, first, canvas, threads, count, fill),
            || fill_in_parallel(right, second, &mut Canvas::new(), threads, count, fill),
        );
    } else {
        fill(items, sprites, canvas);
    }
}

impl Painter<'_> {
    /// `sprites` has a place for each live particle.
    pub fn fill(&self, sprites: &mut [Sprite], canvas: &mut Canvas) {
        let (chunks, threads) = (&self.running.pool.chunks, self.surroundings.threads);
        fill_in_parallel(
            chunks,
            sprites,
            canvas,
            threads,
            &Chunk::live,
            &|chunks, sprites, canvas| {
                self.fill_chunks(chunks, sprites, canvas);
            },
        );
        if self.running.recipe.emitter.on_top == OnTop::Oldest {
            sprites.reverse();
        }
    }

    /// While a batch is painted the next one's sprites are fetched, and while it is packed the next chunk is.
    fn fill_chunks(&self, chunks: &[Chunk], mut sprites: &mut [Sprite], canvas: &mut Canvas) {
        let Running { recipe, pool, .. } = self.running;
        for (index, chunk) in chunks.iter().enumerate() {
            let next = chunks.get(index + 1).filter(|_| pool.outgrows_cache());
            let next =
                next.map_or(Lookahead::NOTHING, |next| next.lookahead(recipe.layout.drawn()));
            for start in chunk.rows().step_by(BATCH) {
                let ahead = if pool.outgrows_cache() {
                    Lookahead::rows(sprites).skip(BATCH)
                } else {
                    Lookahead::NOTHING
                };
                let mut appearance = self.batch(chunk, start, canvas, ahead);
                self.centre_on_pivot(&mut appearance);
                let filled = pack(&appearance, sprites, next.skip(start));
                sprites = &mut sprites[filled..];
            }
        }
    }

    /// Moves each position from the picture's pivot to its centre.
    pub(super) fn centre_on_pivot(&self, appearance: &mut Appearance<'_>) {
        let to_centre = self.running.recipe.emitter.pivot.map(|pivot| 0.5 - pivot);
        if to_centre == [0.0; 2] {
            return;
        }
        for_each_block!(self.surroundings.simd, appearance.len(), |block| {
            let size = Xy { x: block.load(appearance.width), y: block.load(appearance.height) };
            let offset = size
                .scaled(to_centre)
                .turned(Vector::from_degrees(block.load(appearance.rotation)));
            block.add_xy(&mut appearance.position, offset);
        });
    }

    /// Gives `emit` the edges across the ribbons of the modifier at this place.
    pub fn ribbons(&self, place: usize, canvas: &mut Canvas, emit: &mut dyn FnMut(&[[Vertex; 2]])) {
        let Running { recipe, states, pool, .. } = self.running;
        let Some((modifier, (salt, own))) = recipe.modifiers().nth(place) else { return };
        let mut ribbons = Ribbons { emit };
        for chunk in &pool.chunks {
            self.paint(chunk, canvas, |appearance, _| {
                (appearance.context.salt, appearance.own.columns) = (*salt, own.clone());
                modifier.draw_ribbons(&states[place], appearance, &mut ribbons);
            });
        }
    }

    /// In the order in which they are drawn.
    pub fn for_each_particle(&self, canvas: &mut Canvas, visit: &mut impl FnMut(Particle)) {
        let recipe = &self.running.recipe;
        let mut held_back = Vec::new();
        for chunk in &self.running.pool.chunks {
            self.paint(chunk, canvas, |appearance, first_row| {
                let to_world = appearance.context.frames_to_world();
                for index in appearance.live() {
                    let particle = Particle {
                        emitter: recipe.id,
                        position: appearance.position.get(index),
                        velocity: to_world.get(index).vector(appearance.velocity.get(index)),
                        size: [appearance.width[index], appearance.height[index]],
                        rotation: appearance.rotation[index],
                        color: Color::from(
                            appearance.color.each_ref().map(|channel| channel[index]),
                        )
                        .clamped(),
                        frame: if appearance.frame_count() > 1 {
                            appearance.frame[index] as u16
                        } else {
                            0
                        },
                        age: appearance.age[index],
                        life: chunk.column(Column::Life)[first_row + index],
                    };
                    match recipe.emitter.on_top {
                        OnTop::Newest => visit(particle),
                        OnTop::Oldest => held_back.push(particle),
                    }
                }
            });
        }
        held_back.into_iter().rev().for_each(visit);
    }
}

/// A number from 0 to 1 as the nearest of 0 to 255.
#[inline(always)]
fn byte<L: Lanes>(value: Float<L>) -> Bits<L> {
    (value.saturate() * 255.0 + 0.5).truncate()
}

/// The words of a [`Sprite`].
const WORDS: usize = size_of::<Sprite>() / size_of::<f32>();

/// Writes the live particles to the front of `sprites`, and gives their number.
fn pack(appearance: &Appearance<'_>, sprites: &mut [Sprite], next: Lookahead) -> usize {
    const { assert!(cfg!(target_endian = "little"), "bytes are packed into words, lowest first") };
    let words: &mut [f32] = bytemuck::cast_slice_mut(sprites);
    vectorized!(appearance.context.simd(), |lanes| {
        // With one length that the compiler can see, the loop needs no bounds checks.
        let len = appearance.len();
        let (x, y) = (&appearance.position.x[..len], &appearance.position.y[..len]);
        let (width, height) = (&appearance.width[..len], &appearance.height[..len]);
        let (rotation, [r, g, b, a]) = (&appearance.rotation[..len], &appearance.color);
        let (r, g, b, a) = (&r[..len], &g[..len], &b[..len], &a[..len]);
        let has_details = appearance.frame_count() > 1 || appearance.softness.is_some();
        let mut filled = 0;
        for block in Block::all(lanes, len) {
            next.fetch(block);
            let color = byte(block.load(r))
                | byte(block.load(g)) << 8
                | byte(block.load(b)) << 16
                | byte(block.load(a)) << 24;
            let details = if has_details { details(appearance, block) } else { block.splat(0.0) };
            let rows = Float::transpose([
                block.load(x),
                block.load(y),
                block.load(width),
                block.load(height),
                block.load(rotation),
                color.as_float(),
                details,
                details,
            ]);
            let alive = block.bitmask(appearance.alive);
            let count = alive.count_ones() as usize * WORDS;
            if let Some(window) = words[filled..].first_chunk_mut() {
                if alive == LaneSet::MAX {
                    // The commonest case, in which every place is known when it is compiled.
                    scatter(block, &rows, LaneSet::MAX, window);
                } else {
                    scatter(block, &rows, alive, window);
                }
            } else {
                let mut window = [0.0; WINDOW];
                scatter(block, &rows, alive, &mut window);
                words[filled..][..count].copy_from_slice(&window[..count]);
            }
            filled += count;
        }
        filled / WORDS
    })
}

/// The words that `scatter` may write to.
const WINDOW: usize = WIDEST * WORDS + 1;

/// A dead particle is written too, where the next one overwrites it: that costs less than a branch.
#[inline(always)]
fn scatter<L: Lanes>(
    block: Block<L>,
    rows: &[[f32; WORDS + 1]; WIDEST],
    alive: LaneSet,
    window: &mut [f32; WINDOW],
) {
    for (lane, row) in rows.iter().enumerate().take(block.width()) {
        let start = (alive & ((1 << lane) - 1)).count_ones() as usize * WORDS;
        window[start..start + row.len()].copy_from_slice(row);
    }
}

/// A sprite's frame and erosion, as one word.
#[inline(always)]
fn details<L: Lanes>(appearance: &Appearance<'_>, block: Block<L>) -> Float<L> {
    let frame =
        block.load(appearance.frame).clamp(0.0, appearance.frame_count() as f32 - 1.0).truncate();
    let Some(softness) = appearance.softness else { return frame.as_float() };
    (frame | byte(block.load(appearance.erosion)) << 16 | byte(block.splat(softness)) << 24)
        .as_float()
}
