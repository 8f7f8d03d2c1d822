//! Finds where two recordings of one match part, and whether their inputs did first.

use std::fmt;

use serde::Serialize;
use tercio_genres::{Game, SourceFile};
use tercio_sim::Command;

use super::{Report, explain, shown};
use crate::{Entries, Entry, Error, Header, Playback, Replay, SavedState};

/// How two recordings compare.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The first and last tick that both hold, if there are any.
    pub shared_ticks: Option<(u32, u32)>,
    /// Whether code of different behaviour versions made them. States may then differ by right.
    pub versions_differ: bool,
    /// Where the sources, the commands and the state first part, if they do, earliest first.
    /// Once the state has parted, nothing more is looked at.
    pub partings: Vec<Parting>,
    /// The fields that differ, at the first tick from then on at which both states can be had.
    pub fields: Option<Report>,
}

/// The first difference of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Parting {
    /// What parts.
    pub cause: Cause,
    /// When; 0 for the sources.
    pub tick: u32,
    /// How, for people.
    pub detail: String,
}

/// What can differ between recordings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The scenario, a pack, the map or the seed.
    Sources,
    /// A tick's commands.
    Commands,
    /// A tick's hash. If this comes first, it is a desync.
    State,
}

/// Compares two recordings. Only naming the fields needs `game`, and is left out if that fails.
pub fn compare_replays(here: &Replay, there: &Replay, game: &Game) -> Result<Comparison, Error> {
    here.check().and_then(|()| there.check())?;
    let (ours, theirs) = (here.header(), there.header());
    let parting = |cause, tick| move |detail| Parting { cause, tick, detail };
    let mut partings =
        Vec::from_iter(source_difference(ours, theirs).map(parting(Cause::Sources, 0)));
    let (mut shared_ticks, mut fields) = (None, None);
    let mut sides = [here, there].map(|replay| Side { entries: replay.entries(), entry: None });
    while let Some([a, b]) = next_shared(&mut sides)? {
        let tick = a.tick();
        shared_ticks = Some((shared_ticks.map_or(tick, |(first, _)| first), tick));
        if let (Entry::Tick(a), Entry::Tick(b)) = (&a, &b)
            && partings.iter().all(|parting| parting.cause != Cause::Commands)
        {
            let difference = command_difference((ours, &a.commands), (theirs, &b.commands));
            partings.extend(difference.map(parting(Cause::Commands, tick)));
        }
        if a.hash() != b.hash() {
            let detail = format!("the hash is {:.16} here and {:.16} there", a.hash(), b.hash());
            partings.push(parting(Cause::State, tick)(detail));
            fields = first_fields(here, there, tick, game)?;
            break;
        }
    }
    let versions_differ = ours.metadata.behaviour != theirs.metadata.behaviour;
    Ok(Comparison { shared_ticks, versions_differ, partings, fields })
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |Parting { cause, tick, detail }: &Parting| match cause {
            Cause::Sources => format!("the sources differ: {detail}"),
            Cause::Commands => format!("the commands part at tick {tick}: {detail}"),
            Cause::State => format!("the state parts at tick {tick}: {detail}"),
        };
        let mut lines: Vec<_> = self.partings.iter().map(describe).collect();
        match (self.shared_ticks, self.partings.last().map(|parting| parting.cause)) {
            (None, _) => lines.push("the recordings have no tick in common".into()),
            (_, Some(Cause::State)) => {}
            (Some((first, last)), _) => {
                lines.push(format!("the states agree from tick {first} to tick {last}"));
            }
        }
        if self.versions_differ {
            lines.push("the behaviour versions differ, so the states need not agree".into());
        }
        f.write_str(&lines.join("\n"))?;
        self.fields.iter().try_for_each(|report| f.write_str("\n").and_then(|()| report.fmt(f)))
    }
}

/// The first line that differs, or else the seed. Neither a file's name nor its line ends count.
pub(crate) fn source_difference(here: &Header, there: &Header) -> Option<String> {
    fn lines(file: &SourceFile) -> impl Iterator<Item = Option<&str>> {
        file.text.trim_start_matches('\u{feff}').lines().map(Some).chain([None])
    }
    let (mut ours, mut theirs) = (here.sources.files(), there.sources.files());
    loop {
        let (ours, theirs) = match (ours.next(), theirs.next()) {
            (Some(ours), Some(theirs)) => (ours, theirs),
            (Some(only), None) => return Some(format!("{} is only here", shown(&only.path))),
            (None, Some(only)) => return Some(format!("{} is only there", shown(&only.path))),
            (None, None) => break,
        };
        let mut pairs = (1..).zip(lines(ours).zip(lines(theirs)));
        if let Some((number, (a, b))) = pairs.find(|(_, (a, b))| a != b) {
            let [a, b] = excerpts(a, b);
            let (path, other) = (shown(&ours.path), shown(&theirs.path));
            let other = if path == other { String::new() } else { format!(", in {other}") };
            return Some(format!("{path}:{number} has {a} here and {b} there{other}"));
        }
    }
    let (ours, theirs) = (here.metadata.seed, there.metadata.seed);
    (ours != theirs).then(|| format!("the seed is {ours} here and {theirs} there"))
}

