//! Records matches, plays them back, and names where two runs of one match part.
//!
//! A [`Recorder`] writes a file that needs no other to play. A [`Replay`] reads one, a [`Playback`]
//! seeks in it and forks it, and [`verify`] checks it. [`compare_replays`], [`SavedState`],
//! [`Bundle`] and [`SelfTest`] turn a mismatch into a [`Report`] of ticks, entities and fields.
//!
//! ```
//! use tercio_genres::Game;
//! use tercio_replay::{Driver, Header, Playback, Recorder, Replay};
//! use tercio_sim::Sim;
//!
//! let game = Game::default();
//! let scenario = game.load_str("{Name: Solo, Packs: [skirmish], Placements: [{Controller: Soldier}]}")?;
//! let (mut sim, mut driver) = (Sim::new(scenario.rules.clone(), 7), Driver::new(&scenario));
//! let mut recorder = Recorder::new(Vec::new(), Header::new(&scenario, &sim), &mut sim);
//! while sim.tick() < 100 {
//!     let commands = driver.step(&mut sim);
//!     recorder.record(commands, &mut sim);
//! }
//! let replay = Replay::from_bytes(recorder.finish(&mut sim)?)?;
//!
//! let mut playback = Playback::new(&replay, &game)?;
//! playback.seek(100)?;
//! assert_eq!(playback.hash(), sim.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Tick `n` is the `n`th step, and the state after it. Its commands are those that a scenario
//! lists under `Tick: n - 1`.

mod adapt;
mod compare;
mod driver;
mod error;
mod file;
mod header;
pub mod limits;
mod playback;
mod recent;
mod recorder;
mod replay;
mod saved;
mod selftest;
mod verify;

pub use adapt::adapt;
pub use compare::{Cause, Comparison, Difference, EntityNotes, Parting, Report};
pub use compare::{compare_replays, compare_states};
pub use driver::{CommandSource, Driver};
pub use error::{Damage, Error};
pub use file::{FORMAT_VERSION, FileKind, Overwrite, sync};
pub use header::{Behaviour, Header, Metadata, Seat, Summary};
pub use playback::Playback;
pub use recent::RecentCommands;
pub use recorder::{KEYFRAME_INTERVAL_TICKS, Recorder};
pub use replay::{Ending, Entries, Entry, Keyframe, Replay, Tick};
pub use saved::{Bundle, SavedState};
pub use selftest::{SelfTest, SelfTestResult};
pub use verify::{Mismatch, Verification, verify};

/// How selections and states are packed, for whatever else stores or sends them.
pub mod packing {
    pub use crate::file::commands::{pack_units, unpack_units};
    pub use crate::file::{deflate, state};
}
