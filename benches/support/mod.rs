//! What the benchmarks share: workloads, and timing beside a baseline.

#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod bare_loop;
pub mod clash;

use std::cell::Cell;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use tercio_genres::{Game, Scenario};
use tercio_sim::Sim;

/// Loads when first used, so that a filtered run pays only for its own benchmarks.
pub fn load(yaml: impl FnOnce() -> String) -> LazyLock<Scenario, impl FnOnce() -> Scenario> {
    LazyLock::new(move || {
        Game::default().load_str(&yaml()).unwrap_or_else(|error| panic!("{error}"))
    })
}

/// Plays and hashes the tick that follows so many completed ones.
pub type Battle<'a> = Box<dyn FnMut(u32) + 'a>;

/// A scenario's battle, at its start.
pub fn start(scenario: &Scenario) -> Battle<'_> {
    start_with(scenario, |_| {})
}

pub fn start_with(scenario: &Scenario, prepare: impl Fn(&mut Sim)) -> Battle<'_> {
    let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
    prepare(&mut sim);
    Box::new(move |tick| {
        sim.step(scenario.commands_at(tick));
        std::hint::black_box(sim.hash());
    })
}

/// As [`against`], for the mean ticks of two battles. They take turns, since a machine's speed
/// changes within one large battle. Gives the subject's 99th percentile tick, over its mean.
pub fn in_turn<'a>(
    criterion: &mut Criterion,
    name: &str,
    subject: impl Fn() -> Battle<'a>,
    (baseline_name, baseline): (&str, impl Fn() -> Battle<'a>),
) -> Option<f64> {
    /// Enough for each to get its data back into the caches.
    const TICKS_A_TURN: usize = 50;
    let (theirs, mut spreads) = (Cell::new(Duration::ZERO), Vec::new());
    let play_both = || {
        let mut sides = [subject(), baseline()].map(|battle| (battle, Vec::new()));
        for first in (0..clash::TICKS).step_by(TICKS_A_TURN) {
            for (battle, times) in &mut sides {
                let turn = (first..clash::TICKS).take(TICKS_A_TURN);
                times.extend(turn.map(|tick| timed(|| battle(tick))));
            }
        }
        let [mut ours, other] = sides.map(|(_, times)| times);
        let mean = |times: &[Duration]| times.iter().sum::<Duration>() / clash::TICKS;
        ours.sort_unstable();
        spreads.push(ours[ours.len() * 99 / 100].div_duration_f64(mean(&ours)));
        theirs.set(mean(&other));
        mean(&ours)
    };
    against(criterion, name, play_both, (baseline_name, || theirs.get()));
    spreads.sort_by(f64::total_cmp);
    spreads.get(spreads.len() / 2).copied()
}

/// How long `work` takes.
pub fn timed<R>(work: impl FnOnce() -> R) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// Benchmarks `subject`, runs `baseline` after each go of it, and prints the ratio of their
/// medians. Machines drift too much for times from different runs to be compared.
pub fn against(
    criterion: &mut Criterion,
    name: &str,
    mut subject: impl FnMut() -> Duration,
    (baseline_name, mut baseline): (&str, impl FnMut() -> Duration),
) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let (group, function) = name.split_once('/').expect("a name like `group/function`");
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(2));
    group.bench_function(function, |bencher| {
        bencher.iter_custom(|goes| {
            let first = ours.len();
            for _ in 0..goes {
                ours.push(subject());
                theirs.push(baseline());
            }
            ours[first..].iter().sum()
        });
    });
    group.finish();
    if let (Some(ours), Some(theirs)) = (median(ours), median(theirs)) {
        let ratio = ours.div_duration_f64(theirs);
        println!("{name}: {ours:.2?} is {ratio:.3}x {baseline_name} ({theirs:.2?})\n");
    }
}

fn median(mut times: Vec<Duration>) -> Option<Duration> {
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}
