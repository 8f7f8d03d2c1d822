//! The cost of a tick, and of saving one.

#![allow(missing_docs, reason = "criterion's macros declare undocumented functions")]

mod support;

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use support::clash::{Clash, TICKS};
use support::{against, bare_loop, timed};
use tercio_genres::{Game, Scenario};
use tercio_sim::Sim;

const SIZES: [u32; 3] = [1000, 10_000, 100_000];

/// Loads when first used, so that a filtered run pays only for its own benchmarks.
fn load(clash: Clash) -> LazyLock<Scenario, impl FnOnce() -> Scenario> {
    LazyLock::new(move || {
        Game::default().load_str(&clash.yaml()).unwrap_or_else(|error| panic!("{error}"))
    })
}

/// Each tick's time, hash included, in rising order.
fn play(scenario: &Scenario, prepare: impl Fn(&mut Sim)) -> Vec<Duration> {
    let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
    prepare(&mut sim);
    let tick = |tick| timed(|| (sim.step(scenario.commands_at(tick)), sim.hash()));
    let mut times: Vec<Duration> = (0..TICKS).map(tick).collect();
    times.sort_unstable();
    times
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn mean_tick(scenario: &Scenario) -> Duration {
    mean(&play(scenario, |_| {}))
}

fn clash(criterion: &mut Criterion) {
    for units in SIZES {
        let (scenario, spreads) = (load(Clash::of(units)), RefCell::new(Vec::new()));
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

fn variations(criterion: &mut Criterion) {
    let large = load(Clash::of(100_000));
    let two_threads = || mean(&play(&large, |sim| sim.set_threads(2)));
    against(criterion, "two_threads/100000", two_threads, ("one thread", || mean_tick(&large)));

    let idle = load(Clash { has_orders: false, ..Clash::of(100_000) });
    against(criterion, "idle/100000", || mean_tick(&idle), ("the clash", || mean_tick(&large)));

    for units in SIZES {
        let scenario = load(Clash::of(units));
        let with_ring = || mean(&play(&scenario, |sim| sim.keep_history(32)));
        against(
            criterion,
            &format!("undo_ring/{units}"),
            with_ring,
            ("no ring", || mean_tick(&scenario)),
        );
    }
}

fn abilities(criterion: &mut Criterion) {
    for units in SIZES {
        let (plain, controllers) = (load(Clash::of(units)), ["Soldier", "BannerBearer"]);
        let extra = include_str!("support/spells.yaml");
        let spells = load(Clash { controllers, extra, ..Clash::of(units) });
        let name = format!("spells/{units}");
        against(criterion, &name, || mean_tick(&spells), ("the clash", || mean_tick(&plain)));

        let extra = include_str!("support/sleepers.yaml");
        let sleepers = load(Clash { controllers: ["Sleeper"; 2], extra, ..Clash::of(units) });
        let name = format!("sleepers/{units}");
        against(criterion, &name, || mean_tick(&sleepers), ("the clash", || mean_tick(&plain)));
    }
}

fn saving(criterion: &mut Criterion) {
    let scenario = load(Clash::of(10_000));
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

criterion_group!(benches, clash, variations, abilities, saving);
criterion_main!(benches);
