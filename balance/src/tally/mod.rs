//! Folds a trial's games into its result, one seed at a time, in constant memory.

mod comparison;

use tercio_sim::rules::{Id, PlayerDef};

use self::comparison::Comparison;
use crate::gate::Gate;
use crate::measure::MILLION;
use crate::plan::{Baseline, Trial};
use crate::play::{Ending, Record};
use crate::report::{Estimate, Figure, GateResult, Matchup, Panic, Player};
use crate::stats::{Looks, Method, Moments, rounded};
use crate::{Column, Measure, Verdict};

/// With fewer seeds, that they all agree is too weak a reason to take a figure as exact, and the
/// spread of a figure that has no limits is too poorly known to stop on.
const TRUSTED_SEEDS: u64 = 30;
const LISTED_PANICS: usize = 100;

pub(crate) struct Tally {
    method: Method,
    seeds: u64,
    runs: u64,
    draws: u64,
    timeouts: u64,
    ticks: u64,
    /// By side.
    wins: Vec<u64>,
    /// By column.
    moments: Vec<Moments>,
    sameness: Sameness,
    digest: blake3::Hasher,
    panicked: u64,
    panics: Vec<Panic>,
    comparison: Option<Comparison>,
}

/// Whether the seed has made any difference.
#[derive(Default)]
struct Sameness {
    /// By seating.
    courses: [Option<u64>; 2],
    varies: bool,
}

impl Tally {
    pub fn new(trial: &Trial, confidence: f64) -> Self {
        let layout = &trial.case.layout;
        let baseline = trial.baseline.as_ref().map(Baseline::declaration);
        let comparison = baseline.map(|it| Comparison::new(&layout.columns, &it.columns));
        Self {
            method: Method {
                confidence,
                looks: if trial.stops_early { Looks::Any } else { Looks::Once },
            },
            seeds: 0,
            runs: 0,
            draws: 0,
            timeouts: 0,
            ticks: 0,
            wins: vec![0; layout.sides.len()],
            moments: vec![Moments::default(); layout.columns.len()],
            sameness: Sameness::default(),
            digest: blake3::Hasher::new(),
            panicked: 0,
            panics: Vec::new(),
            comparison,
        }
    }

    /// Adds the games of one seed, of which `first` is the first's number, and the baseline's.
    pub fn add(&mut self, trial: &Trial, first: u64, games: &[Record], baseline: &[Record]) {
        for (number, game) in (first..).zip(games) {
            self.count(trial, number, game);
        }
        if let Some(rows) = Rows::of(games.iter()) {
            self.seeds += 1;
            for (column, moments) in self.moments.iter_mut().enumerate() {
                moments.add(rows.mean(column), rows.count);
            }
        }
        if let Some(comparison) = &mut self.comparison {
            comparison.add(games, baseline);
        }
    }

    fn count(&mut self, trial: &Trial, number: u64, game: &Record) {
        match &game.ending {
            Ending::Won(side) => self.wins[*side] += 1,
            Ending::Draw | Ending::TimedOut => self.draws += 1,
            Ending::Panicked(message) => {
                self.panicked += 1;
                return self.panics.extend((self.panics.len() < LISTED_PANICS).then(|| Panic {
                    id: trial.game_id(number),
                    seed: trial.case.seed_of(number),
                    swapped: trial.case.seating_of(number) == 1,
                    tick: game.ticks,
                    message: message.clone(),
                }));
            }
        }
        self.runs += 1;
        self.timeouts += u64::from(game.ending == Ending::TimedOut);
        self.ticks += u64::from(game.ticks);
        self.digest.update(&game.hash.0);
        self.sameness.note(trial.case.seating_of(number), game);
    }

    /// Whether the trial may stop here.
    pub fn is_decided(&self, trial: &Trial) -> bool {
        let columns = &trial.case.layout.columns;
        let is_decided = |gate: &Gate| {
            let (column, moments) = (&columns[gate.column], &self.moments[gate.column]);
            let interval = self.interval(column, moments);
            (self.seeds >= TRUSTED_SEEDS || column.measure.is_rate() && self.sameness.varies)
                && Verdict::of(interval, gate.min, gate.max) != Verdict::Inconclusive
        };
        trial.stops_early && trial.gates.iter().all(is_decided)
    }

    fn is_one_game(&self) -> bool {
        self.seeds > 1 && !self.sameness.varies && self.panicked == 0
    }

    fn interval(&self, column: &Column, moments: &Moments) -> Option<[f64; 2]> {
        self.method.interval(moments, column.measure.is_rate().then_some([0.0, 1.0]))
    }

    fn estimate(&self, column: &Column, moments: &Moments) -> Estimate {
        let interval = self.interval(column, moments);
        let least = if column.measure == Measure::Attribute { f64::NEG_INFINITY } else { 0.0 };
        let interval = interval.filter(|_| !self.is_one_game());
        let interval = interval.map(|ends| ends.map(|end| rounded(end.max(least))));
        Estimate { mean: rounded(moments.mean()), interval }
    }

