//! Names what differs between two states or two replays.

mod cells;
mod names;
mod replays;
mod writers;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Serialize, Serializer};
use tercio_genres::Game;
use tercio_sim::{Entity, Snapshot};

pub(crate) use names::shown;
pub use replays::{Cause, Comparison, Parting, compare_replays};
pub(crate) use replays::{command_difference, source_difference};

use crate::{Error, SavedState, adapt};
use cells::Finding;
use names::Names;

/// How many differences a report prints, unless it is given a precision: `{report:.100}`.
const PRINTED_DIFFERENCES: usize = 20;

/// How two states differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The tick of the state "here".
    pub tick: u32,
    /// Those written earliest in the tick come first, being the likeliest causes. There are at
    /// most [`MAX_DIFFERENCES`](crate::limits::MAX_DIFFERENCES).
    pub differences: Vec<Difference>,
    /// What each entity with a difference was doing.
    pub entities: Vec<EntityNotes>,
    /// Whatever else a reader should know.
    pub notes: Vec<String>,
}

/// One field with two values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// Whose field it is, if anyone's.
    pub entity: Option<Entity>,
    /// That entity for people, such as `Soldier #311 (blue)`; else `the match`.
    pub subject: String,
    /// The field for people, by its authored names: `Health`, `effect GE_Slow ends`.
    pub name: String,
    /// The column's name in the registry.
    pub column: String,
    /// The field's name in the column; empty if it is a whole row.
    pub field: String,
    /// One value.
    pub here: String,
    /// The other.
    pub there: String,
    /// The stages that change this very value when this machine plays the tick: a phase, and
    /// after it the game's own system, if it is one.
    pub written_by: Vec<String>,
    /// If there are none, those that change the same field in other rows.
    pub others_written_by: Vec<String>,
}

/// What an entity was doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EntityNotes {
    /// The entity.
    pub entity: Entity,
    /// Each running ability here, with the task that it stands at.
    pub running: Vec<String>,
    /// The same there.
    pub running_there: Vec<String>,
    /// Its latest commands, oldest first.
    pub commands: Vec<String>,
}

/// Compares two bare states, of any builds. A [`SavedState`] or a [`Bundle`](crate::Bundle) can
/// also tell what wrote each field, and what the entity had been told to do.
pub fn compare_states(here: &Snapshot, there: &Snapshot) -> Result<Report, Error> {
    Ok(compare(here, there)?.0)
}

/// Compares two states, with all that the first knows of its past.
pub(crate) fn explain(here: &SavedState, there: &Snapshot, game: &Game) -> Result<Report, Error> {
    let (mut report, findings) = compare(&here.state, there)?;
    if report.differences.is_empty() {
        return Ok(report);
    }
    let mut recent = here.earlier.clone();
    recent.add(here.tick, &here.commands);
    let latest = recent.latest_of(report.entities.iter().map(|notes| notes.entity));
    for notes in &mut report.entities {
        let describe = |&(tick, command)| format!("tick {tick}, {}", here.header.describe(command));
        notes.commands = latest[&notes.entity].iter().map(describe).collect();
    }
    if let Err(error) = writers::attribute(here, there, game, &findings, &mut report) {
        report.notes.push(format!("the tick cannot be played to see what writes: {error}"));
    }
    Ok(report)
}

fn compare(here: &Snapshot, there: &Snapshot) -> Result<(Report, Vec<Finding>), Error> {
    let mut notes = cells::layout_differences(here, there);
    let there = &*adapt(there, here)?;
    let findings = cells::find(here, there, &mut notes);
    let names = [here, there].map(Names::new);
    let differences: Vec<_> = findings.iter().map(|found| names::describe(found, &names)).collect();
    let entities: BTreeSet<_> = differences.iter().filter_map(|it| it.entity).collect();
    let [mut running, mut running_there] = names.each_ref().map(|names| names.running(&entities));
    let notes_of = |entity: Entity| EntityNotes {
        entity,
        running: running.remove(&entity.index).unwrap_or_default(),
        running_there: running_there.remove(&entity.index).unwrap_or_default(),
        commands: Vec::new(),
    };
    let entities = entities.iter().copied().map(notes_of).collect();
    Ok((Report { tick: names[0].tick(), differences, entities, notes }, findings))
}

impl Report {
    /// Whether no field differs.
    pub fn is_same(&self) -> bool {
        self.differences.is_empty()
    }
}

/// One difference a line, with each entity's together and followed by what it was doing.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tick, limit) = (self.tick, f.precision().unwrap_or(PRINTED_DIFFERENCES));
        let (mut groups, mut lines) = (BTreeMap::new(), Vec::new());
        for (place, difference) in self.differences.iter().take(limit).enumerate() {
            groups.entry(difference.entity).or_insert((place, Vec::new())).1.push(difference);
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, (place, _))| *place);
        for (entity, (_, differences)) in groups {
            lines.extend(differences.iter().map(|difference| format!("tick {tick}{difference}")));
            let notes = self.entities.iter().find(|notes| Some(notes.entity) == entity);
            lines.extend(notes.into_iter().flat_map(EntityNotes::lines));
        }
        match self.differences.len() {
            0 => lines.push(format!("tick {tick}: no field differs")),
            all if all > limit => lines.push(format!("and {} more differences", all - limit)),
            _ => {}
        }
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        f.write_str(&lines.join("\n"))
    }
}

/// What follows the tick in a report's line.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, name, here, there, written_by, others_written_by, .. } = self;
        if !written_by.is_empty() {
            write!(f, ", {}", written_by.join(" and "))?;
        }
        write!(f, ": {subject} {name} is {here} here and {there} there")?;
        if !others_written_by.is_empty() {
            write!(f, " (written for others by {})", others_written_by.join(" and "))?;
        }
        Ok(())
    }
}

impl EntityNotes {
    fn lines(&self) -> Vec<String> {
        let list = |label: &str, items: &[String]| -> Vec<String> {
            items.iter().map(|item| format!("    {label} {item}")).collect()
        };
        let running = if self.running == self.running_there {
            list("running", &self.running)
        } else {
            [list("running here", &self.running), list("running there", &self.running_there)]
                .concat()
        };
        [running, list("ordered at", &self.commands)].concat()
    }
}

pub(crate) fn as_text<S: Serializer>(value: &impl fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}
