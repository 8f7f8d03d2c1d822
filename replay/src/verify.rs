//! Plays a replay again, and compares every tick's hash.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use serde::Serialize;
use tercio_genres::{Game, Scenario};
use tercio_sim::{Sim, StateHash};

use crate::adapt::Rerun;
use crate::{Behaviour, Entries, Entry, Error, Header, Replay, Report, SavedState, compare};

/// What playing a replay again showed.
pub struct Verification {
    /// The replay's sources, compiled.
    pub scenario: Arc<Scenario>,
    /// The match where checking stopped: at its end, or at the keyframe after a mismatch.
    pub sim: Sim,
    /// This build's behaviour version, if it is not the replay's. A mismatch is then no desync.
    pub other_version: Option<Behaviour>,
    /// The first mismatch.
    pub mismatch: Option<Mismatch>,
    /// How many states came from outside the match, and were taken on trust.
    pub jumps: u32,
}

/// The first tick whose hash is not the recorded one.
#[derive(Clone, Debug, Serialize)]
pub struct Mismatch {
    /// The tick.
    pub tick: u32,
    /// This machine's hash.
    #[serde(serialize_with = "compare::as_text")]
    pub computed: StateHash,
    /// The recorded one.
    #[serde(serialize_with = "compare::as_text")]
    pub recorded: StateHash,
    /// This machine ("here") against the next keyframe ("there"), if there is one.
    pub fields: Option<Report>,
}

/// Plays a replay again. `progress` is told of each tick that is played, from any thread.
///
/// With several threads, the stretches between keyframes are played side by side. Unless they all
/// agree the match is then played in one piece, and that alone decides.
pub fn verify(
    replay: &Replay,
    game: &Game,
    threads: usize,
    progress: &(dyn Fn() + Sync),
) -> Result<Verification, Error> {
    replay.check()?;
    // The last keyframe usually ends the file, and starts no stretch.
    let last = *replay.ticks().end();
    let stretches = replay.index().iter().filter(|keyframe| keyframe.tick < last).count();
    if replay.index().is_empty() {
        return Err(Error::CutShort);
    }
    if threads.min(stretches) > 1
        && let Some(checker) = side_by_side(replay, game, threads, stretches, progress)
    {
        return Ok(checker.conclude(None));
    }
    let mut checker = Checker::new(replay, game, progress)?;
    checker.rerun.sim.set_threads(threads);
    let mut mismatch = checker.check_until(u64::MAX)?;
    if let Some(mismatch) = &mut mismatch {
        mismatch.fields = checker.fields_at_keyframe(replay, game)?;
    }
    Ok(checker.conclude(mismatch))
}

struct Checker<'a> {
    rerun: Rerun,
    entries: Entries,
    jumps: u32,
    /// The entry that did not match.
    culprit: Option<Entry>,
    progress: &'a (dyn Fn() + Sync),
}

/// The checker that reached the end, if every stretch agrees.
fn side_by_side<'a>(
    replay: &Replay,
    game: &Game,
    threads: usize,
    stretches: usize,
    progress: &'a (dyn Fn() + Sync),
) -> Option<Checker<'a>> {
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let check_stretches = || {
        let (mut checker, mut reaches_end) = (Checker::new(replay, game, progress).ok()?, false);
        loop {
            let at = next.fetch_add(1, Relaxed);
            if at >= stretches || has_failed.load(Relaxed) {
                return Some((checker, reaches_end));
            }
            if at > 0 {
                checker.entries = replay.entries_at(replay.index()[at].place);
                let Ok(Some(Entry::Keyframe(keyframe))) = checker.entries.read() else {
                    return None;
                };
                checker.rerun.load(&keyframe).ok()?;
            }
            reaches_end = at + 1 == stretches;
            let end = if reaches_end { u64::MAX } else { replay.index()[at + 1].place.offset };
            checker.check_until(end).ok().filter(Option::is_none)?;
        }
    };
    let work = || {
        let result = check_stretches();
        has_failed.fetch_or(result.is_none(), Relaxed);
        result
    };
    let results: Option<Vec<_>> = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(stretches)).map(|_| scope.spawn(work)).collect();
        let joined = helpers.into_iter().map(|helper| helper.join().expect("a helper's result"));
        [work()].into_iter().chain(joined).collect()
    });
    let results = results?;
    let jumps = results.iter().map(|(checker, _)| checker.jumps).sum();
    let (last, _) = results.into_iter().find(|(_, reaches_end)| *reaches_end)?;
    Some(Checker { jumps, ..last })
}

impl<'a> Checker<'a> {
    fn new(replay: &Replay, game: &Game, progress: &'a (dyn Fn() + Sync)) -> Result<Self, Error> {
        let rerun = Rerun::new(replay.header(), game)?;
        Ok(Self { rerun, entries: replay.entries(), jumps: 0, culprit: None, progress })
    }

    /// Checks up to the keyframe at `end_offset`, and that too.
    fn check_until(&mut self, end_offset: u64) -> Result<Option<Mismatch>, Error> {
        while let Some(mut entry) = self.entries.read()? {
            let mut is_last = false;
            match &mut entry {
                Entry::Tick(tick) => {
                    self.rerun.translate(&mut tick.commands);
                    self.rerun.sim.step(&tick.commands);
                    (self.progress)();
                }
                Entry::Keyframe(keyframe) => {
                    is_last = keyframe.place.offset == end_offset;
                    if keyframe.is_jump {
                        self.rerun.load(keyframe)?;
                        self.jumps += 1;
                    } else if self.rerun.sim.hash() == keyframe.hash {
                        // Or else a seek would show another match than the one verified.
                        keyframe.checked_state()?;
                    }
                }
            }
            let (tick, computed, recorded) = (entry.tick(), self.rerun.sim.hash(), entry.hash());
            if computed != recorded {
                self.culprit = Some(entry);
                return Ok(Some(Mismatch { tick, computed, recorded, fields: None }));
            }
            if is_last {
                break;
            }
        }
        Ok(None)
    }

    /// Plays on from a mismatch to the next keyframe, and compares with that.
    fn fields_at_keyframe(
        &mut self,
        replay: &Replay,
        game: &Game,
    ) -> Result<Option<Report>, Error> {
        let (mut before, mut commands) = (None, Vec::new());
        let mut keyframe = match self.culprit.take() {
            Some(Entry::Keyframe(keyframe)) => Some(keyframe),
            Some(Entry::Tick(tick)) => {
                commands = tick.commands;
                self.entries.keyframe_here()?
            }
            None => None,
        };
        while keyframe.is_none() {
            let Some(Entry::Tick(tick)) = self.entries.read()? else { return Ok(None) };
            keyframe = self.entries.keyframe_here()?;
            before = keyframe.is_some().then(|| self.rerun.sim.snapshot());
            commands = tick.commands;
            self.rerun.translate(&mut commands);
            self.rerun.sim.step(&commands);
        }
        let (sim, tick) = (&self.rerun.sim, self.rerun.sim.tick());
        let mut earlier = replay.commands_before(tick)?;
        earlier.translate(&self.rerun);
        let header = Header::new(&self.rerun.scenario, sim);
        let here = SavedState { header, tick, state: sim.snapshot(), before, commands, earlier };
        keyframe.map(|there| compare::explain(&here, &there.state()?, game)).transpose()
    }

    fn conclude(self, mismatch: Option<Mismatch>) -> Verification {
        let Rerun { scenario, sim, is_other_version, .. } = self.rerun;
        let other_version = is_other_version.then(|| Behaviour::of(&scenario));
        Verification { scenario, sim, other_version, mismatch, jumps: self.jumps }
    }
}
