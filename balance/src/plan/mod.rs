//! A plan: what to play, how often, and what must hold.

mod baseline;
mod gates;
mod idle;
mod matchup;
mod matrix;
mod reader;
mod record;
mod schema;
mod sweeps;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use idle::WHY_IDLE;
pub(crate) use matchup::Template;
pub use record::Recorded;
pub use schema::json_schema;
use tercio_genres::{Game, Layer, LoadError, document};

use self::reader::{Purpose, Reader};
use crate::gate::Gate;
use crate::store::{Declaration, Store};
use crate::tuning::Tuning;
use crate::{Case, Error};

/// What a command line can say over a plan's head.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The most games of each case.
    pub runs: Option<u64>,
    /// The first seed.
    pub seed: Option<u64>,
    /// Plays every game as its scenario is written.
    pub no_swap: bool,
    /// Plays all games, even once the gates are decided.
    pub no_early_stop: bool,
    /// Paths of numbers, each with a value or a percentage. The baseline is not changed.
    pub set: Vec<(String, String)>,
    /// What to compare with: a pack, a results file, or another plan or scenario.
    pub baseline: Option<PathBuf>,
}

/// A plan or a bare scenario, checked and compiled.
pub struct Plan {
    pub(crate) game: Game,
    pub(crate) name: String,
    pub(crate) confidence: f64,
    pub(crate) trials: Vec<Trial>,
    pub(crate) tunings: Vec<Tuning>,
    altered: Vec<idle::Altered>,
    /// The matrix's units.
    pub(crate) matrix: Vec<String>,
    /// Each sweep's matchup and number.
    pub(crate) sweeps: Vec<(String, String)>,
    /// What the baseline is, for people.
    pub(crate) baseline: Option<String>,
    pub(crate) saved_baseline: Store,
}

/// A case, with how it is to be played and judged.
#[derive(Clone)]
pub(crate) struct Trial {
    /// The start of its games' ids.
    pub id: String,
    pub role: Role,
    pub case: Arc<Case>,
    pub baseline: Option<Baseline>,
    pub runs: u64,
    pub gates: Vec<Gate>,
    pub stops_early: bool,
    /// What a matrix cell bought.
    pub armies: Option<String>,
    pub notes: Vec<String>,
}

/// Where a trial's result goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Matchup,
    /// In the matrix; the row's unit is the first side.
    Cell {
        row: usize,
        column: usize,
    },
    Point {
        sweep: usize,
        value: f64,
    },
    Probe {
        tuning: usize,
        value: f64,
    },
}

#[derive(Clone)]
pub(crate) enum Baseline {
    Played(Arc<Case>),
    Saved(Declaration),
}

impl Plan {
    /// Loads a plan file, a scenario file or a built-in scenario.
    pub fn load(game: &Game, path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        if options.runs.is_some_and(|runs| !(1..=schema::MAX_RUNS).contains(&runs)) {
            return Err(Error::Request(format!("runs are from 1 to {}", schema::MAX_RUNS)));
        }
        let mut plan = Reader::read(game, path.as_ref(), options, Purpose::Main)?.checked()?;
        if let Some(baseline) = &options.baseline {
            plan.compare_with(path.as_ref(), baseline, options)?;
        }
        Ok(plan)
    }

    /// Loads a plan as it is written, to find its mistakes.
    pub fn check(game: &Game, path: &Path) -> Result<Self, LoadError> {
        Reader::read(game, path, &Options::default(), Purpose::Main)?.checked()
    }

    /// Whether `path` is a plan file, and not a scenario or a pack.
    pub fn is_at(game: &Game, path: &Path) -> bool {
        game.gather(path).is_ok_and(|sources| match sources.layers.last() {
            Some(Layer::Scene(scene)) => document::is_plan(&document::parse(&scene.file.text)),
            _ => false,
        })
    }

    /// How many matchups, matrix cells, sweep points and tunings it has.
    pub fn case_count(&self) -> usize {
        self.trials.len() + self.tunings.len()
    }
}

impl Trial {
    /// What names one game. The key's start tells when the packs have changed since.
    pub fn game_id(&self, game: u64) -> String {
        format!("{}g{game}-{}", self.id, &self.case.key()[..6])
    }
}
