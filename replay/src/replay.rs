//! Reads a replay, without playing it.
//!
//! Invariant: nothing here needs this build to understand the match, and memory holds one block
//! and a bounded index however long the file is.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use tercio_sim::{Command, Snapshot, StateHash, codec};

use crate::file::{self, Block, BlockKind, BlockReader, Malformed, Place};
use crate::limits::{MAX_BLOCK_TICKS, MAX_TICK};
use crate::{Damage, Error, FileKind, Header, RecentCommands, Summary};

/// Past this many, only every second keyframe is indexed, and so on; a seek walks to the others.
const MAX_INDEXED_KEYFRAMES: usize = 1024;
const MAX_SUMMARY_BYTES: usize = 1 << 16;

/// An open replay. Clones share the file, and can read it from several threads.
#[derive(Clone)]
pub struct Replay {
    file: BlockReader,
    header: Arc<Header>,
    index: Arc<[Block]>,
    /// After the header.
    start: Place,
    /// After the last whole block of ticks or state.
    end: Place,
    ending: Ending,
}

/// How a replay's file ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its recorder finished it.
    Finished(Summary),
    /// It is still being written, or its writer crashed. Every whole block can be read.
    CutShort,
    /// Nothing can be found past this damage.
    Damaged(Damage),
}

/// One thing in a replay.
#[derive(Clone)]
pub enum Entry {
    /// A step.
    Tick(Tick),
    /// A whole state.
    Keyframe(Keyframe),
}

/// One recorded step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tick {
    /// From 1.
    pub number: u32,
    /// What went in.
    pub commands: Vec<Command>,
    /// The hash of what came out.
    pub hash: StateHash,
}

/// A recorded state, still compressed.
#[derive(Clone)]
pub struct Keyframe {
    /// The tick that it is the state after.
    pub tick: u32,
    /// Its hash.
    pub hash: StateHash,
    /// Whether it came from outside, as for a late joiner, and not from the ticks before it.
    pub is_jump: bool,
    pub(crate) place: Place,
    payload: Vec<u8>,
    header: Arc<Header>,
}

/// A replay's entries in order. It ends with the first error.
#[derive(Clone)]
pub struct Entries {
    replay: Replay,
    pub(crate) next: Place,
    ticks: VecDeque<Tick>,
    has_failed: bool,
}