/// The first command that differs. Abilities are compared by name.
pub(crate) fn command_difference(
    (our_header, ours): (&Header, &[Command]),
    (their_header, theirs): (&Header, &[Command]),
) -> Option<String> {
    let is_same = |a: &Command, b: &Command| {
        our_header.name_of(a.ability) == their_header.name_of(b.ability)
            && std::mem::discriminant(&a.ability) == std::mem::discriminant(&b.ability)
            && *a == Command { ability: a.ability, ..b.clone() }
    };
    let at = ours.iter().zip(theirs).take_while(|(a, b)| is_same(a, b)).count();
    let (a, b) = (ours.get(at), theirs.get(at));
    let same_units = a.zip(b).map_or(0, |(a, b)| {
        let same = a.units.iter().zip(&b.units).take_while(|(a, b)| a == b).count();
        if a.units == b.units { 0 } else { same }
    });
    let describe = |header: &Header, command: Option<&Command>| {
        let Some(command) = command else { return "missing".to_owned() };
        let units = match (command.units.len(), command.units.get(same_units)) {
            (0, _) => String::new(),
            (1, Some(unit)) => format!(" for {unit}"),
            (count, Some(unit)) => format!(" for {count} units with {unit}"),
            (count, None) => format!(" for {count} units"),
        };
        format!("`{}`{units}", header.describe(command))
    };
    a.or(b)?;
    let (a, b) = (describe(our_header, a), describe(their_header, b));
    Some(format!("command {} is {a} here and {b} there", at + 1))
}

/// Two lines, from a little before where they part: a map or a JSON file can be one long line.
fn excerpts(a: Option<&str>, b: Option<&str>) -> [String; 2] {
    let pairs = a.unwrap_or_default().chars().zip(b.unwrap_or_default().chars());
    let start = pairs.take_while(|(a, b)| a == b).count().saturating_sub(40);
    let cut = |line: &str| shown(line.chars().skip(start).take(80).collect::<String>().trim());
    [a, b].map(|line| line.map_or("its end".into(), |line| format!("`{}`", cut(line))))
}

struct Side {
    entries: Entries,
    entry: Option<Entry>,
}

/// The next entries of one tick. Where only one side has a further keyframe, that is passed over.
fn next_shared([a, b]: &mut [Side; 2]) -> Result<Option<[Entry; 2]>, Error> {
    loop {
        for side in [&mut *a, &mut *b].into_iter().filter(|side| side.entry.is_none()) {
            side.entry = side.entries.read()?;
        }
        let (Some(ours), Some(theirs)) = (&a.entry, &b.entry) else { return Ok(None) };
        match ours.tick().cmp(&theirs.tick()) {
            std::cmp::Ordering::Less => a.entry = None,
            std::cmp::Ordering::Greater => b.entry = None,
            std::cmp::Ordering::Equal => {
                return Ok(a.entry.take().zip(b.entry.take()).map(Into::into));
            }
        }
    }
}

/// Tries the tick itself, and then each side's next keyframe.
fn first_fields(
    here: &Replay,
    there: &Replay,
    tick: u32,
    game: &Game,
) -> Result<Option<Report>, Error> {
    let mut ticks = vec![tick];
    for replay in [here, there] {
        let mut entries = replay.entries_from(tick)?.map_while(Result::ok);
        let next = entries.find(|it| matches!(it, Entry::Keyframe(_)) && it.tick() >= tick);
        ticks.extend(next.map(|keyframe| keyframe.tick()));
    }
    ticks.sort_unstable();
    ticks.dedup();
    for tick in ticks {
        if let Some(ours) = recorded_state(here, tick, game)?
            && let Some(theirs) = recorded_state(there, tick, game)?
        {
            return explain(&ours, &theirs.state, game).map(Some);
        }
    }
    Ok(None)
}

/// The state that the recorder had: computed here to the recorded hash, or else from a keyframe.
fn recorded_state(replay: &Replay, tick: u32, game: &Game) -> Result<Option<SavedState>, Error> {
    if !replay.ticks().contains(&tick) {
        return Ok(None);
    }
    // The first keyframe of the tick is the evidence; a jump after it is the cure.
    let hash = replay.hash_at(tick)?;
    let entries = replay.entries_from(tick.saturating_sub(1).max(*replay.ticks().start()))?;
    let mut entries = entries.map_while(Result::ok).take_while(|entry| entry.tick() <= tick);
    let keyframe = entries.find_map(|entry| match entry {
        Entry::Keyframe(keyframe) if keyframe.tick == tick => Some(keyframe),
        _ => None,
    });
    let computed = Playback::new(replay, game).and_then(|mut it| it.compute(tick, false, |_| {}));
    let Some(keyframe) = keyframe else {
        return Ok(computed.ok().filter(|saved| Some(saved.state.hash()) == hash));
    };
    let (before, commands) = match computed {
        Ok(saved) if saved.header.has_names_of(replay.header()) => (saved.before, saved.commands),
        _ => (None, Vec::new()),
    };
    let (header, state) = (replay.header().clone(), keyframe.state()?);
    let earlier = replay.commands_before(tick + u32::from(before.is_none()))?;
    Ok(Some(SavedState { header, tick, state, before, commands, earlier }))
}
