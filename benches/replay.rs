//! What recording costs, and how fast a replay verifies and seeks.

mod support;

use std::hint::black_box;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use tercio_genres::{Game, Scenario};
use tercio_replay::{Driver, Header, KEYFRAME_INTERVAL_TICKS, Playback, Recorder, Replay, verify};
use tercio_sim::{AbilityRef, Command, Pcg32, Sim, Target, Vec2, World};

use support::clash::Clash;
use support::{against, timed};

const TWENTY_MINUTES: u32 = 20 * 60 * 20;

/// Two armies too tough to die, so that they move or fight throughout.
fn melee(units: u32) -> Scenario {
    let army = |player, x| {
        format!(
            "{{Controller: Soldier, InstanceId: {player}, Player: {player}, Position: [{x}, 50], \
             Count: {}, Columns: 10, Spacing: 1.25, Jitter: 0.1, \
             AttributeOverrides: {{MaxHealth: 1000000, Health: 1000000}}}}",
            units / 2
        )
    };
    let yaml = format!(
        "{{Name: Melee, Packs: [skirmish], Map: {{Width: 100, Height: 100}}, \
         Players: [{{Name: red}}, {{Name: blue}}], Placements: [{}, {}]}}",
        army("red", 40),
        army("blue", 60)
    );
    Game::default().load_str(&yaml).unwrap()
}

/// In a melee each player gives 300 orders a minute, each to 12 units picked at random.
fn driver(scenario: &Scenario) -> Driver {
    let names = scenario.rules.names();
    let orders =
        ["GA_Move", "GA_AttackMove"].map(|it| AbilityRef::Id(names.abilities.id(it).unwrap()));
    let armies = names.players.iter().map(|(id, name)| (id, scenario.instance(name).to_vec()));
    let armies: Vec<_> = armies.filter(|(_, units)| !units.is_empty()).collect();
    let mut dice = Pcg32::new(1, 1);
    Driver::new(scenario).with_source(move |world: &World, commands: &mut Vec<Command>| {
        for (player, army) in armies.iter().filter(|_| world.tick().is_multiple_of(4)) {
            let mut units: Vec<_> =
                (0..12).map(|_| army[dice.next_word() as usize % army.len()]).collect();
            units.sort();
            units.dedup();
            let mut coordinate = || dice.next_fraction() * 60.into() + 20.into();
            let point = Target::Point(Vec2::new(coordinate(), coordinate()));
            commands.push(Command::new(
                *player,
                units,
                orders[dice.next_word() as usize % 2],
                point,
            ));
        }
    })
}

fn start(scenario: &Scenario) -> Sim {
    let mut sim = Sim::new(Arc::clone(&scenario.rules), 0);
    sim.hash();
    sim
}

/// As `run` plays: every tick is hashed.
fn play(scenario: &Scenario, ticks: u32) -> Duration {
    let (mut sim, mut driver) = (start(scenario), driver(scenario));
    timed(|| {
        for _ in 0..ticks {
            driver.step(&mut sim);
            black_box(sim.hash());
        }
    })
}

fn record<W: Write + Send + 'static>(
    scenario: &Scenario,
    ticks: u32,
    recorder: impl FnOnce(Header, &mut Sim) -> Recorder<W>,
) -> (Duration, W) {
    let (mut sim, mut driver) = (start(scenario), driver(scenario));
    let mut recorder = recorder(Header::new(scenario, &sim), &mut sim);
    let time =
        timed(|| (0..ticks).for_each(|_| _ = recorder.record(driver.step(&mut sim), &mut sim)));
    (time, recorder.finish(&mut sim).unwrap())
}

/// With a block for each game second, much as a match in real time leaves it.
fn replay_of(scenario: &Scenario, ticks: u32) -> Replay {
    let file = tempfile::tempfile().unwrap();
    let (_, file) = record(scenario, ticks, |header, sim| Recorder::new(file, header, sim));
    Replay::from_reader(file).unwrap()
}

fn workloads() -> [(&'static str, Scenario, u32); 4] {
    let [clash, idle] = [true, false].map(|has_orders| {
        Game::default().load_str(&Clash { has_orders, ..Clash::of(10_000) }.yaml()).unwrap()
    });
    [
        ("melee_20", melee(20), 12_000),
        ("melee_800", melee(800), 2 * KEYFRAME_INTERVAL_TICKS),
        ("clash_10000", clash, KEYFRAME_INTERVAL_TICKS),
        ("idle_10000", idle, 5 * KEYFRAME_INTERVAL_TICKS),
    ]
}

fn recording(criterion: &mut Criterion) {
    for (name, scenario, ticks) in workloads() {
        let baseline = ("playing", || play(&scenario, ticks));
        let to_file = |header, sim: &mut _| {
            Recorder::in_background(tempfile::tempfile().unwrap(), header, sim)
        };
        against(
            criterion,
            &format!("record/{name}"),
            || record(&scenario, ticks, to_file).0,
            baseline,
        );
        // All the work of compressing falls on the match's own thread.
        let direct = |header, sim: &mut _| Recorder::new(io::sink(), header, sim);
        against(
            criterion,
            &format!("record_directly/{name}"),
            || record(&scenario, ticks, direct).0,
            baseline,
        );
    }
}

fn verifying(criterion: &mut Criterion) {
    let game = Game::default();
    for (name, scenario, ticks) in workloads() {
        let replay = LazyLock::new(|| replay_of(&scenario, ticks));
        let run = || {
            let setting_up = timed(|| start(&game.compile(&scenario.sources).unwrap()));
            setting_up + play(&scenario, ticks)
        };
        for threads in [1, 2] {
            let check = || {
                let replay = &*replay;
                timed(|| {
                    assert!(verify(replay, &game, threads, &|| {}).unwrap().mismatch.is_none())
                })
            };
            against(
                criterion,
                &format!("verify_on_{threads}/{name}"),
                check,
                ("running on 1", run),
            );
        }
    }
}

/// The worst seek is to the tick before a keyframe. The goes take each of those in turn.
fn seeking(criterion: &mut Criterion) {
    let scenario = melee(800);
    let replay = LazyLock::new(|| replay_of(&scenario, TWENTY_MINUTES));
    let (mut playback, mut times) = (None, Vec::new());
    let mut goals = (1..=TWENTY_MINUTES / KEYFRAME_INTERVAL_TICKS).rev().cycle();
    let seek = || {
        let playback =
            playback.get_or_insert_with(|| Playback::new(&replay, &Game::default()).unwrap());
        let goal = goals.next().unwrap() * KEYFRAME_INTERVAL_TICKS - 1;
        let time = timed(|| playback.seek(goal).unwrap());
        times.push(time);
        time
    };
    against(
        criterion,
        "seek/melee_800",
        seek,
        ("playing between two keyframes", || play(&scenario, KEYFRAME_INTERVAL_TICKS)),
    );
    if let Some(longest) = times.iter().max() {
        let (count, bytes) = (times.len(), replay.size_in_bytes());
        println!(
            "seek/melee_800: the longest of {count} is {longest:.2?}; the file has {bytes} bytes\n"
        );
    }
}

criterion_group!(benches, recording, verifying, seeking);
criterion_main!(benches);
