//! `tercio play`: a person in one seat, and bots or the scenario's script in the others.

use std::path::PathBuf;

use tercio_genres::{DEFAULT_SCENARIO, Game, Scenario};
use tercio_replay::{Driver, Header, Recorder};
use tercio_sim::rules::{Id, PlayerId};
use tercio_sim::{Command, Sim, World};
use tercio_viewer::{Failure, Seat, Show};

use crate::exit::{Exit, Status};
use crate::files::{Force, about};
use crate::output::Output;
use crate::page::PageOptions;
use crate::report::MatchReport;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or the name of a built-in one
    #[arg(default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    /// Play as this player [default: the first without a Bot, or else the first]
    #[arg(long, value_name = "NAME")]
    seat: Option<String>,
    /// Put this bot in every other seat
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Replace the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    page: PageOptions,
}

struct LocalMatch {
    scenario: Scenario,
    player: PlayerId,
    sim: Sim,
    driver: Driver,
    recorder: Option<Recorder>,
}

pub fn play(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let mut scenario = game.load(&arguments.scenario)?;
    scenario.seed = arguments.seed.unwrap_or(scenario.seed);
    let player = take_seat(&mut scenario, arguments)?;
    let driver = Driver::new(&scenario).with_bots(game, &scenario, scenario.seed)?;
    let mut sim = Sim::new(scenario.rules.clone(), scenario.seed);
    let (viewer, address) = arguments.page.serve()?;
    let start_recording = |path: &PathBuf| {
        let header = Header::new(&scenario, &sim);
        Recorder::create(path, arguments.force.into(), header, &mut sim).map_err(about(path))
    };
    let recorder = arguments.record.as_ref().map(start_recording).transpose()?;
    address.announce(output)?;

    let mut local = LocalMatch { scenario, player, sim, driver, recorder };
    viewer.present(Show::seat(&mut local))?;
    let finished = local.recorder.map(|recorder| recorder.finish(&mut local.sim));
    output.print(&MatchReport::new(&mut local.sim, false))?;
    if let (Some(Err(error)), Some(path)) = (finished, &arguments.record) {
        return Err(about(path)(error).into());
    }
    Ok(Status::Fine)
}

/// The person replaces their seat's bot and script, and `--bot` those of the others.
fn take_seat(scenario: &mut Scenario, arguments: &Arguments) -> Result<PlayerId, String> {
    let players = &scenario.rules.names().players;
    if players.is_empty() {
        return Err(format!("{} has no players", scenario.name));
    }
    let player = match &arguments.seat {
        Some(name) => players
            .id(name)
            .map_err(|error| format!("{error}; the seats are {}", players.all().join(", ")))?,
        None => PlayerId::from_index(scenario.bots.iter().position(Option::is_none).unwrap_or(0)),
    };
    if arguments.bot.is_some() {
        scenario.bots.fill(arguments.bot.clone());
        scenario.commands.clear();
    }
    scenario.bots[player.index()] = None;
    scenario.commands.values_mut().for_each(|commands| commands.retain(|it| it.player != player));
    Ok(player)
}

impl Seat for LocalMatch {
    fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn world(&self) -> &World {
        &self.sim
    }

    fn player(&self) -> Option<PlayerId> {
        Some(self.player)
    }

    fn send(&mut self, command: Command) {
        self.driver.queue(command);
    }

    fn step(&mut self) -> Result<bool, Failure> {
        if self.is_over() {
            return Ok(false);
        }
        let commands = self.driver.step(&mut self.sim);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(commands, &mut self.sim);
        }
        Ok(true)
    }

    fn is_over(&self) -> bool {
        self.sim.outcome().is_some()
    }

    fn notice(&self) -> Option<String> {
        Some(format!("The recording has stopped: {}", self.recorder.as_ref()?.error()?))
    }
}
