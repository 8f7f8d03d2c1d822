//! Why a file cannot be written, read or played.

use std::io;

use serde::Serialize;
use tercio_genres::{LoadError, UnknownBot};
use tercio_sim::RestoreError;

use crate::limits::MAX_TICK;
use crate::{FORMAT_VERSION, FileKind};

/// Why a file cannot be written, read or played. A desync is not an error, but a finding.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system could not read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is in the way of a new file.
    #[error("the file exists already")]
    Exists,
    /// It does not begin as our files do.
    #[error("not a replay, a saved state or a desync bundle, or damaged in its first bytes")]
    Unrecognised,
    /// It is ours, and of another kind than was asked for.
    #[error("it is {found}, not {wanted}")]
    OtherKind {
        /// What it is.
        found: FileKind,
        /// What was asked for.
        wanted: FileKind,
    },
    /// Its format is not this build's.
    #[error("damaged, or in file format {0}; this build reads format {FORMAT_VERSION}")]
    OtherFormat(u32),
    /// Some of its bytes are not as they were written.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// It ends too soon to be of any use.
    #[error("the file is cut short before it holds a whole state")]
    CutShort,
    /// Something is past one of the [`limits`](crate::limits).
    #[error("{what} would take over {limit} {unit}, which is the limit")]
    TooLarge {
        /// What is.
        what: &'static str,
        /// The limit.
        limit: usize,
        /// What that counts.
        unit: &'static str,
    },
    /// The match has gone on past [`MAX_TICK`].
    #[error("a replay ends at tick {MAX_TICK}")]
    TooLong,
    /// This build does not accept its sources.
    #[error("this build cannot compile the sources in it:\n{0}")]
    Sources(#[from] LoadError),
    /// This build lacks a bot that the match needs.
    #[error(transparent)]
    Bot(#[from] UnknownBot),
    /// This build does not accept one of its states.
    #[error("this build cannot restore its state at tick {tick}: {reason}")]
    Restore {
        /// The state's tick.
        tick: u32,
        /// Why not.
        reason: RestoreError,
    },
    /// The tick asked for was not recorded.
    #[error("tick {tick} is not in the replay, which runs from tick {first} to tick {last}")]
    NoSuchTick {
        /// The tick asked for.
        tick: u32,
        /// The replay's first.
        first: u32,
        /// The replay's last.
        last: u32,
    },
}

impl Error {
    pub(crate) fn over_bytes(what: &'static str, limit: usize) -> Self {
        Self::TooLarge { what, limit, unit: "bytes" }
    }
}

/// A block that fails its checksum, or that no recorder writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("the file is damaged in the block at byte {offset}, after tick {after_tick}: {cause}")]
pub struct Damage {
    /// Where the block starts.
    pub offset: u64,
    /// The last tick before it.
    pub after_tick: u32,
    /// What is wrong with it.
    pub cause: String,
}
