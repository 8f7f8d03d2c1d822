//! `tercio host` and `tercio join`.

pub mod host;
pub mod join;
mod seat;
mod tickets;
