//! Joins what several threads draw. Batches and sprites are added in turn, and triangles side by side.

use std::mem;
use std::ops::Range;

use super::batch::NewBatch;
use super::room::{Destination, Part, Room, Start};
use super::{Batch, DrawData, Geometry, Triangles};
use crate::base::relay::{Stages, relay};

/// What one thread draws at a time.
#[derive(Default)]
pub(crate) struct Share {
    data: DrawData,
    /// Its batches of triangles.
    parts: Vec<Part>,
}

/// Draw data whose triangles are held apart, for threads to fill. They go back even if a hook panics.
struct Parted<'a> {
    rest: &'a mut DrawData,
    triangles: Triangles,
}

impl Drop for Parted<'_> {
    fn drop(&mut self) {
        self.rest.triangles = mem::take(&mut self.triangles);
    }
}

impl DrawData {
    /// Gives the draw calls that drawing one piece after another would, as far as it has room without
    /// growing. Says how many pieces that was.
    pub(crate) fn draw_in_shares<Piece: Send>(
        &mut self,
        pieces: impl Iterator<Item = Piece> + Send,
        shares: &mut Vec<Share>,
        draw: impl Fn(Piece, &mut Self) + Sync,
    ) -> usize {
        self.triangle_list.forget(|_| {});
        let mut settings = self.settings;
        settings.is_a_share = true;
        let Parted { rest, triangles } =
            &mut Parted { triangles: mem::take(&mut self.triangles), rest: self };
        let mut room = Room::behind(triangles);
        let stages = Stages {
            build: |piece, Share { data, .. }: &mut Share| {
                data.clear();
                data.settings = settings;
                draw(piece, data);
            },
            admit: |share: &mut Share| {
                let destination = room.split_off(&share.data.triangles)?;
                rest.admit(share, destination.start);
                Some(destination)
            },
            deliver: |destination: Destination<'_>, share: &mut Share| {
                destination.fill(&share.data.triangles, &share.data.backlog, &share.parts);
            },
        };
        let admitted = relay(pieces, shares, stages);
        // Their batches would keep an unloaded effect's pictures alive.
        for Share { data, .. } in shares {
            data.clear();
            data.release_leftovers();
        }
        admitted
    }

    /// Adds all of a share but its triangles, which are to go to `start`. It needs none of its own.
    fn admit(&mut self, Share { data, parts }: &mut Share, start: Start) {
        self.particle_count += data.particle_count;
        parts.clear();
        data.for_each_batch(|batch, distorts| {
            if let Geometry::Triangles(indices) = &batch.geometry {
                let moved = self.moved_triangles(data, batch, start);
                let shift = self.batches.add(moved, distorts);
                parts.push(Part {
                    indices: indices.clone(),
                    corners: batch.corners.clone(),
                    shift,
                });
            } else {
                let sprites = self.copy(data, batch, 1);
                self.batches.add(sprites, distorts);
            }
        });
        self.turn_to(None, 0.0);
    }

    fn moved_triangles<'a>(&mut self, from: &Self, batch: &'a Batch, start: Start) -> NewBatch<'a> {
        let moved = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        self.turn_to(batch.instance, batch.depth);
        NewBatch {
            material: &batch.material,
            geometry: Geometry::Triangles(moved(batch.geometry.range(), start.index)),
            corners: moved(&batch.corners, start.corner),
            layer: batch.layer,
            shaded: batch.shaded.map(|shaded| {
                self.shaded(&from.constants()[shaded.constants], start.shade + shaded.first_shade)
            }),
        }
    }
}
