//! Whole matches: on a simulated network and clock, and a few over loopback.

mod desyncs;
mod field;
mod limits;
mod pacing;
mod seats;
mod sessions;
mod simulator;
mod soak;

use std::time::Duration;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A number from the environment, which makes a test longer or picks its seed.
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}
