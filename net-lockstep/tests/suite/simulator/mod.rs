//! A whole match on a seeded network, with a clock that jumps from one happening to the next.
//!
//! It carries the protocol's packets as they are, or inside the real QUIC stack. It opens no socket.

mod machine;
mod path;

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use tercio_genres::Game;
use tercio_net::quic::{Arrival, Endpoint, Fingerprint};
use tercio_net::{ConnectionId, Packet, Peer, Plan, Reason, Sequencer};
use tercio_sim::{Sim, StateHash};

pub use machine::Machine;
pub use path::{Conditions, Dice};

use crate::{ms, setting};
use machine::Wire;

const HOST_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
const IP_AND_UDP_BYTES: usize = 28;
/// A plain connection's id has this bit, its machine above the 32nd, and a count below.
const PLAIN: u64 = 1 << 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Plain,
    Quic,
}

pub struct Simulation {
    pub now: Duration,
    pub dice: Dice,
    /// The host's own peer, then one for each invitation.
    pub machines: Vec<Machine>,
    pub sequencer: Sequencer,
    pub game: Game,
    quic: Option<(Endpoint, Fingerprint)>,
    /// By arrival, then by the order of sending.
    flying: BTreeMap<(Duration, u64), (Route, Cargo)>,
    sent: u64,
    /// Whether a peer's work takes as long as it really does. That is for measuring: it is not seeded.
    charges_cpu: bool,
}

#[derive(Clone)]
enum Cargo {
    Plain(ConnectionId, Packet),
    /// With the guest's port, which is new for each connection.
    Udp(u16, Vec<u8>),
}

#[derive(Clone, Copy)]
enum Route {
    Up(usize),
    Down(usize),
}

impl Simulation {
    /// Nobody is connected yet. The guests have the scenario.
    pub fn new(game: &Game, plan: Plan, transport: Transport, seed: u64) -> Self {
        let sim = Sim::new(plan.scenario.rules.clone(), seed);
        Self::resuming(game, plan, sim, transport, seed)
    }

    pub fn resuming(
        game: &Game,
        plan: Plan,
        mut sim: Sim,
        transport: Transport,
        seed: u64,
    ) -> Self {
        let scenario = plan.scenario.clone();
        let sequencer = Sequencer::new(plan, &mut sim, &[7; 32]).unwrap();
        let host = Peer::new(game, sequencer.host_secret()).with_match(scenario.clone(), sim);
        let guests = sequencer.invitations().map(|invitation| {
            Machine::new(
                Peer::new(game, invitation.secret).with_scenario(scenario.clone()),
                invitation.secret,
            )
        });
        Self {
            now: Duration::ZERO,
            dice: Dice::new(seed),
            machines: [Machine::new(host, sequencer.host_secret())]
                .into_iter()
                .chain(guests)
                .collect(),
            sequencer,
            game: game.clone(),
            quic: (transport == Transport::Quic).then(Endpoint::host),
            flying: BTreeMap::new(),
            sent: 0,
            charges_cpu: setting("CHARGE_CPU", 0) == 1,
        }
    }

    /// Gives every guest this link, and starts.
    pub fn over(mut self, link: &Conditions) -> Self {
        self.machines[1..].iter_mut().for_each(|machine| machine.link = link.clone());
        self.start(self.machines.len());
        self
    }

    /// Connects the first so many machines, and runs until the first tick.
    pub fn start(&mut self, machines: usize) {
        (0..machines).for_each(|machine| self.connect(machine));
        self.run_until("the start", |it| {
            it.sequencer.tick() > 0 && it.machines[0].peer.roster().has_started
        });
    }

    /// Changes a peer before it connects.
    pub fn equip(&mut self, machine: usize, change: impl FnOnce(Peer) -> Peer) {
        let blank = Peer::new(&self.game, self.machines[machine].secret);
        let peer = std::mem::replace(&mut self.machines[machine].peer, blank);
        self.machines[machine].peer = change(peer);
    }

    pub fn connect(&mut self, number: usize) {
        let machine = &mut self.machines[number];
        let local = machine.local(self.now);
        machine.connections += 1;
        machine.peer.connect(local);
        machine.wire = match self.quic.as_ref().filter(|_| number > 0) {
            Some((_, fingerprint)) => {
                let (endpoint, id) = Endpoint::guest(local, HOST_ADDRESS, *fingerprint).unwrap();
                Wire::Quic(Box::new(endpoint), id)
            }
            None => {
                let id =
                    ConnectionId(PLAIN | (number as u64) << 32 | u64::from(machine.connections));
                self.sequencer.connect(self.now, id);
                Wire::Plain(id)
            }
        };
    }

    /// The process dies without a word. A new one has nothing, not even the scenario.
    pub fn crash(&mut self, number: usize) {
        let machine = &mut self.machines[number];
        (machine.peer, machine.wire) = (Peer::new(&self.game, machine.secret), Wire::Unplugged);
    }

    pub fn run_for(&mut self, time: Duration) {
        let end = self.now + time;
        while self.advance(end) {}
    }

    pub fn run_until(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        let limit = self.now + ms(200_000);
        while !is_there(self) {
            assert!(self.advance(limit), "deadlock before {what}: {:?}", self.statuses());
        }
    }

    pub fn run_to_the_end(&mut self) {
        let has_ended =
            |it: &Machine| matches!(it.wire, Wire::Unplugged) || it.peer.due().is_none();
        self.run_until("the end", |it| {
            it.sequencer.is_closed() && it.machines.iter().all(has_ended)
        });
    }

