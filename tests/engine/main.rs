//! The engine from the outside: scenarios in, game rules out.

mod arena;
mod battle;
#[path = "../../benches/support/clash.rs"]
mod clash;
mod commands;
mod decimals;
mod determinism;
mod fairness;
mod history;
mod marching;

mod runaway;
