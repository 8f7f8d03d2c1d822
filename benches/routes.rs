//! Whole ticks on a game map: a battle among walls, and a great order.
//!
//! The map is TheFrozenSea, from `../shared/maps`.

#![allow(missing_docs, reason = "criterion's macros declare undocumented functions")]

#[expect(dead_code, reason = "only the game maps are needed")]
#[path = "../sim/src/nav/tests/maps.rs"]
mod maps;
mod support;

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use maps::{Problem, centre, free_cell};
use support::clash::Clash;
use support::{against, bare_loop, in_turn, load, start, timed};
use tercio_genres::Scenario;
use tercio_sim::rules::{Blueprint, PlayerId};
use tercio_sim::{AbilityRef, Command, Fx, Map, Pcg32, Sim, Target, Terrain, Vec2};

const PARENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const UNITS: u32 = 10_000;

fn all(criterion: &mut Criterion) {
    if !Path::new(PARENT).join("shared/maps").is_dir() {
        return println!("routes: skipped, as there is no ../shared/maps");
    }
    let (map, problems) = maps::moving_ai(PARENT, "TheFrozenSea");
    battle(criterion, &map);
    great_order(criterion, &map, &problems);
}

/// The clash under fog, on ten fields of which 12% to 30% is wall.
fn battle(criterion: &mut Criterion, map: &Map) {
    let mut fields: Vec<[i32; 2]> = Vec::new();
    for [x, y] in (2..39).flat_map(|y| (2..39).map(move |x| [25 * x, 25 * y])) {
        let cells = (y - 32..y + 32).flat_map(|y| (x - 30..x + 30).map(move |x| map.terrain(x, y)));
        let percent = cells.filter(|&cell| cell != Terrain::Ground).count() * 100 / (64 * 60);
        let is_apart = fields.iter().all(|other| (x - other[0]).abs().max(y - other[1]) >= 100);
        if (12..30).contains(&percent) && is_apart && fields.len() < UNITS as usize / 1000 {
            fields.push([x, y]);
        }
    }
    let clash = Clash { extra: "Fog: true", ..Clash::of(UNITS) };
    let (open, walled) = (load(|| clash.yaml()), load(|| clash.yaml_on(&rows(map), &fields)));
    let baseline = ("the clash with fog", || start(&open));
    in_turn(criterion, "battle/TheFrozenSea", || start(&walled), baseline);
}

/// The worst tick after 100 groups of 100 are each sent to one of the map's farthest goals.
fn great_order(criterion: &mut Criterion, map: &Map, problems: &[Problem]) {
    let scenario = load(|| {
        format!(
            "Name: Order\nPacks: [skirmish]\nMap: {}\nVictory: None\n\
             Players: [{{Name: red}}, {{Name: blue}}]\nPlacements: []",
            rows(map)
        )
    });
    for (name, is_scattered) in [("gathered", false), ("scattered", true)] {
        let ticks_waited = Cell::new(0);
        let worst_tick = || {
            let (mut sim, mut commands) = muster(&scenario, problems, is_scattered);
            let (mut worst, mut waiting) = (Duration::ZERO, sim.units().collect::<Vec<_>>());
            for tick in 1..=60 {
                worst = worst.max(timed(|| (sim.step(&commands), sim.hash())));
                commands.clear();
                waiting.retain(|&unit| sim.awaits_route(unit));
                if !waiting.is_empty() {
                    ticks_waited.set(tick);
                }
            }
            worst
        };
        let baseline = ("the bare loop's mean", || bare_loop::mean_tick(UNITS));
        against(criterion, &format!("great_order/{name}"), worst_tick, baseline);
        if ticks_waited.get() > 0 {
            println!("great_order/{name}: all have routes in tick {}\n", ticks_waited.get() + 1);
        }
    }
}

/// Groups that stand in blocks, or anywhere on the map; and their orders.
fn muster(scenario: &Scenario, problems: &[Problem], is_scattered: bool) -> (Sim, Vec<Command>) {
    let (mut sim, mut random) = (Sim::new(Arc::clone(&scenario.rules), 0), Pcg32::new(2, 0));
    let (names, map) = (scenario.rules.names(), &scenario.rules.setup().map);
    let soldier = Blueprint::from(names.controllers.id("Soldier").expect("a skirmish unit"));
    let march = AbilityRef::Tag(names.tags.id("Ability.Movement.Move").expect("an order"));
    let longest = problems.iter().rev().step_by(15).take(UNITS as usize / 100);
    let order = |problem: &Problem| {
        let mut place = |unit: i32| match is_scattered {
            true => centre(free_cell(map, &mut random)),
            false => centre(problem.from) + Vec2::new(unit % 10 - 5, unit / 10 - 5),
        };
        let player = PlayerId(0);
        let units: Vec<_> = sim.edit(|world| {
            (0..100).map(|unit| world.spawn(&soldier, Some(player), place(unit))).collect()
        });
        Command::new(player, units, march, Target::Point(centre(problem.to)))
    };
    let commands = longest.map(order).collect();
    sim.step(&[]);
    sim.hash();
    (sim, commands)
}

/// The map as a scenario writes it.
fn rows(map: &Map) -> String {
    let letter = |x, y| if map.terrain(x, y) == Terrain::Ground { '.' } else { '@' };
    let row = |y| (0..map.width() as i32).map(|x| letter(x, y)).collect::<String>();
    format!("{{Rows: {:?}}}", (0..map.height() as i32).map(row).collect::<Vec<_>>())
}

criterion_group!(benches, all);
criterion_main!(benches);
