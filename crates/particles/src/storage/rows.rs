//! Some rows of a chunk, to read.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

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

/// The columns that every layout has, to read or to write.
pub(crate) struct BasicColumns<Floats, Words> {
    pub seed: Words,
    pub trigger: Words,
    pub position: Xy<Floats>,
    pub velocity: Xy<Floats>,
    pub age: Floats,
    pub life: Floats,
    pub size: Floats,
    pub rotation: Floats,
}

impl<Floats, Words> BasicColumns<Floats, Words> {
    /// `next` gives a chunk's columns from the first on.
    #[inline(always)]
    fn take(mut next: impl FnMut() -> Floats, cast: impl Fn(Floats) -> Words) -> Self {
        Self {
            seed: cast(next()),
            trigger: cast(next()),
            position: Xy { x: next(), y: next() },
            velocity: Xy { x: next(), y: next() },
            age: next(),
            life: next(),
            size: next(),
            rotation: next(),
        }
    }
}

impl<'a> BasicColumns<&'a mut [f32], &'a mut [u32]> {
    #[inline(always)]
    pub(super) fn of(mut cells: &'a mut [f32], stride: usize, rows: &Range<usize>) -> Self {
        Self::take(
            #[inline(always)]
            || {
                let (column, rest) = std::mem::take(&mut cells).split_at_mut(stride);
                cells = rest;
                &mut column[rows.clone()]
            },
            cast_slice_mut,
        )
    }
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
    pub fn basic(&self) -> BasicColumns<&'a [f32], &'a [u32]> {
        let mut rest = &self.cells[..Layout::BASIC * self.stride];
        let next = || {
            let column;
            (column, rest) = rest.split_at(self.stride);
            &column[self.start..][..self.len]
        };
        BasicColumns::take(next, cast_slice)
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
