//! `tercio view`.

use std::path::PathBuf;

use tercio_genres::Game;
use tercio_viewer::Show;

use crate::exit::{Exit, Status};
use crate::files::about;
use crate::output::Output;
use crate::page::PageOptions;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay, a desync bundle or a saved state
    replay: PathBuf,
    #[command(flatten)]
    page: PageOptions,
}

pub fn view(game: &Game, arguments: &Arguments, output: &Output) -> Exit {
    let show = Show::open(&arguments.replay, game).map_err(about(&arguments.replay))?;
    let (viewer, address) = arguments.page.serve()?;
    output.print(&address)?;
    viewer.present(show)?;
    Ok(Status::Fine)
}
