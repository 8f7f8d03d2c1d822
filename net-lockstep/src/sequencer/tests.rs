//! Peers that say what no [`Peer`](crate::Peer) would.

use tercio_genres::Game;
use tercio_sim::rules::{PlayerId, TagId};
use tercio_sim::{AbilityRef, BEHAVIOUR_VERSION, Entity, Snapshot, Target};

use super::*;
use crate::limits::{MAX_ORDER_UNITS, ORDER_WEIGHT, PACKETS_PER_SECOND, WEIGHT_PER_SECOND};
use crate::wire::pages::{Digests, NoPatch};
use crate::wire::{Hello, Selections, Up, Upload};
use crate::{Role, Secret};

const HOST: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;
const SPECTATOR: usize = 3;

struct Table {
    sequencer: Sequencer,
    now: Duration,
    peers: Vec<Puppet>,
}

struct Puppet {
    link: Link,
    sent: Selections,
    received: Selections,
    ticks: Vec<Vec<Command>>,
    goodbye: Option<Reason>,
}

impl Table {
    fn started() -> Self {
        let yaml = "{Name: A, Victory: None, Players: [{Name: red}, {Name: blue}]}";
        let scenario = Arc::new(Game::default().load_str(yaml).unwrap());
        let mut sim = Sim::new(scenario.rules.clone(), 0);
        let sequencer =
            Sequencer::new(Plan { spectators: 1, ..Plan::new(scenario) }, &mut sim, &[1; 32])
                .unwrap();
        assert_eq!(sequencer.invitations().last().unwrap().role, Role::Spectator);
        let guests = sequencer.invitations().map(|it| it.secret);
        let secrets: Vec<_> = [sequencer.host_secret()].into_iter().chain(guests).collect();
        let mut table = Self { sequencer, now: Duration::ZERO, peers: Vec::new() };
        for secret in secrets {
            let link = table.connect();
            link.greet(&Hello { engine: BEHAVIOUR_VERSION, secret, content: None });
            link.say(&Up::Loaded(0), Urgency::Urgent);
        }
        table.run(100);
        table
    }

    fn connect(&mut self) -> &mut Link {
        self.sequencer.connect(self.now, ConnectionId(self.peers.len() as u64));
        let (sent, received) = Default::default();
        self.peers.push(Puppet {
            link: Link::new(self.now),
            sent,
            received,
            ticks: Vec::new(),
            goodbye: None,
        });
        &mut self.peers.last_mut().unwrap().link
    }

    fn order(&mut self, peer: usize, player: u8, units: usize) {
        let units = (0..units as u32).map(|index| Entity { index, generation: 1 });
        let mut packed = Vec::new();
        let command =
            Command::new(PlayerId(player), units, AbilityRef::Tag(TagId(0)), Target::None);
        self.peers[peer].sent.pack(&command, &mut packed);
        self.peers[peer].link.say(&Up::Order(packed), Urgency::Urgent);
    }

    fn inject(&mut self, peer: usize, packet: Packet) {
        self.sequencer.handle(self.now, ConnectionId(peer as u64), packet);
    }

    fn run(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds / 10 {
            self.now += Duration::from_millis(10);
            for peer in 0..self.peers.len() {
                while let Some(packet) = self.peers[peer].link.poll_transmit(self.now) {
                    self.inject(peer, packet);
                }
            }
            self.sequencer.update(self.now);
            while let Some((id, packet)) = self.sequencer.poll_transmit(self.now) {
                self.peers[id.0 as usize].hear(self.now, packet);
            }
        }
    }

    /// Why the peer was put out. The match must have kept its pace all along.
    fn refusal_of(mut self, peer: usize) -> String {
        self.run(500);
        assert_eq!(self.peers[BLUE].goodbye, None);
        assert_eq!(self.peers[BLUE].ticks.len() as u128, (self.now.as_millis() - 10) / 50 + 1);
        self.peers[peer].goodbye.take().expect("a refusal").to_string()
    }
}

impl Puppet {
    fn hear(&mut self, now: Duration, packet: Packet) {
        _ = self.link.receive(now, packet);
        while let Some(download) = self.link.next_transfer(usize::MAX).unwrap() {
            if let Download::Goodbye(reason) = download {
                self.goodbye = Some(reason);
            }
        }
        while let Some(message) = self.link.next_said(usize::MAX).unwrap() {
            if let Down::Tick(packed) = message {
                let mut rest = packed.as_slice();
                let next = || (!rest.is_empty()).then(|| self.received.unpack(&mut rest).unwrap());
                self.ticks.push(std::iter::from_fn(next).collect());
            }
        }
    }
}

fn refusal(peer: usize, misbehave: impl FnOnce(&mut Table)) -> String {
    let mut table = Table::started();
    misbehave(&mut table);
    table.refusal_of(peer)
}

fn refusal_of_a_stranger(misbehave: impl FnOnce(&mut Link, Secret)) -> String {
    refusal(SPECTATOR + 1, |table| {
        let blues = table.sequencer.invitations().nth(1).unwrap().secret;
        misbehave(table.connect(), blues);
    })
}

#[test]
fn a_commands_player_is_its_connections() {
    let mut table = Table::started();
    table.order(RED, 1, 1);
    table.run(100);
    let players: Vec<_> = table.peers[BLUE].ticks.iter().flatten().map(|it| it.player).collect();
    assert_eq!(players, [PlayerId(0)]);
    for peer in [SPECTATOR, HOST] {
        assert_eq!(
            refusal(peer, |table| table.order(peer, 1, 1)),
            "a bad message: an order without a seat"
        );
    }
}

