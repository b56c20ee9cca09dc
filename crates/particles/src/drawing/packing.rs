//! Finishes looks and packs them into sprites, in one pass.

use std::hint::cold_path;

use super::Sprite;
use super::finish::{Finish, legal_frame};
use super::moment::Looks;
use super::shading::Shade;
use crate::Range;
use crate::base::random::RandomKey;
use crate::base::simd::{
    Bits, Block, Float, LaneSet, Lanes, Lookahead, ROW_WINDOW, Shuffles, prefetch_beyond,
    vectorized,
};
use crate::hooks::{Appearance, Random, Shades};
use crate::program::WorkingSet;

/// A number from 0 to 1 as the nearest of 0 to 255.
#[inline(always)]
fn byte<L: Lanes>(value: Float<L>) -> Bits<L> {
    (value.saturate() * 255.0 + 0.5).truncate()
}

const SPRITE_WORDS: usize = size_of::<Sprite>() / size_of::<f32>();
const SHADE_WORDS: usize = size_of::<Shade>() / size_of::<f32>();

/// How far ahead their places are fetched.
const SPRITES_AHEAD: usize = 64;

/// Writes a batch's live particles to the front of its places. It may overwrite those behind.
pub(super) struct Packer<'a, L: Lanes> {
    words: &'a mut [f32],
    /// How many of those hold sprites.
    filled: usize,
    alive: &'a [LaneSet],
    frame_count: usize,
    /// What is fetched meanwhile.
    ahead: &'a Lookahead,
    /// Once it is known that all particles have them.
    shared_rgb: Option<Bits<L>>,
}

impl<'a, L: Shuffles> Packer<'a, L> {
    #[inline(always)]
    pub fn new(
        sprites: &'a mut [Sprite],
        alive: &'a [LaneSet],
        frame_count: usize,
        ahead: &'a Lookahead,
    ) -> Self {
        const { assert!(cfg!(target_endian = "little"), "bytes are packed into words, lowest first") };
        let words = bytemuck::cast_slice_mut(sprites);
        Self { words, filled: 0, alive, frame_count, ahead, shared_rgb: None }
    }

    /// Packs `len` rows, and says how many sprites they made.
    #[inline(always)]
    pub fn pack(
        mut self,
        lanes: L,
        len: usize,
        looks: &impl Looks<L>,
        finish: &Finish<'_>,
    ) -> usize {
        if len < L::WIDTH {
            return 0;
        }
        let mut progress = looks.progress_at(Block::first(lanes));
        for block in Block::all(lanes, len) {
            let present = progress;
            // Nearly all else waits for this division, so it is begun a block early.
            let next = block.at(block.start + L::WIDTH);
            if next.start + L::WIDTH <= len {
                progress = looks.progress_at(next);
            }
            self.ahead.fetch::<{ WorkingSet::ALWAYS_DRAWN }>(block);
            if block.bitmask(self.alive) != 0 {
                self.add(block, present, looks, finish);
            }
        }
        self.filled / SPRITE_WORDS
    }

    #[inline(always)]
    fn add(
        &mut self,
        block: Block<L>,
        progress: Float<L>,
        looks: &impl Looks<L>,
        finish: &Finish<'_>,
    ) {
        let words = &mut self.words[self.filled..];
        // A block's sprites fill a cache line for each of their words.
        prefetch_beyond::<SPRITE_WORDS>(words, SPRITES_AHEAD * size_of::<Sprite>());
        let color = if let Some(rgb) = self.shared_rgb {
            byte(finish.color(block, looks, progress)[3]) << 24 | rgb
        } else {
            let color = Float::to_bytes(finish.color(block, looks, progress));
            if looks.differ_only_in_opacity() && finish.varies_only_opacity() {
                self.shared_rgb = Some(color & 0x00ff_ffff);
            }
            color
        };
        let (pose, centre) = finish.quad(block, looks, progress, self.frame_count);
        let mut details = pose.frame.truncate();
        if let Some((erosion, softness)) = pose.erosion {
            details = details | byte(erosion) << 16 | byte(block.splat(softness)) << 24;
        }
        let columns = [
            centre.x,
            centre.y,
            pose.width,
            pose.height,
            pose.rotation,
            color.as_float(),
            details.as_float(),
            details.as_float(),
        ];
        self.filled += put::<_, SPRITE_WORDS>(columns, block.bitmask(self.alive), words);
    }
}

/// Each particle's [`Shade::random`], as one number.
pub(super) fn shade_randomness<'a>(appearance: &Appearance<'a>) -> Random<'a> {
    Random::new(appearance.context.seeds, RandomKey(0), "shade", Range::new(0.0, 65535.0))
}

/// Writes the live particles to the front of `shades`. It may overwrite those behind.
pub(super) fn pack_shades(appearance: &Appearance<'_>, columns: &Shades<'_>, shades: &mut [Shade]) {
    let words: &mut [f32] = bytemuck::cast_slice_mut(shades);
    let two_bytes = shade_randomness(appearance);
    let frame_count = appearance.frame_count();
    vectorized!(appearance.context.simd(), |lanes| {
        let mut filled = 0;
        for block in Block::all(lanes, appearance.len()) {
            let age = block.load(appearance.age);
            let brightness = block.load(columns.brightness).clamp(0.0, Shade::BRIGHTEST);
            let frame = legal_frame(block.load(appearance.frame), frame_count).truncate();
            let next_frame = legal_frame(block.load(columns.next_frame), frame_count).truncate();
            let frames = (frame | next_frame << 16).as_float();
            let bytes = two_bytes.at(block).truncate()
                | byte(block.load(columns.additive)) << 16
                | byte(block.load(columns.fade)) << 24;
            let columns = [age, brightness, frames, bytes.as_float(), age, age, age, age];
            filled += put::<_, SHADE_WORDS>(
                columns,
                block.bitmask(appearance.alive),
                &mut words[filled..],
            );
        }
    });
}

/// Writes the first `WORDS` columns of each live lane to the front of `words`, and says how many that makes.
#[inline(always)]
fn put<L: Shuffles, const WORDS: usize>(
    columns: [Float<L>; 8],
    alive: LaneSet,
    words: &mut [f32],
) -> usize {
    let count = alive.count_ones() as usize * WORDS;
    let mut spare = None;
    let window = if let Some(window) = words.first_chunk_mut() {
        window
    } else {
        cold_path();
        spare.insert([0.0; ROW_WINDOW])
    };
    Float::store_rows::<WORDS>(columns, alive, window);
    if let Some(spare) = &spare {
        cold_path();
        words[..count].copy_from_slice(&spare[..count]);
    }
    count
}

/// With this many places behind the last, packing never takes its slow way.
pub(super) const SPARE_PLACES: usize = ROW_WINDOW.div_ceil(SHADE_WORDS);
