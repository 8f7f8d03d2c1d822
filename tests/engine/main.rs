//! The engine from the outside: scenarios in, game rules out.

mod arena;
mod battle;
mod buildings;
#[path = "../../benches/support/clash.rs"]
mod clash;
mod commands;
mod crowds;
mod decimals;
mod determinism;
mod fairness;
mod history;
mod marching;
mod runaway;
mod skirmish;
mod sleepers;
mod walls;
