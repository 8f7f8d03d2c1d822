//! What the games showed. It is JSON through `serde`, and terminal text through `Display`.

mod charts;
mod html;
mod junit;
mod markdown;
mod rows;
mod sections;
mod text;
mod words;

pub(crate) use rows::Rows;
use serde::Serialize;

use crate::plan::{Role, WHY_IDLE};
use crate::{Column, Measure, Plan, Verdict};

/// The result of a plan. It holds no time or thread count, so equal games give an equal report.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The plan's name.
    pub plan: String,
    /// The worst of all gates. A panic fails, and a tuning that is out of range is inconclusive.
    pub verdict: Verdict,
    /// The first matchup's.
    pub runs: u64,
    /// The first matchup's.
    pub draws: u64,
    /// The first matchup's.
    pub timeouts: u64,
    /// The first matchup's.
    pub one_game: bool,
    /// The first matchup's.
    pub players: Vec<Player>,
    /// Numbers that were set, swept or tuned, and made no difference.
    pub warnings: Vec<String>,
    /// Of every interval.
    pub confidence: f64,
    /// What the comparisons are with.
    pub baseline: Option<String>,
    /// In the plan's order.
    pub matchups: Vec<Matchup>,
    /// If the plan has one.
    pub matrix: Option<Matrix>,
    /// In the plan's order.
    pub sweeps: Vec<Sweep>,
    /// In the plan's order.
    pub tunings: Vec<Tuning>,
}

/// The games of one case.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matchup {
    /// Its name, unique in the plan.
    pub name: String,
    /// What each side bought, in a matrix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armies: Option<String>,
    /// Games that ended.
    pub runs: u64,
    /// Games that nobody won, time-outs included.
    pub draws: u64,
    /// Games that ran out of time.
    pub timeouts: u64,
    /// The number of samples.
    pub seeds: u64,
    /// The others follow it.
    pub first_seed: u64,
    /// Whether each seed was played both ways round.
    pub sides_swapped: bool,
    /// Whether every seed gave the same game. Figures then have no interval.
    pub one_game: bool,
    /// Whether it was allowed to stop early, and so has the wider intervals that permit that.
    pub sequential: bool,
    /// Whether it did stop early.
    pub stopped_early: bool,
    /// Ticks in a game.
    pub mean_ticks: f64,
    /// The teams.
    pub sides: Vec<String>,
    /// In seat order, as the scenario is written.
    pub players: Vec<Player>,
    /// Every measure, without the parts of breakdowns that were always zero.
    pub figures: Vec<Figure>,
    /// In the plan's order.
    pub gates: Vec<GateResult>,
    /// If the baseline has this matchup.
    pub comparison: Option<Comparison>,
    /// A hash of every game's last hash.
    pub digest: String,
    /// Games that panicked. They count in no figure.
    pub panicked: u64,
    /// The first hundred of them.
    pub panics: Vec<Panic>,
    /// What a reader should know.
    pub notes: Vec<String>,
}

/// A player, with their team's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    /// Their name.
    pub name: String,
    /// Their team.
    pub team: String,
    /// Games won.
    pub wins: u64,
    /// A draw counts as half a win.
    pub win_rate: f64,
    /// From 0 to 1 where there is none.
    pub interval: [f64; 2],
}

/// A mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    /// Over the games.
    pub mean: f64,
    /// There is none for one game, or for too few seeds.
    pub interval: Option<[f64; 2]>,
}

/// The mean of one column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// What was measured.
    #[serde(flatten)]
    pub column: Column,
    /// What it came to.
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// A gate, judged.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GateResult {
    /// How it went.
    pub verdict: Verdict,
    /// The least that was allowed.
    pub min: Option<f64>,
    /// The most that was allowed.
    pub max: Option<f64>,
    /// What was found.
    #[serde(flatten)]
    pub figure: Figure,
}

/// A matchup beside its baseline, game for game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The games that both have.
    pub runs: u64,
    /// Those that went differently in any way.
    pub changed_games: u64,
    /// For each figure that both have.
    pub changes: Vec<Change>,
}

/// How one figure differs from the baseline's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// What was measured.
    #[serde(flatten)]
    pub column: Column,
    /// The baseline's mean.
    pub before: f64,
    /// The mean now, over the same games.
    pub after: f64,
    /// The difference, seed by seed.
    pub change: Estimate,
    /// Whether the difference's interval leaves out 0.
    pub moved: bool,
}

/// A game that panicked.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panic {
    /// For playing it again.
    pub id: String,
    /// Its seed.
    pub seed: u64,
    /// Whether its sides were swapped.
    pub swapped: bool,
    /// The tick that was being played; 0 for the start.
    pub tick: u32,
    /// The panic's message.
    pub message: String,
}

/// Every unit against every other.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matrix {
    /// The rows, and the columns.
    pub units: Vec<String>,
    /// Those above the diagonal.
    pub cells: Vec<MatrixCell>,
}

/// One pair of units.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatrixCell {
    /// The first side's unit.
    pub row: usize,
    /// The second side's unit.
    pub column: usize,
    /// Their games.
    pub result: Matchup,
}

/// A matchup at several values of a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sweep {
    /// The matchup's name.
    pub matchup: String,
    /// The number's path.
    pub number: String,
    /// By rising value.
    pub points: Vec<Point>,
}

/// A matchup at one value of a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    /// The value.
    pub value: f64,
    /// The games.
    pub result: Matchup,
}

