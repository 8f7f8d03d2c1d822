//! How long ticks take, in memory that does not grow with their number.

use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

pub struct TickTimer {
    nanoseconds: Histogram<u64>,
    total: Duration,
    longest: Duration,
}

/// In microseconds. The percentile has three significant figures.
#[derive(Serialize)]
pub struct TickTimes {
    mean: f64,
    p99: f64,
    max: f64,
}

impl TickTimer {
    pub fn new() -> Self {
        let nanoseconds = Histogram::new_with_max(u64::MAX, 3).expect("the bounds are valid");
        Self { nanoseconds, total: Duration::ZERO, longest: Duration::ZERO }
    }

    pub fn record(&mut self, tick: Duration) {
        self.nanoseconds.saturating_record(tick.as_nanos() as u64);
        self.total += tick;
        self.longest = self.longest.max(tick);
    }

    pub fn times(&self) -> TickTimes {
        let microseconds = |nanoseconds: u128| nanoseconds as f64 / 1000.0;
        let p99 = u128::from(self.nanoseconds.value_at_quantile(0.99));
        TickTimes {
            mean: microseconds(self.total.as_nanos() / u128::from(self.nanoseconds.len().max(1))),
            p99: microseconds(p99.min(self.longest.as_nanos())),
            max: microseconds(self.longest.as_nanos()),
        }
    }
}

impl fmt::Display for TickTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean, p99, max } = self;
        write!(f, "mean {mean:.1} µs, 99th percentile {p99:.1} µs, longest {max:.1} µs")
    }
}
