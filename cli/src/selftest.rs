//! `tercio selftest`.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use tercio_genres::{DEFAULT_SCENARIO, Game};
use tercio_replay::{SelfTest, SelfTestResult};

use crate::exit::{Exit, Status};
use crate::files::{Force, about};
use crate::output::Output;
use crate::progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or the name of a built-in one
    #[arg(default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    /// Replace the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many ticks, if the match lasts that long
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// If the twins part, save both states for `diff`
    #[arg(long, value_name = "FILE")]
    bundle: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    ticks: u32,
    hash: String,
    #[serde(flatten)]
    differences: Option<&'a tercio_replay::Report>,
    #[serde(skip)]
    result: &'a SelfTestResult,
}

pub fn selftest(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let scenario = game.load(&arguments.scenario)?;
    let ticks = scenario.rules.setup().max_ticks.min(arguments.ticks.unwrap_or(u32::MAX));
    let test = SelfTest::new(game, &scenario).seed(arguments.seed.unwrap_or(scenario.seed));
    let bar = progress::ticks("testing", ticks);
    let result = test.ticks(arguments.ticks.unwrap_or(u32::MAX)).run(|_| bar.inc(1))?;
    drop(bar);

    let (report, bundle) = result.failure.as_ref().map(|(report, bundle)| (report, bundle)).unzip();
    let (ok, ticks, hash) = (report.is_none(), result.ticks, result.hash.to_string());
    output.print(&Report { ok, ticks, hash, differences: report, result: &result })?;
    if let (Some(bundle), Some(path)) = (bundle, &arguments.bundle) {
        bundle.save(path, arguments.force.into()).map_err(about(path))?;
    }
    Ok(if ok { Status::Fine } else { Status::Failed })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.result.fmt(f)
    }
}
