//! Puts commands into ticks, and compares the hashes that come back.
//!
//! Invariant: the next tick waits for no one peer. The sequencer simulates nothing, so its clock
//! does not depend on the size of the world either.

mod admission;
mod clock;
mod judge;
mod member;
mod requests;
#[cfg(test)]
mod tests;
mod transfers;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tercio_replay::Behaviour;
use tercio_sim::{Command, Sim};

pub use admission::Invitation;

use crate::limits::{MAX_PAUSES, MAX_STRANGERS};
use crate::wire::{Content, Down, Download, Link, Mark, Urgency};
use crate::{
    ConnectionId, Event, Occupant, Packet, Plan, PlanError, Presence, Reason, Roster, Seat,
};
use admission::Place;
use clock::Clock;
use judge::Ledger;
use member::Member;

/// Deadlines other than ticks and packets are looked at this often.
const CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// The host's side of a match, without I/O. Times are from any one origin, and never go back.
///
/// Give it connections and packets as they come. Then, and at [`Self::due`], call [`Self::update`]
/// and send all that [`Self::poll_transmit`] gives. The host's own [`Peer`](crate::Peer) connects
/// like any other, with [`Self::host_secret`].
pub struct Sequencer {
    plan: Plan,
    content: Content,
    behaviour: Behaviour,
    seed: u64,
    opening: Mark,
    roster: Roster,
    /// The host's, then the guests', then the spectators'.
    places: Vec<Place>,
    strangers: BTreeMap<ConnectionId, Stranger>,
    members: BTreeMap<ConnectionId, Member>,
    /// The last packets of connections that have ended.
    farewells: VecDeque<(ConnectionId, Packet)>,
    clock: Clock,
    ledger: Ledger,
    /// For the next tick, whatever the allowances say: surrenders, and the orders before them.
    forced: Vec<Command>,
    fetches: u64,
    finished_at: Option<Duration>,
    is_closed: bool,
    updated: Duration,
}

/// A connection that has yet to show a ticket.
struct Stranger {
    link: Link,
    since: Duration,
}

impl Sequencer {
    /// Sequences a match from the state that `sim` is in. The tickets' secrets are made from
    /// `entropy`, which nobody else must be able to guess.
    pub fn new(plan: Plan, sim: &mut Sim, entropy: &[u8; 32]) -> Result<Self, PlanError> {
        plan.check()?;
        let content = Content::pack(&plan.scenario.sources).ok_or(PlanError::Sources)?;
        let rules = Arc::clone(&plan.scenario.rules);
        let seats = rules.names().players.iter().map(|(player, _)| {
            let occupant = plan.occupant(player, sim);
            let presence = match occupant {
                Occupant::Guest | Occupant::Host => Presence::Awaited,
                Occupant::Bot(_) => Presence::Present,
                Occupant::Nobody => Presence::Out,
            };
            Seat { occupant, presence, lag_ms: 0, pauses_left: MAX_PAUSES }
        });
        let roster = Roster { seats: seats.collect(), ..Roster::default() };
        let (tick_rate, mark) = (rules.setup().tick_rate, Mark::of(sim));
        Ok(Self {
            content,
            behaviour: Behaviour::of(&plan.scenario),
            seed: sim.seed(),
            opening: if sim.tick() == 0 {
                mark
            } else {
                Mark::of(&mut Sim::new(rules, sim.seed()))
            },
            places: Place::all(&roster, plan.spectators, entropy),
            roster,
            plan,
            strangers: BTreeMap::new(),
            members: BTreeMap::new(),
            farewells: VecDeque::new(),
            clock: Clock::new(tick_rate),
            ledger: Ledger::new(sim.tick(), mark, tick_rate),
            forced: Vec::new(),
            fetches: 0,
            finished_at: None,
            is_closed: false,
            updated: Duration::ZERO,
        })
    }

    /// Takes a new connection.
    pub fn connect(&mut self, now: Duration, id: ConnectionId) {
        let oldest = self.strangers.iter().min_by_key(|(_, stranger)| stranger.since);
        if let Some((&oldest, _)) = oldest.filter(|_| self.strangers.len() >= MAX_STRANGERS) {
            self.dismiss(now, oldest, Reason::Busy);
        }
        self.strangers.insert(id, Stranger { link: Link::new(now), since: now });
        if self.is_closed {
            self.dismiss(now, id, Reason::HostLeft);
        }
    }

