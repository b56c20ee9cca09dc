//! Where particles are kept: columns, in chunks, in a pool.

mod chunk;
mod layout;
mod pool;
pub(crate) mod row_set;

pub(crate) use chunk::{Chunk, Columns};
pub(crate) use layout::{Column, Layout};
pub(crate) use pool::Pool;

pub(crate) use row_set::members;
