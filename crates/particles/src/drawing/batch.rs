//! Draw calls.

use std::ops::Range;
use std::sync::Arc;

use super::shading::{Picture, Shaded};
use crate::{InstanceId, Material};

/// What a [`Batch`] draws. There will be no other kinds, so an adapter can draw all there is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// A part of [`DrawData::sprites`](crate::DrawData::sprites).
    Sprites(Range<usize>),
    /// A part of [`DrawData::vertices`](crate::DrawData::vertices), three for each triangle,
    /// and the same part of [`Triangles::indices`](crate::Triangles::indices).
    Triangles(Range<usize>),
}

impl Geometry {
    pub(super) fn range(&self) -> &Range<usize> {
        let (Self::Sprites(range) | Self::Triangles(range)) = self;
        range
    }
}

/// One draw call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// What it is drawn with.
    pub material: Arc<Material>,
    /// What it draws.
    pub geometry: Geometry,
    /// Its emitter's layer plus its instance's.
    pub layer: i32,
    /// Its instance's [depth](crate::Instance::set_depth), by which it is ordered on its layer.
    pub depth: f32,
    /// The instance of a [`System`](crate::System) that it is from, if that is just one. See
    /// [`DrawData::keep_instances_apart`](crate::DrawData::keep_instances_apart).
    pub instance: Option<InstanceId>,
    /// For triangles, the part of [`Triangles::corners`](crate::Triangles::corners) that they use.
    pub corners: Range<usize>,
    /// What it needs beyond a tinted picture, if anything. See [`shading`](crate::shading).
    pub shaded: Option<Shaded>,
}

impl Batch {
    /// Its material's [`pictures`](Material::pictures), with the first as this batch needs it: plain
    /// triangles name no frame, so they show [`Material::image`] itself and not the sheet.
    pub fn pictures(&self) -> [Option<Picture>; 5] {
        let material = &self.material;
        let mut pictures = material.pictures();
        if matches!(self.geometry, Geometry::Triangles(_)) && self.shaded.is_none() {
            pictures[0] = Some(Picture::new(Arc::clone(&material.image), material.sampling()));
        }
        pictures
    }

    /// Whether it is sprites that each show all of one tinted picture, and so need nothing but a [`Sprite`](crate::Sprite).
    pub fn is_simple(&self) -> bool {
        matches!(self.geometry, Geometry::Sprites(_))
            && self.shaded.is_none()
            && self.material.is_whole()
    }

    /// How many shades it has, if it is shaded.
    pub(super) fn shade_count(&self) -> usize {
        match &self.geometry {
            Geometry::Sprites(range) => range.len(),
            Geometry::Triangles(_) => self.corners.len(),
        }
    }
}

/// Particles that are not drawn, and displace what is behind them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DistortionBatch {
    /// The particles. It is always shaded.
    pub batch: Batch,
    /// How many of [`DrawData::batches`](crate::DrawData::batches) are behind them.
    pub behind: usize,
}

/// Whose the batches are that are being added.
#[derive(Clone, Copy, Default)]
pub(super) struct Owner {
    pub depth: f32,
    pub instance: Option<InstanceId>,
}

/// A [`Batch`] that may only lengthen another, and so does not yet hold its material.
pub(super) struct NewBatch<'a> {
    pub material: &'a Arc<Material>,
    pub geometry: Geometry,
    pub corners: Range<usize>,
    pub layer: i32,
    pub shaded: Option<Shaded>,
}

impl NewBatch<'_> {
    pub fn into_batch(self, Owner { depth, instance }: Owner) -> Batch {
        let Self { material, geometry, corners, layer, shaded } = self;
        Batch { material: Arc::clone(material), geometry, corners, layer, depth, instance, shaded }
    }

    /// `old` has its material already.
    #[inline(always)]
    pub fn overwrite(self, old: &mut Batch, owner: Owner) {
        let Batch { material: _, geometry, layer, depth, instance, corners, shaded } = old;
        *geometry = self.geometry;
        *layer = self.layer;
        *depth = owner.depth;
        *instance = owner.instance;
        *corners = self.corners;
        *shaded = self.shaded;
    }

    /// Makes itself part of `last` if it can, and then gives what must be added to its indices, if it has any.
    #[inline(always)]
    pub fn join(&self, last: &mut Batch) -> Option<u32> {
        let length = last.shade_count();
        let next_shades =
            last.shaded.map(|it| Shaded { first_shade: it.first_shade + length, ..it });
        let is_alike = last.layer == self.layer
            && next_shades == self.shaded
            && (Arc::ptr_eq(&last.material, self.material) || last.material == *self.material);
        match (&mut last.geometry, &self.geometry) {
            (Geometry::Sprites(earlier), Geometry::Sprites(added))
                if is_alike && earlier.end == added.start =>
            {
                earlier.end = added.end;
                Some(0)
            }
            (Geometry::Triangles(earlier), Geometry::Triangles(added))
                if is_alike
                    && earlier.end == added.start
                    && last.corners.end == self.corners.start =>
            {
                earlier.end = added.end;
                last.corners.end = self.corners.end;
                Some(length as u32)
            }
            _ => None,
        }
    }
}
