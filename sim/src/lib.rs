//! A deterministic lockstep simulation core.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod command;
mod entity;
mod event;
pub mod extension;
mod map;
mod num;
pub mod rules;

pub use command::{AbilityRef, Command, Mode, Refusal, Target};
pub use entity::Entity;
pub use event::{CueKind, Event, Outcome};
pub use map::{Map, MapSizeError, Terrain};
pub use num::{Fx, ParseFxError, Pcg32, Vec2};
pub use rules::Rules;

/// How often a unit that waits for a target looks for one.
pub const SCAN_INTERVAL_TICKS: u32 = 8;
