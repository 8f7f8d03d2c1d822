//! `tercio inspect`.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use tercio_genres::Game;
use tercio_replay::{Ending, Entry, Error, Metadata, Playback, Replay, Summary};

use crate::exit::{Exit, Status};
use crate::files::{Force, about, refuse_clashes};
use crate::output::{self, Output, counted, game_time};
use crate::progress;
use crate::report::MatchReport;

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay
    replay: PathBuf,
    /// Show the state that this machine computes at this tick [default for --units and --dump: the last]
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Show every unit that was placed with an InstanceId
    #[arg(long)]
    units: bool,
    /// Save the state, for `diff`
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Compute the state from the first tick, and not from the keyframe before it
    #[arg(long)]
    from_start: bool,
    /// List every command
    #[arg(long, conflicts_with_all = ["tick", "units", "dump", "from_start"])]
    commands: bool,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct Overview<'a> {
    #[serde(flatten)]
    metadata: &'a Metadata,
    bytes: u64,
    sources: Vec<&'a str>,
    first_tick: u32,
    ticks: u32,
    hash: Option<String>,
    keyframes: usize,
    command_count: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    commands: Vec<ListedCommand>,
    /// `None` if the recording was never finished.
    result: Option<&'a Summary>,
    winner: Option<&'a str>,
    damage: Option<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct ListedCommand {
    tick: u32,
    order: String,
    units: Vec<String>,
}

#[derive(Serialize)]
struct State {
    #[serde(flatten)]
    result: MatchReport,
    recorded_hash: Option<String>,
    matches_recording: bool,
}

pub fn inspect(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let Arguments { replay: path, tick, units, dump, from_start, .. } = arguments;
    refuse_clashes(dump, [path])?;
    let replay = Replay::open(path).map_err(about(path))?;
    if tick.is_some() || *units || dump.is_some() || *from_start {
        output.print(&compute(game, &replay, arguments)?)?;
        return Ok(Status::Fine);
    }
    let overview = Overview::new(game, &replay, arguments.commands);
    output.print(&overview)?;
    overview.damage.map_or(Ok(Status::Fine), |it| Err(format!("{}: {it}", path.display()).into()))
}

fn compute(game: &Game, replay: &Replay, arguments: &Arguments) -> Result<State, String> {
    let (about_replay, tick) =
        (about(&arguments.replay), arguments.tick.unwrap_or(*replay.ticks().end()));
    if let (None, Ending::Damaged(damage)) = (arguments.tick, replay.ending()) {
        return Err(about_replay(damage.clone().into()));
    }
    if let Err(error) = replay.check() {
        output::note(&format!("warning: {}", about_replay(error)));
    }
    let mut playback = Playback::new(replay, game).map_err(&about_replay)?;
    let is_other_version = playback.is_other_version();
    if is_other_version {
        output::note(
            &"note: the behaviour version differs, so only keyframes are as they were played",
        );
    }
    // What this machine computes says little of another version's match; its keyframes say more.
    let shows_playback = is_other_version && !arguments.from_start;
    let bar = progress::ticks("playing", tick);
    let saved = playback.compute(tick, arguments.from_start, |tick| bar.set_position(tick.into()));
    let saved = saved.map_err(&about_replay)?;
    if let Some(path) = arguments.dump.as_deref() {
        saved.save(path, arguments.force.into()).map_err(about(path))?;
    } else if shows_playback {
        playback.seek(tick).map_err(&about_replay)?;
    }
    let recorded = replay.hash_at(tick).map_err(&about_replay)?;
    let units = arguments.units.then(|| playback.scenario().presentation.clone());
    let mut sim = playback.into_sim();
    Ok(State {
        matches_recording: recorded == Some(sim.hash()),
        recorded_hash: recorded.map(|hash| hash.to_string()),
        result: MatchReport::new(&mut sim, units.as_ref()),
    })
}

