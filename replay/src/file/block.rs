//! A file as a row of checksummed blocks.
//!
//! Invariant: a block's head has a checksum of its own. So a length that points past the end of
//! the file can be believed, and a file that was cut is never confused with one that is damaged.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use super::{FORMAT_VERSION, FileKind, Malformed};
use crate::limits::MAX_STATE_BYTES;
use crate::{Damage, Error};

const MAGIC: &[u8; 8] = b"\x89TERCIO\n";
const PREAMBLE_BYTES: usize = MAGIC.len() + 4;
const HEAD_BYTES: usize = 17;
/// Room for the largest state, even if deflate makes it grow.
const MAX_PAYLOAD_BYTES: usize = MAX_STATE_BYTES + MAX_STATE_BYTES / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum BlockKind {
    ReplayHeader = b'R',
    StateHeader = b'S',
    BundleHeader = b'B',
    Ticks = b'T',
    Keyframe = b'K',
    /// A state that came from outside the match.
    Jump = b'J',
    Commands = b'C',
    End = b'E',
}

/// Where a block starts, and the tick that the file has reached there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub offset: u64,
    pub tick: u32,
}

/// A block's head.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub place: Place,
    pub kind: BlockKind,
    /// The tick that the file has reached after it.
    pub tick: u32,
    length: u32,
    checksum: u32,
}

pub(crate) struct BlockWriter<W> {
    pub sink: W,
    offset: u64,
    bytes: Vec<u8>,
}

/// Reads by position, so that its clones can be at different places.
#[derive(Clone)]
pub(crate) struct BlockReader {
    pub kind: FileKind,
    pub length: u64,
    source: Arc<Mutex<dyn Source>>,
}

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

impl BlockKind {
    fn from_byte(byte: u8) -> Option<Self> {
        use BlockKind::*;
        let all = [ReplayHeader, StateHeader, BundleHeader, Ticks, Keyframe, Jump, Commands, End];
        all.into_iter().find(|&kind| kind as u8 == byte)
    }

    pub fn is_state(self) -> bool {
        matches!(self, Self::Keyframe | Self::Jump)
    }
}

impl Place {
    pub const START: Self = Self { offset: PREAMBLE_BYTES as u64, tick: 0 };

    pub fn damage(self, cause: impl ToString) -> Damage {
        let cause = crate::compare::shown(&cause.to_string());
        Damage { offset: self.offset, after_tick: self.tick, cause }
    }
}

impl Block {
    pub fn next(&self) -> Place {
        let offset = self.place.offset + HEAD_BYTES as u64 + u64::from(self.length);
        Place { offset, tick: self.tick }
    }
}

impl<W: Write> BlockWriter<W> {
    pub fn new(sink: W) -> Self {
        Self { sink, offset: 0, bytes: Vec::new() }
    }

    /// Hands the system one whole block, whose payload `fill` appends.
    pub fn write(
        &mut self,
        kind: BlockKind,
        tick: u32,
        fill: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.bytes.clear();
        if self.offset == 0 {
            self.bytes.extend(MAGIC.iter().chain(&FORMAT_VERSION.to_le_bytes()));
        }
        let start = self.bytes.len();
        self.bytes.resize(start + HEAD_BYTES, kind as u8);
        fill(&mut self.bytes)?;
        let (head, payload) = self.bytes[start..].split_at_mut(HEAD_BYTES);
        let words = [tick, payload.len() as u32, crc32fast::hash(payload)];
        head[1..13].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        let checksum = head_checksum(self.offset + start as u64, head);
        head[13..].copy_from_slice(&checksum.to_le_bytes());
        self.sink.write_all(&self.bytes)?;
        self.offset += self.bytes.len() as u64;
        Ok(self.sink.flush()?)
    }
}

impl BlockReader {
    pub fn new(mut source: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let mut preamble = Vec::new();
        source.rewind()?;
        source.by_ref().take(PREAMBLE_BYTES as u64).read_to_end(&mut preamble)?;
        if preamble.iter().zip(MAGIC).any(|(found, wanted)| found != wanted) {
            return Err(Error::Unrecognised);
        }
        let version = preamble.get(MAGIC.len()..).and_then(<[u8]>::first_chunk);
        let version = u32::from_le_bytes(*version.ok_or(Error::CutShort)?);
        if version != FORMAT_VERSION {
            return Err(Error::OtherFormat(version));
        }
        let length = source.seek(SeekFrom::End(0))?;
        let reader = Self { kind: FileKind::Replay, length, source: Arc::new(Mutex::new(source)) };
        let kind = match reader.whole_block(Place::START)?.kind {
            BlockKind::ReplayHeader => FileKind::Replay,
            BlockKind::StateHeader => FileKind::State,
            BlockKind::BundleHeader => FileKind::Bundle,
            _ => return Err(Place::START.damage("it is not a header").into()),
        };
        Ok(Self { kind, ..reader })
    }

    pub fn of_kind(self, wanted: FileKind) -> Result<Self, Error> {
        let found = self.kind;
        if found == wanted { Ok(self) } else { Err(Error::OtherKind { found, wanted }) }
    }

    /// The head of the block there, or `None` if the file ends before the block does.
    pub fn block(&self, place: Place) -> Result<Option<Block>, Error> {
        if place.offset + HEAD_BYTES as u64 > self.length {
            return Ok(None);
        }
        let mut head = [0; HEAD_BYTES];
        self.read_at(place.offset, &mut head)?;
        let word = |at: usize| u32::from_le_bytes(head[1..].as_chunks().0[at]);
        if word(3) != head_checksum(place.offset, &head) {
            return Err(place.damage("its head fails its checksum").into());
        }
        let kind = BlockKind::from_byte(head[0]).ok_or_else(|| place.damage("unknown kind"))?;
        let block = Block { place, kind, tick: word(0), length: word(1), checksum: word(2) };
        if block.length as usize > MAX_PAYLOAD_BYTES {
            return Err(place.damage("it is larger than the limit").into());
        }
        Ok((block.next().offset <= self.length).then_some(block))
    }

    pub fn whole_block(&self, place: Place) -> Result<Block, Error> {
        self.block(place)?.ok_or(Error::CutShort)
    }

    /// Reads and checks a block's payload, and makes sense of it with `parse`.
    pub fn read<T>(
        &self,
        block: &Block,
        parse: impl FnOnce(Vec<u8>) -> Result<T, Malformed>,
    ) -> Result<T, Error> {
        let mut payload = vec![0; block.length as usize];
        self.read_at(block.place.offset + HEAD_BYTES as u64, &mut payload)?;
        if crc32fast::hash(&payload) != block.checksum {
            return Err(block.place.damage("it fails its checksum").into());
        }
        Ok(parse(payload).map_err(|cause| block.place.damage(cause))?)
    }

    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(offset))?;
        source.read_exact(bytes)
    }
}

/// The offset goes in, so that a block that is lost or moved is noticed.
fn head_checksum(offset: u64, head: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&offset.to_le_bytes());
    hasher.update(&head[..HEAD_BYTES - 4]);
    hasher.finalize()
}
