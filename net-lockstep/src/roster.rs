//! Who is in a match. The sequencer and every peer keep it alike, by applying the same events.

use serde::{Deserialize, Serialize};
use tercio_replay::Metadata;
use tercio_sim::rules::{Id, PlayerId};

use crate::Event;

/// The seats, and whether the match is running.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// In the order of the scenario's players, which has their names and teams.
    pub seats: Vec<Seat>,
    /// Whether every seat has been filled once.
    pub has_started: bool,
    /// Who has paused the match.
    pub paused_by: Option<PlayerId>,
}

/// One player's place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// Who plays it.
    pub occupant: Occupant,
    /// Whether they are here.
    pub presence: Presence,
    /// From a tick's leaving the host to the answer's arrival: a round trip and the jitter buffer.
    pub lag_ms: u16,
    /// How many more times its player may pause.
    pub pauses_left: u32,
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// Whoever has its ticket.
    Guest,
    /// The host.
    Host,
    /// This bot, which the host runs.
    Bot(String),
    /// Nobody, as for a player who was defeated before the match was resumed.
    Nobody,
}

/// Whether a seat's player is here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// The seat is kept for them.
    Awaited,
    /// They are playing.
    Present,
    /// They have surrendered, left or been dropped.
    Out,
}

/// What a peer is to the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// It has this seat.
    Player(PlayerId),
    /// It watches. Its hashes are checked, and are no votes.
    Spectator,
    /// It is the simulation of a host that has no seat.
    Dedicated,
}

impl Role {
    /// Its seat.
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(player),
            Self::Spectator | Self::Dedicated => None,
        }
    }
}

/// Names in a recording the bots that the host really runs, so that a resumed match has the same.
pub(crate) fn record_bots<'a>(seats: impl IntoIterator<Item = &'a Occupant>, into: &mut Metadata) {
    for (player, occupant) in into.players.iter_mut().zip(seats) {
        player.bot = if let Occupant::Bot(name) = occupant { Some(name.clone()) } else { None };
    }
}

impl Roster {
    /// Whether the player may still give orders.
    pub fn is_in(&self, player: PlayerId) -> bool {
        self.seats.get(player.index()).is_some_and(|seat| seat.presence != Presence::Out)
    }

    pub(crate) fn may_pause(&self, player: PlayerId) -> bool {
        self.seats.get(player.index()).is_some_and(|seat| seat.pauses_left > 0)
    }

    pub(crate) fn is_bot(&self, player: PlayerId) -> bool {
        self.seats.get(player.index()).is_some_and(|seat| matches!(seat.occupant, Occupant::Bot(_)))
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Started => self.has_started = true,
            Event::Paused(player) => {
                self.paused_by = Some(player);
                if let Some(seat) = self.seats.get_mut(player.index()) {
                    seat.pauses_left = seat.pauses_left.saturating_sub(1);
                }
            }
            Event::Resumed(_) => self.paused_by = None,
            Event::Joined(Role::Player(player)) => self.set(player, Presence::Present),
            Event::Disconnected(Role::Player(player), _) => self.set(player, Presence::Awaited),
            Event::Surrendered(player) | Event::Left(player) | Event::Dropped(player, _) => {
                self.set(player, Presence::Out);
                self.paused_by.take_if(|pauser| *pauser == player);
            }
            Event::Joined(_) | Event::Disconnected(..) | Event::Diverged(..) | Event::Healed(_) => {
            }
        }
    }

    fn set(&mut self, player: PlayerId, presence: Presence) {
        if self.is_in(player) {
            self.seats[player.index()].presence = presence;
        }
    }
}
