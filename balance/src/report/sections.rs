//! A report as headed tables, which the terminal, Markdown and HTML each draw in their own way.

use super::words::{self, counted};
use super::{Change, Matchup, Matrix, Point, Report, Sweep, Tuning};
use crate::{Measure, Verdict};

/// What is said of a change whose interval holds 0.
pub const NOISE: &str = "within noise";

pub struct Section<'a> {
    pub heading: &'static str,
    /// A user's text, to follow the heading.
    pub name: Option<String>,
    pub lines: Vec<String>,
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
    pub subject: Subject<'a>,
}

/// What a section is about, for a format that can draw more than its table.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Findings,
    Matchup(&'a Matchup),
    Grid(&'a Matrix),
    Cells(&'a Matrix),
    Curve { points: &'a [Point], number: &'a str, side: &'a str, wanted: f64 },
}

#[derive(Clone)]
pub enum Cell {
    /// A user's text.
    Name(String),
    Words(String),
    Figure(String),
    Verdict(Verdict),
}

impl Cell {
    pub fn text(&self) -> &str {
        match self {
            Self::Name(text) | Self::Words(text) | Self::Figure(text) => text,
            Self::Verdict(verdict) => verdict.word(),
        }
    }
}

impl Section<'_> {
    /// Whether a column holds figures, which are set to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Figure(_)))
    }

    fn new(heading: &'static str, header: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        let header = header.iter().map(|&title| Cell::Words(title.into())).collect();
        Self { heading, name: None, lines: Vec::new(), header, rows, subject: Subject::Findings }
    }
}

impl Report {
    /// What needs attention: warnings, panics, gates and changes.
    pub(super) fn findings(&self) -> Vec<Section<'_>> {
        let sections = [self.panics(), self.gates()].into_iter().filter(|it| !it.rows.is_empty());
        let warning = |line: &String| Section {
            lines: vec![line.clone()],
            ..Section::new("Warning", &[], Vec::new())
        };
        self.warnings.iter().map(warning).chain(sections).chain(self.changes()).collect()
    }

    /// All that was played.
    pub(super) fn details(&self) -> Vec<Section<'_>> {
        let matrix = self.matrix.iter().flat_map(|matrix| [grid(matrix), cells(matrix)]);
        let curves = self.sweeps.iter().map(sweep).chain(self.tunings.iter().map(tuning));
        self.matchups.iter().map(matchup).chain(matrix).chain(curves).collect()
    }

    fn panics(&self) -> Section<'_> {
        let panics =
            self.results().flat_map(|result| result.panics.iter().map(move |it| (result, it)));
        let rows = panics.map(|(result, panic)| {
            vec![
                name(&result.name),
                name(&panic.id),
                count(panic.seed),
                count(panic.tick.into()),
                name(&panic.message),
            ]
        });
        Section::new("Panics", &["Matchup", "Game", "Seed", "Tick", "Message"], rows.collect())
    }

    fn gates(&self) -> Section<'_> {
        let mut gates: Vec<_> = self
            .results()
            .flat_map(|result| result.gates.iter().map(move |it| (result, it)))
            .collect();
        gates.sort_by_key(|(_, gate)| std::cmp::Reverse(gate.verdict));
        let rows = gates.into_iter().map(|(result, gate)| {
            vec![
                Cell::Verdict(gate.verdict),
                name(&result.name),
                name(&gate.figure.column.label()),
                Cell::Words(gate.requirement()),
                Cell::Figure(gate.finding()),
                Cell::Figure(result.effort()),
            ]
        });
        Section::new(
            "Gates",
            &["Verdict", "Matchup", "Measure", "Needed", "Found", "Games"],
            rows.collect(),
        )
    }

    fn changes(&self) -> Option<Section<'_>> {
        let compared =
            || self.results().filter_map(|result| Some((result, result.comparison.as_ref()?)));
        let mut rows = Vec::new();
        for (result, comparison) in compared().filter(|(_, it)| it.changed_games > 0) {
            // With two sides, one's win rate says the other's.
            let is_implied = |it: &Change| {
                result.sides.len() == 2 && it.column.side.as_ref() == result.sides.last()
            };
            let is_shown = |it: &&Change| match it.column.measure {
                Measure::WinRate => !is_implied(it),
                Measure::Seconds
                | Measure::TimeOutRate
                | Measure::SurvivingValue
                | Measure::Attribute => it.moved,
                _ => false,
            };
            rows.extend(comparison.changes.iter().filter(is_shown).map(|it| {
                let (measure, sign) =
                    (it.column.measure, if it.change.mean > 0.0 { "+" } else { "" });
                vec![
                    name(&result.name),
                    name(&it.column.label()),
                    Cell::Figure(words::value(measure, it.before)),
                    Cell::Figure(words::value(measure, it.after)),
                    Cell::Figure(format!("{sign}{}", words::estimate(measure, it.change))),
                    Cell::Words(if it.moved { "moved" } else { NOISE }.into()),
                ]
            }));
        }
        let same = compared().filter(|(_, it)| it.changed_games == 0 && it.runs > 0).count();
        let games = counted(compared().map(|(_, it)| it.runs).sum(), "game");
        let line = format!(
            "{games} compared on the same seeds. {same} of {} matchups played exactly as before.",
            compared().count()
        );
        Some(Section {
            name: Some(self.baseline.clone()?),
            lines: vec![line],
            ..Section::new(
                "Changes from",
                &["Matchup", "Measure", "Before", "Now", "Change", ""],
                rows,
            )
        })
    }
}

