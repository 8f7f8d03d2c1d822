//! What reading all positions through the C functions adds to a tick of the clash.
//!
//! Two matches go tick by tick in turn. One is only stepped and hashed; the other also keeps and
//! gives its positions.

#![allow(unsafe_code, reason = "it stands in for a C caller")]

#[path = "../../../benches/support/clash.rs"]
#[allow(dead_code, reason = "it is shared with other benchmarks")]
mod clash;

use std::ffi::CString;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::time::{Duration, Instant};

use clash::{Clash, TICKS};
use tercio_c::*;

const ROUNDS: usize = 7;

fn main() {
    for units in [1000, 10_000] {
        let yaml = CString::new(Clash::of(units).yaml()).expect("it has no zero");
        let rounds: Vec<_> = (0..ROUNDS).map(|_| play(&yaml)).collect();
        // Every round plays the same ticks, so each tick's least time is the one without noise.
        let mean = |side: usize| {
            let least = |tick: usize| {
                rounds.iter().filter_map(|round| round.get(tick)).map(|it| it[side]).min()
            };
            (0..TICKS as usize).filter_map(least).sum::<Duration>() / TICKS
        };
        let (plain, reading) = (mean(0), mean(1));
        let added = 100.0 * (reading.div_duration_f64(plain) - 1.0);
        println!(
            "{units} units: a tick is {plain:.1?}, and {reading:.1?} with positions: {added:+.1}%"
        );
    }
}

fn play(yaml: &CString) -> Vec<[Duration; 2]> {
    let mut matches = [(); 2].map(|()| {
        let mut game = MaybeUninit::uninit();
        // SAFETY: the text outlasts the call, which always writes `game`.
        unsafe {
            tercio_load_text(yaml.as_ptr(), None, Some(&mut game));
            game.assume_init().expect("the clash loads")
        }
    });
    let times = |tick: u32| {
        let mut times = [Duration::ZERO; 2];
        for side in [tick as usize % 2, 1 - tick as usize % 2] {
            times[side] = timed_tick(&mut matches[side], side == 1);
        }
        times
    };
    (0..TICKS).map(times).collect()
}

fn timed_tick(game: &mut TercioMatch, reads_positions: bool) -> Duration {
    let (start, mut positions) = (Instant::now(), MaybeUninit::uninit());
    assert_eq!(tercio_step(Some(game), Some(&mut MaybeUninit::uninit())), TercioResult::Ok);
    assert_eq!(tercio_hash(Some(game), Some(&mut MaybeUninit::uninit())), TercioResult::Ok);
    if reads_positions {
        assert_eq!(tercio_positions(Some(game), Some(&mut positions)), TercioResult::Ok);
    }
    black_box(positions);
    start.elapsed()
}
