//! Abilities at run time: commands start them, and their coroutines run from wait to wait.

mod actions;
mod activation;
mod births;
mod commands;
mod grants;
mod inputs;
mod interpreter;
mod lifecycle;
mod native;
mod orders;
mod receipts;
mod sleepers;
mod turn;
mod variables;
mod view;
mod waits;
mod watch;

pub(crate) use activation::Intent;
pub(crate) use births::Birth;
pub use native::TaskContext;
pub use orders::MAX_QUEUED_ORDERS;
pub(crate) use receipts::Receipt;
pub(crate) use sleepers::Sleepers;
pub(crate) use turn::{Earlier, Turn};
pub use view::{AbilityStatus, QueuedOrder, RunningTask};
pub use watch::SCAN_INTERVAL_TICKS;
