//! `tercio play`: a person in one seat, and bots or the scenario's script in the others.

use std::path::PathBuf;

use tercio_genres::{DEFAULT_SCENARIO, Game, Scenario};
use tercio_sim::rules::{Id, PlayerId};
use tercio_viewer::{LocalMatch, Show};

use crate::exit::{Exit, Status};
use crate::files::{Force, about, load, refuse_clashes};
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

pub fn play(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    refuse_clashes(&arguments.record, [&arguments.scenario])?;
    let mut scenario = load(game, &arguments.scenario, arguments.seed)?;
    let player = seat_of(&scenario, arguments.seat.as_deref())?;
    if arguments.bot.is_some() {
        scenario.bots.fill(arguments.bot.clone());
        scenario.commands.clear();
    }
    let mut local = LocalMatch::new(game, scenario, player)?;
    let viewer = arguments.page.bind()?;
    if let Some(path) = &arguments.record {
        local.record(path, arguments.force.into()).map_err(about(path))?;
    }
    arguments.page.open(&viewer).announce(output)?;

    viewer.present(Show::seat(&mut local))?;
    let (mut sim, recorded) = local.finish();
    output.print(&MatchReport::new(&mut sim, None))?;
    if let (Err(error), Some(path)) = (recorded, &arguments.record) {
        return Err(about(path)(error).into());
    }
    Ok(Status::Fine)
}

fn seat_of(scenario: &Scenario, name: Option<&str>) -> Result<PlayerId, String> {
    let players = &scenario.rules.names().players;
    if players.is_empty() {
        return Err(format!("{} has no players", scenario.name));
    }
    let Some(name) = name else {
        return Ok(PlayerId::from_index(
            scenario.bots.iter().position(Option::is_none).unwrap_or(0),
        ));
    };
    players.id(name).map_err(|error| format!("{error}; the seats are {}", players.all().join(", ")))
}
