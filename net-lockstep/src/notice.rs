//! What a peer has to tell its game.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tercio_genres::printable;
use tercio_sim::rules::{Id, Names, PlayerId};

use crate::{Reason, Role};

/// Something that every peer learns of after the same tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Every seat is filled.
    Started,
    /// A peer has the state, and plays along.
    Joined(Role),
    /// A peer is gone, and may come back.
    Disconnected(Role, Reason),
    /// No tick follows until somebody resumes.
    Paused(PlayerId),
    /// Ticks follow again.
    Resumed(PlayerId),
    /// A player gave up, and may watch on.
    Surrendered(PlayerId),
    /// A player gave up and went.
    Left(PlayerId),
    /// A player was put out for good.
    Dropped(PlayerId, Reason),
    /// A peer's hash of this tick was not the majority's.
    Diverged(Role, u32),
    /// That peer has the majority's state again.
    Healed(Role),
}

/// News for the game, or for its player.
#[derive(Debug)]
pub enum Notice {
    /// This happened after this tick.
    Event(u32, Event),
    /// The simulation was put in the state of this tick, so nothing should be interpolated to it.
    Loaded {
        /// The tick.
        tick: u32,
        /// How many pages differed from those that were here.
        pages: usize,
        /// Their size on the wire.
        bytes: usize,
    },
    /// A desync bundle is in this file.
    Saved(PathBuf),
    /// The connection ended, and another is being made.
    Reconnecting(Reason),
    /// A file was not written, or a request or a bot's order was not sent. The match goes on.
    Trouble(String),
}

impl Notice {
    /// A sentence for people. Control characters in it are escaped.
    pub fn describe(&self, names: &Names) -> String {
        printable(&match self {
            Self::Event(tick, event) => format!("tick {tick}: {}", event.describe(names)),
            Self::Loaded { tick, pages, bytes } => {
                format!("loaded the state of tick {tick}: {pages} pages in {bytes} bytes")
            }
            Self::Saved(path) => format!("saved the desync; see `tercio diff {}`", path.display()),
            Self::Reconnecting(reason) => format!("{reason}; connecting again"),
            Self::Trouble(trouble) => trouble.clone(),
        })
    }
}

impl Event {
    fn describe(&self, names: &Names) -> String {
        let name = |player: &PlayerId| {
            names.players.all().get(player.index()).map_or("nobody", String::as_str)
        };
        let who = |role: &Role| match role {
            Role::Player(player) => name(player),
            Role::Spectator => "a spectator",
            Role::Dedicated => "the host",
        };
        match self {
            Self::Started => "the match started".into(),
            Self::Joined(role) => format!("{} joined", who(role)),
            Self::Disconnected(role, reason) => format!("{} is gone: {reason}", who(role)),
            Self::Paused(player) => format!("{} paused", name(player)),
            Self::Resumed(player) => format!("{} resumed", name(player)),
            Self::Surrendered(player) => format!("{} surrendered", name(player)),
            Self::Left(player) => format!("{} left", name(player)),
            Self::Dropped(player, reason) => format!("{} was dropped: {reason}", name(player)),
            Self::Diverged(role, tick) => format!("DESYNC: {} diverged at tick {tick}", who(role)),
            Self::Healed(role) => format!("{} was healed", who(role)),
        }
    }
}
