//! The cost of a tick, and of saving one.

#![allow(missing_docs, reason = "criterion's macros declare undocumented functions")]

mod support;

use std::process::Command;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use support::clash::{Clash, TICKS};
use support::{against, bare_loop, in_turn, load, start, start_with, timed};
use tercio_genres::Game;
use tercio_sim::Sim;

const SIZES: [u32; 3] = [1000, 10_000, 100_000];

fn clash(criterion: &mut Criterion) {
    for units in SIZES {
        let (scenario, name) = (load(|| Clash::of(units).yaml()), format!("clash/{units}"));
        let baseline = ("the bare loop", || bare_loop::start(units));
        if let Some(spread) = in_turn(criterion, &name, || start(&scenario), baseline) {
            println!("{name}: the 99th percentile tick is {spread:.2}x the mean\n");
        }
    }
}

fn fog(criterion: &mut Criterion) {
    for units in SIZES {
        let scenario = load(|| Clash { extra: "Fog: true", ..Clash::of(units) }.yaml());
        let baseline = ("the bare loop", || bare_loop::start(units));
        in_turn(criterion, &format!("fog/{units}"), || start(&scenario), baseline);
    }
}

fn players(criterion: &mut Criterion) {
    let [many, two] = [16, 2].map(|players| {
        load(move || Clash { players, extra: "Fog: true", ..Clash::of(10_000) }.yaml())
    });
    in_turn(criterion, "sixteen_players/10000", || start(&many), ("two", || start(&two)));
}

/// The whole process, beside loading and playing the same file in Rust.
fn command_line(criterion: &mut Criterion) {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/clash.yaml");
    for units in SIZES {
        std::fs::write(file, Clash::of(units).yaml()).expect("the target folder is writable");
        let mut run = Command::new(env!("CARGO_BIN_EXE_tercio"));
        run.args(["run", file, "--threads", "1", "--ticks", &TICKS.to_string()]);
        let process = || timed(|| assert!(run.output().is_ok_and(|it| it.status.success())));
        let in_rust =
            || timed(|| (0..TICKS).for_each(start(&Game::default().load(file).expect("it loads"))));
        against(criterion, &format!("command_line/{units}"), process, ("Rust", in_rust));
    }
}

/// Two solid blocks of 5,000 that press into each other.
fn blob(criterion: &mut Criterion) {
    let army = |player: &str, x: i32| {
        let placement = format!(
            "{{Controller: Soldier, InstanceId: {player}, Player: {player}, Position: [{x}, 150], \
             Count: 5000, Columns: 50, Spacing: 1, AttributeOverrides: {{Radius: 0.5}}}}"
        );
        let command = format!(
            "{{Tick: 0, Player: {player}, Units: [{player}], \
             Ability: Ability.Movement.AttackMove, Target: [{}, 150]}}",
            300 - x
        );
        (placement, command)
    };
    let (red, blue) = (army("red", 124), army("blue", 176));
    let scenario = load(|| {
        format!(
            "Name: Blob\nPacks: [skirmish]\nMap: {{Width: 300, Height: 300}}\nVictory: None\n\
         Players: [{{Name: red}}, {{Name: blue}}]\nPlacements: [{}, {}]\nCommands: [{}, {}]",
            red.0, blue.0, red.1, blue.1
        )
    });
    let baseline = ("the bare loop's clash", || bare_loop::start(10_000));
    in_turn(criterion, "blob/10000", || start(&scenario), baseline);
}

fn variations(criterion: &mut Criterion) {
    let large = load(|| Clash::of(100_000).yaml());
    let two_threads = || start_with(&large, |sim| sim.set_threads(2));
    in_turn(criterion, "two_threads/100000", two_threads, ("one thread", || start(&large)));

    let idle = load(|| Clash { has_orders: false, ..Clash::of(100_000) }.yaml());
    in_turn(criterion, "idle/100000", || start(&idle), ("the clash", || start(&large)));

    for units in SIZES {
        let scenario = load(|| Clash::of(units).yaml());
        let with_ring = || start_with(&scenario, |sim| sim.keep_history(32));
        in_turn(
            criterion,
            &format!("undo_ring/{units}"),
            with_ring,
            ("no ring", || start(&scenario)),
        );
    }
}

/// It takes minutes a go, so it runs only when named.
fn million(criterion: &mut Criterion) {
    if std::env::args().any(|argument| argument.contains("million")) {
        let scenario = load(|| Clash { extra: "Fog: true", ..Clash::of(1_000_000) }.yaml());
        let two_threads = || start_with(&scenario, |sim| sim.set_threads(2));
        let baseline = ("the bare loop", || bare_loop::start(1_000_000));
        in_turn(criterion, "million/two_threads", two_threads, baseline);
    }
}

fn abilities(criterion: &mut Criterion) {
    for units in SIZES {
        let (plain, controllers) = (load(|| Clash::of(units).yaml()), ["Soldier", "BannerBearer"]);
        let extra = include_str!("support/spells.yaml");
        let spells = load(|| Clash { controllers, extra, ..Clash::of(units) }.yaml());
        let name = format!("spells/{units}");
        in_turn(criterion, &name, || start(&spells), ("the clash", || start(&plain)));

        let extra = include_str!("support/sleepers.yaml");
        let sleepers =
            load(|| Clash { controllers: ["Sleeper"; 2], extra, ..Clash::of(units) }.yaml());
        let name = format!("sleepers/{units}");
        in_turn(criterion, &name, || start(&sleepers), ("the clash", || start(&plain)));

        let idle = Clash { has_orders: false, ..Clash::of(units) };
        let plain = load(|| idle.yaml());
        let sleepers = load(|| Clash { controllers: ["Sleeper"; 2], extra, ..idle }.yaml());
        let name = format!("idle_sleepers/{units}");
        in_turn(criterion, &name, || start(&sleepers), ("without", || start(&plain)));
    }
}

fn saving(criterion: &mut Criterion) {
    let scenario = load(|| Clash::of(10_000).yaml());
    let in_mid_battle = || {
        let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
        (0..TICKS / 3).for_each(|tick| sim.step(scenario.commands_at(tick)));
        sim
    };
    criterion.bench_function("snapshot/10000", |bencher| {
        let sim = in_mid_battle();
        bencher.iter(|| sim.snapshot());
    });
    criterion.bench_function("restore/10000", |bencher| {
        let mut sim = in_mid_battle();
        let snapshot = sim.snapshot();
        bencher.iter(|| sim.restore(&snapshot).expect("its own snapshot"));
    });
}

criterion_group!(
    benches,
    clash,
    fog,
    players,
    command_line,
    blob,
    variations,
    million,
    abilities,
    saving
);
criterion_main!(benches);
