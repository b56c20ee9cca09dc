//! All that is drawn in a frame.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::bytes_of;

use super::backlog::Backlog;
use super::batch::{NewBatch, Owner};
use super::on_demand::OnDemand;
use super::ordering::{Batches, Level};
use super::places::Planned;
use super::shading::{Constants, Shade, Shaded};
use super::sharing::Bench;
use super::strips::Strips;
use super::triangulating::{MOST_CORNERS, Triangulator};
use super::{Batch, Canvas, Counts, DistortionBatch, Geometry, Painter, Places, Sprite, Triangles};
use crate::program::{Look, RibbonProgram, Underlay};
use crate::{Bounds, InstanceId, Material, Vertex};

/// What to draw, for any engine: batches from back to front, and so by layer. Keep one and use it again.
#[derive(Clone, Default)]
pub struct DrawData {
    pub(super) sprites: Planned<Sprite>,
    pub(super) shades: Planned<Shade>,
    pub(super) triangles: Triangles,
    /// Where plain strips are built. Only a share keeps them there.
    pub(super) backlog: Backlog,
    benches: Vec<Bench>,
    pub(super) triangle_list: OnDemand<Vec<Vertex>>,
    pub(super) particle_count: usize,
    constants: Vec<Constants>,
    pub(super) batches: Batches,
    pub(super) settings: DrawSettings,
    canvas: Box<Canvas>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct DrawSettings {
    keeps_instances_apart: bool,
    view: Option<Bounds>,
    /// Whether it is what one of several threads draws, which shares out nothing further.
    pub is_a_share: bool,
}

impl DrawData {
    /// Nothing to draw yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, and keeps its memory and its settings. The next frame is likely to need the same materials,
    /// so it holds on to them until a [`System`](crate::System) has drawn into it, or it is cleared again.
    pub fn clear(&mut self) {
        self.sprites.count = 0;
        self.shades.count = 0;
        self.constants.clear();
        self.particle_count = 0;
        self.triangles.clear();
        self.backlog.clear();
        self.triangle_list.forget(|_| {});
        self.batches.clear();
    }

    /// Lets go of the last frame's materials that this one has not used.
    pub(crate) fn release_leftovers(&mut self) {
        self.batches.release_leftovers();
    }

    /// From now on, leaves out each emitter of which nothing is within this part of the world.
    /// What is left out is still simulated.
    pub fn set_view(&mut self, view: impl Into<Option<Bounds>>) {
        self.settings.view = view.into().map(|view| Bounds::around(view.min, view.max));
    }

    /// From now on, gives each instance batches of its own, so that [`Batch::instance`] says whose each
    /// is. That takes more draw calls.
    pub fn keep_instances_apart(&mut self, apart: bool) {
        self.settings.keeps_instances_apart = apart;
    }

    #[inline]
    pub(crate) fn is_a_share(&self) -> bool {
        // Without threads, the code for shares is left out of the download.
        cfg!(feature = "threads") && self.settings.is_a_share
    }

    /// Says whose the batches are that follow.
    #[inline]
    pub(crate) fn turn_to(&mut self, instance: Option<InstanceId>, depth: f32) {
        self.batches.owner = Owner { depth, instance };
        if self.settings.keeps_instances_apart {
            self.batches.close();
        }
    }

    /// How many of the [`batches`](Self::batches) are behind something of the game's that has this layer
    /// and [depth](crate::Instance::set_depth). Those with just the same are.
    pub fn batches_behind(&self, layer: i32, depth: f32) -> usize {
        self.batches().partition_point(|batch| Level::of(batch) <= Level { layer, depth })
    }

    #[inline]
    pub(crate) fn shows(&mut self, painter: &Painter<'_>) -> bool {
        self.settings.view.is_none_or(|view| painter.reaches(view, &mut self.canvas))
    }

    /// The draw calls. Neighbours of one material, layer and depth are already merged.
    pub fn batches(&self) -> &[Batch] {
        &self.batches.in_order().drawn
    }

    /// What displaces the scene, from back to front. An adapter can leave these out.
    pub fn distortions(&self) -> &[DistortionBatch] {
        &self.batches.in_order().distortions
    }

