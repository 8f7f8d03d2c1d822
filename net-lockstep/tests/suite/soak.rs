//! Matches with everything going wrong at once, each made from one seed.
//!
//! `MATCHES=10000` makes it the long run, and `SEED=N MATCHES=1` repeats one.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use tercio_genres::{Game, Scenario};
use tercio_net::{Event, Notice, Occupant, Plan, Reason, Request};
use tercio_sim::rules::PlayerId;
use tercio_sim::{Command, Fx, Sim};

use crate::field::{self, army, cell, corrupt, march};
use crate::simulator::{Conditions, Dice, Simulation, Transport};
use crate::{ms, setting};

/// Orders and mishaps begin within this time. The rest of a match is for recovering.
const STORM: Duration = Duration::from_secs(4);
const MATCH_SECONDS: u32 = 12;

type Scenarios = BTreeMap<(usize, u32), Arc<Scenario>>;
type Tally = BTreeMap<&'static str, u64>;

#[derive(Clone, Copy, Debug)]
enum Happening {
    Order,
    Partition(Duration),
    Freeze(Duration),
    Crash,
    Connect,
    Corrupt,
    Ask(Request),
}

struct Trial {
    net: Simulation,
    scenario: Arc<Scenario>,
    seed: u64,
    script: Vec<(Duration, usize, Happening)>,
    corrupted: Option<usize>,
    /// Each machine's orders that were accepted, by their serial numbers.
    orders: Vec<Vec<Fx>>,
}

fn for_each_seed(default_matches: u64, mut play: impl FnMut(u64)) {
    let first = setting("SEED", 0);
    let seeds = first..first + setting("MATCHES", default_matches);
    let failed: Vec<_> = seeds
        .filter(|&seed| catch_unwind(AssertUnwindSafe(|| play(seed))).is_err())
        .take(10)
        .collect();
    assert!(
        failed.is_empty(),
        "to see a failure again, set MATCHES=1 and SEED to one of {failed:?}"
    );
}

#[test]
fn stormy_matches_end_on_one_hash_with_every_order_run_once() {
    let (game, mut scenarios, mut tally) = (Game::default(), Scenarios::new(), Tally::new());
    for_each_seed(20, |seed| {
        let mut trial = Trial::new(&game, &mut scenarios, seed);
        trial.play();
        trial.check(&mut tally);
    });
    println!("{tally:?}");
}

#[test]
fn damaged_packets_never_panic_and_harm_only_their_own_connection() {
    let (game, scenario, mut endings) =
        (Game::default(), field::scenario(3, 4, 20), BTreeMap::new());
    for_each_seed(40, |seed| {
        let plan = Plan { timeout: ms(1000), ..field::plan(&scenario, 40) };
        let mut net =
            Simulation::new(&game, plan, Transport::Plain, seed).over(&Conditions::round_trip(20));
        net.machines[2].damage = net.dice.pick(&[10, 50, 300]);
        for _ in 0..8 {
            let (peer, choice) = (&mut net.machines[2].peer, net.dice.below(6));
            let order = peer.sim().map(|sim| march(sim, army(&scenario, 2), cell(9, 9)));
            match (choice, order) {
                (0, Some(_)) => _ = corrupt(peer.sim_mut().unwrap()),
                (2.., Some(order)) if peer.due().is_some() => _ = peer.submit(order),
                _ => net.connect(2),
            }
            net.run_for(ms(150));
            if let Some(ending) = net.machines[2].ending() {
                *endings.entry(ending.to_string().replace(char::is_numeric, "")).or_insert(0) += 1;
            }
            // Damage can make one request out of another.
            net.machines[1].peer.request(Request::Resume);
        }
        net.crash(2);
        net.run_for(ms(500));
        net.machines[1].peer.request(Request::Resume);
        net.finish(0..2);
        assert!(
            net.machines[..2].iter().all(|it| it.peer.pacing().stalls == 0 && it.connections == 1)
        );
    });
    println!("{endings:#?}");
}