fn matchup(result: &Matchup) -> Section<'_> {
    let row = |side: &String| {
        let wins = result.players.iter().find(|it| it.team == *side).map_or(0, |it| it.wins);
        let measures =
            [Measure::WinRate, Measure::Survivors, Measure::SurvivingValue, Measure::Damage];
        [name(side), count(wins)]
            .into_iter()
            .chain(measures.map(|it| figure(result, it, Some(side))))
            .collect()
    };
    let header = ["Side", "Wins", "Win rate", "Survivors", "Surviving value", "Damage"];
    Section {
        name: Some(result.name.clone()),
        lines: result.summary(),
        subject: Subject::Matchup(result),
        ..Section::new("Matchup", &header, result.sides.iter().map(row).collect())
    }
}

fn grid(matrix: &Matrix) -> Section<'_> {
    let row = |(row, unit): (usize, &String)| {
        let rate =
            |column| matrix.at(row, column).map(|(rate, _)| format!("{:.0}%", rate.mean * 100.0));
        let rates =
            (0..matrix.units.len()).map(|column| Cell::Figure(rate(column).unwrap_or_default()));
        [name(unit)].into_iter().chain(rates).collect()
    };
    let mut section = Section::new(
        "Units at equal cost",
        &[""],
        matrix.units.iter().enumerate().map(row).collect(),
    );
    section.header.extend(matrix.units.iter().map(|unit| name(unit)));
    section.lines.push("How often the row beats the column.".into());
    Section { subject: Subject::Grid(matrix), ..section }
}

fn cells(matrix: &Matrix) -> Section<'_> {
    let results = matrix.cells.iter().map(|cell| &cell.result);
    let rows =
        results.map(|it| outline(name(it.armies.as_ref().unwrap_or(&it.name)), it, &it.sides[0]));
    Section {
        subject: Subject::Cells(matrix),
        ..outlines("The matrix in full", "Armies", "First's win rate".into(), rows)
    }
}

fn sweep(sweep: &Sweep) -> Section<'_> {
    let side = &sweep.points[0].result.sides[0];
    curve("Sweep", &sweep.matchup, &sweep.number, &sweep.points, side, 0.5)
}

fn tuning(tuning: &Tuning) -> Section<'_> {
    let section = curve(
        "Tuning",
        &tuning.matchup,
        &tuning.number,
        &tuning.probes,
        &tuning.side,
        tuning.wanted,
    );
    Section { lines: vec![tuning.conclusion()], ..section }
}

fn curve<'a>(
    heading: &'static str,
    matchup: &str,
    number: &'a str,
    points: &'a [Point],
    side: &'a str,
    wanted: f64,
) -> Section<'a> {
    let rows =
        points.iter().map(|it| outline(Cell::Figure(it.value.to_string()), &it.result, side));
    Section {
        name: Some(format!("{number} in {matchup}")),
        subject: Subject::Curve { points, number, side, wanted },
        ..outlines(heading, "Value", format!("{side} win rate"), rows)
    }
}

fn outlines<'a>(
    heading: &'static str,
    first: &str,
    rate: String,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Section<'a> {
    let mut section = Section::new(
        heading,
        &[first, "", "Draws", "Time-outs", "Seconds", "Games"],
        rows.collect(),
    );
    section.header[1] = Cell::Name(rate);
    section
}

/// A matchup in one row.
fn outline(first: Cell, result: &Matchup, side: &str) -> Vec<Cell> {
    vec![
        first,
        figure(result, Measure::WinRate, Some(side)),
        count(result.draws),
        count(result.timeouts),
        figure(result, Measure::Seconds, None),
        Cell::Figure(result.effort()),
    ]
}

fn figure(result: &Matchup, measure: Measure, side: Option<&str>) -> Cell {
    Cell::Figure(words::estimate(measure, result.estimate(measure, side)))
}

fn name(text: &str) -> Cell {
    Cell::Name(text.to_owned())
}

fn count(count: u64) -> Cell {
    Cell::Figure(count.to_string())
}
