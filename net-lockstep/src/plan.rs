//! What a host decides before the match.

use std::sync::Arc;
use std::time::Duration;

use tercio_genres::Scenario;
use tercio_replay::Playback;
use tercio_sim::World;
use tercio_sim::rules::{Id, PlayerId};

use crate::Occupant;
use crate::limits::{MAX_GRACE, MAX_PLAYERS, MAX_SPECTATORS, MAX_TIMEOUT, MAX_TRANSFER_BYTES};

/// A match to host.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What is played. It has the players' names and teams.
    pub scenario: Arc<Scenario>,
    /// Who plays each seat. With no [`Occupant::Host`] the host is dedicated.
    pub seats: Vec<Occupant>,
    /// How many spectators' tickets there are.
    pub spectators: usize,
    /// The match stops after this tick, if it lasts that long.
    pub last_tick: u32,
    /// Whether quicker players' orders, and so the host's, wait as long as the slowest player's.
    pub equal_delay: bool,
    /// How long a silence ends a connection.
    pub timeout: Duration,
    /// How long a disconnected player's seat is kept.
    pub grace: Duration,
}

/// Why a [`Plan`] cannot be hosted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// The scenario has too few or too many players.
    #[error("a network match has 1 to {MAX_PLAYERS} players, and this scenario has {0}")]
    Players(usize),
    /// [`Plan::seats`] does not fit the scenario.
    #[error("every player needs one occupant, and the host can take only one seat")]
    Seats,
    /// There are too many spectators.
    #[error("a match has up to {MAX_SPECTATORS} spectators")]
    Spectators,
    /// [`Plan::timeout`] is out of range.
    #[error("the timeout is over 0 and up to {} seconds", MAX_TIMEOUT.as_secs())]
    Timeout,
    /// [`Plan::grace`] is out of range.
    #[error("the grace is up to {} seconds", MAX_GRACE.as_secs())]
    Grace,
    /// The scenario cannot be sent.
    #[error("the scenario and its packs are too large to send; the limit is {} MiB, compressed", MAX_TRANSFER_BYTES >> 20)]
    Sources,
    /// There is nothing left to resume.
    #[error("the match is over at tick {0}")]
    Over(u32),
    /// A name is not a player's.
    #[error("there is no seat `{name}`; the seats are {seats}")]
    NoSuchSeat {
        /// The name.
        name: String,
        /// The players' names.
        seats: String,
    },
}

impl Plan {
    /// The timeout unless another is set, and a peer's until it has heard the host's.
    pub const TIMEOUT: Duration = Duration::from_secs(10);
    /// The grace unless another is set.
    pub const GRACE: Duration = Duration::from_secs(120);

    /// A dedicated host, with the scenario's bots in their seats and guests in the others.
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let occupant = |bot: &Option<String>| bot.clone().map_or(Occupant::Guest, Occupant::Bot);
        Self {
            seats: scenario.bots.iter().map(occupant).collect(),
            scenario,
            spectators: 0,
            last_tick: u32::MAX,
            equal_delay: false,
            timeout: Self::TIMEOUT,
            grace: Self::GRACE,
        }
    }

    /// Like [`Self::new`], for going on from where a playback stands. The bots are those that were
    /// recorded, so a seat that a person had is open again even if the scenario has a bot in it.
    pub fn resuming(playback: &Playback) -> Result<Self, PlanError> {
        if playback.sim().outcome().is_some() {
            return Err(PlanError::Over(playback.sim().tick()));
        }
        let mut scenario = playback.scenario().clone();
        let recorded = &playback.replay().header().metadata.players;
        scenario.bots.iter_mut().zip(recorded).for_each(|(bot, seat)| bot.clone_from(&seat.bot));
        Ok(Self::new(Arc::new(scenario)))
    }

    /// Puts somebody in the seat of this name.
    pub fn seat(&mut self, name: &str, occupant: Occupant) -> Result<PlayerId, PlanError> {
        let players = &self.scenario.rules.names().players;
        let player = players.id(name).map_err(|_| PlanError::NoSuchSeat {
            name: name.to_owned(),
            seats: players.all().join(", "),
        })?;
        *self.seats.get_mut(player.index()).ok_or(PlanError::Seats)? = occupant;
        Ok(player)
    }

    pub(crate) fn check(&self) -> Result<(), PlanError> {
        let players = self.scenario.rules.names().players.len();
        let hosts = self.seats.iter().filter(|&seat| *seat == Occupant::Host).count();
        if !(1..=MAX_PLAYERS).contains(&players) {
            Err(PlanError::Players(players))
        } else if self.seats.len() != players || hosts > 1 {
            Err(PlanError::Seats)
        } else if self.spectators > MAX_SPECTATORS {
            Err(PlanError::Spectators)
        } else if self.timeout.is_zero() || self.timeout > MAX_TIMEOUT {
            Err(PlanError::Timeout)
        } else if self.grace > MAX_GRACE {
            Err(PlanError::Grace)
        } else {
            Ok(())
        }
    }

    /// Who plays a seat from this state on: nobody waits for a guest who is already defeated.
    pub(crate) fn occupant(&self, player: PlayerId, world: &World) -> Occupant {
        let tag = world.rules().names().tags.id("State.Defeated");
        let is_defeated = tag.is_ok_and(|tag| world.has_tag(world.commander(player), tag));
        match &self.seats[player.index()] {
            Occupant::Guest if is_defeated => Occupant::Nobody,
            occupant => occupant.clone(),
        }
    }
}
