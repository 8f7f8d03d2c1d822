//! `tercio diff`.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tercio_genres::Game;
use tercio_replay::{Bundle, Cause, FileKind, Playback, Replay, SavedState, compare_replays};

use crate::exit::{Exit, Status};
use crate::files::about;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay or a saved state ("here"), or a desync bundle alone
    #[arg(value_name = "A")]
    here: PathBuf,
    /// Another replay or saved state ("there")
    #[arg(value_name = "B")]
    there: Option<PathBuf>,
    /// List every difference, and not only the first few
    #[arg(long)]
    all: bool,
}

#[derive(Serialize)]
struct Verdict<T> {
    same: bool,
    #[serde(flatten)]
    findings: T,
    #[serde(skip)]
    lists_all: bool,
}

pub fn diff(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let (here, lists_all) = (&arguments.here, arguments.all);
    let (report, versions_differ) = match &arguments.there {
        None => (Bundle::open(here).and_then(|it| it.compare(game)).map_err(about(here))?, false),
        Some(there) => {
            let (ours, theirs) = match (kind_of(here)?, kind_of(there)?) {
                (FileKind::Replay, FileKind::Replay) => {
                    return replays(game, here, there, lists_all, output);
                }
                (FileKind::Replay, _) => {
                    let theirs = SavedState::open(there).map_err(about(there))?;
                    (computed(game, here, theirs.tick)?, theirs)
                }
                (_, kind) => {
                    let ours = SavedState::open(here).map_err(about(here))?;
                    let theirs = match kind {
                        FileKind::Replay => computed(game, there, ours.tick)?,
                        _ => SavedState::open(there).map_err(about(there))?,
                    };
                    (ours, theirs)
                }
            };
            let versions_differ =
                ours.header.metadata.behaviour != theirs.header.metadata.behaviour;
            (ours.compare(&theirs, game)?, versions_differ)
        }
    };
    let same = report.is_same();
    output.print(&Verdict { same, findings: report, lists_all })?;
    Ok(match (same, versions_differ) {
        (true, _) => Status::Fine,
        (false, true) => Status::Inconclusive,
        (false, false) => Status::Failed,
    })
}

fn replays(game: &Game, here: &Path, there: &Path, lists_all: bool, output: &Output) -> Exit {
    let open =
        |path| Replay::open(path).and_then(|it| it.check().map(|()| it)).map_err(about(path));
    let comparison = compare_replays(&open(here)?, &open(there)?, game)?;
    let status = match comparison.partings.first().map(|parting| parting.cause) {
        None if comparison.shared_ticks.is_some() => Status::Fine,
        None => Status::Inconclusive,
        Some(Cause::State) if comparison.versions_differ => Status::Inconclusive,
        Some(_) => Status::Failed,
    };
    output.print(&Verdict { same: status == Status::Fine, findings: comparison, lists_all })?;
    Ok(status)
}

fn kind_of(path: &Path) -> Result<FileKind, String> {
    FileKind::of(path).map_err(about(path))
}

fn computed(game: &Game, path: &Path, tick: u32) -> Result<SavedState, String> {
    let playback = Replay::open(path).and_then(|replay| Playback::new(&replay, game));
    playback.and_then(|mut it| it.compute(tick, false, |_| {})).map_err(about(path))
}

impl<T: fmt::Display> fmt::Display for Verdict<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (findings, all) = (&self.findings, tercio_replay::limits::MAX_DIFFERENCES);
        if self.lists_all { write!(f, "{findings:.all$}") } else { write!(f, "{findings}") }
    }
}
