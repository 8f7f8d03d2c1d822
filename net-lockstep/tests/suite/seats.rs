//! Starting, pausing, giving up, watching and resuming.

use std::fs::File;
use std::sync::Arc;

use tercio_genres::Game;
use tercio_net::limits::MAX_ORDER_UNITS;
use tercio_net::{Event, Occupant, Plan, Presence, Reason, Request, Role, Status, SubmitError};
use tercio_replay::{Driver, Playback, Replay, verify};
use tercio_sim::extension::{Extensions, Plugin};
use tercio_sim::rules::{Names, PlayerId, TeamId, UnknownName};
use tercio_sim::{Command, Entity, Outcome, PlayerView, Refusal, Sim};

use crate::field::{self, army, cell, march, simulation};
use crate::ms;
use crate::simulator::{Conditions, Simulation, Transport};

fn refusals(net: &Simulation, machine: usize) -> Vec<(Entity, Refusal)> {
    let refusal = |event: &_| match *event {
        tercio_sim::Event::Refused { entity, reason, .. } => Some((entity, reason)),
        _ => None,
    };
    net.machines[machine].peer.sim().unwrap().events().iter().filter_map(refusal).collect()
}

fn started(plan: Plan) -> Simulation {
    let mut net = simulation(plan).over(&Conditions {
        jitter: ms(20),
        loss: 50,
        ..Conditions::round_trip(100)
    });
    net.run_for(ms(500));
    net
}

/// The tick after which these machines all saw it happen.
fn agreed_tick(net: &Simulation, machines: &[usize], event: &Event) -> u32 {
    let tick =
        |&it: &usize| net.machines[it].events().find(|(.., it)| *it == event).expect("the event").1;
    let ticks: Vec<_> = machines.iter().map(tick).collect();
    assert!(ticks.iter().all(|tick| *tick == ticks[0]), "{ticks:?}");
    ticks[0]
}

#[test]
fn a_scripted_match_ends_in_the_victory_and_on_the_hash_that_it_has_offline() {
    let yaml = "{Name: A, Packs: [skirmish], Players: [{Name: a}, {Name: b}],
        Placements: [{Controller: Soldier, InstanceId: x, Player: a, Position: [9, 9], Count: 9}, {Controller: Soldier, Player: b, Position: [22, 9]}],
        Commands: [{Tick: 3, Player: a, Units: [x], Ability: Ability.Movement.AttackMove, Target: [22, 9]}]}";
    let scenario = Arc::new(Game::default().load_str(yaml).unwrap());
    let (mut alone, mut driver) = (Sim::new(scenario.rules.clone(), 1), Driver::new(&scenario));
    while alone.outcome().is_none() {
        driver.step(&mut alone);
    }
    let mut net = simulation(Plan::new(scenario));
    net.crash(2);
    assert_eq!(net.over(&Conditions::round_trip(300)).finish(0..3), alone.hash());
}

#[test]
fn sixteen_players_start_when_the_last_seat_is_filled() {
    let mut net = simulation(field::plan(&field::scenario(16, 1, 20), 10));
    (0..15).for_each(|machine| net.connect(machine));
    net.run_for(ms(500));
    net.machines[3].peer.request(Request::Leave);
    net.run_for(ms(500));
    let seats = net.machines[1].peer.roster().seats.iter().enumerate();
    assert!(seats.filter(|(_, it)| it.presence == Presence::Awaited).map(|it| it.0).eq([3, 15]));
    assert_eq!((net.machines[1].peer.status(), net.sequencer.tick()), (Status::Waiting, 0));
    [3, 15].into_iter().for_each(|machine| net.connect(machine));
    net.finish(0..16);
}

