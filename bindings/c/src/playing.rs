//! Stepping, hashing, saving and seeking.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tercio_replay::{Replay, verify};
use tercio_sim::{Outcome as Ending, Snapshot};

use crate::borrow::{give, lend, present, slice, text};
use crate::error::{Outcome, bad_input, guard};
use crate::handle::{Local, Source, look, with};
use crate::opening::{about, driver, rules};
use crate::values::seat;
use crate::{TERCIO_NONE, TercioMatch, TercioResult};

/// How a match stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TercioInfo {
    /// 0 until a network match has admitted this peer. Until then only `is_over` means anything.
    pub is_ready: u32,
    /// 1 if no more ticks will come.
    pub is_over: u32,
    /// The ticks played.
    pub tick: u32,
    /// The last tick that there can be: a replay's last, or the match's limit.
    pub last_tick: u32,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// How many seats there are.
    pub players: u32,
    /// The map's, in cells.
    pub width: u32,
    /// The map's, in cells.
    pub height: u32,
    /// The team that has won, or `TERCIO_NONE`.
    pub winner: u32,
    /// This peer's seat in a network match, or `TERCIO_NONE`.
    pub player: u32,
    /// In a network match, how far to draw from the previous positions to the current. Otherwise 1.
    pub fraction: f32,
}

/// Plays one tick, unless the match is over. A network match does so only if a tick is due: call it
/// every frame until `has_played` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_step(
    game: Option<&mut TercioMatch>,
    has_played: Option<&mut MaybeUninit<u32>>,
) -> TercioResult {
    with(game, |game| {
        let has_played = present(has_played)?.write(0);
        let (is_new, has_jumped) = match &mut game.source {
            Source::Local(local) => (local.step(), false),
            Source::Replay(playback) => {
                let next = playback.sim().tick() + 1;
                (playback.step().map_err(bad_input)?, playback.sim().tick() > next)
            }
            Source::Network(seat) => seat.poll(),
        };
        *has_played = is_new.into();
        if has_jumped {
            game.trail = None;
        } else if let Some(trail) = game.trail.as_mut().filter(|_| is_new) {
            trail.advance(game.source.sight(game.viewer)?);
        }
        Ok(())
    })
}

/// Tells how the match stands.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_info(
    game: Option<&mut TercioMatch>,
    info: Option<&mut MaybeUninit<TercioInfo>>,
) -> TercioResult {
    with(game, |game| {
        let (is_over, last_tick, player, fraction) = match &game.source {
            Source::Local(local) => (local.is_over(), local.last_tick, None, 1.0),
            Source::Replay(playback) => {
                let last = *playback.replay().ticks().end();
                (playback.sim().tick() >= last, last, None, 1.0)
            }
            Source::Network(it) => {
                (it.session.is_over(), u32::MAX, it.session.player(), it.session.fraction())
            }
        };
        let unready = TercioInfo {
            is_over: is_over.into(),
            winner: TERCIO_NONE,
            player: seat(player),
            fraction,
            ..TercioInfo::default()
        };
        let Ok(sim) = game.source.sim() else { return give(info, unready) };
        let setup = sim.rules().setup();
        give(
            info,
            TercioInfo {
                is_ready: 1,
                tick: sim.tick(),
                last_tick: last_tick.min(setup.max_ticks),
                tick_rate: setup.tick_rate,
                players: setup.players.len() as u32,
                width: setup.map.width(),
                height: setup.map.height(),
                winner: if let Some(Ending::Won(team)) = sim.outcome() {
                    team.0.into()
                } else {
                    TERCIO_NONE
                },
                ..unready
            },
        )
    })
}

/// The hash of all state, as 64 hex digits.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_hash(
    game: Option<&mut TercioMatch>,
    hash: Option<&mut MaybeUninit<*const c_char>>,
) -> TercioResult {
    with(game, |game| {
        let digest = match &mut game.source {
            Source::Local(local) => local.sim.hash(),
            Source::Replay(playback) => playback.hash(),
            Source::Network(seat) => {
                seat.session.sim_mut().map(|sim| sim.hash()).ok_or_else(|| seat.not_ready())?
            }
        };
        give(hash, game.lent.hash.renewed().keep(&digest.to_string()))
    })
}

/// All state, as bytes for `tercio_restore`. Bots keep their own minds, which are not in it.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_snapshot(
    game: Option<&mut TercioMatch>,
    bytes: Option<&mut MaybeUninit<*const u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let mut encoded = Vec::new();
        sight.sim.snapshot().encode(&mut encoded);
        lend(&mut lent.snapshot, encoded, bytes, count)
    })
}

/// Puts a local match in a state of the same scenario. A bad one leaves the match as it was.
/// Orders not yet played are dropped, and bots start afresh.
/// After going back in time, a recording goes on once the match has passed its last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_restore(
    game: Option<&mut TercioMatch>,
    bytes: *const u8,
    count: usize,
) -> TercioResult {
    with(game, |game| {
        let Source::Local(local) = &mut game.source else {
            return Err(TercioResult::Unsupported.because("only a local match can be restored"));
        };
        // SAFETY: the header's contract.
        let snapshot = Snapshot::decode(unsafe { slice(bytes, count) }?).map_err(bad_input)?;
        local.sim.restore(&snapshot).map_err(bad_input)?;
        local.driver = driver(&local.scenario, local.sim.seed())?;
        if let Some(recorder) = &mut local.recorder {
            recorder.restored(&mut local.sim);
        }
        game.trail = None;
        Ok(())
    })
}

/// Takes a replay to a tick, earlier or later.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_seek(game: Option<&mut TercioMatch>, tick: u32) -> TercioResult {
    with(game, |game| {
        let Source::Replay(playback) = &mut game.source else {
            return Err(TercioResult::Unsupported.because("only a replay can seek"));
        };
        game.trail = None;
        playback.seek(tick).map_err(bad_input)
    })
}

/// Ends the recording, and tells whether all of it was written. `tercio_free` does so silently.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_finish_recording(game: Option<&mut TercioMatch>) -> TercioResult {
    with(game, |game| game.source.finish_recording())
}

/// Plays a replay again, and compares every tick's hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_verify(path: *const c_char) -> TercioResult {
    guard(|| {
        // SAFETY: the header's contract.
        let path = unsafe { text(path) }?;
        let found = Replay::open(path)
            .and_then(|it| verify(&it, rules(), 1, &|| {}))
            .map_err(about(path))?;
        match (found.mismatch, found.other_version) {
            (None, _) => Ok(()),
            (Some(at), None) => {
                Err(TercioResult::Desync.because(format!("{path}: a desync at tick {}", at.tick)))
            }
            (Some(_), Some(_)) => {
                Err(TercioResult::Unsupported.because(format!("{path}: it is of another version")))
            }
        }
    })
}

impl Source {
    pub fn finish_recording(&mut self) -> Outcome {
        match self {
            Self::Local(local) => local
                .recorder
                .take()
                .map_or(Ok(()), |it| it.finish(&mut local.sim).map(drop).map_err(bad_input)),
            Self::Replay(_) => Ok(()),
            Self::Network(seat) => seat.session.finish_recording().map_err(bad_input),
        }
    }
}

impl Local {
    fn is_over(&self) -> bool {
        self.sim.outcome().is_some() || self.sim.tick() >= self.last_tick
    }

    fn step(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        let commands = self.driver.step(&mut self.sim);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(commands, &mut self.sim);
        }
        true
    }
}
