//! What the benchmarks share: workloads, and timing beside a baseline.

#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod bare_loop;
pub mod clash;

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

/// Each tick's time, hash included, in rising order.
pub fn play(scenario: &Scenario, prepare: impl Fn(&mut Sim)) -> Vec<Duration> {
    let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
    prepare(&mut sim);
    let tick = |tick| timed(|| (sim.step(scenario.commands_at(tick)), sim.hash()));
    let mut times: Vec<Duration> = (0..clash::TICKS).map(tick).collect();
    times.sort_unstable();
    times
}

pub fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

pub fn mean_tick(scenario: &Scenario) -> Duration {
    mean(&play(scenario, |_| {}))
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
