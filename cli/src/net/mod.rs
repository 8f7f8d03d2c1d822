//! `tercio host` and `tercio join`.

pub mod host;
pub mod join;
mod person;
mod seat;
mod tickets;
