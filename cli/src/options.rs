//! Options that several commands take.

use std::error::Error;
use std::num::NonZero;
use std::path::PathBuf;

use tercio_genres::{DEFAULT_SCENARIO, Game, Scenario};

use crate::files::{load, refuse_clashes};

#[derive(clap::Args)]
pub struct Match {
    /// A scenario file, or the name of a built-in one
    #[arg(default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    /// Replace the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many ticks, if the match lasts that long
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
}

#[derive(clap::Args)]
pub struct Threads {
    /// Use up to this many threads; no result depends on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Match {
    /// The scenario with the seed that was asked for, and the tick at which to stop at the latest.
    /// `written` must be another file.
    pub fn load(
        &self,
        game: &Game,
        written: &Option<PathBuf>,
    ) -> Result<(Scenario, u32), Box<dyn Error>> {
        refuse_clashes(written, [&self.scenario])?;
        let scenario = load(game, &self.scenario, self.seed)?;
        let last_tick = scenario.rules.setup().max_ticks.min(self.ticks.unwrap_or(u32::MAX));
        Ok((scenario, last_tick))
    }
}

impl Threads {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }
}
