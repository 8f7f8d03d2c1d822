//! States saved as evidence: one machine's, or both sides' of a desync.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;

use tercio_genres::Game;
use tercio_sim::{Command, Snapshot};

use crate::file::{self, Block, BlockKind, BlockReader, BlockWriter, Place};
use crate::limits::MAX_COMMAND_BYTES;
use crate::{Error, FileKind, Header, Overwrite, RecentCommands, Report, adapt, compare};

/// One machine's state at a tick, with what led to it.
#[derive(Clone, Debug)]
pub struct SavedState {
    /// The match, and the machine.
    pub header: Header,
    /// The tick.
    pub tick: u32,
    /// The state after it.
    pub state: Snapshot,
    /// The state before it, from which a report learns what writes each field.
    pub before: Option<Snapshot>,
    /// The tick's commands.
    pub commands: Vec<Command>,
    /// Commands of earlier ticks.
    pub earlier: RecentCommands,
}

/// A desync: the first tick on which two machines disagreed, as each of them had it.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// This machine's state, with the agreed state before it and the tick's commands.
    pub here: SavedState,
    /// The other machine's state at the same tick.
    pub there: Snapshot,
}

impl SavedState {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(File::open(path)?)
    }

    /// Reads what [`Self::write`] wrote.
    pub fn read(reader: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        Ok(Self::read_blocks(&BlockReader::new(reader)?.of_kind(FileKind::State)?, false)?.0)
    }

    /// Writes a new file, and waits until it is on the disk.
    pub fn save(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        save(path.as_ref(), overwrite, |bytes| self.write(bytes))
    }

    /// Writes the bytes of a file.
    pub fn write(&self, sink: impl Write) -> Result<(), Error> {
        self.write_blocks(sink, BlockKind::StateHeader, None)
    }

    /// How another machine's state differs from this one.
    pub fn compare(&self, there: &Self, game: &Game) -> Result<Report, Error> {
        let mut report = compare::explain(self, &there.state, game)?;
        let (ours, theirs) = (&self.header.metadata, &there.header.metadata);
        if report.is_same() {
            return Ok(report);
        }
        report.notes.extend(compare::source_difference(&self.header, &there.header));
        if ours.behaviour != theirs.behaviour {
            let (ours, theirs) = (&ours.behaviour, &theirs.behaviour);
            report.notes.push(format!("the behaviour version is {ours} here and {theirs} there"));
        }
        if self.tick != there.tick {
            report.notes.push(format!("the tick is {} here and {} there", self.tick, there.tick));
        } else if let (Some(ours), Some(theirs)) = (&self.before, &there.before) {
            if *ours != *adapt(theirs, ours)? {
                report.notes.push("the states differed before this tick too".into());
            }
            report.notes.extend(compare::command_difference(
                (&self.header, &self.commands),
                (&there.header, &there.commands),
            ));
        }
        Ok(report)
    }

    fn write_blocks(
        &self,
        sink: impl Write,
        kind: BlockKind,
        there: Option<&Snapshot>,
    ) -> Result<(), Error> {
        let mut writer = BlockWriter::new(sink);
        writer.write(kind, self.tick, |out| file::header::encode(&self.header, out))?;
        let packed = self.packed_commands();
        writer.write(BlockKind::Commands, self.tick, |out| file::commands::encode(&packed, out))?;
        let before = self.before.iter().map(|state| (self.tick.wrapping_sub(1), state));
        let states = [&self.state].into_iter().chain(there).map(|state| (self.tick, state));
        for (tick, state) in before.chain(states) {
            let state = adapt(state, &self.header.layout)?;
            let fill = |out: &mut _| file::state::encode(state.hash(), &state, out);
            writer.write(BlockKind::Keyframe, tick, fill)?;
        }
        Ok(())
    }

    /// The earlier ones only add to a report, so they are left out if there is no room for them.
    fn packed_commands(&self) -> Vec<u8> {
        let mut packed = Vec::new();
        for (tick, command) in self.earlier.commands.iter().filter(|(tick, _)| *tick < self.tick) {
            file::commands::pack(*tick, command, &mut packed);
        }
        let earlier_bytes = packed.len();
        for command in &self.commands {
            file::commands::pack(self.tick, command, &mut packed);
        }
        if packed.len() > MAX_COMMAND_BYTES {
            packed.drain(..earlier_bytes);
        }
        packed
    }

    fn read_blocks(file: &BlockReader, has_two: bool) -> Result<(Self, Snapshot), Error> {
        let block_of = |kind, place: Place| match file.whole_block(place)? {
            block if block.kind == kind => Ok(block),
            _ => Err(Error::from(place.damage("it is out of order"))),
        };
        let first = file.whole_block(Place::START)?;
        let (header, tick) = (file.read(&first, file::header::decode)?, first.tick);
        let mut block = block_of(BlockKind::Commands, first.next())?;
        let (mut commands, mut earlier) = (Vec::new(), RecentCommands::default());
        for (at, command) in file.read(&block, |payload| file::commands::decode(&payload))? {
            if at == tick { commands.push(command) } else { earlier.add(at, &[command]) }
        }
        let has_before = block_of(BlockKind::Keyframe, block.next())?.tick != tick;
        let next_state = |block: &mut Block| {
            *block = block_of(BlockKind::Keyframe, block.next())?;
            file.read(block, |payload| file::state::decode(&payload, &header.layout))
        };
        let before = has_before.then(|| next_state(&mut block)).transpose()?;
        let state = next_state(&mut block)?;
        let there = if has_two { next_state(&mut block)? } else { Snapshot::default() };
        if block.next().offset < file.length {
            return Err(block.next().damage("it follows the last state").into());
        }
        Ok((Self { header, tick, state, before, commands, earlier }, there))
    }
}

impl Bundle {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(File::open(path)?)
    }

    /// Reads what [`Self::write`] wrote.
    pub fn read(reader: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let file = BlockReader::new(reader)?.of_kind(FileKind::Bundle)?;
        SavedState::read_blocks(&file, true).map(|(here, there)| Self { here, there })
    }

    /// Writes a new file, and waits until it is on the disk.
    pub fn save(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        save(path.as_ref(), overwrite, |bytes| self.write(bytes))
    }

    /// Writes the bytes of a file.
    pub fn write(&self, sink: impl Write) -> Result<(), Error> {
        self.here.write_blocks(sink, BlockKind::BundleHeader, Some(&self.there))
    }

    /// How the two states differ, and what wrote the fields that do.
    pub fn compare(&self, game: &Game) -> Result<Report, Error> {
        compare::explain(&self.here, &self.there, game)
    }
}

/// The file is touched only once its bytes are known to be within the limits.
fn save(
    path: &Path,
    overwrite: Overwrite,
    write: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    let mut file = overwrite.create(path)?;
    file.write_all(&bytes)?;
    file::sync(&file)
}