/// A search for the value that gives a win rate.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    /// The matchup's name.
    pub matchup: String,
    /// The number's path.
    pub number: String,
    /// Whose win rate.
    pub side: String,
    /// The win rate that was wanted.
    pub wanted: f64,
    /// Whether it was found.
    pub outcome: TuningOutcome,
    /// The best value.
    pub value: f64,
    /// The nearest values on either side that were shown to be wrong, or else the ends.
    pub interval: Option<[f64; 2]>,
    /// At the best value, on fresh seeds.
    pub win_rate: Estimate,
    /// The games on those seeds.
    pub confirmation: Matchup,
    /// The values that were tried, rising.
    pub probes: Vec<Point>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TuningOutcome {
    /// The win rate's interval holds what was wanted.
    Reached,
    /// The win rate jumps past what was wanted, as it does where a unit needs one hit fewer.
    Nearest,
    /// It is on the same side of what was wanted at both ends.
    OutOfRange,
}

impl Report {
    pub(crate) fn new(
        plan: &Plan,
        results: Vec<(Role, Matchup)>,
        tunings: Vec<Tuning>,
        mut warnings: Vec<String>,
    ) -> Self {
        let first = results[0].1.clone();
        let sweep =
            |(matchup, number): (String, String)| Sweep { matchup, number, points: Vec::new() };
        let mut sweeps: Vec<_> = plan.sweeps.iter().cloned().map(sweep).collect();
        let (mut matchups, mut cells) = (Vec::new(), Vec::new());
        for (role, result) in results {
            if let Some(comparison) = &result.comparison
                && comparison.runs < result.runs
            {
                warnings.push(format!(
                    "Only {} of the {} games of `{}` are compared, as the baseline lacks the \
                     others. Is it one shard, or a run that stopped early?",
                    comparison.runs, result.runs, result.name
                ));
            }
            match role {
                Role::Cell { row, column } => cells.push(MatrixCell { row, column, result }),
                Role::Point { sweep, value } => sweeps[sweep].points.push(Point { value, result }),
                Role::Matchup | Role::Probe { .. } => matchups.push(result),
            }
        }
        sweeps.iter_mut().for_each(|it| it.points.sort_by(|a, b| a.value.total_cmp(&b.value)));
        let swept = sweeps.iter().map(|it| (&it.number, &it.matchup, &it.points));
        let tuned = tunings.iter().map(|it| (&it.number, &it.matchup, &it.probes));
        for (number, matchup, points) in swept.chain(tuned) {
            if points.len() > 1
                && points.iter().all(|it| it.result.figures == points[0].result.figures)
            {
                warnings.push(format!(
                    "Moving `{number}` changes nothing here, in `{matchup}`. {WHY_IDLE}"
                ));
            }
        }
        let mut report = Self {
            plan: plan.name.clone(),
            verdict: Verdict::Pass,
            runs: first.runs,
            draws: first.draws,
            timeouts: first.timeouts,
            one_game: first.one_game,
            players: first.players,
            warnings,
            confidence: plan.confidence,
            baseline: plan.baseline.clone(),
            matchups,
            matrix: (!cells.is_empty()).then(|| Matrix { units: plan.matrix.clone(), cells }),
            sweeps,
            tunings,
        };
        let gates = report.results().flat_map(|result| &result.gates).map(|gate| gate.verdict);
        let panics = report.results().filter(|result| result.panicked > 0).map(|_| Verdict::Fail);
        let lost = report.tunings.iter().filter(|it| it.outcome == TuningOutcome::OutOfRange);
        let verdicts = gates.chain(panics).chain(lost.map(|_| Verdict::Inconclusive));
        report.verdict = verdicts.max().unwrap_or(Verdict::Pass);
        report
    }

    /// Every matchup, matrix cell, sweep point and tuning probe.
    pub fn results(&self) -> impl Iterator<Item = &Matchup> {
        let points = self.sweeps.iter().flat_map(|sweep| &sweep.points).map(|point| &point.result);
        let probes = self.tunings.iter().flat_map(|tuning| {
            tuning.probes.iter().map(|point| &point.result).chain([&tuning.confirmation])
        });
        self.matchups.iter().chain(self.cells()).chain(points).chain(probes)
    }

    fn cells(&self) -> impl Iterator<Item = &Matchup> {
        self.matrix.iter().flat_map(|matrix| &matrix.cells).map(|cell| &cell.result)
    }
}

impl Matchup {
    /// The mean of a measure of the whole game, or of a whole side.
    pub fn estimate(&self, measure: Measure, side: Option<&str>) -> Estimate {
        let is_it =
            |it: &Column| it.measure == measure && it.side.as_deref() == side && it.is_headline();
        let figure = self.figures.iter().find(|figure| is_it(&figure.column));
        figure.map(|figure| figure.estimate).unwrap_or_default()
    }

    /// A side's win rate.
    pub fn win_rate(&self, side: &str) -> Estimate {
        self.estimate(Measure::WinRate, Some(side))
    }
}

impl Matrix {
    /// The row's win rate against the column, and their games. The diagonal has none.
    pub fn at(&self, row: usize, column: usize) -> Option<(Estimate, &Matchup)> {
        let (first, second) = (row.min(column), row.max(column));
        let result = &self.cells.iter().find(|it| (it.row, it.column) == (first, second))?.result;
        Some((result.win_rate(&result.sides[usize::from(row > column)]), result))
    }
}

impl Estimate {
    /// Whether its interval holds a value; with no interval, whether it is that value.
    pub fn holds(&self, value: f64) -> bool {
        let [low, high] = self.ends();
        (low..=high).contains(&value)
    }

    fn ends(&self) -> [f64; 2] {
        self.interval.unwrap_or([self.mean; 2])
    }
}
