//! Plays many games, and says with honest statistics what they show.
//!
//! A [`Plan`] is a bare scenario or a plan file, compiled. A [`Session`] deals its games out as
//! [`Job`]s, and folds their results into a [`Report`]. It folds in the order of the seeds, so the
//! report is the same whoever played what: [threads](Session::run), shards or a cluster.
//!
//! ```
//! use tercio_balance::{Options, Plan, Session, Storage};
//!
//! let game = tercio_genres::Game::default();
//! let plan = Plan::load(&game, "battle", &Options { runs: Some(2), ..Options::default() })?;
//! let mut session = Session::new(plan, Storage::default())?;
//! session.run(2, |_progress| true)?;
//! assert_eq!(session.finish()?.runs, 2);
//! # Ok::<(), tercio_balance::Error>(())
//! ```

mod case;
mod costs;
mod draft;
mod error;
mod files;
mod gate;
mod measure;
mod plan;
mod play;
pub mod report;
mod session;
pub mod stats;
mod store;
mod tally;
mod threads;
mod tuning;

pub use case::Case;
pub use error::Error;
pub use files::NewFile;
pub use gate::Verdict;
pub use measure::{Column, Measure};
pub use plan::{Options, Plan, Recorded, json_schema};
pub use play::{Played, Worker};
pub use report::Report;
pub use session::{Job, Progress, Session, Shard, Storage};