    /// How many particles it shows, whatever each is drawn with. A sprite that was pushed counts as one.
    pub fn particle_count(&self) -> usize {
        self.particle_count
    }

    /// The sprites of all batches.
    pub fn sprites(&self) -> &[Sprite] {
        self.sprites.as_slice()
    }

    /// The triangles of all batches.
    pub fn triangles(&self) -> &Triangles {
        &self.triangles
    }

    /// The same as a plain list, three vertices for each. It is made when it is first asked for.
    pub fn vertices(&self) -> &[Vertex] {
        let distorting = self.distortions().iter().map(|distortion| &distortion.batch);
        self.triangle_list
            .get(|list| self.triangles.expand(self.batches().iter().chain(distorting), list))
    }

    /// The shades of all sprites that are shaded. A glow, an outline and a shadow may share their particles'.
    pub fn shades(&self) -> &[Shade] {
        self.shades.as_slice()
    }

    /// The constants of all batches that are shaded.
    pub fn constants(&self) -> &[Constants] {
        &self.constants
    }

    /// A shaded batch's constants, and the shade of each of its sprites or corners.
    pub fn shading(&self, batch: &Batch) -> Option<(&Constants, &[Shade])> {
        let Shaded { constants, first_shade } = batch.shaded?;
        let all = match batch.geometry {
            Geometry::Sprites(_) => self.shades(),
            Geometry::Triangles(_) => self.triangles.shades(),
        };
        let shades = all.get(first_shade..)?.get(..batch.shade_count())?;
        Some((self.constants.get(constants)?, shades))
    }

    /// Adds one of its batches to a mesh, for an engine without instancing.
    pub fn expand(&self, batch: &Batch, vertices: &mut Vec<Vertex>, indices: &mut Vec<u32>) {
        match batch.geometry.clone() {
            Geometry::Sprites(range) => {
                for sprite in self.sprites().get(range).unwrap_or_default() {
                    indices.extend(Sprite::INDICES.map(|corner| vertices.len() as u32 + corner));
                    vertices.extend(sprite.corners(&batch.material));
                }
            }
            Geometry::Triangles(range) => {
                let first = vertices.len() as u32;
                let (corners, own) = self.triangles.of(range, batch.corners.clone());
                vertices.extend(corners);
                indices.extend(own.iter().map(|index| first + index));
            }
        }
    }

    /// Adds sprites of the caller's own, such as a backdrop, on top of what is on that layer at depth 0.
    pub fn push(&mut self, layer: i32, material: &Arc<Material>, sprites: &[Sprite]) {
        let first = self.sprites.count;
        self.sprites.extend(sprites.iter().copied());
        self.particle_count += sprites.len();
        let geometry = Geometry::Sprites(first..self.sprites.count);
        self.add(NewBatch { material, geometry, corners: 0..0, layer, shaded: None }, false);
    }

    /// Adds triangles of the caller's own, on top of what is on that layer at depth 0.
    pub fn push_triangles(
        &mut self,
        layer: i32,
        material: &Arc<Material>,
        triangles: &[[Vertex; 3]],
    ) {
        let before = self.triangles.counts();
        let Triangles { corners, widths, indices, .. } = &mut self.triangles;
        let count = 3 * triangles.len();
        corners.grow(count).copy_from_slice(triangles.as_flattened());
        widths.grow(count).fill(1.0);
        indices.extend(0..count as u32);
        self.add(self.triangles_since(before, material, layer, None), false);
    }

    pub(super) fn add(&mut self, batch: NewBatch<'_>, distorts: bool) {
        self.triangle_list.forget(|_| {});
        let range = batch.geometry.range().clone();
        let shift = self.batches.add(batch, distorts);
        if shift > 0 {
            self.shift_indices(range, shift);
        }
    }

    /// Leaves out the gaps, whose indices are worked out when they are filled.
    fn shift_indices(&mut self, range: Range<usize>, shift: u32) {
        let indices = self.triangles.indices.as_mut_slice();
        let mut start = range.start;
        for (gap, _) in self.backlog.gaps_within(&range) {
            indices[start..gap.indices.start].iter_mut().for_each(|index| *index += shift);
            start = gap.indices.end;
        }
        indices[start..range.end].iter_mut().for_each(|index| *index += shift);
    }

