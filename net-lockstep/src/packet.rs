//! What a transport carries.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What passes between a peer and the sequencer, in either direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// Up to [`MAX_DATAGRAM_BYTES`](crate::limits::MAX_DATAGRAM_BYTES). It may be lost, repeated
    /// or overtaken.
    Datagram(Vec<u8>),
    /// Bytes that must arrive once and in order, in pieces of any size.
    Stream(Vec<u8>),
    /// The connection ends, after the stream's bytes so far.
    Close,
}

/// A transport's name for one connection. It is never used for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Admits its holder to one seat.
#[derive(Clone, Copy, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 16]);

impl Secret {
    pub(crate) fn derive(entropy: &[u8; 32], number: usize) -> Self {
        let hash = blake3::keyed_hash(entropy, &(number as u64).to_le_bytes());
        Self(*hash.as_bytes().first_chunk().expect("a hash is longer"))
    }
}

impl PartialEq for Secret {
    /// Hashes compare in constant time.
    fn eq(&self, other: &Self) -> bool {
        blake3::hash(&self.0) == blake3::hash(&other.0)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
