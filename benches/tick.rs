//! The cost of a tick, and of saving one.

#![allow(missing_docs, reason = "criterion's macros declare undocumented functions")]

mod support;

use std::cell::RefCell;
use std::process::Command;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use support::clash::{Clash, TICKS};
use support::{against, bare_loop, load, mean, mean_tick, play, timed};
use tercio_genres::Game;
use tercio_sim::Sim;

const SIZES: [u32; 3] = [1000, 10_000, 100_000];

fn clash(criterion: &mut Criterion) {
    for units in SIZES {
        let (scenario, spreads) = (load(|| Clash::of(units).yaml()), RefCell::new(Vec::new()));
        let subject = || {
            let times = play(&scenario, |_| {});
            spreads.borrow_mut().push(times[times.len() * 99 / 100].div_duration_f64(mean(&times)));
            mean(&times)
        };
        against(
            criterion,
            &format!("clash/{units}"),
            subject,
            ("the bare loop", || bare_loop::mean_tick(units)),
        );
        let mut spreads = spreads.into_inner();
        spreads.sort_by(f64::total_cmp);
        if let Some(spread) = spreads.get(spreads.len() / 2) {
            println!("clash/{units}: the 99th percentile tick is {spread:.2}x the mean\n");
        }
    }
}

fn fog(criterion: &mut Criterion) {
    for units in SIZES {
        let scenario = load(|| Clash { extra: "Fog: true", ..Clash::of(units) }.yaml());
        let baseline = ("the bare loop", || bare_loop::mean_tick(units));
        against(criterion, &format!("fog/{units}"), || mean_tick(&scenario), baseline);
    }
}

fn players(criterion: &mut Criterion) {
    let [many, two] = [16, 2].map(|players| {
        load(move || Clash { players, extra: "Fog: true", ..Clash::of(10_000) }.yaml())
    });
    against(criterion, "sixteen_players/10000", || mean_tick(&many), ("two", || mean_tick(&two)));
}

/// The whole process, beside loading and playing the same file in Rust.
fn command_line(criterion: &mut Criterion) {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/clash.yaml");
    for units in SIZES {
        std::fs::write(file, Clash::of(units).yaml()).expect("the target folder is writable");
        let mut run = Command::new(env!("CARGO_BIN_EXE_tercio"));
        run.args(["run", file, "--threads", "1", "--ticks", &TICKS.to_string()]);
        let process = || timed(|| assert!(run.output().is_ok_and(|it| it.status.success())));
        let in_rust = || timed(|| mean_tick(&Game::default().load(file).expect("it loads")));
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
    let baseline = ("the bare loop's clash", || bare_loop::mean_tick(10_000));
    against(criterion, "blob/10000", || mean_tick(&scenario), baseline);
}

fn variations(criterion: &mut Criterion) {
    let large = load(|| Clash::of(100_000).yaml());
    let two_threads = || mean(&play(&large, |sim| sim.set_threads(2)));
    against(criterion, "two_threads/100000", two_threads, ("one thread", || mean_tick(&large)));

    let idle = load(|| Clash { has_orders: false, ..Clash::of(100_000) }.yaml());
    against(criterion, "idle/100000", || mean_tick(&idle), ("the clash", || mean_tick(&large)));

    for units in SIZES {
        let scenario = load(|| Clash::of(units).yaml());
        let with_ring = || mean(&play(&scenario, |sim| sim.keep_history(32)));
        against(
            criterion,
            &format!("undo_ring/{units}"),
            with_ring,
            ("no ring", || mean_tick(&scenario)),
        );
    }
}

/// It takes minutes a go, so it runs only when named.
fn million(criterion: &mut Criterion) {
    if std::env::args().any(|argument| argument.contains("million")) {
        let scenario = load(|| Clash { extra: "Fog: true", ..Clash::of(1_000_000) }.yaml());
        let two_threads = || mean(&play(&scenario, |sim| sim.set_threads(2)));
        let baseline = ("the bare loop", || bare_loop::mean_tick(1_000_000));
        against(criterion, "million/two_threads", two_threads, baseline);
    }
}

fn abilities(criterion: &mut Criterion) {
    for units in SIZES {
        let (plain, controllers) = (load(|| Clash::of(units).yaml()), ["Soldier", "BannerBearer"]);
        let extra = include_str!("support/spells.yaml");
        let spells = load(|| Clash { controllers, extra, ..Clash::of(units) }.yaml());
        let name = format!("spells/{units}");
        against(criterion, &name, || mean_tick(&spells), ("the clash", || mean_tick(&plain)));

        let extra = include_str!("support/sleepers.yaml");
        let sleepers =
            load(|| Clash { controllers: ["Sleeper"; 2], extra, ..Clash::of(units) }.yaml());
        let name = format!("sleepers/{units}");
        against(criterion, &name, || mean_tick(&sleepers), ("the clash", || mean_tick(&plain)));

        let idle = Clash { has_orders: false, ..Clash::of(units) };
        let plain = load(|| idle.yaml());
        let sleepers = load(|| Clash { controllers: ["Sleeper"; 2], extra, ..idle }.yaml());
        let name = format!("idle_sleepers/{units}");
        against(criterion, &name, || mean_tick(&sleepers), ("without", || mean_tick(&plain)));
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