    /// A batch of those that were added since there were only these indices and corners.
    pub(super) fn triangles_since<'a>(
        &self,
        (indices, corners): (usize, usize),
        material: &'a Arc<Material>,
        layer: i32,
        shaded: Option<Shaded>,
    ) -> NewBatch<'a> {
        let geometry = Geometry::Triangles(indices..self.triangles.indices.count);
        NewBatch {
            material,
            geometry,
            corners: corners..self.triangles.corners.count,
            layer,
            shaded,
        }
    }

    pub(super) fn shaded(&mut self, constants: &Constants, first_shade: usize) -> Shaded {
        /// Instances of one effect follow each other, so equal constants are seldom further back.
        const RECENT: usize = 8;
        let mut recent = self.constants.iter().enumerate().rev().take(RECENT);
        let known = recent
            .find(|(_, other)| bytes_of(*other) == bytes_of(constants))
            .map(|(place, _)| place);
        let constants = known.unwrap_or_else(|| {
            self.constants.push(*constants);
            self.constants.len() - 1
        });
        Shaded { constants, first_shade }
    }

    pub(crate) fn planned(&self) -> Counts {
        Counts { sprites: self.sprites.count, shades: self.shades.count }
    }

    /// Plans the batch of `count` particles, or of one of their underlays, which come first and share
    /// their shades. [`Self::places_from`] then makes the places.
    #[inline]
    pub(super) fn plan_sprites(
        &mut self,
        layer: i32,
        look: &Look,
        underlay: Option<&Underlay>,
        count: usize,
    ) {
        let (material, constants) = look.part(underlay);
        let shaded = constants.map(|constants| self.shaded(constants, self.shades.count));
        if shaded.is_some() && underlay.is_none() {
            self.shades.count += count;
        }
        let geometry = Geometry::Sprites(self.sprites.count..self.sprites.count + count);
        self.sprites.count += count;
        let batch = NewBatch { material, geometry, corners: 0..0, layer, shaded };
        self.batches.add(batch, look.distorts);
    }

    /// Adds a batch of `count` particles that are not shaded, and gives their places, with some to spare.
    #[inline(always)]
    pub(super) fn add_plain_sprites(
        &mut self,
        layer: i32,
        material: &Arc<Material>,
        count: usize,
    ) -> &mut [Sprite] {
        let first = self.sprites.count;
        self.sprites.count += count;
        self.particle_count += count;
        let geometry = Geometry::Sprites(first..first + count);
        self.batches
            .add(NewBatch { material, geometry, corners: 0..0, layer, shaded: None }, false);
        self.sprites.places_from(first)
    }

    /// Adds the batch of some ribbons, or of one of their underlays, whole.
    pub(super) fn add_strips(
        &mut self,
        layer: i32,
        painter: &Painter<'_>,
        ribbons: &RibbonProgram,
        underlay: Option<&Underlay>,
    ) {
        if self.triangles.corners.count >= MOST_CORNERS {
            return;
        }
        let (material, constants) = ribbons.look.part(underlay);
        let shaded = constants.map(|constants| self.shaded(constants, self.triangles.shades.count));
        let before @ (first_index, _) = self.triangles.counts();
        // A gap cannot be reversed.
        let leaves_gaps = self.is_a_share() && !painter.is_reversed();
        let target =
            Triangulator::new(Strips { ribbons, underlay }, &mut self.triangles, &mut self.backlog);
        painter.triangulate(target.leaving_gaps(leaves_gaps), &mut self.benches, &mut self.canvas);
        if painter.is_reversed() {
            self.triangles.indices.as_mut_slice()[first_index..].reverse();
        }
        self.add(self.triangles_since(before, material, layer, shaded), ribbons.look.distorts);
    }

    /// The places that have been planned since there were only `first`.
    #[inline]
    pub(crate) fn places_from(&mut self, first: Counts) -> (Places<'_>, &mut Canvas) {
        let sprites = self.sprites.places_from(first.sprites);
        let shades = self.shades.places_from(first.shades);
        (Places { sprites, shades }, &mut self.canvas)
    }
}

impl std::fmt::Debug for DrawData {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.batches()).finish()
    }
}
