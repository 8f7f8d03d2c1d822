//! Delay, evenness and bytes.

use std::time::Duration;

use tercio_genres::Game;
use tercio_net::{Plan, Status};
use tercio_sim::{Entity, Fx, Vec2};

use crate::field::{self, army, cell, march, simulation};
use crate::simulator::{Conditions, Machine, Simulation, Transport};
use crate::{ms, setting};

fn rough_link() -> Conditions {
    Conditions { jitter: ms(20), loss: 50, ..Conditions::round_trip(100) }
}

/// When each of a machine's own orders ran there.
fn executions(machine: &Machine) -> impl Iterator<Item = Duration> {
    machine.played.values().flat_map(|played| {
        played
            .commands
            .iter()
            .filter(|it| Some(it.player) == machine.peer.player())
            .map(|_| played.at)
    })
}

fn longest_wait(machine: &Machine) -> Duration {
    let times: Vec<_> = machine.played.values().map(|played| played.at).collect();
    times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
}

/// `SECONDS` and `UNITS` (for each player) make it longer and larger.
#[test]
fn eight_busy_players_on_rough_links_get_quick_orders_even_ticks_and_small_bills() {
    let (seconds, scenario) =
        (setting("SECONDS", 20), field::scenario(8, setting("UNITS", 30) as usize, 20));
    let mut net = Simulation::new(
        &Game::default(),
        Plan::new(scenario.clone()),
        Transport::Quic,
        setting("SEED", 1),
    )
    .over(&rough_link());
    net.machines[1..]
        .iter_mut()
        .for_each(|machine| (machine.up.bytes, machine.down.bytes) = (0, 0));
    let times =
        (1..=8).flat_map(|machine| (0..5 * seconds).map(move |order| (machine, ms(200 * order))));
    let mut script: Vec<_> =
        times.map(|(machine, at)| (net.now + at + net.dice.time(ms(200)), machine)).collect();
    script.sort();
    let (start, mut sent, mut selections) =
        (net.now, vec![Vec::new(); 9], vec![Vec::<Entity>::new(); 9]);
    for (at, machine) in script {
        net.run_for(at - net.now);
        if sent[machine].len() % 4 == 0 {
            let mut army = army(&scenario, machine - 1).to_vec();
            selections[machine] =
                (0..12).map(|_| army.swap_remove(net.dice.below(army.len()))).collect();
        }
        let side = scenario.rules.setup().map.width() as usize;
        let [x, y] = [(); 2].map(|()| {
            Fx::from_bits((net.dice.below(side) as i64) << 32 | i64::from(net.dice.0.next_word()))
        });
        let peer = &mut net.machines[machine].peer;
        peer.submit(march(peer.sim().unwrap(), &selections[machine], Vec2::new(x, y))).unwrap();
        sent[machine].push(at);
    }
    let (guests, elapsed) = (&net.machines[1..], (net.now - start).as_secs_f64());
    let most =
        |bytes: fn(&Machine) -> usize| guests.iter().map(bytes).max().unwrap() as f64 / elapsed;
    let (up, down) = (most(|it| it.up.bytes), most(|it| it.down.bytes));
    net.run_for(ms(1000));

    let delays = net
        .machines
        .iter()
        .zip(&sent)
        .flat_map(|(it, sent)| executions(it).zip(sent).map(|(ran, at)| ran - *at));
    let mut delays: Vec<_> = delays.collect();
    delays.sort();
    let (median, p99) = (delays[delays.len() / 2], delays[delays.len() * 99 / 100]);
    let pacings = net.machines[1..].iter().map(|machine| machine.peer.pacing());
    let (stalls, ticks) =
        pacings.fold((0, 0), |(stalls, ticks), it| (stalls + it.stalls, ticks + it.ticks));
    println!(
        "median {median:.0?}, p99 {p99:.0?}; {stalls} of {ticks} ticks stall; at most {up:.0} B/s up, {down:.0} B/s down"
    );
    assert_eq!(delays.len() as u64, 8 * 5 * seconds);
    assert!(
        median <= ms(200) && p99 <= ms(350) && stalls * 200 < ticks && up < 5000.0 && down < 5000.0
    );
}