impl<'a> Overview<'a> {
    fn new(game: &Game, replay: &'a Replay, lists_commands: bool) -> Self {
        let header = replay.header();
        let result = match replay.ending() {
            Ending::Finished(summary) => Some(summary),
            _ => None,
        };
        let mut overview = Self {
            metadata: &header.metadata,
            bytes: replay.size_in_bytes(),
            sources: header.sources.files().map(|file| file.path.as_str()).collect(),
            first_tick: *replay.ticks().start(),
            ticks: *replay.ticks().end(),
            hash: None,
            keyframes: 0,
            command_count: 0,
            commands: Vec::new(),
            result,
            winner: result.and_then(|summary| summary.winner.as_deref()),
            damage: None,
            notes: Vec::new(),
        };
        for entry in replay.entries() {
            overview.hash = entry.as_ref().ok().map(|entry| entry.hash().to_string());
            match entry {
                Ok(Entry::Keyframe(_)) => overview.keyframes += 1,
                Ok(Entry::Tick(tick)) => {
                    overview.command_count += tick.commands.len();
                    let listed = tick.commands.iter().filter(|_| lists_commands);
                    overview.commands.extend(listed.map(|command| ListedCommand {
                        tick: tick.number,
                        order: header.describe(command),
                        units: command.units.iter().map(ToString::to_string).collect(),
                    }));
                }
                Err(error) => overview.damage = Some(error.to_string()),
            }
        }
        overview.notes.extend(match Playback::new(replay, game) {
            Ok(playback) if playback.is_other_version() => Some(format!(
                "the behaviour version differs: this is {}",
                tercio_replay::Behaviour::of(playback.scenario())
            )),
            Ok(_) | Err(Error::Damaged(_)) => None,
            Err(error) => Some(error.to_string()),
        });
        overview
    }
}

impl fmt::Display for Overview<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metadata { scenario, seed, tick_rate, players, behaviour, build, platform, notes } =
            self.metadata;
        let line = tercio_genres::printable;
        let (first, last) = (self.first_tick, self.ticks);
        let seconds = (last - first) / tick_rate.max(&1);
        writeln!(f, "{}, seed {seed}", line(scenario))?;
        writeln!(f, "Ticks {first} to {last} ({})", game_time(seconds))?;
        match (self.result, self.winner) {
            (_, Some(winner)) => writeln!(f, "{} wins", line(winner))?,
            (Some(Summary { is_over: true, .. }), _) => writeln!(f, "A draw")?,
            (Some(_), _) => writeln!(f, "Undecided")?,
            (None, _) if self.damage.is_some() => writeln!(f, "The recording is damaged")?,
            (None, _) => writeln!(f, "The recording is cut short")?,
        }
        for (at, seat) in players.iter().enumerate() {
            let team = (seat.team != seat.name).then(|| format!("team {}", seat.team));
            let bot = seat.bot.as_ref().map(|bot| format!("bot {bot}"));
            let alive = self.result.and_then(|it| it.alive.get(at)).map(|it| format!("{it} alive"));
            let parts: Vec<_> =
                [Some(seat.name.clone()), team, bot, alive].into_iter().flatten().collect();
            writeln!(f, "  {}", line(&parts.join(", ")))?;
        }
        writeln!(f, "Recorded by {} on {}, behaviour {behaviour}", line(build), line(platform))?;
        notes.iter().try_for_each(|(key, note)| writeln!(f, "  {}: {}", line(key), line(note)))?;
        let sources = counted(self.sources.len(), "source file", "source files");
        let commands = counted(self.command_count, "command", "commands");
        let keyframes = counted(self.keyframes, "keyframe", "keyframes");
        writeln!(f, "{} bytes: {sources}, {commands}, {keyframes}", self.bytes)?;
        self.hash.iter().try_for_each(|hash| writeln!(f, "Hash {hash}"))?;
        for ListedCommand { tick, order, units } in &self.commands {
            writeln!(f, "tick {tick}, {order} [{}]", units.join(" "))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.result)?;
        match &self.recorded_hash {
            Some(hash) if !self.matches_recording => writeln!(f, "The recording has {hash}"),
            _ => Ok(()),
        }
    }
}
