//! A vertex buffer of any length.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

use crate::Gpu;

/// Items in one page: whole triangles, and well under the smallest limit on a buffer's size.
const PAGE: usize = 3 << 18;

/// Items in as many buffers as they need.
pub(crate) struct PagedBuffer<T> {
    pages: Vec<wgpu::Buffer>,
    item: PhantomData<T>,
}

impl<T: Pod> PagedBuffer<T> {
    pub fn new() -> Self {
        Self { pages: Vec::new(), item: PhantomData }
    }

    pub fn upload(&mut self, gpu: &Gpu, items: &[T]) {
        for (index, page) in items.chunks(PAGE).enumerate() {
            let bytes: &[u8] = bytemuck::cast_slice(page);
            if self.pages.get(index).is_none_or(|buffer| buffer.size() < bytes.len() as u64) {
                self.pages.truncate(index);
                let size = (page.len().next_power_of_two().min(PAGE) * size_of::<T>()) as u64;
                self.pages.push(
                    gpu.buffer(size, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST),
                );
            }
            gpu.queue.write_buffer(&self.pages[index], 0, bytes);
        }
    }

    /// The part of each page that `items` covers, and how many items that is.
    pub fn slices(
        &self,
        items: Range<usize>,
    ) -> impl Iterator<Item = (wgpu::BufferSlice<'_>, u32)> {
        (items.start / PAGE..items.end.div_ceil(PAGE)).map(move |page| {
            let first = items.start.saturating_sub(page * PAGE);
            let end = (items.end - page * PAGE).min(PAGE);
            let bytes = (first * size_of::<T>()) as u64..(end * size_of::<T>()) as u64;
            (self.pages[page].slice(bytes), (end - first) as u32)
        })
    }
}
