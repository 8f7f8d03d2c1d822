//! The bytes between a peer and the sequencer. `docs/network.md` describes them.

mod content;
mod framing;
mod lane;
mod link;
mod messages;
mod orders;
pub(crate) mod pages;
mod selection;
#[cfg(test)]
mod tests;

pub(crate) use content::{Content, ContentId};
pub(crate) use lane::Urgency;
pub(crate) use link::Link;
pub use messages::Request;
pub(crate) use messages::{Down, Download, Hello, Mark, Up, Upload, Welcome};
pub(crate) use orders::{Selections, weight};
pub(crate) use selection::normalise;
