//! What the commands that read or write replays share.

use std::path::Path;

use tercio_replay::{Error, Overwrite};

/// The option that lets a command replace a file.
#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Overwrite the file to be written, if there is one
    #[arg(long)]
    force: bool,
}

impl From<Force> for Overwrite {
    fn from(Force { force }: Force) -> Self {
        if force { Self::Allow } else { Self::Never }
    }
}

/// Puts a file's name in front of what is wrong with it.
pub fn about(path: &Path) -> impl Fn(Error) -> String {
    move |error| {
        let advice = if matches!(error, Error::Exists) { "; --force overwrites it" } else { "" };
        format!("{}: {error}{advice}", path.display())
    }
}
