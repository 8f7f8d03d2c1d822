//! What the commands that read or write files share.

use std::path::{Path, PathBuf};

use tercio_genres::{Game, Scenario};
use tercio_replay::{Error, FileKind, Overwrite};

/// The extensions of what matches are made from. Nothing that a command writes is one of those.
const SOURCES: [&str; 4] = ["yaml", "yml", "json", "map"];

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

/// Even `--force` must not let one file be written twice, or over one that is being read, which
/// any pack, scenario or map may be.
pub fn refuse_clashes<'a>(
    written: impl IntoIterator<Item = &'a PathBuf>,
    read: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), String> {
    let mut taken: Vec<_> = read.into_iter().collect();
    for path in written {
        refuse_twice(path, taken.iter().copied())?;
        let extension = path.extension().unwrap_or_default();
        if path.is_file() && SOURCES.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            return Err(format!(
                "{}: packs, scenarios and maps are never overwritten; name another file",
                path.display()
            ));
        }
        taken.push(path);
    }
    Ok(())
}

/// Refuses a file that is among others, under whatever name.
pub fn refuse_twice<'a>(
    path: &Path,
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), String> {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let is_same = |other: &PathBuf| match path.is_file() && other.is_file() {
        true => same_file::is_same_file(path, other).unwrap_or(false),
        false => place(path) == place(other),
    };
    if others.into_iter().any(is_same) {
        return Err(format!(
            "{}: this file is named twice; each output needs a file of its own",
            path.display()
        ));
    }
    Ok(())
}

/// A scenario, with the seed that was asked for.
pub fn load(
    game: &Game,
    path: &Path,
    seed: Option<u64>,
) -> Result<Scenario, Box<dyn std::error::Error>> {
    let scenario = game.load(path).map_err(|error| -> Box<dyn std::error::Error> {
        match path.is_file().then(|| FileKind::of(path)) {
            Some(Ok(kind)) => {
                format!("{}: it is {kind}, not a scenario; `tercio view` shows it", path.display())
                    .into()
            }
            _ => error.into(),
        }
    })?;
    Ok(Scenario { seed: seed.unwrap_or(scenario.seed), ..scenario })
}
