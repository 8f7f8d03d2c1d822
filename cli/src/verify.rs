//! `tercio verify`.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tercio_genres::Game;
use tercio_replay::{Behaviour, Ending, Error, Mismatch, Replay};
use walkdir::WalkDir;

use crate::exit::{Exit, Status};
use crate::files::about;
use crate::options::Threads;
use crate::output::{self, Output, counted};
use crate::progress;
use crate::report::MatchReport;

#[derive(clap::Args)]
pub struct Arguments {
    /// Replays, or folders to look through for them
    #[arg(required = true, value_name = "REPLAY")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Show every unit that was placed with an InstanceId
    #[arg(long)]
    units: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    /// The last replay's match, which for one replay is the whole story.
    #[serde(flatten)]
    last: Option<&'a MatchReport>,
    ok: bool,
    replays: &'a [Checked],
}

#[derive(Default, Serialize)]
struct Checked {
    path: String,
    verdict: Verdict,
    #[serde(flatten)]
    result: Option<MatchReport>,
    mismatch: Option<Mismatch>,
    error: Option<String>,
    notes: Vec<String>,
}

/// From best to worst. The worst of all decides the exit status.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    #[default]
    Ok,
    OtherVersion,
    Desync,
    Unreadable,
    Damaged,
}

pub fn verify(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let mut replays = Vec::new();
    for path in find_replays(&arguments.paths)? {
        let mut checked = Checked { path: path.display().to_string(), ..Checked::default() };
        if let Err(error) = checked.check(&path, game, arguments) {
            if checked.verdict == Verdict::Ok {
                let is_damage = matches!(error, Error::Damaged(_));
                checked.verdict = if is_damage { Verdict::Damaged } else { Verdict::Unreadable };
            }
            checked.error = Some(error.to_string());
            output::note(&about(&path)(error));
        }
        if !output.json {
            output.print(&checked)?;
        }
        replays.push(checked);
    }
    let worst = replays.iter().map(|checked| checked.verdict).max().unwrap_or_default();
    let last = replays.last().and_then(|checked| checked.result.as_ref());
    output.print(&Report { last, ok: worst == Verdict::Ok, replays: &replays })?;
    Ok(match worst {
        Verdict::Ok => Status::Fine,
        Verdict::OtherVersion => Status::Inconclusive,
        Verdict::Desync => Status::Failed,
        Verdict::Unreadable | Verdict::Damaged => Status::BadInput,
    })
}

/// In a folder, a file that is no replay is passed over, unless its name says that it is one.
fn find_replays(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        for entry in entries.filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name())) {
            let file = entry.map_err(|error| error.to_string())?.into_path();
            if !file.is_file() {
                continue;
            }
            let is_named_so = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay"));
            match Replay::open(&file) {
                Err(error @ (Error::Unrecognised | Error::OtherKind { .. })) if !is_named_so => {
                    output::note(&format!("passed over {}", about(&file)(error)));
                }
                _ => found.push(file),
            }
        }
        if found.len() == before {
            return Err(format!("{}: there is no replay in this folder", path.display()));
        }
    }
    Ok(found)
}

impl Checked {
    fn check(&mut self, path: &Path, game: &Game, arguments: &Arguments) -> Result<(), Error> {
        let replay = Replay::open(path)?;
        let (recorded, ticks) = (&replay.header().metadata.behaviour, replay.ticks());
        let bar = progress::ticks("verifying", ticks.end() - ticks.start());
        let verified =
            tercio_replay::verify(&replay, game, arguments.threads.count(), &|| bar.inc(1));
        let mut verified =
            verified.inspect_err(|error| self.allow_for_version(error, recorded, game))?;

        if let Some(ours) = &verified.other_version {
            self.notes.push(format!(
                "the behaviour version differs: it was recorded with {recorded}, and this is {ours}"
            ));
        }
        if *replay.ending() == Ending::CutShort {
            self.notes.push(format!("the recording is cut short after tick {}", ticks.end()));
        }
        if verified.jumps > 0 {
            let states = counted(verified.jumps as usize, "state", "states");
            self.notes.push(format!("it takes {states} from outside the match on trust"));
        }
        self.verdict = match (&verified.mismatch, &verified.other_version) {
            (None, _) => Verdict::Ok,
            (Some(_), Some(_)) => Verdict::OtherVersion,
            (Some(_), None) => Verdict::Desync,
        };
        self.mismatch = verified.mismatch;
        let units = arguments.units.then_some(&verified.scenario.presentation);
        self.result = Some(MatchReport::new(&mut verified.sim, units));
        Ok(())
    }

    /// What other code wrote need not compile or restore here, and that is no fault of the file.
    fn allow_for_version(&mut self, error: &Error, recorded: &Behaviour, game: &Game) {
        if !recorded.is_of(game) && matches!(error, Error::Sources(_) | Error::Restore { .. }) {
            self.verdict = Verdict::OtherVersion;
            self.notes
                .push(format!("the behaviour version differs: it was recorded with {recorded}"));
        }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", tercio_genres::printable(&self.path))?;
        match (self.verdict, &self.mismatch, &self.result) {
            (Verdict::Ok, _, Some(result)) => write!(f, "ok, every hash matches\n{result}")?,
            (Verdict::Desync, Some(Mismatch { tick, computed, recorded, fields }), _) => {
                writeln!(f, "DESYNC at tick {tick}")?;
                writeln!(f, "  computed (here)  {computed}\n  recorded (there) {recorded}")?;
                match fields {
                    Some(report) => writeln!(f, "At the next keyframe:\n{report}")?,
                    None => writeln!(f, "No keyframe follows, so no field can be named.")?,
                }
            }
            (_, Some(Mismatch { tick, .. }), _) => {
                writeln!(f, "inconclusive: another version, whose hashes part at tick {tick}")?;
            }
            (Verdict::OtherVersion, ..) => writeln!(f, "inconclusive: another version")?,
            (Verdict::Damaged, ..) => writeln!(f, "damaged")?,
            _ => writeln!(f, "cannot be played")?,
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let good = self.replays.iter().filter(|checked| checked.verdict == Verdict::Ok).count();
        match self.replays.len() {
            1 => Ok(()),
            all => writeln!(f, "{good} of {all} replays verify"),
        }
    }
}
