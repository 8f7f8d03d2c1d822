//! Who may come in, and what becomes of a seat when its player goes.

use std::time::Duration;

use tercio_sim::BEHAVIOUR_VERSION;
use tercio_sim::rules::{Id, PlayerId};

use super::{Member, Sequencer};
use crate::allowance::Allowance;
use crate::limits::JOIN_INTERVAL;
use crate::wire::{Download, Hello, Welcome};
use crate::{ConnectionId, Event, Occupant, Packet, Presence, Reason, Role, Roster, Secret};

/// A secret, and what it admits to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// A seat, or watching.
    pub role: Role,
    /// For its holder alone.
    pub secret: Secret,
}

/// What is remembered of one ticket, over all its connections.
pub struct Place {
    pub invitation: Invitation,
    pub desyncs: u32,
    is_revoked: bool,
    away_since: Option<Duration>,
    admissions: Allowance,
}

impl Place {
    pub const HOST: usize = 0;

    pub fn all(roster: &Roster, spectators: usize, entropy: &[u8; 32]) -> Vec<Self> {
        let seats_of = |occupant| {
            let seats = roster.seats.iter().enumerate().filter(move |it| it.1.occupant == occupant);
            seats.map(|(index, _)| Role::Player(PlayerId::from_index(index)))
        };
        let host = seats_of(Occupant::Host).next().unwrap_or(Role::Dedicated);
        let others = seats_of(Occupant::Guest).chain(vec![Role::Spectator; spectators]);
        let place = |(number, role)| Self {
            invitation: Invitation { role, secret: Secret::derive(entropy, number) },
            desyncs: 0,
            is_revoked: false,
            away_since: None,
            admissions: Allowance::new(JOIN_INTERVAL, 8 * JOIN_INTERVAL),
        };
        [host].into_iter().chain(others).enumerate().map(place).collect()
    }
}

impl Sequencer {
    /// Admits the host's own peer, which runs the bots and whose hash breaks a tie.
    pub fn host_secret(&self) -> Secret {
        self.places[Place::HOST].invitation.secret
    }

    /// One for each guest's seat, in seat order, then one for each spectator.
    pub fn invitations(&self) -> impl Iterator<Item = Invitation> {
        self.places[Place::HOST + 1..].iter().map(|place| place.invitation)
    }

    /// Datagrams can overtake the greeting. They are let go, since the lane sends them again.
    pub(super) fn hear_stranger(
        &mut self,
        now: Duration,
        id: ConnectionId,
        packet: Packet,
    ) -> Result<(), Reason> {
        let Some(stranger) = self.strangers.get_mut(&id) else { return Ok(()) };
        if !matches!(packet, Packet::Datagram(_)) {
            stranger.link.receive(now, packet)?;
        }
        stranger.link.greeting()?.map_or(Ok(()), |hello| self.admit(now, id, &hello))
    }

    fn admit(&mut self, now: Duration, id: ConnectionId, hello: &Hello) -> Result<(), Reason> {
        let place = self.places.iter().position(|place| place.invitation.secret == hello.secret);
        let place = place.ok_or(Reason::WrongTicket)?;
        if hello.engine != BEHAVIOUR_VERSION {
            return Err(Reason::OtherVersion(format!(
                "the host has engine {BEHAVIOUR_VERSION}, and this peer {}",
                hello.engine
            )));
        } else if self.places[place].is_revoked {
            return Err(Reason::SeatGone);
        } else if !self.places[place].admissions.spend(now, 1) {
            return Err(Reason::TooManyJoins);
        }
        for earlier in self.ids(|member| member.place == place) {
            self.dismiss(now, earlier, Reason::Replaced);
        }
        let link = self.strangers.remove(&id).expect("the stranger that greeted").link;
        let (role, tick) = (self.places[place].invitation.role, self.ledger.agreed());
        let mut member = Member::new(link, place, role, tick);
        member.link.transfer(&Download::Welcome(Box::new(Welcome {
            role,
            is_host: member.is_host(),
            behaviour: self.behaviour.clone(),
            seed: self.seed,
            opening: self.opening,
            sources: (hello.content != Some(self.content.id)).then(|| self.content.packed.clone()),
            tick,
            mark: self.ledger.mark(tick).expect("the last agreed tick has a mark"),
            roster: self.roster.clone(),
            timeout: self.plan.timeout,
        })));
        self.ledger.open_ticks().for_each(|commands| member.send_tick(commands));
        self.members.insert(id, member);
        Ok(())
    }

    /// A member has the state for the first time on this connection.
    pub(super) fn seat(&mut self, place: usize) {
        self.places[place].away_since = None;
        self.announce(Event::Joined(self.places[place].invitation.role));
    }

    pub(super) fn start_when_ready(&mut self, now: Duration) {
        let is_filled = || self.roster.seats.iter().all(|seat| seat.presence != Presence::Awaited);
        let has_host = || self.members.values().any(|member| member.is_host() && member.has_joined);
        if !self.roster.has_started && is_filled() && has_host() {
            self.clock.start(now);
            self.announce(Event::Started);
        }
    }

    pub(super) fn vacate(&mut self, now: Duration, member: &Member, reason: &Reason) {
        if self.is_closed || *reason == Reason::Finished {
            return;
        }
        let is_for_good =
            self.roster.has_started && matches!(reason, Reason::Left | Reason::Desyncs(_));
        let place = &mut self.places[member.place];
        place.is_revoked = is_for_good;
        match member.role.player().filter(|&player| is_for_good && self.roster.is_in(player)) {
            Some(player) if *reason == Reason::Left => self.put_out(player, Event::Left(player)),
            Some(player) => self.put_out(player, Event::Dropped(player, reason.clone())),
            None if member.has_joined => {
                place.away_since = Some(now).filter(|_| self.roster.has_started);
                self.announce(Event::Disconnected(member.role, reason.clone()));
            }
            None => {}
        }
    }

    /// The host's own peer is never absent: its game may be loading, or in a debugger.
    pub(super) fn dismiss_the_absent(&mut self, now: Duration) {
        let timeout = self.plan.timeout;
        let strangers = self.strangers.iter().filter(|(_, it)| now >= it.since + timeout);
        let mut silent: Vec<_> = strangers.map(|(&id, _)| id).collect();
        silent.extend(self.ids(|member| !member.is_host() && now >= member.link.heard + timeout));
        silent.into_iter().for_each(|id| self.dismiss(now, id, Reason::TimedOut));
        for id in self.ids(|member| member.link.is_clogged()) {
            self.dismiss(now, id, Reason::TooSlow);
        }
        for number in 0..self.places.len() {
            let place = &mut self.places[number];
            if place.away_since.take_if(|since| now >= *since + self.plan.grace).is_some()
                && let Some(player) = place.invitation.role.player()
                && self.roster.is_in(player)
            {
                place.is_revoked = true;
                self.put_out(player, Event::Dropped(player, Reason::TimedOut));
                for id in self.ids(|member| member.place == number) {
                    self.dismiss(now, id, Reason::SeatGone);
                }
            }
        }
    }
}
