//! Plays a replay, forward or from anywhere.
//!
//! Invariant: after a keyframe the match is in that keyframe's state. A build that computes
//! something else strays only until the next one, and the match ends as it really did.

use tercio_genres::{Game, Scenario};
use tercio_sim::{Command, Sim, Snapshot, StateHash};

use crate::adapt::Rerun;
use crate::{Entries, Entry, Error, Header, Keyframe, Replay, SavedState};

/// A seek backward leaves a state this far before its goal, for the steps back that often follow.
const WAYPOINT_TICKS: u32 = 40;

/// A replay being played.
pub struct Playback {
    replay: Replay,
    rerun: Rerun,
    entries: Entries,
    commands: Vec<Command>,
    waypoint: Option<(u32, Snapshot, Entries)>,
    /// Whether a keyframe has gone unheeded, so that a seek cannot play on from here.
    may_have_strayed: bool,
}

impl Playback {
    /// Compiles the replay's own sources with the game's native code, and goes to the first tick.
    pub fn new(replay: &Replay, game: &Game) -> Result<Self, Error> {
        let first = replay.index().first().ok_or_else(|| replay.lacks(0))?;
        let mut playback = Self {
            replay: replay.clone(),
            rerun: Rerun::new(replay.header(), game)?,
            entries: replay.entries_at(first.place),
            commands: Vec::new(),
            waypoint: None,
            may_have_strayed: false,
        };
        playback.step()?;
        Ok(playback)
    }

    /// The match as it stands.
    pub fn sim(&self) -> &Sim {
        &self.rerun.sim
    }

    /// The hash of the match as it stands.
    pub fn hash(&mut self) -> StateHash {
        self.rerun.sim.hash()
    }

    /// The commands of the tick just played; none if it was reached by loading a state.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// What is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The replay's sources, compiled.
    pub fn scenario(&self) -> &Scenario {
        &self.rerun.scenario
    }

    /// Whether code of another behaviour version recorded it.
    pub fn is_other_version(&self) -> bool {
        self.rerun.is_other_version
    }

    /// See [`Sim::set_threads`].
    pub fn set_threads(&mut self, threads: usize) {
        self.rerun.sim.set_threads(threads);
    }

    /// Plays the next tick, or crosses a gap in the recording. Gives false at the end.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.advance(true)
    }

    /// Goes to a tick, earlier or later; from inside a gap, to the tick that ends it.
    pub fn seek(&mut self, tick: u32) -> Result<(), Error> {
        let (keyframe, now) = (self.replay.keyframe_before(tick)?, self.sim().tick());
        let leads_there = |from: u32, entries: &Entries| {
            from <= tick && entries.next.offset > keyframe.place.offset
        };
        if std::mem::take(&mut self.may_have_strayed) || !leads_there(now, &self.entries) {
            match self.waypoint.as_ref().filter(|(from, _, entries)| leads_there(*from, entries)) {
                Some((from, state, entries)) => {
                    self.rerun.restore(*from, state)?;
                    self.entries = entries.clone();
                    self.commands.clear();
                }
                None => {
                    self.entries = self.replay.entries_at(keyframe.place);
                    self.step()?;
                }
            }
        }
        while self.sim().tick() < tick && self.step()? {
            if tick < now && self.sim().tick() + WAYPOINT_TICKS == tick {
                self.waypoint =
                    Some((self.sim().tick(), self.sim().snapshot(), self.entries.clone()));
            }
        }
        Ok(())
    }

    /// The match, to play on with new commands. [`Recorder::fork`](crate::Recorder::fork) does the
    /// same and records it.
    pub fn into_sim(self) -> Sim {
        self.rerun.sim
    }

    /// Goes to the state that this machine computes for a tick, even if a keyframe of that tick
    /// says otherwise, and gives it with what led to it.
    ///
    /// It starts from the keyframe before. `from_start` plays the whole match instead, without
    /// heeding keyframes, to bring out a fault that loading a state would hide.
    pub fn compute(
        &mut self,
        tick: u32,
        from_start: bool,
        mut progress: impl FnMut(u32),
    ) -> Result<SavedState, Error> {
        let first = *self.replay.ticks().start();
        self.replay.keyframe_before(tick)?;
        if from_start || tick == first {
            self.rerun.sim.reset(self.replay.header().metadata.seed);
            self.entries = self.replay.entries();
            self.advance(false)?;
        } else {
            self.seek(self.replay.keyframe_before(tick - 1)?.tick)?;
        }
        let mut before = None;
        while self.sim().tick() < tick {
            if self.sim().tick() + 1 == tick {
                before = Some(self.sim().snapshot());
            }
            if !self.advance(false)? || self.sim().tick() > tick {
                return Err(self.replay.lacks(tick));
            }
            progress(self.sim().tick());
        }
        let mut earlier = self.replay.commands_before(tick)?;
        earlier.translate(&self.rerun);
        Ok(SavedState {
            header: Header::new(self.scenario(), self.sim()),
            tick,
            state: self.sim().snapshot(),
            before,
            commands: self.commands.clone(),
            earlier,
        })
    }

    fn advance(&mut self, heeds_keyframes: bool) -> Result<bool, Error> {
        match self.entries.read()? {
            None => return Ok(false),
            Some(Entry::Tick(tick)) => {
                self.commands = tick.commands;
                self.rerun.translate(&mut self.commands);
                self.rerun.sim.step(&self.commands);
            }
            Some(Entry::Keyframe(keyframe)) => {
                self.commands.clear();
                self.pass(&keyframe, heeds_keyframes)?;
            }
        }
        while let Some(keyframe) = self.entries.keyframe_here()? {
            self.pass(&keyframe, heeds_keyframes)?;
        }
        Ok(true)
    }

    /// A restore would lose the tick's events, so a state that is already right is left alone.
    fn pass(&mut self, keyframe: &Keyframe, is_heeded: bool) -> Result<(), Error> {
        self.may_have_strayed |= !is_heeded;
        let is_there = self.sim().tick() == keyframe.tick;
        if (is_heeded || keyframe.is_jump) && !(is_there && self.hash() == keyframe.hash) {
            self.rerun.load(keyframe)?;
        }
        Ok(())
    }
}

impl Rerun {
    /// Puts the match in a keyframe's state.
    pub(crate) fn load(&mut self, keyframe: &Keyframe) -> Result<(), Error> {
        // Another version may hash in another way.
        let state =
            if self.is_other_version { keyframe.state()? } else { keyframe.checked_state()? };
        self.restore(keyframe.tick, &state)?;
        if self.sim.tick() != keyframe.tick {
            return Err(keyframe.place.damage("its state is of another tick").into());
        }
        Ok(())
    }
}

impl Keyframe {
    pub(crate) fn checked_state(&self) -> Result<Snapshot, Error> {
        let state = Some(self.state()?).filter(|state| state.hash() == self.hash);
        Ok(state.ok_or_else(|| self.place.damage("its state does not have its hash"))?)
    }
}
