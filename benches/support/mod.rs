//! What the benchmarks share: workloads, and timing beside a baseline.

#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod bare_loop;
pub mod clash;

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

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
