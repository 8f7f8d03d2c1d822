//! Noticing, naming and healing; and rejoining, which is the same exchange.

use std::sync::Arc;

use tercio_genres::{Game, Scenario};
use tercio_net::limits::MAX_HEALS;
use tercio_net::{Event, Notice, Plan, Reason, Role, Status};
use tercio_replay::Bundle;
use tercio_sim::Entity;
use tercio_sim::rules::PlayerId;

use crate::field::{self, army, cell, corrupt, march};
use crate::simulator::{Conditions, Machine, Simulation, Transport};
use crate::{ms, setting};

fn good_link() -> Conditions {
    Conditions { bits_per_second: 20_000_000, ..Conditions::round_trip(100) }
}

fn small_match(players: usize, last_tick: u32) -> Simulation {
    let plan = field::plan(&field::scenario(players, 4, 20), last_tick);
    let mut net = field::simulation(plan).over(&good_link());
    net.run_for(ms(500));
    net
}

fn set_marching(net: &mut Simulation, scenario: &Arc<Scenario>, to: i32) {
    for peer in net.machines.iter_mut().map(|machine| &mut machine.peer) {
        let army = army(scenario, peer.player().unwrap().0.into());
        peer.submit(march(peer.sim().unwrap(), army, cell(to, to))).unwrap();
    }
}

fn named_odd(machine: &Machine) -> Vec<Role> {
    let odd = machine.events().filter_map(|(.., event)| {
        if let Event::Diverged(role, _) = event { Some(*role) } else { None }
    });
    odd.collect()
}

/// The machine has one bundle, and its file names the unit's position first.
fn check_bundle(machine: &mut Machine, unit: Entity) -> Bundle {
    let (bundles, mut bytes) = (machine.peer.take_bundles().collect::<Vec<_>>(), Vec::new());
    assert_eq!(bundles.len(), 1);
    bundles[0].write(&mut bytes).unwrap();
    let bundle = Bundle::read(std::io::Cursor::new(bytes)).unwrap();
    let report = bundle.compare(&Game::default()).unwrap().to_string();
    assert!(
        report.lines().any(|line| line.contains(&format!("{unit} ")) && line.contains("position")),
        "{report}"
    );
    bundle
}

#[test]
fn a_corrupted_value_among_ten_thousand_units_is_noticed_named_and_healed() {
    let scenario = field::scenario(2, 5000, 20);
    let mut net = Simulation::new(&Game::default(), field::plan(&scenario, 40), Transport::Quic, 1)
        .over(&good_link());
    net.run_for(ms(100));
    set_marching(&mut net, &scenario, 100);
    net.run_until("a tick", |net| net.machines[1].tick() == 12);
    let (start, unit) = (net.now, corrupt(net.machines[1].peer.sim_mut().unwrap()));
    net.run_until("noticing", |net| net.machines[1].peer.status() == Status::Healing);
    let noticed = net.now - start;
    net.run_until("healing", |net| {
        net.machines[1].tick() + 3 >= net.sequencer.tick()
            && net.machines[1].peer.status() == Status::Playing
    });
    let healed = net.now.max(net.machines[1].frozen_until) - start;
    net.finish(0..2);

    let loaded = net.machines[1].notices.iter().find_map(|(_, it)| {
        if let Notice::Loaded { pages, bytes, .. } = it { Some((*pages, *bytes)) } else { None }
    });
    let (pages, bytes) = loaded.unwrap();
    let size: usize = net.machines[0]
        .peer
        .sim()
        .unwrap()
        .snapshot()
        .columns
        .iter()
        .map(|it| it.bytes.len())
        .sum();
    println!(
        "noticed in {noticed:.0?}, and playing along in {healed:.0?}; {pages} pages in {bytes} of {size} bytes"
    );
    assert!(noticed <= ms(100 + 3 * 50) && healed <= ms(2000) && pages <= 4);
    assert_eq!((net.machines[0].peer.pacing().stalls, net.machines[0].played.len()), (0, 40));
    assert_eq!(named_odd(&net.machines[0]), [Role::Player(PlayerId(1))]);

    let (hosts, guests) =
        (check_bundle(&mut net.machines[0], unit), check_bundle(&mut net.machines[1], unit));
    assert_eq!((hosts.here.tick, hosts.here.state.hash()), (13, net.machines[0].played[&13].hash));
    assert_eq!(hosts.there.hash(), net.machines[1].played[&13].hash);
    assert!(hosts.there == guests.here.state && hosts.here.state == guests.there);
}

