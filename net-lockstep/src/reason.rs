//! Why a connection ended.

use serde::{Deserialize, Serialize};
use tercio_sim::codec::DecodeError;

use crate::limits::{JOIN_INTERVAL, MAX_TRANSFER_BYTES};

/// Why a peer's part in a match ended, or never began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Reason {
    /// The two builds cannot play together. It comes first, so that every version can read it.
    #[error("the versions differ: {0}")]
    OtherVersion(String),
    /// The match was played to its end, and the peer has the agreed state.
    #[error("the match is over")]
    Finished,
    /// The peer chose to go.
    #[error("left the match")]
    Left,
    /// The host chose to stop.
    #[error("the host stopped the match")]
    HostLeft,
    /// The host knows no such ticket.
    #[error("the ticket is not one of this match")]
    WrongTicket,
    /// The ticket's holder left, or was dropped.
    #[error("the ticket's seat has been given up")]
    SeatGone,
    /// The same ticket was used again.
    #[error("another connection took the seat with the same ticket")]
    Replaced,
    /// Too many connections have yet to show a ticket.
    #[error("the host has too many new connections")]
    Busy,
    /// A message made no sense, or was past a limit.
    #[error("a bad message: {0}")]
    Malformed(String),
    /// The ticket has admitted too many connections of late.
    #[error("the ticket was used too often; try again in {} seconds", JOIN_INTERVAL.as_secs())]
    TooManyJoins,
    /// Too many packets or orders.
    #[error("too many messages in too short a time")]
    Flooding,
    /// Nothing was heard for too long.
    #[error("the connection timed out")]
    TimedOut,
    /// The transport closed without a reason.
    #[error("the connection was lost")]
    Lost,
    /// The transport could not connect, as when the host's key is not the ticket's.
    #[error("no connection: {0}")]
    Unreachable(String),
    /// The peer cannot take in or play the match as fast as it goes.
    #[error("fell too far behind")]
    TooSlow,
    /// Healing did not help.
    #[error("diverged from the majority {0} times")]
    Desyncs(u32),
    /// No peer that has the agreed state is left to send it.
    #[error("nobody could send the state of the match")]
    NoState,
    /// The peer needs a state that is past the limit on a transfer.
    #[error("the state of the match is too large to send; the limit is {} MiB, compressed", MAX_TRANSFER_BYTES >> 20)]
    StateTooLarge,
    /// The peer cannot load the scenario, or lacks a bot.
    #[error("cannot play this match: {0}")]
    Unplayable(String),
}

impl Reason {
    /// Whether connecting again may help.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::TimedOut | Self::Lost | Self::Busy)
    }

    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }
}

impl From<DecodeError> for Reason {
    fn from(error: DecodeError) -> Self {
        Self::malformed(error)
    }
}
