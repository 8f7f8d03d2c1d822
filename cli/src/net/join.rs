//! `tercio join`.

use tercio_genres::Game;
use tercio_net::Session;

use super::{seat, tickets};
use crate::exit::Exit;
use crate::files::refuse_clashes;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A line that `tercio host` wrote, or a file with that line. The same ticket rejoins
    ticket: String,
    #[command(flatten)]
    seat: seat::Arguments,
}

pub fn join(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    refuse_clashes(&arguments.seat.record, [&arguments.ticket.as_str().into()])?;
    let session =
        Session::join(game, &tickets::read(&arguments.ticket)?, &arguments.seat.options());
    seat::play(session.map_err(seat::explain)?, &arguments.seat, output)
}
