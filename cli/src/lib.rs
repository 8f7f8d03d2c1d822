//! The `tercio` command line, for the games that ship or for your own.
//!
//! ```no_run
//! use tercio::{Game, Pack};
//!
//! fn main() -> std::process::ExitCode {
//!     let pack = Pack::new("mine", [("pack.yaml", "Packs: [skirmish]")]);
//!     tercio::main(Game::default().with_pack(pack))
//! }
//! ```

mod balance;
mod check;
mod diff;
mod exit;
mod files;
mod inspect;
mod net;
mod options;
mod output;
mod page;
mod play;
mod progress;
mod rejected;
mod report;
mod run;
mod selftest;
mod tally;
mod timing;
mod verify;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
pub use tercio_genres::{Game, Pack};

use crate::exit::Status;
use crate::output::Output;

/// Runs the command that the process's arguments name.
pub fn main(game: Game) -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = Output { json };
    let result = match command {
        Command::Run(arguments) => run::run(&game, &arguments, &output),
        Command::Balance(arguments) => balance::balance(&game, *arguments, &output),
        Command::Check(arguments) => check::check(&game, &arguments, &output),
        Command::Verify(arguments) => verify::verify(&game, &arguments, &output),
        Command::Inspect(arguments) => inspect::inspect(&game, &arguments, &output),
        Command::Diff(arguments) => diff::diff(&game, &arguments, &output),
        Command::Selftest(arguments) => selftest::selftest(&game, &arguments, &output),
        Command::Host(arguments) => net::host::host(&game, &arguments, &output),
        Command::Join(arguments) => net::join::join(&game, &arguments, &output),
        Command::View(arguments) => view::view(&game, &arguments, &output),
        Command::Play(arguments) => play::play(&game, &arguments, &output),
    };
    let status = result.unwrap_or_else(|failure| {
        output::note(&failure);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

/// A deterministic lockstep simulation core for RTS games.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario until victory, hashing every tick
    Run(run::Arguments),
    /// Load packs or scenarios, and list every mistake
    Check(check::Arguments),
    /// Play replays again, and compare every tick's hash
    Verify(verify::Arguments),
    /// Show a replay, or the state that this machine computes at one of its ticks
    Inspect(inspect::Arguments),
    /// Name where two replays, two saved states or the sides of a desync bundle part
    Diff(diff::Arguments),
    /// Hunt for nondeterminism, by playing a scenario beside a twin
    Selftest(selftest::Arguments),
    /// Play many seeds of a scenario or a plan, and report with confidence intervals
    Balance(Box<balance::Arguments>),
    /// Sequence a network match, and start it when every seat is filled
    Host(Box<net::host::Arguments>),
    /// Take a seat in a network match, or watch it
    Join(net::join::Arguments),
    /// Watch a replay, or look into a desync bundle, in a browser
    View(view::Arguments),
    /// Play against bots, in a browser
    Play(play::Arguments),
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