#[test]
fn f19_a_slow_or_frozen_peer_delays_nobody_else() {
    let scenario = field::scenario(3, 4, 20);
    for (victim, is_frozen) in [(2, false), (2, true), (3, false), (3, true), (0, true)] {
        let mut net = simulation(Plan { spectators: 1, ..field::plan(&scenario, 240) })
            .over(&Conditions::round_trip(60));
        net.run_for(ms(1000));
        if is_frozen {
            net.machines[victim].frozen_until = net.now + ms(8000);
        } else {
            net.machines[victim].link = Conditions { loss: 200, ..Conditions::round_trip(3000) };
        }
        net.finish(0..4);
        for other in (0..4).filter(|&other| other != victim) {
            assert!(longest_wait(&net.machines[other]) <= ms(51), "{other} beside {victim}");
        }
    }
}

#[test]
fn most_of_the_players_can_freeze_and_the_rest_play_on() {
    let mut net =
        simulation(field::plan(&field::scenario(4, 4, 20), 240)).over(&Conditions::round_trip(60));
    [0, 2, 3].into_iter().for_each(|frozen| net.machines[frozen].frozen_until = ms(9000));
    net.finish(0..4);
    assert!(longest_wait(&net.machines[1]) <= ms(51));
}

#[test]
fn each_peers_buffer_follows_its_own_link() {
    let mut net = simulation(field::plan(&field::scenario(3, 4, 20), 1000))
        .over(&Conditions::round_trip(100));
    net.machines[2].link = rough_link();
    net.run_for(ms(15_000));
    let buffers =
        |net: &Simulation| [1, 2].map(|machine| net.machines[machine].peer.pacing().buffer);
    assert!(buffers(&net)[0] < ms(5) && buffers(&net)[1] > ms(40), "{:?}", buffers(&net));
    net.machines[2].link = Conditions::round_trip(100);
    net.run_for(ms(15_000));
    assert!(buffers(&net)[1] < ms(5));
    assert_eq!(net.machines[0].peer.roster().seats[2].lag_ms, 102);
}

#[test]
fn a_peer_catches_up_after_a_stall() {
    let mut net = simulation(field::plan(&field::scenario(2, 4, 20), 1000))
        .over(&Conditions::round_trip(100));
    net.machines[1].link.partitions.push(ms(3000)..ms(8000));
    net.run_for(ms(7000));
    assert_eq!(net.machines[1].peer.status(), Status::Stalled);
    net.run_for(ms(2200));
    assert_eq!(net.machines[1].peer.status(), Status::Playing);
    assert!(net.sequencer.tick() - net.machines[1].tick() <= 2);
}

#[test]
fn the_fraction_moves_a_renderer_evenly() {
    let mut net = simulation(field::plan(&field::scenario(2, 4, 20), 1000));
    (net.machines[1].link, net.machines[1].drift) =
        (Conditions { jitter: ms(20), ..Conditions::round_trip(100) }, 500);
    net.start(2);
    net.run_for(ms(1000));
    let shown: Vec<f32> = (0..600)
        .map(|_| {
            net.run_for(ms(10));
            let machine = &net.machines[1];
            machine.tick() as f32 + machine.peer.fraction(machine.local(net.now))
        })
        .collect();
    assert!(shown.windows(2).all(|pair| (0.17..0.23).contains(&(pair[1] - pair[0]))), "{shown:?}");
}

#[test]
fn equal_delay_takes_away_the_hosts_advantage() {
    let scenario = field::scenario(2, 4, 20);
    let head_start = |equal_delay, round_trip| {
        let plan = Plan { equal_delay, ..field::plan(&scenario, 1000) };
        let mut net = simulation(plan).over(&Conditions::round_trip(round_trip));
        // Each answers the same tick, at the moment that it is shown.
        for player in 0..2 {
            net.run_until("the tick", |net| net.machines[player].tick() == 160);
            let peer = &mut net.machines[player].peer;
            peer.submit(march(peer.sim().unwrap(), army(&scenario, player), cell(9, 9))).unwrap();
        }
        net.run_for(ms(1000));
        let ticks = net.machines[0]
            .played
            .iter()
            .flat_map(|(tick, it)| it.commands.iter().map(move |_| *tick));
        let ticks: Vec<_> = ticks.collect();
        ticks[1] - ticks[0]
    };
    assert_eq!((head_start(false, 200), head_start(true, 200)), (4, 0));
    // Nobody is slowed to more than 300 ms.
    assert_eq!((head_start(true, 280), head_start(true, 500)), (0, 5));
}
