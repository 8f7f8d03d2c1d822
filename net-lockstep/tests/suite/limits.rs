//! The manual's limits: up to each a match goes on, and past it somebody is told why not.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tercio_genres::Game;
use tercio_net::limits::{MAX_NOTICES, MAX_ORDER_UNITS, MAX_PAUSES, MAX_PLAYERS, MAX_SPECTATORS};
use tercio_net::quic::{Arrival, Endpoint};
use tercio_net::{Event, Notice, Occupant, Plan, Presence, Reason, Request, Sequencer, Status};
use tercio_sim::rules::{PlayerId, TagId};
use tercio_sim::{AbilityRef, Command, Entity, PlayerView, Sim, Target};

use crate::field::simulation;
use crate::ms;
use crate::simulator::{Conditions, Machine, Simulation, Transport};

/// Players without units.
fn bare(players: usize, tick_rate: u32, last_tick: u32) -> Plan {
    let names: Vec<_> = (0..players).map(|player| format!("{{Name: p{player}}}")).collect();
    let yaml = format!(
        "{{Name: A, Victory: None, TickRate: {tick_rate}, Players: [{}]}}",
        names.join(",")
    );
    Plan { last_tick, ..Plan::new(Arc::new(Game::default().load_str(&yaml).unwrap())) }
}

/// It names no ability, so it costs the simulation nothing.
fn order(units: usize) -> Command {
    let units = (0..units as u32).map(|index| Entity { index, generation: 7 });
    Command::new(PlayerId(0), units, AbilityRef::Tag(TagId(u16::MAX)), Target::None)
}

fn orders_played(machine: &Machine) -> usize {
    machine.played.values().map(|played| played.commands.len()).sum()
}

fn troubles(machine: &Machine) -> Vec<&str> {
    let notices = machine.notices.iter();
    notices
        .filter_map(|(_, it)| if let Notice::Trouble(it) = it { Some(&**it) } else { None })
        .collect()
}

#[test]
fn a_plan_past_a_limit_is_refused() {
    let refusal = |plan: Plan| {
        let mut sim = Sim::new(plan.scenario.rules.clone(), 0);
        Sequencer::new(plan, &mut sim, &[0; 32]).err().map(|error| error.to_string())
    };
    let (two, hour) = (|| bare(2, 20, 1), Duration::from_secs(3600));
    assert_eq!(refusal(Plan { timeout: hour, grace: 24 * hour, ..two() }), None);
    for (plan, told) in [
        (bare(MAX_PLAYERS + 1, 20, 1), "1 to 16 players, and this scenario has 17"),
        (Plan { spectators: MAX_SPECTATORS + 1, ..two() }, "up to 32 spectators"),
        (Plan { timeout: hour + ms(1), ..two() }, "up to 3600 seconds"),
        (Plan { timeout: Duration::ZERO, ..two() }, "up to 3600 seconds"),
        (Plan { grace: Duration::MAX, ..two() }, "up to 86400 seconds"),
    ] {
        assert!(refusal(plan).is_some_and(|it| it.ends_with(told)), "{told}");
    }
}

#[test]
fn every_ticket_of_a_full_house_can_be_used_at_the_same_moment() {
    let plan = Plan { spectators: MAX_SPECTATORS, ..bare(MAX_PLAYERS, 20, 5) };
    let mut net = simulation(plan).over(&Conditions::round_trip(100));
    net.finish(0..=MAX_PLAYERS + MAX_SPECTATORS);
    assert!(net.machines.iter().all(|machine| machine.connections == 1));
}

#[test]
fn a_host_with_all_the_connections_that_it_takes_says_so() {
    let ((mut host, fingerprint), now) = (Endpoint::host(), Duration::ZERO);
    let address = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let first_arrival = |port| {
        let mut guest = Endpoint::guest(now, address(1), fingerprint).unwrap().0;
        // Its handshake is left unfinished. Past the first few, the host asks for proof of the address.
        for _ in 0..2 {
            while let Some((_, payload)) = guest.poll_transmit(now) {
                host.receive(now, address(port), &payload);
            }
            while let Some((_, payload)) = host.poll_transmit(now) {
                guest.receive(now, address(1), &payload);
            }
            if let Some((_, arrival)) = guest.poll_arrival(now) {
                return arrival;
            }
        }
        panic!("no answer");
    };
    let mut arrivals = (2..).map(first_arrival);
    assert!(arrivals.by_ref().take(160).all(|arrival| matches!(arrival, Arrival::Opened)));
    let refusal = arrivals.next();
    assert!(matches!(refusal, Some(Arrival::Lost(Reason::Busy))), "{refusal:?}");
}

