//! The ability system, rule by rule, and the genres that are built on it. `docs/ugas.md` lists the
//! rules. Names such as `x5` number the worked examples that come with them.

mod abilities;
mod action;
mod areas;
#[expect(dead_code, reason = "the engine's tests use the rest")]
#[path = "../engine/arena/mod.rs"]
mod arena;
mod attributes;
mod controls;
mod effects;
mod extension;
mod inputs;
mod lab;
mod model;
mod programs;
mod published;
mod shipped;
mod stacks;
mod strategy;
mod tags;
mod views;
