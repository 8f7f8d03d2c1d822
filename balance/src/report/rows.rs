//! A CSV row for each game, written as the games are folded.

use std::path::Path;

use tercio_genres::printable;
use tercio_replay::Overwrite;

use crate::measure::{MILLION, OF_GAME, OF_SIDE, OF_UNITS};
use crate::plan::{Role, Trial};
use crate::play::{Ending, Record};
use crate::{Error, NewFile, Plan};

const FIRST: [&str; 11] = [
    "id", "matchup", "value", "seed", "swapped", "outcome", "winner", "ticks", "seconds", "hash",
    "panic",
];
/// A side's name, and then what follows its win rate in a row.
const OF_EACH_SIDE: [&str; 6] =
    ["", "_survivors", "_surviving_value", "_damage", "_built", "_lost"];

pub struct Rows {
    writer: csv::Writer<NewFile>,
    width: usize,
}

impl Rows {
    pub fn create(path: &Path, overwrite: Overwrite, plan: &Plan) -> Result<Self, Error> {
        let sides =
            plan.trials.iter().map(|trial| trial.case.layout.sides.len()).max().unwrap_or(0);
        let of_sides =
            (1..=sides).flat_map(|side| OF_EACH_SIDE.map(|it| format!("side{side}{it}")));
        let header: Vec<_> = FIRST.map(String::from).into_iter().chain(of_sides).collect();
        let writer = csv::Writer::from_writer(NewFile::create(path, overwrite)?);
        let mut rows = Self { writer, width: header.len() };
        rows.write(header).map(|()| rows)
    }

    pub fn add(&mut self, trial: &Trial, first: u64, games: &[Record]) -> Result<(), Error> {
        (first..).zip(games).try_for_each(|(number, game)| self.write(row(trial, number, game)))
    }

    pub fn finish(self) -> Result<(), Error> {
        let path = self.writer.get_ref().path().to_owned();
        self.writer.into_inner().map_err(|error| Error::in_file(&path, error.error()))?.finish("")
    }

    fn write(&mut self, mut row: Vec<String>) -> Result<(), Error> {
        row.resize(self.width, String::new());
        self.writer
            .write_record(row)
            .map_err(|error| Error::in_file(self.writer.get_ref().path(), error))
    }
}

fn row(trial: &Trial, number: u64, game: &Record) -> Vec<String> {
    let (case, layout) = (&trial.case, &trial.case.layout);
    let (outcome, winner, panic) = match &game.ending {
        Ending::Won(side) => ("win", &*layout.sides[*side], ""),
        Ending::Draw => ("draw", "", ""),
        Ending::TimedOut => ("time-out", "", ""),
        Ending::Panicked(message) => ("panic", "", &**message),
    };
    let measured = |column: usize| {
        game.row.get(column).map_or(String::new(), |&it| (it as f64 / MILLION as f64).to_string())
    };
    let mut row = vec![
        trial.game_id(number),
        as_text(case.name()),
        match trial.role {
            Role::Point { value, .. } | Role::Probe { value, .. } => value.to_string(),
            Role::Matchup | Role::Cell { .. } => String::new(),
        },
        case.seed_of(number).to_string(),
        (case.seating_of(number) == 1).to_string(),
        outcome.into(),
        as_text(winner),
        game.ticks.to_string(),
        measured(OF_GAME.len() - 1),
        if game.panicked() { String::new() } else { game.hash.to_string() },
        as_text(panic),
    ];
    const { assert!(OF_SIDE.len() + OF_UNITS.len() == OF_EACH_SIDE.len()) };
    for (side, name) in layout.sides.iter().enumerate() {
        row.push(as_text(name));
        row.extend((1..OF_EACH_SIDE.len()).map(|place| measured(layout.start_of(side) + place)));
    }
    row
}

/// A spreadsheet takes a cell for a formula or a number by its start, and an apostrophe stops that.
/// Where `;` separates cells, one of those starts a cell too.
fn as_text(name: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        let is_number = part.starts_with(|it: char| it.is_ascii_digit()) && !part.contains(" vs ");
        format!("{}{part}", if is_formula || is_number { "'" } else { "" })
    };
    printable(name).split_inclusive(';').map(guard).collect()
}
