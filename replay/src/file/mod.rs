//! The bytes of replays, saved states and bundles. `docs/replays.md` describes them.

mod block;
pub(crate) mod commands;
pub mod deflate;
pub(crate) mod header;
pub mod state;

use std::fmt;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

pub(crate) use block::{Block, BlockKind, BlockReader, BlockWriter, Place};

use crate::Error;

/// Rises when the bytes change, which a change of behaviour alone never makes them do.
pub const FORMAT_VERSION: u32 = 1;

/// What one of our files holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A [`Replay`](crate::Replay).
    Replay,
    /// A [`SavedState`](crate::SavedState).
    State,
    /// A [`Bundle`](crate::Bundle).
    Bundle,
}

/// What to do about a file that is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Leave it, and fail with [`Error::Exists`].
    Never,
    /// Replace it.
    Allow,
}

/// Why a block's content makes no sense, for a [`Damage`](crate::Damage).
pub(crate) type Malformed = Box<dyn std::error::Error>;

impl FileKind {
    /// What the file at `path` holds.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(BlockReader::new(File::open(path)?)?.kind)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Replay => "a replay",
            Self::State => "a saved state",
            Self::Bundle => "a desync bundle",
        })
    }
}

impl Overwrite {
    /// Opens a file to write.
    pub fn create(self, path: &Path) -> Result<File, Error> {
        let file = if self == Self::Allow { File::create(path) } else { File::create_new(path) };
        file.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Error::Exists,
            _ => error.into(),
        })
    }
}

/// Waits until the file is on the disk, which is also when some systems tell of a failed write.
/// A pipe or a device has nothing to wait for.
pub fn sync(file: &File) -> Result<(), Error> {
    if file.metadata()?.is_file() {
        file.sync_all()?;
    }
    Ok(())
}

fn within(limit: usize, what: &'static str, bytes: usize) -> Result<(), Error> {
    if bytes <= limit { Ok(()) } else { Err(Error::over_bytes(what, limit)) }
}