#[test]
fn one_ticket_joins_nine_times_at_once_and_then_has_to_wait() {
    let mut net = simulation(bare(2, 20, 1));
    let mut join_after = |wait| {
        net.run_for(ms(wait));
        net.connect(1);
        net.run_for(ms(10));
        net.machines[1].peer.status()
    };
    assert!((0..9).all(|_| join_after(0) == Status::Waiting));
    assert_eq!(
        join_after(4800).to_string(),
        "the ticket was used too often; try again in 5 seconds"
    );
    assert_eq!(join_after(200), Status::Waiting);
}

#[test]
fn a_silence_and_an_absence_last_only_so_long() {
    let after_silence = |milliseconds| {
        let mut net = simulation(bare(2, 2, 1000)).over(&Conditions::default());
        net.crash(1);
        net.run_for(ms(milliseconds));
        net.machines[0].peer.roster().seats[0].presence
    };
    assert_eq!(
        [9_500, 11_000, 129_500, 131_500].map(after_silence),
        [Presence::Present, Presence::Awaited, Presence::Awaited, Presence::Out]
    );
}

#[test]
fn a_player_has_only_so_many_pauses_and_a_peer_keeps_only_so_many_notices() {
    let mut net = simulation(bare(2, 20, 60)).over(&Conditions::round_trip(100));
    net.run_for(ms(500));
    for request in [Request::Pause, Request::Resume].repeat(50) {
        net.machines[1].peer.request(request);
    }
    net.run_for(ms(500));
    assert!(troubles(&net.machines[1]).is_empty());
    (0..=MAX_NOTICES).for_each(|_| net.machines[1].peer.request(Request::Pause));
    net.finish(0..3);
    let pauses = net.machines[0].events().filter(|it| matches!(it.2, Event::Paused(_)));
    assert_eq!(pauses.count(), MAX_PAUSES as usize);
    assert_eq!(
        troubles(&net.machines[1]),
        ["a player has 10 pauses, and none is left"; MAX_NOTICES]
    );
}

#[test]
fn the_largest_order_arrives_whole_however_badly_it_packs() {
    let mut net = simulation(bare(2, 20, 60)).over(&Conditions::round_trip(100));
    let mut largest = order(MAX_ORDER_UNITS);
    let mut word = || net.dice.0.next_word();
    largest.units.fill_with(|| Entity { index: word(), generation: word() });
    largest.units.sort();
    net.machines[1].peer.submit(largest.clone()).unwrap();
    net.finish(0..3);
    assert!(net.machines[2].played.values().flat_map(|it| &it.commands).eq([&largest]));
}

#[test]
fn a_peer_at_the_highest_tick_rate_keeps_under_the_limit_on_packets() {
    let mut net = simulation(bare(1, 1000, 9000)).over(&Conditions::round_trip(20));
    for _ in 0..5000 {
        net.machines[1].peer.submit(order(0)).unwrap();
        net.run_for(Duration::from_micros(1700));
    }
    net.finish(0..2);
    assert_eq!(orders_played(&net.machines[0]), 5000);
}

#[test]
fn orders_at_the_full_rate_all_run_and_faster_ones_are_refused_until_there_is_room() {
    let mut net = simulation(bare(1, 20, 200)).over(&Conditions::round_trip(100));
    let mut accepted_of = |each_tick| {
        let mut accepted = 0;
        for _ in 0..60 {
            let peer = &mut net.machines[1].peer;
            accepted += (0..each_tick).filter(|_| peer.submit(order(0)).is_ok()).count();
            net.run_for(ms(50));
        }
        accepted
    };
    let (full, faster) = (accepted_of(31), accepted_of(62));
    net.finish(0..2);
    assert_eq!((full, orders_played(&net.machines[0])), (31 * 60, full + faster));
    assert!((40 * 60..62 * 60).contains(&faster), "{faster}");
}

#[test]
fn each_of_the_hosts_bots_has_a_players_limits_and_is_reported_past_them() {
    let game = Game::default().with_bot("horde", |_| {
        |view: PlayerView, commands: &mut Vec<Command>| match view.tick() {
            5 => commands.push(order(MAX_ORDER_UNITS)),
            10.. => commands.push(order(MAX_ORDER_UNITS + 1)),
            _ => {}
        }
    });
    let mut plan = bare(6, 20, 20);
    plan.seats[1..].fill(Occupant::Bot("horde".into()));
    let mut net = Simulation::new(&game, plan, Transport::Plain, 1).over(&Conditions::default());
    net.finish(0..2);
    assert_eq!(orders_played(&net.machines[1]), 5);
    let told = troubles(&net.machines[0]);
    assert_eq!(told.len(), 5);
    assert_eq!(told[0], "the bot of p1 is losing orders: an order has up to 16384 units");
}
