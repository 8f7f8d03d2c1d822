//! Writes a replay as its match is played.
//!
//! Invariant: nothing that goes wrong here reaches the match. The first error ends the recording,
//! which stays readable up to its last whole block.

use std::any::Any;
use std::fs::File;
use std::io::Write;
use std::mem;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tercio_sim::{Command, Sim, Snapshot, StateHash, codec};

use crate::file::{self, BlockKind, BlockWriter};
use crate::limits::{MAX_BLOCK_TICKS, MAX_COMMAND_BYTES, MAX_TICK};
use crate::{Entry, Error, Header, Metadata, Overwrite, Playback, Summary};

/// Keyframes fall on multiples of this, so that two recordings of one match have them in common.
pub const KEYFRAME_INTERVAL_TICKS: u32 = 800;

/// How long a tick may wait in memory, which is what a crash can lose.
const WRITE_INTERVAL: Duration = Duration::from_millis(400);
/// Two keyframes, and the ticks before each. Past that the match waits, so memory is bounded.
const QUEUED_JOBS: usize = 4;
const FULL_COMMAND_BYTES: usize = 1 << 20;

/// Records a match. If it is dropped unfinished, as by a panic, the ticks so far are still written.
pub struct Recorder<W: Write + Send + 'static = File> {
    shared: Arc<Shared>,
    output: Option<Output<W>>,
    /// The last tick recorded.
    tick: u32,
    /// Whether there is a keyframe of that tick.
    has_keyframe: bool,
    /// Whether the match was put back to an earlier tick, and has yet to catch up.
    is_behind: bool,
    keyframe_interval: u32,
    block_ticks: u32,
}

enum Output<W> {
    Direct(BlockWriter<W>),
    Background(SyncSender<Job>, JoinHandle<BlockWriter<W>>),
}

#[derive(Default)]
struct Shared {
    /// Locked while a job is queued, so that these ticks always come after all queued jobs.
    waiting: Mutex<Ticks>,
    /// The last keyframe's memory, for the next: fresh pages would stall a large match's tick.
    spare: Mutex<Snapshot>,
    error: OnceLock<Error>,
}

#[derive(Default)]
struct Ticks {
    last: u32,
    hashes: Vec<[u8; 32]>,
    commands: Vec<u8>,
}

enum Job {
    Header(Box<Header>),
    Ticks(Ticks),
    State(BlockKind, u32, StateHash, Snapshot),
    End(u32, Summary),
}

impl Recorder {
    /// Records to a new file, [in the background](Self::in_background). A match that is past a
    /// [limit](crate::limits) from the start is refused before the file is touched.
    pub fn create(
        path: impl AsRef<Path>,
        overwrite: Overwrite,
        header: Header,
        sim: &mut Sim,
    ) -> Result<Self, Error> {
        file::header::checked_bytes(&header)?;
        file::state::check_size(&sim.snapshot())?;
        Ok(Self::in_background(overwrite.create(path.as_ref())?, header, sim))
    }
}

