//! Whole games through a balance session: beside playing them as `tercio run` does, and on two
//! threads beside one.

mod support;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use support::{against, timed};
use tercio_balance::{Options, Plan, Session, Storage};
use tercio_genres::Game;
use tercio_replay::Driver;
use tercio_sim::Sim;

const BATTLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/battles");

fn in_session(game: &Game, scenario: &str, runs: u64, threads: usize) -> Duration {
    let options = Options { runs: Some(runs), no_swap: true, ..Options::default() };
    let plan = Plan::load(game, scenario, &options).expect("the scenario loads");
    let mut session = Session::new(plan, Storage::default()).expect("there are no files");
    timed(|| session.run(threads, |_| true).expect("there are no files"))
}

/// A new world for each game, and a hash for each tick.
fn one_by_one(game: &Game, scenario: &str, runs: u64) -> Duration {
    let scenario = game.load(scenario).expect("the scenario loads");
    timed(|| {
        for seed in scenario.seed..scenario.seed + runs {
            let mut sim = Sim::new(Arc::clone(&scenario.rules), seed);
            let driver = Driver::new(&scenario).with_bots(game, &scenario, seed);
            let mut driver = driver.expect("the bots are built in");
            while sim.outcome().is_none() {
                driver.step(&mut sim);
                black_box(sim.hash());
            }
        }
    })
}

fn games(criterion: &mut Criterion) {
    let game = Game::default();
    for (name, runs) in [("3m", 2000), ("3s5z", 200), ("27m_vs_30m", 100)] {
        let scenario = format!("{BATTLES}/{name}.yaml");
        let on = |threads| in_session(&game, &scenario, runs, threads);
        let hashed = ("games that hash every tick", || one_by_one(&game, &scenario, runs));
        against(criterion, &format!("balance/{runs} of {name}"), || on(1), hashed);
        against(
            criterion,
            &format!("two threads/{runs} of {name}"),
            || on(2),
            ("one thread", || on(1)),
        );
    }
}

criterion_group!(benches, games);
criterion_main!(benches);
