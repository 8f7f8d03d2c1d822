//! The messages. [`Up`] and [`Down`] are small, and go in datagrams; the others go on the stream.
//!
//! Invariant: ticks and hashes carry no numbers. Each follows the one before, from the tick that a
//! [`Welcome`] or an [`Up::Loaded`] named.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tercio_replay::Behaviour;
use tercio_sim::{Sim, StateHash};

use super::ContentId;
use super::pages::{Digests, NoPatch};
use crate::{Event, Reason, Role, Roster, Secret};

/// What a player may ask for besides orders. Each takes effect after an agreed tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Stops the ticks.
    Pause,
    /// Ends anybody's pause.
    Resume,
    /// Gives up, and watches on.
    Surrender,
    /// Gives up, and goes. If the host does, the match stops for all.
    Leave,
}

/// 63 bits of a state's hash, and whether the match is over in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark([u8; 8]);

/// From a peer, in datagrams.
#[derive(Debug, Serialize, Deserialize)]
pub enum Up {
    Order(Vec<u8>),
    Played(Mark),
    /// It has the agreed state of this tick.
    Loaded(u32),
    Request(Request),
}

/// From the sequencer, in datagrams.
#[derive(Debug, Serialize, Deserialize)]
pub enum Down {
    /// A tick's orders.
    Tick(Vec<u8>),
    /// The clock ran for this many ticks' time without one.
    Skip(u32),
    Event(Event),
    /// The peer's hashes up to this tick are the agreed ones.
    Confirmed(u32),
    /// Its hash of this tick is not. It is to fetch the state.
    Diverged(u32),
    /// It is too far behind to play on, and is to fetch the state.
    Behind,
    /// Each seat's lag, in milliseconds.
    Lags(Vec<u16>),
}

/// A peer's first message on the stream, after the protocol's version.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    pub engine: u32,
    pub secret: Secret,
    /// The sources that it has.
    pub content: Option<ContentId>,
}

/// From a peer, on the stream.
#[derive(Debug, Serialize, Deserialize)]
pub enum Upload {
    /// Asks for the pages in which the agreed state differs from these.
    Fetch(Digests),
    /// Answers a [`Download::Donate`].
    Donation { fetch: u64, patch: Result<Vec<u8>, NoPatch> },
    /// Its own version of the pages that healed it.
    Evidence(Vec<u8>),
}

/// From the sequencer, on the stream.
#[derive(Debug, Serialize, Deserialize)]
pub enum Download {
    /// It comes first, so that every version can read it.
    Goodbye(Reason),
    Welcome(Box<Welcome>),
    /// Asks for a patch that gives another peer this tick's state.
    Donate {
        fetch: u64,
        tick: u32,
        mark: Mark,
        digests: Digests,
        is_desync: bool,
    },
    /// Answers an [`Upload::Fetch`].
    State {
        tick: u32,
        mark: Mark,
        patch: Vec<u8>,
    },
    /// What the peer that was healed by this donation had in its place.
    Evidence {
        fetch: u64,
        patch: Vec<u8>,
    },
}

/// Admits a peer.
#[derive(Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub role: Role,
    pub is_host: bool,
    pub behaviour: Behaviour,
    pub seed: u64,
    /// Of tick 0, which shows whether both sides make the same of the sources.
    pub opening: Mark,
    /// Left out if the peer has them.
    pub sources: Option<Vec<u8>>,
    /// The last agreed tick. Every later one follows.
    pub tick: u32,
    pub mark: Mark,
    pub roster: Roster,
    pub timeout: Duration,
}

impl Mark {
    pub fn of(sim: &mut Sim) -> Self {
        let mut mark = Self::undecided(sim.hash());
        mark.0[0] |= u8::from(sim.outcome().is_some());
        mark
    }

    pub fn is_over(self) -> bool {
        self.0[0] & 1 == 1
    }

    pub fn is_of(mut self, hash: StateHash) -> bool {
        self.0[0] &= !1;
        self == Self::undecided(hash)
    }

    fn undecided(hash: StateHash) -> Self {
        Self(std::array::from_fn(|at| hash.0[at] & if at == 0 { !1 } else { !0 }))
    }
}
