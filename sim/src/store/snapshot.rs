//! A copy of the whole state that describes itself.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hash::hash_from_scratch;
use super::{ColumnInfo, Record, StateHash};
use crate::codec::{self, DecodeError};

const HEADER_LIMIT: usize = 64 << 20;

/// Every column of a simulation at one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The names behind the ids in the columns.
    pub legend: Arc<Legend>,
    /// In the order that they are hashed.
    pub columns: Vec<ColumnData>,
}

/// One column of a snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnData {
    /// Its name and layout.
    pub info: Arc<ColumnInfo>,
    /// Its rows, end to end.
    pub bytes: Vec<u8>,
}

/// Authored names, in id order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legend {
    /// Abilities.
    pub abilities: Vec<AbilityLegend>,
    /// Effects.
    pub effects: Vec<String>,
    /// Controllers.
    pub controllers: Vec<String>,
    /// Players.
    pub players: Vec<String>,
}

/// The names inside one ability.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbilityLegend {
    /// The ability.
    pub name: String,
    /// Its tasks in reading order, nested ones included: a coroutine's `task` indexes this.
    pub tasks: Vec<String>,
    /// What each variable slot holds: a name, and whether it is an entity or else a number.
    pub slots: Vec<(String, bool)>,
}

impl Snapshot {
    /// The state's hash, computed from scratch.
    pub fn hash(&self) -> StateHash {
        hash_from_scratch(self.columns.iter().map(|column| column.bytes.as_slice()))
    }

    /// The column with this name.
    pub fn column(&self, name: &str) -> Option<&ColumnData> {
        self.columns.iter().find(|column| column.info.name == name)
    }

    /// Appends the legend, and each column's layout and size in bytes, as [`codec`] writes them;
    /// then each column's rows.
    pub fn encode(&self, out: &mut Vec<u8>) {
        let layouts: Vec<_> =
            self.columns.iter().map(|column| (&column.info, column.bytes.len() as u64)).collect();
        codec::encode(&(&self.legend, layouts), out);
        self.columns.iter().for_each(|column| out.extend_from_slice(&column.bytes));
    }

    /// Reads what [`Self::encode`] wrote. Values are checked when the snapshot is restored.
    pub fn decode(mut bytes: &[u8]) -> Result<Self, DecodeError> {
        let (legend, layouts): (_, Vec<(Arc<ColumnInfo>, usize)>) =
            codec::decode::<_, HEADER_LIMIT>(&mut bytes)?;
        let mut columns = Vec::new();
        for (info, size) in layouts {
            let is_whole = info.is_sound() && size.is_multiple_of(info.row_bytes());
            let Some(rows) = bytes.split_off(..size).filter(|_| is_whole) else {
                return Err(DecodeError(format!("column {:?} is not whole rows", info.name)));
            };
            columns.push(ColumnData { info, bytes: rows.to_vec() });
        }
        if !bytes.is_empty() {
            return Err(DecodeError("bytes follow the last column".into()));
        }
        Ok(Self { legend, columns })
    }
}

impl ColumnData {
    /// The rows, read as the type that they were written as.
    pub fn rows<T: Record>(&self) -> impl ExactSizeIterator<Item = T> + Clone {
        self.bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }
}
