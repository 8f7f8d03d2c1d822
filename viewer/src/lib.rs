//! One web page for watching and playing matches, served on loopback.
//!
//! The simulation runs here. The page draws what it is sent, which is only what its player may
//! see, and sends back clicks and keys. It knows no pack: shapes, counters and controls are data.
//!
//! ```no_run
//! use tercio_viewer::{Show, Viewer};
//!
//! let show = Show::open("match.replay".as_ref(), &tercio_genres::Game::default())?;
//! let viewer = Viewer::bind(0)?;
//! println!("{}", viewer.address());
//! viewer.present(show)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bar;
mod clock;
mod evidence;
mod frame;
mod gate;
mod graphs;
mod inspector;
mod lens;
mod local;
mod request;
mod server;
mod session;
mod setup;
mod show;

pub use frame::{FrameWriter, Highlights};
pub use lens::Lens;
pub use local::LocalMatch;
pub use server::Viewer;
pub use show::{Failure, Seat, Show};

fn point(at: tercio_sim::Vec2) -> [f32; 2] {
    [at.x, at.y].map(tercio_genres::view::float)
}
