//! Room in the draw data that is planned first, and then filled across threads.

use std::iter::Sum;
use std::ops::Sub;

use super::packing::SPARE_PLACES;
use super::shading::Shade;
use super::{Canvas, Sprite};
use crate::base::parallel;

/// How many places there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Counts {
    pub sprites: usize,
    pub shades: usize,
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(each: I) -> Self {
        each.fold(Self::default(), |sum, more| Self {
            sprites: sum.sprites + more.sprites,
            shades: sum.shades + more.shades,
        })
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, fewer: Self) -> Self {
        Self { sprites: self.sprites - fewer.sprites, shades: self.shades - fewer.shades }
    }
}

/// They are filled from the front, so whoever fills some may overwrite those behind.
pub(crate) struct Places<'a> {
    pub sprites: &'a mut [Sprite],
    pub shades: &'a mut [Shade],
}

impl Places<'_> {
    #[inline]
    pub fn reborrow(&mut self) -> Places<'_> {
        Places { sprites: self.sprites, shades: self.shades }
    }

    /// Takes the first places away.
    #[inline]
    pub fn split_off(&mut self, counts: Counts) -> Self {
        Self {
            sprites: self.sprites.split_off_mut(..counts.sprites).unwrap_or_default(),
            shades: self.shades.split_off_mut(..counts.shades).unwrap_or_default(),
        }
    }
}

/// Gives runs of `items` their shares of `places` to fill, across threads where that pays.
pub(crate) fn fill_in_parallel<T: Sync>(
    items: &[T],
    places: Places<'_>,
    canvas: &mut Canvas,
    threads: bool,
    count: &(impl Fn(&T) -> Counts + Sync),
    fill: &(impl Fn(&[T], Places<'_>, &mut Canvas) + Sync),
) {
    fill_in_halves(items, 0, places, canvas, threads, count, fill);
}

fn fill_in_halves<T: Sync>(
    items: &[T],
    halvings: u32,
    mut places: Places<'_>,
    canvas: &mut Canvas,
    threads: bool,
    count: &(impl Fn(&T) -> Counts + Sync),
    fill: &(impl Fn(&[T], Places<'_>, &mut Canvas) + Sync),
) {
    if parallel::worth_splitting(threads, items.len(), || places.sprites.len())
        && !parallel::is_fine_enough(halvings)
    {
        let (left, right) = items.split_at(items.len() / 2);
        let first = places.split_off(left.iter().map(count).sum());
        let halvings = halvings + 1;
        parallel::join(
            || fill_in_halves(left, halvings, first, canvas, threads, count, fill),
            || fill_in_halves(right, halvings, places, &mut Canvas::new(), threads, count, fill),
        );
    } else {
        fill(items, places, canvas);
    }
}

/// A list whose places are counted before they are made, and need not be zeroed again.
#[derive(Clone, Default)]
pub(super) struct Planned<T> {
    items: Vec<T>,
    pub count: usize,
}

impl<T: Clone + Default> Planned<T> {
    pub fn as_slice(&self) -> &[T] {
        &self.items[..self.count]
    }

    /// Makes the places that have been counted, and gives those from `first` on, with some to spare.
    #[inline]
    pub fn places_from(&mut self, first: usize) -> &mut [T] {
        let count = self.count + SPARE_PLACES;
        if count > self.items.len() {
            self.make_places(count);
        }
        &mut self.items[first..count]
    }

    #[cold]
    fn make_places(&mut self, count: usize) {
        // A steady count wobbles by about its square root. Doubling would waste far more.
        let roomy = count + 16 * count.isqrt() + count / 32 + 256;
        self.items.reserve_exact(roomy - self.items.len());
        self.items.resize(roomy, T::default());
    }

    /// At least `most` places after those that are counted.
    #[inline]
    pub fn room(&mut self, most: usize) -> &mut [T] {
        let count = self.count;
        if count + most > self.items.len() {
            self.items.resize((count + most) / 4 * 5 + 64, T::default());
        }
        &mut self.items[count..]
    }

    /// Counts so many more, and gives their places.
    #[inline]
    pub fn grow(&mut self, more: usize) -> &mut [T] {
        self.room(more);
        self.count += more;
        &mut self.items[self.count - more..self.count]
    }

    /// The places that it has after those that are counted.
    pub fn spare(&mut self) -> Spare<'_, T> {
        Spare { places: &mut self.items[self.count..], count: &mut self.count }
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items[..self.count]
    }

    /// Adds every `stride`th of `items`.
    pub fn extend_thinned(&mut self, items: &[T], stride: usize) {
        if stride == 1 {
            self.grow(items.len()).clone_from_slice(items);
        } else {
            self.extend(items.iter().cloned().step_by(stride));
        }
    }

    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        let first = self.count;
        self.count += items.len();
        for (place, item) in self.places_from(first).iter_mut().zip(items) {
            *place = item;
        }
    }
}

/// Places of a [`Planned`] list that can be given out to several threads, since it cannot grow meanwhile.
pub(super) struct Spare<'a, T> {
    places: &'a mut [T],
    count: &'a mut usize,
}

impl<'a, T> Spare<'a, T> {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The places before these.
    pub fn counted(&self) -> usize {
        *self.count
    }

    /// Counts so many more, and gives their places.
    pub fn take(&mut self, more: usize) -> &'a mut [T] {
        let places = self.places.split_off_mut(..more).unwrap_or_default();
        *self.count += places.len();
        places
    }
}
