//! A deterministic lockstep simulation core for RTS games.
//!
//! One function matters: [`Sim::step`] takes a tick's [`Command`]s and gives the next state and
//! its [`Event`]s. It gives the same bits on every machine, build profile and thread count, and
//! [`Sim::hash`] proves it.
//!
//! This crate knows no files, clocks or floats. `tercio-genres` reads packs and scenarios into
//! the [`Rules`] that a [`Sim`] plays by.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

// Lets `record!` name this crate from inside it.
extern crate self as tercio_sim;

mod ability;
pub mod codec;
mod command;
mod effect;
mod entity;
mod event;
pub mod extension;
mod map;
mod movement;
pub mod nav;
mod num;
mod prefetch;
mod resolve;
pub mod rules;
mod sim;
mod space;
pub mod store;
mod vision;
mod workers;
mod world;

pub use ability::{
    AbilityStatus, MAX_QUEUED_ORDERS, QueuedOrder, RunningTask, SCAN_INTERVAL_TICKS,
};
#[doc(hidden)]
pub use bytemuck;
pub use command::{AbilityRef, Command, Mode, Refusal, Target};
pub use effect::{
    ActiveEffect, ActiveModifier, EffectHandle, MAX_EFFECTS_PER_ENTITY, MAX_PROJECTILES, Projectile,
};
pub use entity::Entity;
pub use event::{CueKind, Event, Origin, Outcome};
pub use map::{Map, MapSizeError, Terrain};
pub use num::{Fx, ParseFxError, Pcg32, Vec2};
pub use rules::Rules;
pub use sim::{LAST_TICK, Phase, Sim, Stage};
pub use store::{Snapshot, StateHash};
pub use vision::{CellSight, MAX_SIGHT, PlayerView, Remembered};
pub use world::{RestoreError, World, WorldMut};

/// Rises with every change to the engine that can alter a hash. A replay records it, so that a
/// newer engine's differences are not taken for a desync.
pub const BEHAVIOUR_VERSION: u32 = 1;