    /// A note, if a column is of a kind of unit that its side never had: any `Max` would pass.
    fn absence(&self, trial: &Trial, column: usize) -> Option<String> {
        let (columns, rules) = (&trial.case.layout.columns, &trial.case.seatings[0].scenario.rules);
        let (column, names, setup) = (&columns[column], rules.names(), rules.setup());
        let (side, units) = column.side.as_ref().zip(column.units.as_ref())?;
        let kind = names.controllers.id(units).ok()?;
        let commanders = setup.players.iter().map(|seat| (seat.team, &seat.commander));
        let placed = setup
            .placements
            .iter()
            .filter_map(|it| Some((setup.players[it.player?.index()].team, &it.blueprint)));
        let was_there = commanders
            .chain(placed)
            .any(|(team, it)| it.controller == kind && names.teams.name(team) == side);
        let built = Column { measure: Measure::Built, attribute: None, ..column.clone() };
        let was_built = self.moments[columns.iter().position(|it| *it == built)?].mean() > 0.0;
        (!was_there && !was_built)
            .then(|| format!("A gate is on `{units}`, of which `{side}` never had any."))
    }

    pub fn report(self, trial: &Trial) -> Matchup {
        let (layout, rules) = (&trial.case.layout, &trial.case.seatings[0].scenario.rules);
        let figure = |place: usize| {
            let column = &layout.columns[place];
            Figure { column: column.clone(), estimate: self.estimate(column, &self.moments[place]) }
        };
        let gate = |gate: &Gate| {
            let figure = figure(gate.column);
            let exact = (self.is_one_game() && self.seeds >= TRUSTED_SEEDS)
                .then_some([figure.estimate.mean; 2]);
            let verdict = Verdict::of(exact.or(figure.estimate.interval), gate.min, gate.max);
            GateResult { verdict, min: gate.min, max: gate.max, figure }
        };
        let player = |(seat, name): (&PlayerDef, &String)| {
            let side = seat.team.index();
            let Estimate { mean, interval } = figure(layout.start_of(side)).estimate;
            let (name, team) = (name.clone(), layout.sides[side].clone());
            Player {
                name,
                team,
                wins: self.wins[side],
                win_rate: mean,
                interval: interval.unwrap_or([0.0, 1.0]),
            }
        };
        let is_telling = |&place: &usize| {
            layout.columns[place].is_headline() || self.moments[place].mean() != 0.0
        };
        let absences = trial.gates.iter().filter_map(|gate| self.absence(trial, gate.column));
        let notes = trial.notes.iter().cloned().chain(absences).collect();
        Matchup {
            name: trial.case.name().to_owned(),
            armies: trial.armies.clone(),
            runs: self.runs,
            draws: self.draws,
            timeouts: self.timeouts,
            seeds: self.seeds,
            first_seed: trial.case.recipe.first_seed,
            sides_swapped: trial.case.games_per_seed() == 2,
            one_game: self.is_one_game(),
            sequential: trial.stops_early,
            stopped_early: self.runs + self.panicked < trial.runs,
            mean_ticks: rounded(self.ticks as f64 / self.runs.max(1) as f64),
            sides: layout.sides.clone(),
            players: rules
                .setup()
                .players
                .iter()
                .zip(rules.names().players.all())
                .map(player)
                .collect(),
            figures: (0..layout.columns.len()).filter(is_telling).map(figure).collect(),
            gates: trial.gates.iter().map(gate).collect(),
            comparison: self.comparison.as_ref().map(|it| it.report(&self, &layout.columns)),
            digest: self.digest.finalize().to_string(),
            panicked: self.panicked,
            panics: self.panics,
            notes,
        }
    }
}

impl Sameness {
    fn note(&mut self, seating: usize, game: &Record) {
        self.varies |= *self.courses[seating].get_or_insert(game.course) != game.course;
    }
}

/// The rows of one seed's games, without those that panicked.
struct Rows<'a> {
    first: &'a [i64],
    /// The first again, if there is only one.
    second: &'a [i64],
    count: f64,
}

impl<'a> Rows<'a> {
    fn of(games: impl Iterator<Item = &'a Record>) -> Option<Self> {
        let mut rows = games.filter(|game| !game.panicked()).map(|game| game.row.as_slice());
        let (first, second) = (rows.next()?, rows.next());
        Some(Self {
            first,
            second: second.unwrap_or(first),
            count: if second.is_some() { 2.0 } else { 1.0 },
        })
    }

    #[inline]
    fn mean(&self, column: usize) -> f64 {
        (self.first[column] as f64 + self.second[column] as f64) * (0.5 / MILLION as f64)
    }
}
