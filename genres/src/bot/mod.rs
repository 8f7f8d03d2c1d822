//! Computer players.
//!
//! Invariant: a bot sees only its player's view and acts only through commands, and its randomness
//! is its own. So a match replays without it.

pub(crate) mod skirmish;

use std::sync::Arc;

use tercio_sim::rules::PlayerId;
use tercio_sim::{Command, PlayerView};

use crate::Scenario;

/// Plays a seat.
pub trait Bot: Send {
    /// Looks at the match before a tick, and appends its commands for that tick.
    fn command(&mut self, view: PlayerView<'_>, commands: &mut Vec<Command>);
}

impl<F: FnMut(PlayerView<'_>, &mut Vec<Command>) + Send> Bot for F {
    fn command(&mut self, view: PlayerView<'_>, commands: &mut Vec<Command>) {
        self(view, commands);
    }
}

/// What a bot is told when it takes a seat.
#[derive(Clone, Copy)]
pub struct BotSeat<'a> {
    /// The match.
    pub scenario: &'a Scenario,
    /// Whom it plays.
    pub player: PlayerId,
    /// The match's seed, for randomness of its own.
    pub seed: u64,
}

/// A game has no bot of this name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownBot(pub(crate) String);

pub(crate) type BotMaker = Arc<dyn Fn(BotSeat<'_>) -> Box<dyn Bot> + Send + Sync>;
