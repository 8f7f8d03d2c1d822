//! A peer's computer: its clock, its end of the wire, and a log of what it saw.

use std::collections::BTreeMap;
use std::time::Duration;

use tercio_net::quic::{Arrival, Endpoint};
use tercio_net::{ConnectionId, Event, Notice, Peer, Reason, Secret, Status};
use tercio_sim::{Command, StateHash};

use super::path::Path;
use super::{Cargo, Conditions, HOST_ADDRESS};

pub struct Machine {
    pub peer: Peer,
    pub secret: Secret,
    pub link: Conditions,
    /// How much faster its clock runs, in millionths.
    pub drift: i64,
    /// Until then it does nothing, and what arrives waits.
    pub frozen_until: Duration,
    /// How many thousandths of the packets to and from it are damaged.
    pub damage: u32,
    pub played: BTreeMap<u32, Played>,
    pub notices: Vec<(Duration, Notice)>,
    pub connections: u32,
    pub up: Path,
    pub down: Path,
    pub(super) wire: Wire,
    pub(super) inbox: Vec<Cargo>,
}

pub enum Wire {
    Unplugged,
    Plain(ConnectionId),
    Quic(Box<Endpoint>, ConnectionId),
}

pub struct Played {
    pub at: Duration,
    pub hash: StateHash,
    pub commands: Vec<Command>,
}

impl Machine {
    pub fn new(peer: Peer, secret: Secret) -> Self {
        Self {
            peer,
            secret,
            link: Conditions::default(),
            drift: 0,
            frozen_until: Duration::ZERO,
            damage: 0,
            played: BTreeMap::new(),
            notices: Vec::new(),
            connections: 0,
            up: Path::default(),
            down: Path::default(),
            wire: Wire::Unplugged,
            inbox: Vec::new(),
        }
    }

    pub fn ending(&self) -> Option<Reason> {
        if let Status::Ended(reason) = self.peer.status() { Some(reason) } else { None }
    }

    pub fn tick(&self) -> u32 {
        self.peer.sim().map_or(0, |sim| sim.tick())
    }

    /// Each with its time and its tick.
    pub fn events(&self) -> impl Iterator<Item = (Duration, u32, &Event)> {
        self.notices.iter().filter_map(|(at, notice)| match notice {
            Notice::Event(tick, event) => Some((*at, *tick, event)),
            _ => None,
        })
    }

    /// The time on its own clock.
    pub fn local(&self, now: Duration) -> Duration {
        Duration::from_nanos((now.as_nanos() * (1_000_000 + self.drift) as u128 / 1_000_000) as u64)
    }

    pub(super) fn due(&mut self) -> Duration {
        let wire = match &mut self.wire {
            Wire::Unplugged => return Duration::MAX,
            Wire::Plain(_) => None,
            Wire::Quic(endpoint, _) => endpoint.due(),
        };
        let arrived = (!self.inbox.is_empty()).then_some(Duration::ZERO);
        let Some(due) = [self.peer.due(), wire, arrived].into_iter().flatten().min() else {
            return Duration::MAX;
        };
        let nanos = (due.as_nanos() * 1_000_000).div_ceil((1_000_000 + self.drift) as u128);
        Duration::from_nanos(nanos as u64).max(self.frozen_until)
    }

    /// One turn of its game loop. Gives what it sends.
    pub(super) fn run(&mut self, now: Duration) -> Vec<Cargo> {
        let local = self.local(now);
        for cargo in self.inbox.drain(..) {
            match (cargo, &mut self.wire) {
                (Cargo::Plain(to, packet), Wire::Plain(id)) if to == *id => {
                    self.peer.handle(local, packet)
                }
                (Cargo::Udp(port, payload), Wire::Quic(endpoint, _))
                    if port == self.connections as u16 =>
                {
                    endpoint.receive(local, HOST_ADDRESS, &payload);
                }
                _ => {}
            }
        }
        while let Wire::Quic(endpoint, _) = &mut self.wire
            && let Some((_, arrival)) = endpoint.poll_arrival(local)
        {
            match arrival {
                Arrival::Opened => {}
                Arrival::Packet(packet) => self.peer.handle(local, packet),
                Arrival::Lost(reason) => self.peer.disconnect(reason),
            }
        }
        while self.peer.poll(local) {
            let (commands, hash) =
                (self.peer.commands().to_vec(), self.peer.sim_mut().unwrap().hash());
            self.played.insert(self.tick(), Played { at: now, hash, commands });
        }
        self.notices.extend(std::iter::from_fn(|| Some((now, self.peer.next_notice()?))));
        let packets = std::iter::from_fn(|| self.peer.poll_transmit(local));
        match &mut self.wire {
            Wire::Unplugged => Vec::new(),
            Wire::Plain(id) => packets.map(|packet| Cargo::Plain(*id, packet)).collect(),
            Wire::Quic(endpoint, id) => {
                packets.for_each(|packet| endpoint.send(local, *id, packet));
                let payloads = std::iter::from_fn(|| endpoint.poll_transmit(local));
                payloads.map(|(_, payload)| Cargo::Udp(self.connections as u16, payload)).collect()
            }
        }
    }
}