impl Replay {
    /// Opens a file. It reads the header, and only the heads of the other blocks.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_reader(File::open(path)?)
    }

    /// Opens a replay that is in memory.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self, Error> {
        Self::from_reader(Cursor::new(bytes))
    }

    /// Opens a replay from anything that can seek.
    pub fn from_reader(reader: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let file = BlockReader::new(reader)?.of_kind(FileKind::Replay)?;
        let first = file.whole_block(Place::START)?;
        let header = Arc::new(file.read(&first, file::header::decode)?);
        let start = Place { tick: 0, ..first.next() };
        let (mut index, mut end) = (Vec::new(), start);
        let ending = match scan(&file, &mut end, &mut index) {
            Err(Error::Damaged(damage)) => Ending::Damaged(damage),
            ending => ending?,
        };
        Ok(Self { file, header, index: index.into(), start, end, ending })
    }

    /// Its metadata, sources and names.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// From the tick of its first state to its last tick.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        self.index.first().map_or(0, |first| first.tick)..=self.end.tick
    }

    /// How the file ends.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The file's size.
    pub fn size_in_bytes(&self) -> u64 {
        self.file.length
    }

    /// Every tick and keyframe, from the start.
    pub fn entries(&self) -> Entries {
        self.entries_at(self.start)
    }

    /// The entries from the last keyframe at or before `tick`, which comes first.
    pub fn entries_from(&self, tick: u32) -> Result<Entries, Error> {
        Ok(self.entries_at(self.keyframe_before(tick)?.place))
    }

    /// The hash recorded when the match reached `tick`; `None` in a gap.
    pub fn hash_at(&self, tick: u32) -> Result<Option<StateHash>, Error> {
        let mut entries = self.entries_from(tick.saturating_sub(1).max(*self.ticks().start()))?;
        let entry = entries.find(|entry| entry.as_ref().map_or(true, |entry| entry.tick() >= tick));
        Ok(entry.transpose()?.filter(|entry| entry.tick() == tick).map(|entry| entry.hash()))
    }

    /// Checks every block's checksum, without playing or unpacking anything.
    pub fn check(&self) -> Result<(), Error> {
        let mut place = self.start;
        while let Some(block) = self.block_at(place)? {
            self.file.read(&block, |_| Ok(()))?;
            place = block.next();
        }
        Ok(())
    }

    /// Each unit's latest commands before `tick`.
    pub fn commands_before(&self, tick: u32) -> Result<RecentCommands, Error> {
        let (mut recent, mut place) = (RecentCommands::default(), self.start);
        while place.tick + 1 < tick
            && let Some(block) = self.block_at(place)?
        {
            if block.kind == BlockKind::Ticks {
                let ticks = self.read_ticks(&block)?;
                let earlier = ticks.iter().filter(|earlier| earlier.number < tick);
                earlier.for_each(|earlier| recent.add(earlier.number, &earlier.commands));
            }
            place = block.next();
        }
        Ok(recent)
    }

    /// Some of the keyframes, evenly spread; the first is one of them.
    pub(crate) fn index(&self) -> &[Block] {
        &self.index
    }

    pub(crate) fn entries_at(&self, next: Place) -> Entries {
        Entries { replay: self.clone(), next, ticks: VecDeque::new(), has_failed: false }
    }

    /// The last one at or before `tick`.
    pub(crate) fn keyframe_before(&self, tick: u32) -> Result<Block, Error> {
        let indexed = self.index.partition_point(|keyframe| keyframe.tick <= tick).checked_sub(1);
        let Some(indexed) = indexed.filter(|_| tick <= self.end.tick) else {
            return Err(self.lacks(tick));
        };
        let mut found = self.index[indexed];
        let mut place = found.next();
        while place.offset < self.end.offset {
            let block = self.file.whole_block(place)?;
            if block.tick > tick {
                break;
            }
            found = if block.kind.is_state() { block } else { found };
            place = block.next();
        }
        Ok(found)
    }

    /// Why a tick is not there.
    pub(crate) fn lacks(&self, tick: u32) -> Error {
        match &self.ending {
            Ending::Damaged(damage) if tick >= self.end.tick => damage.clone().into(),
            _ if self.index.is_empty() => Error::CutShort,
            _ => Error::NoSuchTick { tick, first: *self.ticks().start(), last: self.end.tick },
        }
    }

    fn block_at(&self, place: Place) -> Result<Option<Block>, Error> {
        match &self.ending {
            _ if place.offset < self.end.offset => self.file.block(place),
            Ending::Damaged(damage) => Err(damage.clone().into()),
            _ => Ok(None),
        }
    }

    fn read_ticks(&self, block: &Block) -> Result<VecDeque<Tick>, Error> {
        self.file.read(block, |payload| parse_ticks(block, &payload))
    }

    fn read_keyframe(&self, block: &Block) -> Result<Keyframe, Error> {
        self.file.read(block, |payload| {
            Ok(Keyframe {
                tick: block.tick,
                hash: file::state::hash(&payload)?,
                is_jump: block.kind == BlockKind::Jump,
                place: block.place,
                payload,
                header: Arc::clone(&self.header),
            })
        })
    }
}

impl Entry {
    /// The tick that the match is at after it.
    pub fn tick(&self) -> u32 {
        match self {
            Self::Tick(tick) => tick.number,
            Self::Keyframe(keyframe) => keyframe.tick,
        }
    }

    /// The hash that the match has after it.
    pub fn hash(&self) -> StateHash {
        match self {
            Self::Tick(tick) => tick.hash,
            Self::Keyframe(keyframe) => keyframe.hash,
        }
    }
}

impl Keyframe {
    /// The state, in the layout of the build that recorded it.
    pub fn state(&self) -> Result<Snapshot, Error> {
        let state = file::state::decode(&self.payload, &self.header.layout);
        Ok(state.map_err(|cause| self.place.damage(cause))?)
    }

