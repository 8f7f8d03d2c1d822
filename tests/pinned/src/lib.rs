//! Hashes that every platform, profile and thread count must give.
//!
//! `cargo run -p tercio-pinned > new; mv new tests/pinned/hashes.txt` pins them anew. A commit
//! that does so says why, and raises `BEHAVIOUR_VERSION` if the engine is the cause.

use std::sync::Arc;

use tercio_genres::Game;
use tercio_replay::Driver;
use tercio_sim::Sim;

/// What [`report`] must give.
pub const PINNED: &str = include_str!("../hashes.txt");

/// The scenarios, by name.
pub const SCENARIOS: [(&str, &str); 5] = [
    ("marines", include_str!("../scenarios/marines.yaml")),
    ("wizards", include_str!("../scenarios/wizards.yaml")),
    ("ties", include_str!("../scenarios/ties.yaml")),
    ("walls", include_str!("../scenarios/walls.yaml")),
    ("war", include_str!("../scenarios/war.yaml")),
];

/// A line for each scenario's hash after every hundredth tick up to 400.
pub fn report(threads: usize) -> String {
    let mut report = String::new();
    for (name, yaml) in SCENARIOS {
        let game = Game::default();
        let scenario = game.load_str(yaml).unwrap_or_else(|error| panic!("{error}"));
        let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
        sim.force_threads(threads);
        let driver = Driver::new(&scenario).with_bots(&game, &scenario, 0);
        let mut driver = driver.unwrap_or_else(|error| panic!("{name}: {error}"));
        for tick in 1..=400u32 {
            driver.step(&mut sim);
            let hash = sim.hash();
            if tick.is_multiple_of(100) {
                report += &format!("{name} {tick} {hash}\n");
            }
        }
    }
    report
}

#[test]
fn f3_the_pinned_hashes_hold_at_any_thread_count() {
    for threads in [1, 2, 7] {
        assert_eq!(report(threads), PINNED, "{threads} threads");
    }
}
