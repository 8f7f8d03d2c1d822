//! `tercio balance`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use tercio_balance::{NewFile, Options, Plan, Recorded, Report, Session, Shard, Storage, Verdict};
use tercio_genres::Game;
use tercio_replay::Overwrite;

use crate::exit::{Exit, Status};
use crate::files::{Force, refuse_clashes, refuse_twice};
use crate::options::Threads;
use crate::output::{self, Output, counted};
use crate::progress;
use crate::report::MatchReport;

#[derive(clap::Args)]
pub struct Arguments {
    /// A plan, a scenario file, or the name of a built-in scenario
    #[arg(value_name = "SCENARIO-OR-PLAN")]
    plan: PathBuf,
    /// Play at most this many games of each matchup [default: 1000, or 100 with bots]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Start from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change a number, as in Soldier.AttackDamage=12 or Soldier.AttackDamage=120%
    #[arg(long, value_name = "NUMBER=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Compare with another pack, plan or scenario, or with a results file
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Play each seed once, as the scenario is written
    #[arg(long)]
    no_swap: bool,
    /// Play every game, even once the gates are decided
    #[arg(long)]
    no_early_stop: bool,
    #[command(flatten)]
    files: Files,
    /// Keep every game in this file, and resume from the games that it has
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Play only this part, such as 2/4, into --results
    #[arg(long, value_name = "I/N", requires = "results", conflicts_with_all = ["Files", "merge"])]
    shard: Option<Shard>,
    /// Report on the results files of shards, and play nothing
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Play only the game with this id, into --record
    #[arg(long, value_name = "ID", requires = "record", conflicts_with_all = ["Files", "results", "merge"])]
    game: Option<String>,
    /// Where --game writes its replay
    #[arg(long, value_name = "FILE", requires = "game")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
struct Files {
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a summary for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write the gates as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

#[derive(Serialize)]
struct ShardReport {
    shard: String,
    runs: u64,
}

pub fn balance(game: &Game, arguments: Arguments, output: &Output) -> Exit {
    let Arguments {
        runs,
        seed,
        set,
        baseline,
        no_swap,
        no_early_stop,
        files,
        results,
        shard,
        merge,
        ..
    } = arguments;
    let overwrite = Overwrite::from(arguments.force);
    let written = [&files.csv, &files.html, &files.markdown, &files.junit, &arguments.record];
    let read = baseline.iter().chain(&merge).chain([&arguments.plan]);
    results.iter().try_for_each(|path| refuse_twice(path, read.clone()))?;
    refuse_clashes(written.into_iter().flatten(), read.chain(&results))?;
    let options = Options { runs, seed, no_swap, no_early_stop, set, baseline };
    let plan = Plan::load(game, &arguments.plan, &options)?;
    if let Some((id, path)) = arguments.game.zip(arguments.record) {
        return record(&plan, &id, &path, overwrite, output);
    }
    type Render = fn(&Report) -> String;
    let formats: [(_, Render); 3] = [
        (files.html, Report::to_html),
        (files.markdown, Report::to_markdown),
        (files.junit, Report::to_junit),
    ];
    let mut pages = Vec::new();
    for (path, render) in formats.into_iter().filter_map(|(path, render)| Some((path?, render))) {
        pages.push((NewFile::create(&path, overwrite)?, render));
    }
    let storage =
        Storage { results, merge, shard, csv: files.csv, force: overwrite == Overwrite::Allow };
    let mut session = Session::new(plan, storage)?;
    play(&mut session, arguments.threads.count(), output)?;
    if let Some(shard) = shard {
        output.print(&ShardReport { shard: shard.to_string(), runs: session.progress().done })?;
        return Ok(Status::Fine);
    }
    let report = session.finish()?;
    output.print(&report)?;
    pages.into_iter().try_for_each(|(file, render)| file.finish(&render(&report)))?;
    Ok(match report.verdict {
        Verdict::Pass => Status::Fine,
        Verdict::Inconclusive => Status::Inconclusive,
        Verdict::Fail => Status::Failed,
    })
}

fn play(
    session: &mut Session,
    threads: usize,
    output: &Output,
) -> Result<(), tercio_balance::Error> {
    let (bar, start) = (progress::games(session.progress().total), Instant::now());
    session.run(threads, |progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        true
    })?;
    drop(bar);
    let (progress, seconds) = (session.progress(), start.elapsed().as_secs_f64());
    if !output.json {
        let played = counted((progress.done - progress.reused) as usize, "game", "games");
        let reused = format!(", and found {} in files", progress.reused);
        let reused = if progress.reused > 0 { &reused } else { "" };
        output::note(&format!("Played {played} in {seconds:.2} s{reused}."));
    }
    Ok(())
}

fn record(plan: &Plan, id: &str, path: &Path, overwrite: Overwrite, output: &Output) -> Exit {
    match plan.record(id, path, overwrite)? {
        Recorded::Ended(mut sim) => output.print(&MatchReport::new(&mut sim, None))?,
        Recorded::Panicked(message) => {
            output::note(&format!(
                "the game panicked: {message}; the replay has the ticks before that"
            ));
            return Ok(Status::Failed);
        }
    }
    Ok(Status::Fine)
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (number, value) = text.rsplit_once('=').ok_or("write it as NUMBER=VALUE")?;
    Ok((number.into(), value.into()))
}

impl std::fmt::Display for ShardReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Shard {} has its {} games; --merge reports on all shards.",
            self.shard, self.runs
        )
    }
}
