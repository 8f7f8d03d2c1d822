//! Why a plan cannot be loaded or played.

use std::fmt::Display;
use std::path::Path;

use tercio_genres::LoadError;

/// Why a plan cannot be loaded or played. A game that panics is no error: it is in the report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The plan, a scenario or a pack has mistakes.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A file cannot be read or written, or does not belong with this plan.
    #[error("{path}: {cause}")]
    File {
        /// The file.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
    /// What was asked for cannot be done.
    #[error("{0}")]
    Request(String),
    /// The caller stopped the run. Whatever reached a results file is kept.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.display().to_string(), cause: cause.to_string() }
    }
}