#[test]
fn the_majority_heals_the_host() {
    let mut net = small_match(3, 60);
    let unit = corrupt(net.machines[0].peer.sim_mut().unwrap());
    assert_eq!(net.finish(0..3), small_match(3, 60).finish(0..3));
    assert_eq!(named_odd(&net.machines[1]), [Role::Player(PlayerId(0))]);
    check_bundle(&mut net.machines[0], unit);
}

#[test]
fn the_host_breaks_a_tie_and_spectators_have_no_vote() {
    let plan = Plan { spectators: 3, ..field::plan(&field::scenario(4, 4, 20), 60) };
    let mut net = field::simulation(plan).over(&good_link());
    net.run_until("a tick", |net| net.machines[2..].iter().all(|it| it.tick() == 10));
    net.machines[2..].iter_mut().for_each(|it| _ = corrupt(it.peer.sim_mut().unwrap()));
    assert_eq!(net.finish(0..7), small_match(4, 60).finish(0..4));
    assert_eq!(named_odd(&net.machines[0]).len(), 5);
}

#[test]
fn a_peer_that_lags_past_the_others_undo_rings_still_gets_both_sides() {
    let mut net = small_match(2, 220);
    let unit = corrupt(net.machines[1].peer.sim_mut().unwrap());
    let tick = net.machines[1].tick() + 1;
    net.machines[1].frozen_until = net.now + ms(8000);
    net.finish(0..2);
    assert_eq!(check_bundle(&mut net.machines[0], unit).here.tick, tick);
}

#[test]
fn a_peer_that_is_hopelessly_behind_is_sent_a_newer_state() {
    let ticks_played = |frozen_until| {
        let plan = Plan { timeout: ms(60_000), ..field::plan(&field::scenario(2, 4, 20), 800) };
        let mut net = field::simulation(plan).over(&good_link());
        net.machines[1].frozen_until = ms(frozen_until);
        net.finish(0..2);
        assert_eq!(net.machines[1].connections, 1);
        net.machines[1].played.len()
    };
    assert_eq!(ticks_played(29_000), 800);
    assert!(ticks_played(31_000) < 300);
}

#[test]
fn a_desync_in_the_last_tick_is_healed_too() {
    let mut net = small_match(2, 30);
    net.run_until("a tick", |net| net.machines[1].tick() == 29);
    corrupt(net.machines[1].peer.sim_mut().unwrap());
    net.finish(0..2);
    assert_eq!(net.machines[1].peer.take_bundles().count(), 1);
    assert_eq!(net.machines[0].peer.take_bundles().count(), 1);
}

#[test]
fn repeated_desyncs_drop_the_peer_and_the_match_goes_on() {
    let mut net = small_match(3, 160);
    for _ in 0..=MAX_HEALS {
        corrupt(net.machines[2].peer.sim_mut().unwrap());
        net.run_for(ms(1000));
    }
    assert_eq!(net.machines[2].ending().unwrap().to_string(), "diverged from the majority 4 times");
    net.connect(2);
    net.finish(0..2);
    assert_eq!(net.machines[2].ending(), Some(Reason::SeatGone));
    assert!(
        net.machines[1]
            .events()
            .any(|(.., it)| *it == Event::Dropped(PlayerId(2), Reason::Desyncs(4)))
    );
}

/// `MINUTES` makes the match older.
#[test]
fn rejoining_a_thousand_units_takes_under_two_seconds_however_old_the_match() {
    let scenario = field::scenario(2, 500, 20);
    let plan = field::plan(&scenario, u32::MAX);
    let mut net = Simulation::new(&Game::default(), plan, Transport::Quic, 1).over(&good_link());
    for age in [ms(100), ms(setting("MINUTES", 0) * 60_000 + 5000)] {
        net.run_for(age);
        set_marching(&mut net, &scenario, if age == ms(100) { 30 } else { 70 });
        net.run_for(ms(1000));
        net.crash(1);
        net.connect(1);
        let (start, tick) = (net.now, net.sequencer.tick());
        net.run_until("rejoining", |net| net.machines[1].tick() + 3 >= net.sequencer.tick());
        let time = net.now.max(net.machines[1].frozen_until) - start;
        println!("at tick {tick}, a new process is playing along in {time:.0?}");
        assert!(time < ms(2000));
        let (tick, hash) = (net.machines[1].tick(), net.machines[1].peer.sim_mut().unwrap().hash());
        assert_eq!(hash, net.machines[0].played[&tick].hash);
    }
}
