//! Reads packs, scenarios and maps into [`tercio_sim::Rules`], and holds the packs that ship.
//!
//! Loading has two steps. [`Game::gather`] reads files into [`Sources`], and [`Game::compile`]
//! turns those into a [`Scenario`] without touching the disk. [`Game::load`] does both.
//!
//! ```
//! let scenario = tercio_genres::Game::default().load_str(
//!     "{Name: Duel, Packs: [skirmish], Placements: [{Controller: Soldier, InstanceId: ada}]}",
//! )?;
//! assert_eq!(scenario.instance("ada").len(), 1);
//! # Ok::<(), tercio_genres::LoadError>(())
//! ```

mod action;
mod bot;
mod compile;
pub mod document;
mod expression;
mod game;
mod gather;
pub mod input;
mod library;
pub mod limits;
mod map;
mod mistake;
pub mod presentation;
mod scenario;
mod schema;
mod sources;
mod stacks;
pub mod view;
mod yaml;

pub use bot::{Bot, BotSeat, UnknownBot};
pub use game::{DEFAULT_SCENARIO, Game};
pub use map::parse_map;
pub use mistake::{LoadError, Mistake, printable};
pub use scenario::{RecordedValue, Scenario, SpawnPoint};
pub use schema::json_schemas;
pub use sources::{Layer, Pack, SceneFile, SourceFile, Sources};
