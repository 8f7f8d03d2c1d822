//! `tercio run`.

use std::collections::BTreeSet;
use std::fmt;
use std::hint::black_box;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use tercio_genres::Game;
use tercio_replay::{Driver, Header, Recorder};
use tercio_sim::rules::AbilityId;
use tercio_sim::{Event, Sim, World};

use crate::exit::{Exit, Status};
use crate::files::{Force, about};
use crate::options::{Match, Threads};
use crate::output::{self, Output, counted};
use crate::progress;
use crate::rejected::{Rejection, rejections};
use crate::report::MatchReport;
use crate::tally::Tally;
use crate::timing::{TickTimer, TickTimes};

/// The readable summary lists no more refusals than this.
const LISTED_REJECTIONS: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    to_play: Match,
    #[command(flatten)]
    threads: Threads,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Show every unit that was placed with an InstanceId
    #[arg(long)]
    units: bool,
}

#[derive(Serialize)]
struct Report {
    scenario: String,
    seed: u64,
    #[serde(flatten)]
    result: MatchReport,
    tally: Tally,
    tick_us: TickTimes,
    rejected: Vec<Rejection>,
    #[serde(skip)]
    unlisted: u64,
    #[serde(skip)]
    starting_units: usize,
}

pub fn run(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let (scenario, last_tick) = arguments.to_play.load(game, &arguments.record)?;
    let seed = scenario.seed;
    let mut sim = Sim::new(Arc::clone(&scenario.rules), seed);
    sim.set_threads(arguments.threads.count());
    let starting_units = sim.units().count();
    // The first hash reads all state, which is part of starting and of no tick.
    sim.hash();
    let start_recording = |path: &PathBuf| {
        let header = Header::new(&scenario, &sim);
        Recorder::create(path, arguments.force.into(), header, &mut sim).map_err(about(path))
    };
    let mut recorder = arguments.record.as_ref().map(start_recording).transpose()?;
    let mut driver = Driver::new(&scenario).with_bots(game, &scenario, seed)?;
    let mut status = Status::Fine;
    let bar = progress::ticks("playing", last_tick);
    let mut end_recording = |recorder: Option<Recorder>, sim: &mut Sim| {
        let error = recorder.and_then(|recorder| recorder.finish(sim).err());
        if let (Some(error), Some(path)) = (error, &arguments.record) {
            let cause = about(path)(error);
            bar.suspend(|| {
                output::note(&format!("{cause}; the rest of the match is not recorded"))
            });
            status = Status::BadInput;
        }
    };

    let (mut timer, mut rejected, mut runaways) = (TickTimer::new(), Vec::new(), BTreeSet::new());
    let (mut tally, mut unlisted) = (Tally::new(&sim), 0);
    while sim.outcome().is_none() && sim.tick() < last_tick {
        let commands = driver.gather(&sim);
        let start = Instant::now();
        sim.step(commands);
        black_box(match &mut recorder {
            Some(recorder) => recorder.record(commands, &mut sim),
            None => sim.hash(),
        });
        timer.record(start.elapsed());
        for rejection in rejections(&sim) {
            if output.json || rejected.len() < LISTED_REJECTIONS {
                rejected.push(rejection);
            } else {
                unlisted += 1;
            }
        }
        tally.note(&sim);
        warn_of_runaways(&sim, &mut runaways);
        end_recording(recorder.take_if(|recorder| recorder.error().is_some()), &mut sim);
        bar.inc(1);
    }
    end_recording(recorder, &mut sim);
    drop(bar);

    output.print(&Report {
        scenario: scenario.name,
        seed,
        result: MatchReport::new(&mut sim, arguments.units.then_some(&scenario.presentation)),
        tally,
        tick_us: timer.times(),
        rejected,
        unlisted,
        starting_units,
    })?;
    Ok(status)
}

fn warn_of_runaways(world: &World, warned: &mut BTreeSet<AbilityId>) {
    for event in world.events() {
        if let &Event::Runaway { ability, .. } = event
            && warned.insert(ability)
        {
            let (name, tick) = (world.rules().names().abilities.name(ability), world.tick() - 1);
            output::note(&format!(
                "warning: at tick {tick}, {name} looped without waiting and was stopped"
            ));
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = counted(self.starting_units, "unit", "units");
        writeln!(f, "{}: {units}, seed {}", self.scenario, self.seed)?;
        self.rejected.iter().try_for_each(|rejection| writeln!(f, "{rejection}"))?;
        if self.unlisted > 0 {
            writeln!(f, "...and {} more, which --json lists", self.unlisted)?;
        }
        writeln!(f, "{}{}A tick with its hash: {}", self.tally, self.result, self.tick_us)
    }
}
