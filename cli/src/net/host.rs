//! `tercio host`.

use std::error::Error;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tercio_genres::Game;
use tercio_net::limits::{MAX_GRACE, MAX_TIMEOUT};
use tercio_net::{Listen, Occupant, Plan, Session, Start};
use tercio_replay::{Playback, Replay};

use super::{seat, tickets};
use crate::exit::Exit;
use crate::files::{about, load, refuse_clashes};
use crate::output::Output;

#[derive(clap::Args)]
#[command(mut_arg("bot", |bot| bot.requires("seat")))]
pub struct Arguments {
    /// A scenario file, or the name of a built-in one
    #[arg(required_unless_present = "resume")]
    scenario: Option<PathBuf>,
    /// Go on with the match in this replay instead, from its last tick
    #[arg(long, value_name = "REPLAY", conflicts_with_all = ["scenario", "seed"])]
    resume: Option<PathBuf>,
    /// Resume from this tick
    #[arg(long, value_name = "N", requires = "resume", conflicts_with = "scenario")]
    from_tick: Option<u32>,
    /// Replace the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop at this tick, if the match lasts that long
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// The IP address and UDP port to listen on; port 0 is any free one
    #[arg(long, value_name = "ADDR", default_value_t = Listen::default().address)]
    listen: SocketAddr,
    /// The HOST or HOST:PORT at which guests reach it [default: the one listened on]
    #[arg(long, value_name = "ADDR")]
    advertise: Option<String>,
    /// Write the tickets to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    tickets: Option<PathBuf>,
    /// Take this player's seat [default: none, a dedicated host]
    #[arg(long, value_name = "NAME")]
    seat: Option<String>,
    /// Give a guest this seat, though the scenario has a bot in it
    #[arg(long, value_name = "NAME")]
    open: Vec<String>,
    /// Put a bot in a seat
    #[arg(long, value_name = "NAME=BOT", value_parser = seat_and_bot)]
    fill: Vec<(String, String)>,
    /// Also write so many spectators' tickets, after the players'
    #[arg(long, value_name = "N", default_value_t = 0)]
    spectators: usize,
    /// Delay quicker players' orders, and so the host's, to match the slowest player's
    #[arg(long)]
    equal_delay: bool,
    /// End a connection after so long a silence
    #[arg(long, value_name = "SECONDS", default_value_t = Plan::TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..=MAX_TIMEOUT.as_secs()))]
    timeout: u64,
    /// Keep a disconnected player's seat for so long
    #[arg(long, value_name = "SECONDS", default_value_t = Plan::GRACE.as_secs(), value_parser = clap::value_parser!(u64).range(..=MAX_GRACE.as_secs()))]
    grace: u64,
    #[command(flatten)]
    own: seat::Arguments,
}

pub fn host(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    refuse_clashes(
        arguments.own.record.iter().chain(&arguments.tickets),
        arguments.scenario.iter().chain(&arguments.resume),
    )?;
    let (plan, start) = match (&arguments.scenario, &arguments.resume) {
        (_, Some(path)) => resume(game, path, arguments)?,
        (Some(path), None) => {
            (Plan::new(Arc::new(load(game, path, arguments.seed)?)), Start::Fresh)
        }
        (None, None) => unreachable!("clap requires one"),
    };
    let (scenario, tickets) = (Arc::clone(&plan.scenario), arguments.tickets.as_deref());
    let plan = arrange(plan, arguments)?;
    tickets.map_or(Ok(()), |path| tickets::check_room(path, arguments.own.force.into()))?;
    let listen = Listen { address: arguments.listen, advertised: arguments.advertise.clone() };
    let session = Session::host(game, plan, start, &listen, &arguments.own.options())
        .map_err(seat::explain)?;
    tickets::hand_out(&session, scenario.rules.names(), tickets, output)?;
    seat::play(session, &arguments.own, output)
}

fn arrange(plan: Plan, arguments: &Arguments) -> Result<Plan, Box<dyn Error>> {
    let mut plan = Plan {
        spectators: arguments.spectators,
        last_tick: arguments.ticks.unwrap_or(u32::MAX),
        equal_delay: arguments.equal_delay,
        timeout: Duration::from_secs(arguments.timeout),
        grace: Duration::from_secs(arguments.grace),
        ..plan
    };
    let guests = arguments.open.iter().map(|name| (name, Occupant::Guest));
    let bots = arguments.fill.iter().map(|(name, bot)| (name, Occupant::Bot(bot.clone())));
    let mut named = Vec::new();
    for (name, occupant) in
        guests.chain(bots).chain(arguments.seat.iter().map(|name| (name, Occupant::Host)))
    {
        if named.contains(&name) {
            return Err(format!("the seat `{name}` is given twice").into());
        }
        plan.seat(name, occupant)?;
        named.push(name);
    }
    Ok(plan)
}

fn resume(
    game: &Game,
    path: &Path,
    arguments: &Arguments,
) -> Result<(Plan, Start), Box<dyn Error>> {
    let replay = Replay::open(path).map_err(about(path))?;
    let mut playback = Playback::new(&replay, game).map_err(about(path))?;
    playback.seek(arguments.from_tick.unwrap_or(*replay.ticks().end())).map_err(about(path))?;
    let (tick, shown) = (playback.sim().tick(), path.display());
    let plan = Plan::resuming(&playback)
        .map_err(|over| format!("{shown}: {over}; --from-tick names an earlier one"))?;
    if arguments.ticks.is_some_and(|last| last < tick) {
        return Err(
            format!("{shown}: the match resumes at tick {tick}, which is after --ticks").into()
        );
    }
    Ok((plan, Start::Resume(Box::new(playback))))
}

fn seat_and_bot(text: &str) -> Result<(String, String), &'static str> {
    let (seat, bot) = text.rsplit_once('=').ok_or("write a seat and a bot, as in blue=rush")?;
    Ok((seat.to_owned(), bot.to_owned()))
}