impl<W: Write + Send + 'static> Recorder<W> {
    /// Records from the tick that the match is at. It uses no thread and no clock: it writes in
    /// [`Self::record`], once a game second.
    pub fn new(sink: W, header: Header, sim: &mut Sim) -> Self {
        let block_ticks = header.metadata.tick_rate.min(MAX_BLOCK_TICKS);
        let output = Output::Direct(BlockWriter::new(sink));
        let mut recorder = Self::with(Arc::default(), output, block_ticks, header);
        recorder.start(sim);
        recorder
    }

    /// Like [`Self::new`], with a thread that compresses and writes. Every tick reaches the sink
    /// within half a second, even if the match then pauses or hangs.
    pub fn in_background(sink: W, header: Header, sim: &mut Sim) -> Self {
        let mut recorder = Self::threaded(sink, header);
        recorder.start(sim);
        recorder
    }

    /// Continues a replay from where `playback` stands. The new recording, made in the background,
    /// has the old one's past too, unless another version of the game played that.
    pub fn fork(sink: W, playback: Playback) -> Result<(Self, Sim), Error> {
        Self::fork_with(sink, playback, |_| {})
    }

    /// Like [`Self::fork`], with changes to the old recording's bots and notes.
    pub fn fork_with(
        sink: W,
        playback: Playback,
        change: impl FnOnce(&mut Metadata),
    ) -> Result<(Self, Sim), Error> {
        let (replay, is_foreign) = (playback.replay().clone(), playback.is_other_version());
        let mut header = Header::new(playback.scenario(), playback.sim());
        let mut sim = playback.into_sim();
        header.metadata.notes.clone_from(&replay.header().metadata.notes);
        for (seat, old) in header.metadata.players.iter_mut().zip(&replay.header().metadata.players)
        {
            seat.bot.clone_from(&old.bot);
        }
        change(&mut header.metadata);
        if is_foreign || !header.has_names_of(replay.header()) {
            let mut recorder = Self::threaded(sink, header);
            recorder.write_state(BlockKind::Jump, &mut sim);
            return Ok((recorder, sim));
        }
        let (mut recorder, mut recorded_hash) = (Self::threaded(sink, header), None);
        let mut entries = replay.entries();
        while recorded_hash.is_none() || recorder.tick < sim.tick() {
            let Some(entry) = entries.next().transpose()? else { break };
            recorded_hash = Some(entry.hash());
            match entry {
                Entry::Tick(tick) => recorder.add_tick(tick.number, &tick.commands, tick.hash),
                Entry::Keyframe(keyframe) => {
                    let (kind, state) = (keyframe.kind(), keyframe.state()?);
                    recorder.tick = keyframe.tick;
                    recorder.submit(Some(Job::State(kind, keyframe.tick, keyframe.hash, state)));
                }
            }
        }
        let follows = recorded_hash == Some(sim.hash());
        recorder.write_state(if follows { BlockKind::Keyframe } else { BlockKind::Jump }, &mut sim);
        Ok((recorder, sim))
    }

    /// Trades the file's size against the time that a seek takes.
    pub fn set_keyframe_interval(&mut self, ticks: u32) {
        self.keyframe_interval = ticks.max(1);
    }

    /// Records the tick that `sim` has just played with these commands, and gives its hash.
    pub fn record(&mut self, commands: &[Command], sim: &mut Sim) -> StateHash {
        // The match's own clock is state like any other: if it goes wrong, that is a desync.
        let (tick, hash) = (self.tick + 1, sim.hash());
        if self.error().is_some() {
            return hash;
        }
        if self.is_behind {
            self.restored(sim);
        } else {
            self.add_tick(tick, commands, hash);
            if tick.is_multiple_of(self.keyframe_interval) {
                self.keyframe(sim);
            }
        }
        hash
    }

    /// Keeps the whole state of the tick just recorded, as evidence or as a place to seek to.
    pub fn keyframe(&mut self, sim: &mut Sim) {
        if !self.has_keyframe && !self.is_behind && sim.tick() == self.tick {
            self.write_state(BlockKind::Keyframe, sim);
        }
    }

    /// Records that the state was restored or edited, as when a peer is healed. A later state
    /// leaves a gap in the recording. After an earlier one, recording resumes once the match has
    /// caught up.
    pub fn restored(&mut self, sim: &mut Sim) {
        self.is_behind = sim.tick() < self.tick;
        if !self.is_behind {
            self.write_state(BlockKind::Jump, sim);
        }
    }

    /// What ended the recording, such as a full disk. The match can go on.
    pub fn error(&self) -> Option<&Error> {
        self.shared.error.get()
    }

    /// Writes the last state and the result, and gives the sink back. A [`File`] is then on the disk.
    pub fn finish(mut self, sim: &mut Sim) -> Result<W, Error> {
        self.keyframe(sim);
        self.submit(Some(Job::End(self.tick, Summary::of(sim))));
        let writer = self.close().expect("only `finish` and `drop` close");
        let error = Arc::get_mut(&mut self.shared).and_then(|shared| shared.error.take());
        error.map_or(Ok(()), Err)?;
        (&writer.sink as &dyn Any).downcast_ref().map_or(Ok(()), file::sync)?;
        Ok(writer.sink)
    }

    fn threaded(sink: W, header: Header) -> Self {
        let (shared, (jobs, queue)) = (Arc::<Shared>::default(), sync_channel(QUEUED_JOBS));
        let theirs = Arc::clone(&shared);
        let thread = thread::spawn(move || theirs.serve(&queue, BlockWriter::new(sink)));
        Self::with(shared, Output::Background(jobs, thread), MAX_BLOCK_TICKS, header)
    }

    fn with(shared: Arc<Shared>, output: Output<W>, block_ticks: u32, header: Header) -> Self {
        let mut recorder = Self {
            shared,
            output: Some(output),
            tick: 0,
            has_keyframe: false,
            is_behind: false,
            keyframe_interval: KEYFRAME_INTERVAL_TICKS,
            block_ticks,
        };
        recorder.submit(Some(Job::Header(Box::new(header))));
        recorder
    }

    /// Tick 0 follows from the sources and the seed, and is verified. A later one is taken on trust.
    fn start(&mut self, sim: &mut Sim) {
        self.write_state(if sim.tick() == 0 { BlockKind::Keyframe } else { BlockKind::Jump }, sim);
    }

    fn add_tick(&mut self, tick: u32, commands: &[Command], hash: StateHash) {
        (self.tick, self.has_keyframe) = (tick, false);
        let mut waiting = lock(&self.shared.waiting);
        let (place, size) = (waiting.hashes.len() as u32, waiting.commands.len());
        for command in commands {
            file::commands::pack(place, command, &mut waiting.commands);
        }
        // A tick that may be past a limit gets a block of its own, so that it takes no others down.
        if place > 0 && (waiting.commands.len() > MAX_COMMAND_BYTES || tick > MAX_TICK) {
            waiting.commands.truncate(size);
            drop(waiting);
            self.submit(None);
            return self.add_tick(tick, commands, hash);
        }
        waiting.last = tick;
        waiting.hashes.push(hash.0);
        let is_full = place + 1 >= self.block_ticks || waiting.commands.len() >= FULL_COMMAND_BYTES;
        drop(waiting);
        if is_full {
            self.submit(None);
        }
    }

    fn write_state(&mut self, kind: BlockKind, sim: &mut Sim) {
        (self.tick, self.has_keyframe) = (sim.tick(), true);
        let mut state = mem::take(&mut *lock(&self.shared.spare));
        sim.snapshot_into(&mut state);
        self.submit(Some(Job::State(kind, sim.tick(), sim.hash(), state)));
    }

    /// Passes on the waiting ticks, and then `job`.
    fn submit(&mut self, job: Option<Job>) {
        let mut waiting = lock(&self.shared.waiting);
        for job in waiting.take().into_iter().chain(job) {
            match &mut self.output {
                Some(Output::Direct(writer)) => self.shared.write(job, writer),
                // It fails only if the thread has panicked, which `close` passes on.
                Some(Output::Background(jobs, _)) => _ = jobs.send(job),
                None => {}
            }
        }
    }

    fn close(&mut self) -> Option<BlockWriter<W>> {
        self.submit(None);
        match self.output.take()? {
            Output::Direct(writer) => Some(writer),
            Output::Background(jobs, thread) => {
                drop(jobs);
                Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            }
        }
    }
}