    pub(crate) fn kind(&self) -> BlockKind {
        if self.is_jump { BlockKind::Jump } else { BlockKind::Keyframe }
    }
}

impl Entries {
    /// The next entry, if it is a keyframe of the tick that the last entry reached.
    pub(crate) fn keyframe_here(&mut self) -> Result<Option<Keyframe>, Error> {
        if !self.ticks.is_empty() || self.next.offset >= self.replay.end.offset {
            return Ok(None);
        }
        let block = self.replay.file.whole_block(self.next)?;
        if !block.kind.is_state() || block.tick != self.next.tick {
            return Ok(None);
        }
        let keyframe = self.replay.read_keyframe(&block)?;
        self.next = block.next();
        Ok(Some(keyframe))
    }

    /// Like `next`, but an error stays in the way.
    pub(crate) fn read(&mut self) -> Result<Option<Entry>, Error> {
        if self.ticks.is_empty() {
            let Some(block) = self.replay.block_at(self.next)? else { return Ok(None) };
            if block.kind.is_state() {
                let keyframe = self.replay.read_keyframe(&block)?;
                self.next = block.next();
                return Ok(Some(Entry::Keyframe(keyframe)));
            }
            self.ticks = self.replay.read_ticks(&block)?;
            self.next = block.next();
        }
        Ok(self.ticks.pop_front().map(Entry::Tick))
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = (!self.has_failed).then(|| self.read())?;
        self.has_failed = entry.is_err();
        entry.transpose()
    }
}

/// Walks over the blocks' heads, moving `end` past each one that is whole and in its place.
fn scan(file: &BlockReader, end: &mut Place, index: &mut Vec<Block>) -> Result<Ending, Error> {
    let (mut keyframes, mut stride) = (0u64, 1);
    while let Some(block) = file.block(*end)? {
        if !is_in_order(&block, keyframes > 0) {
            return Err(end.damage("it is out of order").into());
        }
        if block.kind == BlockKind::End {
            if block.next().offset < file.length {
                return Err(block.next().damage("it follows the end of the recording").into());
            }
            let parse = |bytes: Vec<u8>| Ok(codec::decode::<_, MAX_SUMMARY_BYTES>(&mut &*bytes)?);
            return file.read(&block, parse).map(Ending::Finished);
        }
        if block.kind.is_state() {
            if index.len() == MAX_INDEXED_KEYFRAMES {
                *index = index.iter().copied().step_by(2).collect();
                stride *= 2;
            }
            index.extend(keyframes.is_multiple_of(stride).then_some(block));
            keyframes += 1;
        }
        *end = block.next();
    }
    Ok(Ending::CutShort)
}

fn is_in_order(block: &Block, has_state: bool) -> bool {
    let Some(ticks) = block.tick.checked_sub(block.place.tick) else { return false };
    let fits = match block.kind {
        BlockKind::Ticks => has_state && (1..=MAX_BLOCK_TICKS).contains(&ticks),
        BlockKind::Keyframe => ticks == 0,
        BlockKind::Jump => true,
        BlockKind::End => has_state && ticks == 0,
        _ => false,
    };
    fits && block.tick <= MAX_TICK
}

fn parse_ticks(block: &Block, payload: &[u8]) -> Result<VecDeque<Tick>, Malformed> {
    // `scan` has seen this block, but a file can change while it is open.
    if !is_in_order(block, true) {
        return Err("it is out of order".into());
    }
    let hash_bytes = (block.tick - block.place.tick) as usize * size_of::<StateHash>();
    let (hashes, commands) = payload.split_at_checked(hash_bytes).ok_or("it lacks hashes")?;
    let tick = |(number, &hash)| Tick { number, commands: Vec::new(), hash: StateHash(hash) };
    let mut ticks: VecDeque<_> =
        (block.place.tick + 1..).zip(hashes.as_chunks().0).map(tick).collect();
    for (place, command) in file::commands::decode(commands)? {
        ticks
            .get_mut(place as usize)
            .ok_or("a command is of no tick in it")?
            .commands
            .push(command);
    }
    Ok(ticks)
}