impl Trial {
    fn new(game: &Game, scenarios: &mut Scenarios, seed: u64) -> Self {
        let dice = &mut Dice::new(!seed);
        let players = if dice.chance(30) { 5 + dice.below(12) } else { 2 + dice.below(3) };
        let tick_rate = dice.pick(&[10, 20, 20, 20, 30]);
        let scenario = scenarios
            .entry((players, tick_rate))
            .or_insert_with(|| field::scenario(players, 4, tick_rate));
        let mut plan = Plan {
            spectators: dice.below(2),
            equal_delay: dice.chance(300),
            timeout: ms(2000),
            ..field::plan(scenario, MATCH_SECONDS * tick_rate)
        };
        if dice.chance(300) {
            plan.seats[0] = Occupant::Guest;
        }
        let transport = if seed % 10 == 9 { Transport::Quic } else { Transport::Plain };
        let (spectators, net) = (plan.spectators, Simulation::new(game, plan, transport, seed));
        let orders = vec![Vec::new(); net.machines.len()];
        let mut trial = Self {
            net,
            scenario: scenario.clone(),
            seed,
            script: Vec::new(),
            corrupted: None,
            orders,
        };
        trial.write_script(dice, players, spectators);
        trial
    }

    /// Somebody has to have the truth: when the host is corrupted, two guests are spared mishaps,
    /// and when a guest is, the host is.
    fn write_script(&mut self, dice: &mut Dice, players: usize, spectators: usize) {
        let machines = self.net.machines.len();
        self.corrupted =
            Some(dice.below(machines)).filter(|&it| dice.chance(400) && (it > 0 || players > 2));
        let quitter =
            Some(1 + dice.below(machines - 1)).filter(|_| players > 2 && dice.chance(200));
        for (number, machine) in self.net.machines.iter_mut().enumerate() {
            let is_spared = self.corrupted.is_some_and(|it| number == 0 || it == 0 && number <= 2);
            let mut add = |at, happening| self.script.push((at, number, happening));
            (0..dice.below(25)).for_each(|_| add(dice.time(STORM), Happening::Order));
            if self.corrupted == Some(number) {
                (0..1 + dice.below(2)).for_each(|_| add(dice.time(STORM), Happening::Corrupt));
            }
            if !is_spared && dice.chance(200) {
                add(dice.time(STORM), Happening::Freeze(dice.time(ms(3000))));
            }
            if number == 0 {
                let at = dice.time(STORM);
                add(
                    at,
                    Happening::Ask(if dice.chance(300) { Request::Pause } else { Request::Resume }),
                );
                add(at + dice.time(ms(2500)), Happening::Ask(Request::Resume));
                continue;
            }
            let delay = ms(1) + dice.time(ms(150));
            machine.drift = dice.below(10_001) as i64 - 5000;
            machine.link = Conditions {
                delay,
                jitter: dice.time(delay.min(ms(50))),
                loss: dice.pick(&[0, 10, 50, if is_spared { 50 } else { 200 }]),
                bursts: if is_spared { 0 } else { dice.pick(&[0, 0, 10]) },
                duplication: dice.pick(&[0, 20, 200]),
                reordering: dice.pick(&[0, 20, 100]),
                ..Conditions::default()
            };
            if is_spared {
                continue;
            } else if number >= machines - spectators {
                add(dice.time(STORM), Happening::Connect);
            } else if quitter == Some(number) {
                add(
                    dice.time(STORM),
                    Happening::Ask(dice.pick(&[Request::Surrender, Request::Leave])),
                );
            } else if dice.chance(200) {
                let at = dice.time(STORM);
                add(at, Happening::Crash);
                add(at + dice.time(ms(2500)), Happening::Connect);
            }
            if dice.chance(300) {
                add(dice.time(STORM), Happening::Partition(dice.time(ms(3000))));
            }
        }
        self.script.sort_by_key(|(at, ..)| *at);
        self.net.start(machines - spectators);
    }

