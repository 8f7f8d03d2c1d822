//! Lockstep multiplayer that goes on through lag, drops and desyncs.
//!
//! One [`Sequencer`] puts commands into ticks on a steady clock, and never waits for anybody. Each
//! [`Peer`] plays those ticks and reports their hashes. Neither owns a socket or reads a clock:
//! they take [`Packet`]s and the time, and give packets. The host runs the sequencer and one peer,
//! whether or not it has a seat.
//!
//! With the default feature `quic`, a `Session` does all that over UDP, for a game loop to poll.

mod allowance;
pub mod limits;
mod notice;
mod packet;
mod peer;
mod plan;
#[cfg(feature = "quic")]
pub mod quic;
mod reason;
mod roster;
mod sequencer;
#[cfg(feature = "quic")]
mod session;
mod wire;

pub use notice::{Event, Notice};
pub use packet::{ConnectionId, Packet, Secret};
pub use peer::{Pacing, Peer, Sink, Status, SubmitError};
pub use plan::{Plan, PlanError};
pub use reason::Reason;
pub use roster::{Occupant, Presence, Role, Roster, Seat};
pub use sequencer::{Invitation, Sequencer};
#[cfg(feature = "quic")]
pub use session::{Listen, Options, Session, SessionError, Start};
pub use wire::Request;

/// Rises with every change to the messages. A host refuses a peer of another version.
pub const PROTOCOL_VERSION: u32 = 1;
