//! The column store. All state is plain data in named, typed, little-endian columns, and one
//! list of them drives the hash, snapshots and the undo ring.

mod bit_set;
mod column;
mod hash;
mod journal;
mod lists;
mod record;
mod snapshot;
mod table;
mod timers;

pub use column::Column;
pub use hash::{PAGE_BYTES, StateHash};
pub use record::{ColumnInfo, Field, FieldType, Record, Rows};
pub use snapshot::{AbilityLegend, ColumnData, Legend, Snapshot};

pub(crate) use bit_set::{BitSet, ones};
pub(crate) use column::AnyColumn;
pub(crate) use hash::hash_columns;
pub(crate) use lists::{Lists, NO_ROW};
pub(crate) use table::{Link, Owned, Table};
pub(crate) use timers::{NEVER, Timers};

#[cfg(target_endian = "big")]
compile_error!("columns are hashed and saved as they lie in memory, which must be little-endian");