#[test]
fn a_pause_stops_everybody_at_one_tick_and_keeps_their_orders() {
    let scenario = field::scenario(3, 4, 20);
    let mut net = started(field::plan(&scenario, 60));
    net.machines[1].peer.request(Request::Pause);
    net.run_for(ms(15_000));
    let tick = agreed_tick(&net, &[0, 1, 2], &Event::Paused(PlayerId(1)));
    assert!(net.machines.iter().all(|it| (it.tick(), it.peer.status()) == (tick, Status::Paused)));
    let peer = &mut net.machines[2].peer;
    peer.submit(march(peer.sim().unwrap(), army(&scenario, 2), cell(9, 9))).unwrap();
    peer.request(Request::Resume);
    net.finish(0..3);
    assert_eq!(agreed_tick(&net, &[0, 1, 2], &Event::Resumed(PlayerId(2))), tick);
    assert_eq!(net.machines[0].played[&(tick + 1)].commands.len(), 1);
    assert_eq!(net.machines[0].peer.pacing().stalls, 0);
}

#[test]
fn no_order_is_accepted_and_then_lost_to_a_surrender_that_raced_the_start() {
    let scenario = field::scenario(3, 4, 20);
    let mut net = simulation(field::plan(&scenario, 20)).over(&Conditions::round_trip(100));
    let peer = &mut net.machines[1].peer;
    assert_eq!(peer.status(), Status::Waiting);
    peer.request(Request::Surrender);
    peer.submit(march(peer.sim().unwrap(), army(&scenario, 1), cell(9, 9))).unwrap();
    net.finish(0..3);
    let commands = net.machines[0].played.values().flat_map(|it| &it.commands);
    assert!(commands.map(|it| it.units.len()).eq([4]));
}

#[test]
fn surrendering_leaving_and_being_dropped_each_defeat_a_player_on_an_agreed_tick() {
    let scenario = field::scenario(4, 4, 20);
    let mut net =
        started(Plan { timeout: ms(1000), grace: ms(2000), ..field::plan(&scenario, 1000) });
    let order = march(net.machines[0].peer.sim().unwrap(), &[], cell(9, 9));
    net.machines[1].peer.request(Request::Surrender);
    assert_eq!(net.machines[1].peer.submit(order), Err(SubmitError::NoSeat));
    net.machines[2].peer.request(Request::Leave);
    net.crash(3);
    net.finish(0..2);
    assert_eq!(net.machines[2].ending(), Some(Reason::Left));
    let [p1, p2, p3] = [1, 2, 3].map(PlayerId);
    for (player, event) in [
        (p1, Event::Surrendered(p1)),
        (p2, Event::Left(p2)),
        (p3, Event::Dropped(p3, Reason::TimedOut)),
    ] {
        let tick = agreed_tick(&net, &[0, 1], &event);
        assert!(net.machines[1].played[&(tick + 1)].commands.iter().any(|it| it.player == player));
    }
    let sim = net.machines[1].peer.sim().unwrap();
    assert_eq!(sim.outcome(), Some(Outcome::Won(TeamId(0))));
    assert!((65..80).contains(&sim.tick()), "{}", sim.tick());
}

#[test]
fn a_match_ends_when_its_last_person_or_its_host_goes() {
    let scenario = Arc::new(Game::default().load_str("{Name: A, Players: [{Name: p0}]}").unwrap());
    let mut net = started(Plan::new(scenario));
    net.machines[1].peer.request(Request::Leave);
    net.finish([0]);
    let mut net = started(field::plan(&field::scenario(2, 4, 20), 1000));
    net.machines[0].peer.request(Request::Leave);
    net.run_to_the_end();
    assert_eq!(net.machines[1].ending(), Some(Reason::HostLeft));
}

