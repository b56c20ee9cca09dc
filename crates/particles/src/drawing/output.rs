//! Plans an emitter's batches, and fills in its sprites.

use std::ops::Range;

use super::finish::Finish;
use super::moment::Painted;
use super::packing::{Packer, pack_shades};
use super::painter::{BATCH, batches};
use super::{Canvas, Counts, DrawData, Painter, Places, Sprite, fill_in_parallel};
use crate::Space;
use crate::base::HAS_SHORT_WAYS;
use crate::base::simd::{Lookahead, vectorized};
use crate::hooks::Appearance;
use crate::program::{Drawn, EmitterProgram, Look, Styles, UnderlayKind};
use crate::simulation::EmitterState;
use crate::storage::{Chunk, Column};

impl Counts {
    /// Of so many particles, without their underlays.
    fn of(look: &Look, particles: usize) -> Self {
        Self { sprites: particles, shades: if look.is_shaded { particles } else { 0 } }
    }
}

impl Painter<'_> {
    /// Plans and fills at once. A small pool fetches `ahead` meanwhile.
    #[inline]
    pub fn draw(&self, layer: i32, data: &mut DrawData, ahead: Lookahead) {
        let EmitterState { program, pool, .. } = self.running;
        // The short way, for most emitters of most effects.
        if HAS_SHORT_WAYS
            && let [only] = &pool.chunks[..]
            && let Some((look, styles)) = program.plain_sprites()
        {
            let places = data.add_plain_sprites(layer, &look.material, only.live());
            return self.pack(only, styles, places, ahead);
        }
        let first = data.planned();
        self.plan(layer, data);
        let (places, canvas) = data.places_from(first);
        self.fill(places, canvas, ahead);
    }

    /// Adds its batches: the strips whole, and places for the sprites.
    pub fn plan(&self, layer: i32, data: &mut DrawData) {
        let Drawn { sprites, ribbons, .. } = &self.running.program.drawn;
        let live = self.running.pool.live();
        data.particle_count += live;
        if !ribbons.is_empty() || sprites.iter().any(|look| !look.underlays.is_empty()) {
            self.plan_behind_sprites(layer, data);
        }
        if let Some(look) = sprites {
            data.plan_sprites(layer, look, None, live);
        }
    }

    #[inline(never)]
    fn plan_behind_sprites(&self, layer: i32, data: &mut DrawData) {
        let Drawn { sprites, ribbons, .. } = &self.running.program.drawn;
        for kind in [UnderlayKind::Shadow, UnderlayKind::Glow, UnderlayKind::Outline] {
            for ribbons in ribbons {
                if let Some(underlay) = ribbons.look.underlay(kind) {
                    data.add_strips(layer, self, ribbons, Some(underlay));
                }
            }
            if let Some(look) = sprites
                && let Some(underlay) = look.underlay(kind)
            {
                data.plan_sprites(layer, look, Some(underlay), self.running.pool.live());
            }
        }
        for ribbons in ribbons {
            data.add_strips(layer, self, ribbons, None);
        }
    }

    /// The places that it fills.
    pub fn counts(&self) -> Counts {
        let Some(look) = &self.running.program.drawn.sprites else { return Counts::default() };
        let live = self.running.pool.live();
        Counts { sprites: live * (1 + look.underlays.len()), ..Counts::of(look, live) }
    }

    /// The underlays' sprites come first, and then the particles' own. A small pool fetches `ahead` meanwhile.
    pub fn fill(
        &self,
        Places { sprites, shades }: Places<'_>,
        canvas: &mut Canvas,
        ahead: Lookahead,
    ) {
        let EmitterState { program, pool, .. } = self.running;
        let Some(look) = &program.drawn.sprites else { return };
        let behind = if look.underlays.is_empty() { 0 } else { look.underlays.len() * pool.live() };
        let mut own = Places { sprites: &mut sprites[behind..], shades: &mut *shades };
        match &pool.chunks[..] {
            [only] => self.fill_chunk(only, &mut own, canvas, ahead),
            _ => self.fill_chunks(look, own, canvas),
        }
        if behind > 0 || self.is_reversed() {
            self.copy_and_order(look, Places { sprites, shades });
        }
    }

    /// Makes the underlays from the particles' own sprites, and puts all in the order of drawing.
    #[inline(never)]
    fn copy_and_order(&self, look: &Look, Places { sprites, shades }: Places<'_>) {
        let live = self.running.pool.live();
        let (mut behind, own) = sprites.split_at_mut(look.underlays.len() * live);
        let own = &mut own[..live];
        let is_reversed = self.is_reversed();
        for underlay in &look.underlays {
            let copies = behind.split_off_mut(..live).unwrap_or_default();
            self.fill_underlay(underlay, own, copies);
            if is_reversed {
                copies.reverse();
            }
        }
        if is_reversed {
            own.reverse();
            shades[..Counts::of(look, live).shades].reverse();
        }
    }

    /// While a chunk of a large pool is packed, the next is fetched.
    #[inline(never)]
    fn fill_chunks(&self, look: &Look, mut places: Places<'_>, canvas: &mut Canvas) {
        let EmitterState { program, pool, .. } = self.running;
        let fill = |mut chunks: &[Chunk], mut places: Places<'_>, canvas: &mut Canvas| {
            while let Some(chunk) = chunks.split_off_first() {
                let next = match chunks.first() {
                    Some(next) if pool.outgrows_cache() => {
                        next.lookahead(program.working_set.drawn)
                    }
                    _ => Lookahead::NOTHING,
                };
                self.fill_chunk(chunk, &mut places, canvas, next);
            }
        };
        let places = places.split_off(Counts::of(look, pool.live()));
        let count = |chunk: &Chunk| Counts::of(look, chunk.live());
        fill_in_parallel(&pool.chunks, places, canvas, self.inputs.threads, &count, &fill);
    }

    /// Takes the places that it fills from the front of `places`.
    #[inline]
    fn fill_chunk(
        &self,
        chunk: &Chunk,
        places: &mut Places<'_>,
        canvas: &mut Canvas,
        next: Lookahead,
    ) {
        let program = &*self.running.program;
        let Some(styles) = program.styles_alone() else {
            return self.fill_by_canvas(chunk, places, canvas, next);
        };
        self.pack(chunk, styles, places.sprites, next);
        places.split_off(Counts { sprites: chunk.live(), shades: 0 });
    }

    /// Where no hook needs an [`Appearance`], looks go from the chunk to the sprites in one pass.
    #[inline(always)]
    fn pack(&self, chunk: &Chunk, styles: &Styles, sprites: &mut [Sprite], ahead: Lookahead) {
        if HAS_SHORT_WAYS && !styles.is_empty() {
            self.pack_styled(chunk, styles, sprites, ahead);
        } else if HAS_SHORT_WAYS && self.needs_only_curves() {
            self.pack_plainly(chunk, sprites, ahead);
        } else {
            self.pack_directly(chunk, sprites, ahead);
        }
    }

    #[inline(always)]
    fn pack_directly(&self, chunk: &Chunk, sprites: &mut [Sprite], ahead: Lookahead) {
        vectorized!(self.inputs.simd, |lanes| {
            let rows = chunk.read(&self.running.program.layout, chunk.rows());
            let moment = self.moment(&rows);
            let finish = self.sprite_finish(&moment.context);
            Packer::new(sprites, rows.alive, 1, &ahead).pack(lanes, rows.len(), &moment, &finish);
        });
    }

    /// The same for the commonest emitters, without asking in each block for what they lack.
    #[inline(always)]
    fn pack_plainly(&self, chunk: &Chunk, sprites: &mut [Sprite], ahead: Lookahead) {
        vectorized!(self.inputs.simd, |lanes| {
            let EmitterProgram { layout, hooks, .. } = &*self.running.program;
            let rows = chunk.read(layout, chunk.rows());
            let moment = self.plain_moment(&rows);
            let finish = Finish { curves: &hooks.last_curves, ..Finish::NOTHING };
            Packer::new(sprites, rows.alive, 1, &ahead).pack(lanes, rows.len(), &moment, &finish);
        });
    }

    #[inline(always)]
    fn needs_only_curves(&self) -> bool {
        let program = &self.running.program;
        self.inputs.space == Space::World
            && !program.layout.has_any(&[Column::PreviousX, Column::Height])
            && program.drawn.has_square_frames
            && self.tint.is_none()
            && self.pivot().is_none()
    }

    /// For an emitter with styles. They take registers that plain emitters need, so this is a kernel of its own.
    #[inline(always)]
    fn pack_styled(
        &self,
        chunk: &Chunk,
        styles: &Styles,
        sprites: &mut [Sprite],
        ahead: Lookahead,
    ) {
        vectorized!(self.inputs.simd, |lanes| {
            let EmitterProgram { layout, drawn, .. } = &*self.running.program;
            let rows = chunk.read(layout, chunk.rows());
            let moment = self.moment(&rows);
            let frame_count = drawn.frame_widths.len();
            let finish = self.sprite_finish(&moment.context);
            let looks = moment.styled(styles, chunk.own(layout, chunk.rows()), frame_count);
            let packer = Packer::new(sprites, rows.alive, frame_count, &ahead);
            packer.pack(lanes, rows.len(), &looks, &finish);
        });
    }

    #[inline(never)]
    fn fill_by_canvas(
        &self,
        chunk: &Chunk,
        places: &mut Places<'_>,
        canvas: &mut Canvas,
        next: Lookahead,
    ) {
        for rows in batches(chunk, BATCH) {
            let ahead = next.skip(rows.start);
            let filled = self.paint_and_pack(chunk, rows, places.reborrow(), canvas, ahead);
            places.split_off(filled);
        }
    }

    /// If it were inlined, all its addresses would be worked out ahead of a loop that most emitters go through once.
    #[inline(never)]
    fn paint_and_pack(
        &self,
        chunk: &Chunk,
        rows: Range<usize>,
        places: Places<'_>,
        canvas: &mut Canvas,
        ahead: Lookahead,
    ) -> Counts {
        let program = &*self.running.program;
        // The view from above comes between the space and the pivot.
        if program.is_seen_from_above() {
            return self.paint_batch(chunk, rows, canvas, |appearance| {
                let finish = Finish { pivot: self.pivot(), ..Finish::NOTHING };
                self.pack_painted(appearance, &finish, places, ahead)
            });
        }
        let mut appearance = self.start_values(chunk, rows, canvas);
        self.run_hooks(&program.hooks.draw_before_curves, &mut appearance);
        self.pack_painted(&appearance, &self.sprite_finish(&appearance.context), places, ahead)
    }

    fn pack_painted(
        &self,
        appearance: &Appearance<'_>,
        finish: &Finish<'_>,
        Places { sprites, shades }: Places<'_>,
        ahead: Lookahead,
    ) -> Counts {
        let is_shaded = self.running.program.drawn.sprites.as_ref().is_some_and(|it| it.is_shaded);
        if is_shaded && let Some(columns) = &appearance.shades {
            pack_shades(appearance, columns, shades);
        }
        let filled = vectorized!(self.inputs.simd, |lanes| {
            let looks = Painted::of(appearance);
            let packer = Packer::new(sprites, appearance.alive, appearance.frame_count(), &ahead);
            packer.pack(lanes, appearance.len(), &looks, finish)
        });
        Counts { sprites: filled, shades: if is_shaded { filled } else { 0 } }
    }
}