    fn play(&mut self) {
        let start = self.net.now;
        for (serial, &(at, number, happening)) in self.script.iter().enumerate() {
            self.net.run_for(start + at - self.net.now);
            let (now, machine) = (self.net.now, &mut self.net.machines[number]);
            match happening {
                Happening::Order => {
                    let (Some(sim), Some(player)) = (machine.peer.sim(), machine.peer.player())
                    else {
                        continue;
                    };
                    // Some orders are for foreign units, and a few are padded to many datagrams.
                    let army = army(
                        &self.scenario,
                        self.net.dice.pick(&[player.0.into(), player.0.into(), 0]),
                    );
                    let count =
                        if self.net.dice.chance(10) { 3000 } else { 1 + self.net.dice.below(4) };
                    let mut units = army[..count.min(4)].to_vec();
                    units.resize_with(count, || {
                        tercio_sim::Entity::from_bits(self.net.dice.0.next_word().into())
                    });
                    let value = Fx::from_int(serial as i32);
                    let order = Command {
                        value: Some(value),
                        ..march(sim, &units, cell(serial as i32 % 50, 20))
                    };
                    self.orders[number].extend(machine.peer.submit(order).map(|()| value));
                }
                Happening::Partition(time) => machine.link.partitions.push(now..now + time),
                Happening::Freeze(time) => machine.frozen_until = now + time,
                Happening::Corrupt => _ = machine.peer.sim_mut().map(corrupt),
                Happening::Ask(request) => machine.peer.request(request),
                Happening::Crash => self.net.crash(number),
                Happening::Connect => {
                    if self.net.dice.chance(950) {
                        self.net.equip(number, |peer| peer.with_scenario(self.scenario.clone()));
                    }
                    self.net.connect(number);
                }
            }
        }
        self.net.run_to_the_end();
    }

    fn check(&mut self, tally: &mut Tally) {
        let mut count = |name, amount: usize| *tally.entry(name).or_default() += amount as u64;
        let (statuses, machines) = (self.net.statuses(), &mut self.net.machines);
        let mut ticks = BTreeMap::new();
        for (tick, played) in machines.iter().flat_map(|machine| &machine.played) {
            let commands = ticks.entry(*tick).or_insert_with(|| played.commands.clone());
            assert_eq!(*commands, played.commands, "tick {tick}");
        }
        let mut alone = Sim::new(self.scenario.rules.clone(), self.seed);
        for (tick, commands) in &ticks {
            alone.step(commands);
            for (number, machine) in
                machines.iter().enumerate().filter(|(it, _)| Some(*it) != self.corrupted)
            {
                let hash = machine.played.get(tick).map(|played| played.hash);
                assert!(
                    hash.is_none_or(|hash| hash == alone.hash()),
                    "machine {number} diverged at {tick}"
                );
            }
        }
        assert_eq!(
            alone.tick(),
            MATCH_SECONDS * self.scenario.rules.setup().tick_rate,
            "{statuses:?}"
        );

        let odd = self.corrupted.and_then(|it| machines[it].peer.role());
        for (_, _, event) in machines[0].events() {
            assert!(!matches!(event, Event::Diverged(role, _) if Some(*role) != odd), "{event:?}");
            count("desyncs healed", matches!(event, Event::Healed(_)).into());
            count("pauses", matches!(event, Event::Paused(_)).into());
            count("quits", matches!(event, Event::Left(_) | Event::Surrendered(_)).into());
        }
        for (number, (machine, sent)) in machines.iter_mut().zip(&self.orders).enumerate() {
            // QUIC backs off, so a new process's handshake can take longer than these matches.
            let is_shut_out =
                self.seed % 10 == 9 && machine.peer.sim().is_none() && machine.link.loss > 0;
            count("handshakes that outlasted the match", is_shut_out.into());
            if !is_shut_out && !matches!(machine.ending(), Some(Reason::Left | Reason::SeatGone)) {
                let hash = machine.peer.sim_mut().map(Sim::hash);
                assert_eq!(hash, Some(alone.hash()), "machine {number} of {statuses:?}");
            }
            let player: Option<PlayerId> = machine.peer.player();
            let own = ticks.values().flatten().filter(|command| Some(command.player) == player);
            let run: Vec<_> = own.filter_map(|command| command.value).collect();
            assert!(
                run.is_sorted_by(|a, b| a < b) && run.iter().all(|it| sent.contains(it)),
                "{run:?} of {sent:?}"
            );
            assert!(
                machine.connections > 1 || run == *sent,
                "machine {number} ran {run:?} of {sent:?}"
            );
            count("orders", run.len());
            count("reconnections", machine.connections as usize - 1);
            count(
                "states loaded",
                machine.notices.iter().filter(|it| matches!(it.1, Notice::Loaded { .. })).count(),
            );
        }
        count("matches", 1);
        count("peers", machines.len());
    }
}
