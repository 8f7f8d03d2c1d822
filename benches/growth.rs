//! Odd workloads at ten times the size. A ratio near 10 is as good as the job allows.

#![allow(missing_docs, reason = "criterion's macros declare undocumented functions")]

mod support;

use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use support::{against, timed};
use tercio_genres::Game;
use tercio_sim::Sim;

/// Each ability is run by one unit with the workload's size as its `Value`.
const DEFINITIONS: &str = include_str!("support/growth.yaml");
const WORKLOADS: [(&str, u32); 7] = [
    ("Buffs", 1000),
    ("Multipliers", 1000),
    ("Burns", 1000),
    ("Sequence", 1000),
    ("Funeral", 1000),
    ("Spawns", 10_000),
    ("Orders", 100),
];

/// Gives how long the whole match takes, hashes included.
fn workload(name: &str, size: u32) -> impl FnMut() -> Duration {
    let (count, mode) = if name == "Orders" { (size, "Queued") } else { (1, "Now") };
    let command = format!(
        "  - {{Tick: 0, Player: red, Units: [it], Ability: {name}, Value: {size}, Mode: {mode}}}\n"
    );
    let yaml = format!(
        "Name: Growth\nMap: {{Width: 1024, Height: 1024}}\nPlayers: [{{Name: red}}]\n\
         Placements: [{{Controller: Subject, InstanceId: it, Player: red, Position: [9, 9]}}]\n\
         Commands:\n{}{DEFINITIONS}",
        command.repeat(count as usize)
    );
    let scenario = Game::default().load_str(&yaml).unwrap_or_else(|error| panic!("{error}"));
    move || {
        let mut sim = Sim::new(Arc::clone(&scenario.rules), 0);
        timed(|| {
            while sim.tick() == 0 || sim.is_busy(scenario.instance("it")[0]) {
                sim.step(scenario.commands_at(sim.tick()));
                sim.hash();
            }
        })
    }
}

fn growth(criterion: &mut Criterion) {
    for (name, size) in WORKLOADS {
        let (large, small) = (workload(name, 10 * size), workload(name, size));
        against(criterion, &format!("{name}/{}", 10 * size), large, ("a tenth of it", small));
    }
}

criterion_group!(benches, growth);
criterion_main!(benches);
