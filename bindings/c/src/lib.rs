//! Tercio for C, and for whatever calls C. `include/tercio.h` is generated from this crate.
//!
//! Invariant: no panic crosses the boundary, and no value that a caller can write is undefined
//! behaviour here. So enums come in as plain numbers, and flags as 0 or 1.

#![allow(unsafe_code, reason = "exported names, and the pointers that `borrow` reads")]
#![allow(clippy::missing_safety_doc, reason = "the header states the one contract of all pointers")]

mod borrow;
mod commands;
mod error;
mod events;
mod handle;
mod names;
mod network;
mod opening;
mod playing;
mod positions;
mod values;
mod views;

pub use commands::*;
pub use error::{TercioResult, tercio_error};
pub use events::*;
pub use handle::{TercioMatch, tercio_free};
pub use names::*;
pub use network::*;
pub use opening::*;
pub use playing::*;
pub use positions::{TercioPositions, tercio_positions};
pub use values::*;
pub use views::*;