#[test]
fn a_spectator_comes_late_and_records_from_there() {
    let (scenario, folder) = (field::scenario(2, 4, 20), tempfile::tempdir().unwrap());
    let mut net = simulation(Plan { spectators: 1, ..field::plan(&scenario, 100) });
    net.start(2);
    let order = march(net.machines[0].peer.sim().unwrap(), army(&scenario, 0), cell(40, 40));
    net.machines[0].peer.submit(order.clone()).unwrap();
    net.run_for(ms(2000));
    let path = folder.path().join("late.replay");
    net.crash(2);
    net.equip(2, |peer| peer.with_recording(Box::new(File::create(&path).unwrap())));
    net.connect(2);
    net.run_for(ms(500));
    assert_eq!(net.machines[2].peer.role(), Some(Role::Spectator));
    assert_eq!(net.machines[2].peer.submit(order), Err(SubmitError::NoSeat));
    let hash = net.finish(0..3);
    net.machines[2].peer.finish_recording().unwrap();
    let replay = Replay::open(&path).unwrap();
    let mut verified = verify(&replay, &net.game, 1, &|| {}).unwrap();
    assert!(
        verified.mismatch.is_none() && verified.sim.hash() == hash && *replay.ticks().start() > 30
    );

    for tick in [60, 99] {
        let mut playback = Playback::new(&replay, &net.game).unwrap();
        playback.seek(tick).unwrap();
        let plan = field::plan(&Arc::new(playback.scenario().clone()), 100);
        let resumed =
            Simulation::resuming(&net.game, plan, playback.into_sim(), Transport::Plain, 1);
        assert_eq!(resumed.over(&Conditions::round_trip(100)).finish(0..2), hash);
    }
}

#[test]
fn the_host_runs_the_scenarios_bots_and_a_guest_its_own() {
    let scenario = field::scenario(3, 4, 20);
    let game = Game::default().with_bot("walker", |seat| {
        let order = march(
            &Sim::new(seat.scenario.rules.clone(), 0),
            army(seat.scenario, seat.player.0.into()),
            cell(9, 9),
        );
        move |view: PlayerView, commands: &mut Vec<Command>| {
            commands.extend((view.tick() == 5).then(|| order.clone()))
        }
    });
    let mut plan = field::plan(&scenario, 30);
    plan.seat("p1", Occupant::Bot("walker".into())).unwrap();
    let mut net = Simulation::new(&game, plan, Transport::Plain, 1);
    net.equip(1, |peer| peer.with_bot("walker"));
    net.start(2);
    net.finish(0..2);
    let mut players: Vec<_> =
        net.machines[1].played.values().flat_map(|it| &it.commands).map(|it| it.player.0).collect();
    players.sort();
    assert_eq!(players, [1, 2]);
}

#[test]
fn f20_foreign_dead_and_recycled_handles_are_refused_alike_on_every_peer() {
    let scenario = field::scenario(2, 4, 20);
    let mut sim = Sim::new(scenario.rules.clone(), 1);
    let blueprint = &scenario.rules.setup().placements[0].blueprint;
    let mut spawn =
        |player| sim.edit(|world| world.spawn(blueprint, Some(PlayerId(player)), cell(5, 5)));
    let (own, dead, stale) = (spawn(1), army(&scenario, 1)[0], spawn(1));
    sim.edit(|world| [dead, stale].map(|unit| world.destroy(unit, Entity::NONE)));
    sim.step(&[]);
    let heir = sim.edit(|world| world.spawn(blueprint, Some(PlayerId(1)), cell(7, 7)));
    assert_eq!(heir.index, stale.index);
    let foreign = army(&scenario, 0)[0];
    let order = march(&sim, &[foreign, dead, stale, own], cell(20, 20));
    let mut net = Simulation::resuming(
        &Game::default(),
        field::plan(&scenario, 40),
        sim,
        Transport::Plain,
        1,
    )
    .over(&Conditions::round_trip(200));
    net.machines[1].peer.submit(order).unwrap();
    for machine in 0..2 {
        net.run_until("the order", |net| !net.machines[machine].peer.commands().is_empty());
        assert_eq!(
            refusals(&net, machine),
            [
                (foreign, Refusal::NotOwner),
                (dead, Refusal::NoSuchUnit),
                (stale, Refusal::NoSuchUnit)
            ]
        );
    }
    let sim = net.machines[0].peer.sim().unwrap();
    assert!(sim.is_busy(own) && !sim.is_busy(heir));
    net.finish(0..2);
}