#[test]
fn strangers_are_told_what_is_wrong() {
    let hello = |engine, secret| Hello { engine, secret, content: None };
    let wrong =
        refusal_of_a_stranger(|link, _| link.greet(&hello(BEHAVIOUR_VERSION, Secret([0; 16]))));
    assert_eq!(wrong, "the ticket is not one of this match");
    let engine = refusal_of_a_stranger(|link, secret| link.greet(&hello(999, secret)));
    assert!(
        engine.starts_with("the versions differ") && engine.ends_with("this peer 999"),
        "{engine}"
    );
    let protocol = refusal_of_a_stranger(|link, _| link.transfer(&(77u32, "whatever comes next")));
    assert!(protocol.contains("has protocol") && protocol.ends_with("this peer 77"), "{protocol}");
    let long = refusal_of_a_stranger(|link, _| link.transfer(&vec![0u8; 5000]));
    assert_eq!(long, "a bad message: it has 5003 bytes; the limit is 256");
}

#[test]
fn silent_strangers_make_way_and_time_out() {
    let crowd = |table: &mut Table| (0..=MAX_STRANGERS).for_each(|_| _ = table.connect());
    let mut table = Table::started();
    crowd(&mut table);
    table.run(100);
    assert_eq!(table.peers[SPECTATOR + 2].goodbye, None);
    assert_eq!(table.refusal_of(SPECTATOR + 1), "the host has too many new connections");
    let silence = refusal(SPECTATOR + 1, |table| {
        table.connect();
        table.run(10_000);
    });
    assert_eq!(silence, "the connection timed out");
}

#[test]
fn malformed_and_oversized_messages_end_only_their_own_connection() {
    let check = |wanted: &str, misbehave: &dyn Fn(&mut Table)| {
        let told = refusal(RED, misbehave);
        assert!(told.starts_with("a bad message") && told.contains(wanted), "{told}");
    };
    check("over 1100 bytes", &|table| table.inject(RED, Packet::Datagram(vec![0; 1101])));
    check("out of its window", &|table| {
        table.inject(RED, Packet::Datagram(vec![0, 0, 251, 255, 255]))
    });
    check("the limit is 524288", &|table| table.inject(RED, Packet::Stream(vec![252, 0, 0, 0, 1])));
    check("malformed data", &|table| table.peers[RED].link.say(&99u8, Urgency::Urgent));
    check("the limit is 16384", &|table| table.order(RED, 0, MAX_ORDER_UNITS + 1));
    check("nobody asked for", &|table| {
        table.peers[RED].link.transfer(&Upload::Evidence(Vec::new()))
    });
    check("not told to load", &|table| table.peers[RED].link.say(&Up::Loaded(0), Urgency::Urgent));
    check("yet to come", &|table| {
        let mark = table.sequencer.opening;
        (0..50).for_each(|_| table.peers[RED].link.say(&Up::Played(mark), Urgency::Urgent));
    });
}

#[test]
fn floods_of_packets_and_orders_are_refused() {
    let flooding = Reason::Flooding.to_string();
    let packets =
        |table: &mut Table| (0..5000).for_each(|_| table.inject(RED, Packet::Datagram(vec![0; 3])));
    assert_eq!(refusal(RED, packets), flooding);
    assert_eq!(refusal(RED, |table| (0..3000).for_each(|_| table.order(RED, 0, 1))), flooding);
}

#[test]
fn packets_up_to_the_limit_are_taken_and_a_few_more_are_not() {
    let goodbye = |packets_a_second: usize| {
        let mut table = Table::started();
        for _ in 0..250 {
            let empty = || Packet::Datagram(vec![0; 3]);
            (0..packets_a_second / 10).for_each(|_| table.inject(RED, empty()));
            table.run(100);
        }
        table.peers[RED].goodbye.take()
    };
    assert_eq!(goodbye(PACKETS_PER_SECOND), None);
    assert_eq!(goodbye(PACKETS_PER_SECOND + 200), Some(Reason::Flooding));
}

#[test]
fn only_the_host_is_believed_that_a_state_is_too_large_to_send() {
    let mut table = Table::started();
    let secret = table.sequencer.invitations().last().unwrap().secret;
    let (link, digests) = (table.connect(), Digests::of(&Snapshot::default()));
    link.greet(&Hello { engine: BEHAVIOUR_VERSION, secret, content: None });
    link.transfer(&Upload::Fetch(digests));
    // By now the host has been asked, and then a guest.
    table.run(2500);
    let too_large = Upload::Donation { fetch: 1, patch: Err(NoPatch::TooLarge) };
    table.peers[BLUE].link.transfer(&too_large);
    table.run(100);
    assert_eq!(table.peers[SPECTATOR + 1].goodbye, None);
    table.peers[HOST].link.transfer(&too_large);
    assert!(table.refusal_of(SPECTATOR + 1).ends_with("to send; the limit is 64 MiB, compressed"));
}

#[test]
fn a_burst_of_orders_is_spread_over_ticks_and_none_is_lost() {
    let mut table = Table::started();
    (0..1000).for_each(|_| table.order(RED, 0, 0));
    table.run(2000);
    let counts = table.peers[BLUE].ticks.iter().map(Vec::len);
    assert_eq!(counts.clone().sum::<usize>(), 1000);
    assert!(counts.max().unwrap() <= WEIGHT_PER_SECOND / ORDER_WEIGHT / 2 + 1);
}
