//! A scenario with its packs and map, as it is sent. It is text in memory, and never names a file.

use serde::{Deserialize, Serialize};
use tercio_genres::Sources;
use tercio_replay::limits::MAX_HEADER_BYTES;
use tercio_replay::packing::deflate;
use tercio_sim::codec;

use super::framing::parse;
use crate::Reason;
use crate::limits::MAX_TRANSFER_BYTES;

/// The hash of some sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContentId([u8; 32]);

pub struct Content {
    pub id: ContentId,
    pub packed: Vec<u8>,
}

impl ContentId {
    pub fn of(sources: &Sources) -> Self {
        Self(blake3::hash(&encoded(sources)).into())
    }
}

impl Content {
    /// `None` if a peer would refuse them for their size.
    pub fn pack(sources: &Sources) -> Option<Self> {
        let (plain, mut packed) = (encoded(sources), Vec::new());
        deflate::pack(&plain, &mut packed).expect("memory takes every write");
        let fits = plain.len() <= MAX_HEADER_BYTES && packed.len() <= MAX_TRANSFER_BYTES;
        fits.then(|| Self { id: ContentId(blake3::hash(&plain).into()), packed })
    }

    pub fn unpack(packed: &[u8]) -> Result<Sources, Reason> {
        parse(&deflate::unpack(packed, MAX_HEADER_BYTES).map_err(Reason::malformed)?)
    }
}

fn encoded(sources: &Sources) -> Vec<u8> {
    let mut bytes = Vec::new();
    codec::encode(sources, &mut bytes);
    bytes
}
