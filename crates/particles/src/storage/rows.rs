//! Some rows of a chunk, to read.

use bytemuck::cast_slice;

use super::{Column, Layout};
use crate::base::simd::{LaneSet, Xy};

#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub layout: &'a Layout,
    pub(super) cells: &'a [f32],
    pub(super) stride: usize,
    pub(super) start: usize,
    pub(super) len: usize,
    pub alive: &'a [LaneSet],
}

/// The columns that every layout has.
pub(crate) struct BasicColumns<'a> {
    pub seed: &'a [u32],
    pub trigger: &'a [u32],
    pub position: Xy<&'a [f32]>,
    pub velocity: Xy<&'a [f32]>,
    pub age: &'a [f32],
    pub life: &'a [f32],
    pub size: &'a [f32],
    pub rotation: &'a [f32],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn at(&self, index: usize) -> &'a [f32] {
        let start = index * self.stride + self.start;
        &self.cells[start..start + self.len]
    }

    #[inline(always)]
    pub fn basic(&self) -> BasicColumns<'a> {
        let mut rest = self.cells;
        let mut next = || {
            let column;
            (column, rest) = rest.split_at(self.stride);
            &column[self.start..][..self.len]
        };
        BasicColumns {
            seed: cast_slice(next()),
            trigger: cast_slice(next()),
            position: Xy { x: next(), y: next() },
            velocity: Xy { x: next(), y: next() },
            age: next(),
            life: next(),
            size: next(),
            rotation: next(),
        }
    }

    #[inline(always)]
    pub fn optional(&self, column: Column) -> Option<&'a [f32]> {
        Some(self.at(self.layout.index(column)?))
    }

    #[inline(always)]
    pub fn optional_xy(&self, x: Column, y: Column) -> Option<Xy<&'a [f32]>> {
        Some(Xy { x: self.optional(x)?, y: self.optional(y)? })
    }

    /// Red, green and blue.
    #[inline(always)]
    pub fn color(&self) -> Option<[&'a [f32]; 3]> {
        let red = self.layout.index(Column::Red)?;
        Some([self.at(red), self.at(red + 1), self.at(red + 2)])
    }
}