    /// Takes a packet. A bad one ends its own connection, with a reason, and does nothing else.
    pub fn handle(&mut self, now: Duration, id: ConnectionId, packet: Packet) {
        let result = if self.members.contains_key(&id) {
            self.hear_member(now, id, packet)
        } else {
            self.hear_stranger(now, id, packet)
        };
        if let Err(reason) = result {
            self.dismiss(now, id, reason);
        }
    }

    /// Judges the hashes that have come, and issues the ticks that are due.
    pub fn update(&mut self, now: Duration) {
        self.updated = now;
        self.dismiss_the_absent(now);
        self.judge(now);
        self.find_donors(now);
        self.start_when_ready(now);
        self.issue_ticks(now);
        self.finish_when_over(now);
    }

    /// The next packet to send.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<(ConnectionId, Packet)> {
        self.farewells.pop_front().or_else(|| {
            let mut members = self.members.iter_mut();
            members.find_map(|(&id, member)| Some((id, member.link.poll_transmit(now)?)))
        })
    }

    /// When to update next, if no packet comes first.
    pub fn due(&self) -> Duration {
        let packets = self.members.values().map(|member| member.link.due());
        let tick = self.is_ticking().then(|| self.clock.due());
        packets.chain(tick).fold(self.updated + CHECK_INTERVAL, Duration::min)
    }

    /// The last tick issued.
    pub fn tick(&self) -> u32 {
        self.ledger.issued()
    }

    /// Stops the match for everybody.
    pub fn shut_down(&mut self, now: Duration) {
        self.close(now, &Reason::HostLeft);
    }

    /// Whether the match has ended, and every peer has been told.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn announce(&mut self, event: Event) {
        self.roster.apply(&event);
        self.broadcast(&Down::Event(event), Urgency::Urgent);
    }

    fn broadcast(&mut self, message: &Down, urgency: Urgency) {
        self.members.values_mut().for_each(|member| member.link.say(message, urgency));
    }

    fn member(&mut self, id: ConnectionId) -> &mut Member {
        self.members.get_mut(&id).expect("a connection that is a member")
    }

    fn ids(&self, test: impl Fn(&Member) -> bool) -> Vec<ConnectionId> {
        self.members.iter().filter(|(_, member)| test(member)).map(|(&id, _)| id).collect()
    }

    /// The host's peer stays until the others have the last state, since they may need it to.
    fn finish_when_over(&mut self, now: Duration) {
        let last = self.ledger.agreed();
        if !self.roster.has_started || !self.ledger.is_over() && last < self.plan.last_tick {
            return;
        }
        let is_late = now >= *self.finished_at.get_or_insert(now) + self.plan.timeout;
        let is_done = |member: &Member| member.verified() == Some(last);
        let is_done_for_all = is_late || self.members.values().all(is_done);
        let host_is_done = self.members.values().all(|it| !it.is_host() || is_done(it));
        for id in self.ids(|it| is_done(it) && (is_done_for_all || host_is_done && !it.is_host())) {
            self.dismiss(now, id, Reason::Finished);
        }
        if is_done_for_all {
            self.close(now, &Reason::TooSlow);
        }
    }

    fn close(&mut self, now: Duration, reason: &Reason) {
        self.is_closed = true;
        let ids: Vec<_> = self.members.keys().chain(self.strangers.keys()).copied().collect();
        ids.into_iter().for_each(|id| self.dismiss(now, id, reason.clone()));
    }

    /// Ends a connection, and tells it why.
    fn dismiss(&mut self, now: Duration, id: ConnectionId, reason: Reason) {
        let link = match self.members.remove(&id) {
            Some(member) => {
                self.vacate(now, &member, &reason);
                Some(member.link)
            }
            None => self.strangers.remove(&id).map(|stranger| stranger.link),
        };
        let goodbye = Download::Goodbye(reason);
        let packets = link.into_iter().flat_map(|link| link.end_with(&goodbye));
        self.farewells.extend(packets.map(|packet| (id, packet)));
    }
}