    /// Runs to the end, which these machines must reach with one hash.
    pub fn finish(&mut self, machines: impl IntoIterator<Item = usize>) -> StateHash {
        self.run_to_the_end();
        let mut hashes = Vec::new();
        for number in machines {
            assert_eq!(self.machines[number].ending(), Some(Reason::Finished), "machine {number}");
            hashes.push(self.machines[number].peer.sim_mut().unwrap().hash());
        }
        assert!(hashes.iter().all(|hash| *hash == hashes[0]));
        hashes[0]
    }

    pub fn statuses(&self) -> Vec<String> {
        self.machines
            .iter()
            .map(|it| format!("{} at tick {}", it.peer.status(), it.tick()))
            .collect()
    }

    /// Goes to the next happening and gives true, or to `limit` and gives false.
    fn advance(&mut self, limit: Duration) -> bool {
        let quic = self.quic.as_mut().and_then(|(endpoint, _)| endpoint.due());
        let mut host_due = self.sequencer.due().min(quic.unwrap_or(Duration::MAX));
        let dues: Vec<_> = self.machines.iter_mut().map(Machine::due).collect();
        let arrival = self.flying.keys().next().map(|(at, _)| *at);
        let next = dues.iter().copied().chain(arrival).fold(host_due, Duration::min);
        self.now = next.clamp(self.now, limit);
        if next > limit {
            return false;
        }
        while let Some(entry) = self.flying.first_entry().filter(|it| it.key().0 <= self.now) {
            match entry.remove() {
                (Route::Down(number), cargo) => self.machines[number].inbox.push(cargo),
                (Route::Up(number), cargo) => {
                    self.arrive_at_host(number, cargo);
                    host_due = self.now;
                }
            }
        }
        if host_due <= self.now {
            self.run_host();
        }
        for (number, due) in dues.into_iter().enumerate() {
            if due <= self.now {
                self.run_machine(number);
            }
        }
        true
    }

    fn run_machine(&mut self, number: usize) {
        let (machine, start) = (&mut self.machines[number], Instant::now());
        let sent = machine.run(self.now);
        let done = if self.charges_cpu { self.now + start.elapsed() } else { self.now };
        machine.frozen_until = done;
        let is_lost =
            machine.peer.due().is_none() && machine.ending().is_some_and(|it| it.is_transient());
        sent.into_iter().for_each(|cargo| self.send(done, Route::Up(number), cargo));
        if is_lost && !self.sequencer.is_closed() {
            self.connect(number);
        }
    }

    fn arrive_at_host(&mut self, number: usize, cargo: Cargo) {
        match cargo {
            Cargo::Plain(id, packet) => self.sequencer.handle(self.now, id, packet),
            Cargo::Udp(port, payload) => {
                let from = (Ipv4Addr::new(127, 0, 1, number as u8), port).into();
                self.quic.as_mut().unwrap().0.receive(self.now, from, &payload);
            }
        }
    }

    fn run_host(&mut self) {
        let now = self.now;
        while let Some((id, arrival)) = self.quic.as_mut().and_then(|(it, _)| it.poll_arrival(now))
        {
            match arrival {
                Arrival::Opened => self.sequencer.connect(now, id),
                Arrival::Packet(packet) => self.sequencer.handle(now, id, packet),
                Arrival::Lost(_) => self.sequencer.handle(now, id, Packet::Close),
            }
        }
        self.sequencer.update(now);
        while let Some((id, packet)) = self.sequencer.poll_transmit(now) {
            match self.quic.as_mut().filter(|_| id.0 & PLAIN == 0) {
                Some((endpoint, _)) => endpoint.send(now, id, packet),
                None => self.send(
                    now,
                    Route::Down(((id.0 & !PLAIN) >> 32) as usize),
                    Cargo::Plain(id, packet),
                ),
            }
        }
        while let Some((to, payload)) = self.quic.as_mut().and_then(|(it, _)| it.poll_transmit(now))
        {
            let IpAddr::V4(ip) = to.ip() else { unreachable!() };
            self.send(now, Route::Down(ip.octets()[3].into()), Cargo::Udp(to.port(), payload));
        }
    }

    fn send(&mut self, now: Duration, route: Route, mut cargo: Cargo) {
        let (Route::Up(number) | Route::Down(number)) = route;
        let (machine, dice) = (&mut self.machines[number], &mut self.dice);
        if let Cargo::Plain(_, Packet::Datagram(bytes) | Packet::Stream(bytes)) = &mut cargo
            && dice.chance(machine.damage)
        {
            let reach = dice.pick(&[4, 16, 64, usize::MAX]).min(bytes.len());
            let (at, any) = (dice.below(reach), dice.below(256) as u8);
            bytes[at] =
                dice.pick(&[any, any, bytes[at] ^ 1, bytes[at].wrapping_add(1), 0, 251, 252, 253]);
        }
        let path = if matches!(route, Route::Up(_)) { &mut machine.up } else { &mut machine.down };
        let arrivals = match &cargo {
            Cargo::Udp(_, bytes) | Cargo::Plain(_, Packet::Datagram(bytes)) => {
                path.carry(now, bytes.len() + IP_AND_UDP_BYTES, &machine.link, dice)
            }
            Cargo::Plain(..) => vec![path.carry_reliably(now, &machine.link, dice)],
        };
        for arrival in arrivals {
            self.sent += 1;
            self.flying.insert((arrival, self.sent), (route, cargo.clone()));
        }
    }
}