/// A unit never changes hands. To capture one is to destroy it, and spawn the captor's in its place.
#[test]
fn f20_orders_for_a_unit_that_was_captured_on_their_way_are_refused_alike_on_every_peer() {
    let scenario = Game::default().load_str(
        "
Name: Capture
Packs: [skirmish]
Victory: None
Players: [{Name: p0}, {Name: p1}]
Placements:
  - {Controller: Priest, InstanceId: priest, Player: p0, Position: [5, 5]}
  - {Controller: Soldier, InstanceId: convert, Player: p1, Position: [40, 5]}
Commands: [{Tick: 0, Player: p0, Units: [priest], Ability: GA_Capture, Target: convert}]
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Priest}, GrantedAbilities: [{AbilityClass: GA_Capture}]}
---
$schema: gameplay_ability.json
Name: GA_Capture
TargetType: Entity
Tasks:
  - {Type: WaitDelay, Params: {Duration: 1}}
  - {Type: Spawn, Params: {Controller: Soldier, At: Target}}
  - {Type: Destroy, Params: {Who: Target}}",
    );
    let scenario = Arc::new(scenario.unwrap());
    let (mut offline, mut driver) = (Sim::new(scenario.rules.clone(), 1), Driver::new(&scenario));
    let old = scenario.instance("convert")[0];
    while offline.is_alive(old) {
        driver.step(&mut offline);
    }
    let new = offline.units().last().unwrap();

    let mut net = simulation(field::plan(&scenario, 60)).over(&Conditions::round_trip(200));
    let tick = |net: &Simulation| net.machines[1].peer.sim().map_or(0, |sim| sim.tick());
    net.run_until("the eve of the capture", |net| tick(net) + 1 == offline.tick());
    net.machines[1].peer.submit(march(&offline, &[old, new], cell(20, 20))).unwrap();
    for machine in 0..2 {
        net.run_until("the order", |net| !net.machines[machine].peer.commands().is_empty());
        assert_eq!(refusals(&net, machine), [(old, Refusal::NoSuchUnit), (new, Refusal::NotOwner)]);
    }
    assert!(!net.machines[0].peer.sim().unwrap().is_busy(new));
    net.machines[0].peer.submit(march(&offline, &[new], cell(20, 20))).unwrap();
    net.finish(0..2);
    assert!(net.machines[1].peer.sim().unwrap().is_busy(new));
}

#[test]
fn a_peer_refuses_orders_that_would_get_it_put_out() {
    let mut net = started(field::plan(&field::scenario(2, 4, 20), 100));
    let peer = &mut net.machines[1].peer;
    let order = |units| march(peer.sim().unwrap(), &vec![Entity::NONE; units], cell(9, 9));
    let (huge, small) = (order(MAX_ORDER_UNITS + 1), order(1));
    assert_eq!(peer.submit(huge), Err(SubmitError::TooManyUnits));
    let accepted = (0..5000).take_while(|_| peer.submit(small.clone()).is_ok()).count();
    assert_eq!(peer.submit(small), Err(SubmitError::Backlog));
    net.finish(0..2);
    assert_eq!(
        net.machines[0].played.values().map(|it| it.commands.len()).sum::<usize>(),
        accepted
    );
}

#[test]
fn a_peer_with_other_native_code_is_told_so_and_the_seat_stays_open() {
    struct Weather(u32);
    impl Plugin for Weather {
        fn name(&self) -> &str {
            "weather"
        }
        fn behaviour_version(&self) -> u32 {
            self.0
        }
        fn install(&self, _: &Names, _: &mut Extensions) -> Result<(), UnknownName> {
            Ok(())
        }
    }
    let game = Game::default().with_plugin(Weather(2));
    let scenario = game.load_str("{Name: A, Plugins: [weather], Players: [{Name: p0}]}").unwrap();
    let mut net = Simulation::new(
        &game,
        Plan { last_tick: 5, ..Plan::new(Arc::new(scenario)) },
        Transport::Plain,
        1,
    );
    net.connect(0);
    for (theirs, told) in
        [(Game::default(), "none"), (Game::default().with_plugin(Weather(1)), "1")]
    {
        net.machines[1].peer = tercio_net::Peer::new(&theirs, net.machines[1].secret);
        net.connect(1);
        net.run_for(ms(500));
        let wanted =
            format!("the versions differ: the host has plugin weather 2, and this peer {told}");
        assert_eq!(net.machines[1].ending().unwrap().to_string(), wanted);
    }
    net.crash(1);
    net.connect(1);
    net.finish(0..2);
}
