//! `tercio selftest`.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use tercio_genres::Game;
use tercio_replay::{SelfTest, SelfTestResult};

use crate::exit::{Exit, Status};
use crate::files::{Force, about};
use crate::options::Match;
use crate::output::Output;
use crate::progress;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    to_play: Match,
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
    let (scenario, last_tick) = arguments.to_play.load(game, &arguments.bundle)?;
    let bar = progress::ticks("testing", last_tick);
    let result = SelfTest::new(game, &scenario).ticks(last_tick).run(|_| bar.inc(1))?;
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
