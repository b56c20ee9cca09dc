//! Where particles are kept: columns, in chunks, in a pool.

mod chunk;
mod columns;
mod layout;
mod own_columns;
mod pool;
mod row_set;
mod rows;
mod signal;

pub(crate) use chunk::{Chunk, FirstPassColumns};
pub(crate) use columns::Columns;
pub(crate) use layout::{Column, Layout, ModifierSlot};
pub use own_columns::OwnColumns;
pub(crate) use pool::Pool;
pub(crate) use row_set::{lanes_of, members};
pub(crate) use rows::Rows;
pub(crate) use signal::{Cause, Fates, Signal};
