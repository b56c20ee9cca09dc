//! Where particles are kept: columns, in chunks, in a pool.

mod chunk;
mod layout;
mod pool;

pub(crate) use chunk::{Chunk, Columns};
pub(crate) use layout::{Column, Layout};
pub(crate) use pool::Pool;

/// The indices in a set that has one bit for each particle, rising.
pub(crate) fn members(set: &[u8]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(byte, &bits)| lanes_of(bits).map(move |bit| byte * 8 + bit))
}

/// The bits that are set, rising.
#[inline]
pub(crate) fn lanes_of(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
