//! Copies one frame's draw data into another's.

use super::batch::NewBatch;
use super::{Batch, DrawData, Geometry};

impl DrawData {
    /// Adds every `stride`th sprite and pair of triangles of `other`, on top of what is on each layer.
    /// With a stride of 1 that is all of it. A higher one thins a crowd for a slow device.
    pub fn append(&mut self, other: &Self, stride: usize) {
        self.particle_count += other.particle_count / stride.max(1);
        other.for_each_batch(|batch, distorts| {
            let copy = self.copy(other, batch, stride.max(1));
            self.add(copy, distorts);
        });
        self.turn_to(None, 0.0);
    }

    /// From back to front, each with whether it distorts.
    pub(super) fn for_each_batch(&self, mut visit: impl FnMut(&Batch, bool)) {
        let mut distortions = self.distortions();
        for index in 0..=self.batches().len() {
            let here = distortions.partition_point(|distortion| distortion.behind <= index);
            for distortion in distortions.split_off(..here).unwrap_or_default() {
                visit(&distortion.batch, true);
            }
            if let Some(batch) = self.batches().get(index) {
                visit(batch, false);
            }
        }
    }

    pub(super) fn copy<'a>(
        &mut self,
        other: &Self,
        batch: &'a Batch,
        stride: usize,
    ) -> NewBatch<'a> {
        let Batch { material, layer, .. } = batch;
        self.turn_to(batch.instance, batch.depth);
        let shading = other.shading(batch);
        match batch.geometry.clone() {
            Geometry::Sprites(range) => {
                let shaded = shading.map(|(constants, shades)| {
                    let shaded = self.shaded(constants, self.shades.count);
                    self.shades.extend_thinned(shades, stride);
                    shaded
                });
                let first = self.sprites.count;
                self.sprites.extend_thinned(&other.sprites()[range], stride);
                let geometry = Geometry::Sprites(first..self.sprites.count);
                NewBatch { material, geometry, corners: 0..0, layer: *layer, shaded }
            }
            Geometry::Triangles(range) => {
                let shaded = shading.map(|(constants, shades)| {
                    let shaded = self.shaded(constants, self.triangles.shades.count);
                    self.triangles.shades.grow(shades.len()).copy_from_slice(shades);
                    shaded
                });
                let before = self.triangles.counts();
                let (corners, indices) = other.triangles.of(range, batch.corners.clone());
                let widths = &other.triangles.widths()[batch.corners.clone()];
                self.triangles.corners.grow(corners.len()).copy_from_slice(corners);
                self.triangles.widths.grow(widths.len()).copy_from_slice(widths);
                let at_once = if stride == 1 { indices.len().max(1) } else { 6 };
                for piece in indices.chunks(at_once).step_by(stride) {
                    self.triangles.indices.grow(piece.len()).copy_from_slice(piece);
                }
                self.triangles_since(before, material, *layer, shaded)
            }
        }
    }
}