impl<W: Write + Send + 'static> Drop for Recorder<W> {
    fn drop(&mut self) {
        self.close();
    }
}

impl Shared {
    fn serve<W: Write>(&self, queue: &Receiver<Job>, mut writer: BlockWriter<W>) -> BlockWriter<W> {
        let mut patience = WRITE_INTERVAL;
        loop {
            let job = match queue.recv_timeout(mem::replace(&mut patience, WRITE_INTERVAL)) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Disconnected) => return writer,
                // To wait for the lock could be to wait for a match that waits for the queue.
                Err(RecvTimeoutError::Timeout) => match self.waiting.try_lock() {
                    Ok(mut waiting) => queue.try_recv().ok().or_else(|| waiting.take()),
                    Err(_) => {
                        patience = Duration::from_millis(1);
                        None
                    }
                },
            };
            if let Some(job) = job {
                self.write(job, &mut writer);
            }
        }
    }

    fn write<W: Write>(&self, job: Job, writer: &mut BlockWriter<W>) {
        if self.error.get().is_some() {
            return;
        }
        let result = match job {
            Job::Header(header) => {
                writer.write(BlockKind::ReplayHeader, 0, |out| file::header::encode(&header, out))
            }
            Job::Ticks(ticks) if ticks.last > MAX_TICK => Err(Error::TooLong),
            Job::Ticks(ticks) => writer.write(BlockKind::Ticks, ticks.last, |out| {
                out.extend_from_slice(ticks.hashes.as_flattened());
                file::commands::encode(&ticks.commands, out)
            }),
            Job::State(kind, tick, hash, state) => {
                let result = writer.write(kind, tick, |out| file::state::encode(hash, &state, out));
                *lock(&self.spare) = state;
                result
            }
            Job::End(tick, summary) => writer.write(BlockKind::End, tick, |out| {
                codec::encode(&summary, out);
                Ok(())
            }),
        };
        if let Err(error) = result {
            self.error.get_or_init(|| error);
        }
    }
}

impl Ticks {
    fn take(&mut self) -> Option<Job> {
        if self.hashes.is_empty() {
            return None;
        }
        let hashes = Vec::with_capacity(self.hashes.len());
        let commands = Vec::with_capacity(self.commands.len().min(FULL_COMMAND_BYTES));
        Some(Job::Ticks(mem::replace(self, Self { last: 0, hashes, commands })))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
