//! The ways to make a match.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use tercio_genres::{Game, Scenario};
use tercio_net::{Listen, Occupant, Options, Plan, Session, SessionError, Start};
use tercio_replay::{Driver, Header, Overwrite, Playback, Recorder, Replay};
use tercio_sim::Sim;

use crate::borrow::{optional_text, present, text};
use crate::error::{Failure, Outcome, bad_argument, bad_input, guard};
use crate::handle::{Local, Seat, Source};
use crate::{TercioMatch, TercioResult};

static GAME: OnceLock<Game> = OnceLock::new();

/// How to play. All zeros, or a null pointer, is the default; a call ignores what does not apply.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TercioOptions {
    /// Replaces the scenario's seed, if `has_seed`.
    pub seed: u64,
    /// 0 or 1.
    pub has_seed: u32,
    /// Bit N is set if a person plays seat N, and not the scenario's bot.
    pub people: u32,
    /// The match stops after this tick, unless it is 0.
    pub last_tick: u32,
    /// Up to 1,024; 0 is 1. No result depends on it.
    pub threads: u32,
    /// A file to write a replay to.
    pub record: *const c_char,
    /// Network: a bot to play this peer's seat.
    pub bot: *const c_char,
    /// Network: a folder for desync bundles. The default is the working directory.
    pub bundle_folder: *const c_char,
    /// Host: the name of its own seat. The default is a dedicated host.
    pub seat: *const c_char,
    /// Host: `IP:PORT`. The default is a free port on loopback.
    pub listen: *const c_char,
    /// Host: the `HOST` or `HOST:PORT` for its tickets, if not the one that it listens on.
    pub advertise: *const c_char,
    /// Host: how many spectators' tickets to make.
    pub spectators: u32,
    /// Host: 1 delays quicker players' orders to match the slowest player's.
    pub equal_delay: u32,
    /// 1 lets `record` replace a file.
    pub overwrite: u32,
}

/// For a library with native code of its own: the game that every match is of. It must come before
/// the first match, and gives false if it does not.
pub fn use_game(game: Game) -> bool {
    GAME.set(game).is_ok()
}

/// Starts a match on this machine, from a scenario's path or built-in name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_load(
    scenario: *const c_char,
    options: Option<&TercioOptions>,
    game: Option<&mut MaybeUninit<Option<Box<TercioMatch>>>>,
) -> TercioResult {
    // SAFETY: the header's contract, here and in the rest of this file.
    open(options, game, |options| unsafe {
        local(rules().load(text(scenario)?).map_err(bad_input)?, options)
    })
}

/// Like `tercio_load`, from a scenario's text. It can name built-in packs, and no files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_load_text(
    yaml: *const c_char,
    options: Option<&TercioOptions>,
    game: Option<&mut MaybeUninit<Option<Box<TercioMatch>>>>,
) -> TercioResult {
    open(options, game, |options| unsafe {
        local(rules().load_str(text(yaml)?).map_err(bad_input)?, options)
    })
}

/// Opens a replay, at its first tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_open_replay(
    path: *const c_char,
    options: Option<&TercioOptions>,
    game: Option<&mut MaybeUninit<Option<Box<TercioMatch>>>>,
) -> TercioResult {
    open(options, game, |options| {
        let path = unsafe { text(path) }?;
        let mut playback =
            Replay::open(path).and_then(|it| Playback::new(&it, rules())).map_err(about(path))?;
        playback.set_threads(options.threads()?);
        Ok(Source::Replay(Box::new(playback)))
    })
}

/// Hosts a network match. It starts when every ticket's player has joined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_host(
    scenario: *const c_char,
    options: Option<&TercioOptions>,
    game: Option<&mut MaybeUninit<Option<Box<TercioMatch>>>>,
) -> TercioResult {
    open(options, game, |options| {
        let scenario = options.apply(rules().load(unsafe { text(scenario) }?).map_err(bad_input)?);
        let mut plan = Plan {
            spectators: options.spectators as usize,
            last_tick: options.last_tick(),
            equal_delay: options.equal_delay != 0,
            ..Plan::new(Arc::new(scenario))
        };
        if let Some(seat) = unsafe { optional_text(options.seat) }? {
            plan.seat(seat, Occupant::Host).map_err(bad_argument)?;
        }
        let address = unsafe { optional_text(options.listen) }?.map(str::parse).transpose();
        let listen = Listen {
            address: address
                .map_err(|_| bad_argument("`listen` is IP:PORT, such as 127.0.0.1:7777"))?
                .unwrap_or(Listen::default().address),
            advertised: unsafe { optional_text(options.advertise) }?.map(String::from),
        };
        unsafe { seat(options, |own| Session::host(rules(), plan, Start::Fresh, &listen, own)) }
    })
}

/// Joins or rejoins a network match. Step it until `tercio_info` says that it is ready or over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_join(
    ticket: *const c_char,
    options: Option<&TercioOptions>,
    game: Option<&mut MaybeUninit<Option<Box<TercioMatch>>>>,
) -> TercioResult {
    open(options, game, |options| {
        let ticket = unsafe { text(ticket) }?.parse().map_err(bad_input)?;
        unsafe { seat(options, |own| Session::join(rules(), &ticket, own)) }
    })
}

pub(crate) fn rules() -> &'static Game {
    GAME.get_or_init(Game::default)
}

/// The scenario's script and its bots, fresh.
pub(crate) fn driver(scenario: &Scenario, seed: u64) -> Outcome<Driver> {
    Driver::new(scenario).with_bots(rules(), scenario, seed).map_err(bad_input)
}

pub(crate) fn about(path: &str) -> impl Fn(tercio_replay::Error) -> Failure {
    move |error| bad_input(format!("{path}: {error}"))
}

/// The caller gets null if it fails.
fn open(
    options: Option<&TercioOptions>,
    game: Option<&mut MaybeUninit<Option<Box<TercioMatch>>>>,
    make: impl FnOnce(&TercioOptions) -> Outcome<Source>,
) -> TercioResult {
    guard(|| {
        let game = present(game)?.write(None);
        *game = Some(TercioMatch::new(make(&options.copied().unwrap_or_default())?));
        Ok(())
    })
}

unsafe fn local(scenario: Scenario, options: &TercioOptions) -> Outcome<Source> {
    let scenario = options.apply(scenario);
    let driver = driver(&scenario, scenario.seed)?;
    let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
    sim.set_threads(options.threads()?);
    let start = |path| {
        Recorder::create(path, options.overwrite(), Header::new(&scenario, &sim), &mut sim)
            .map_err(about(path))
    };
    let recorder = unsafe { optional_text(options.record) }?.map(start).transpose()?;
    Ok(Source::Local(Box::new(Local {
        scenario,
        sim,
        driver,
        recorder,
        last_tick: options.last_tick(),
    })))
}

unsafe fn seat(
    options: &TercioOptions,
    begin: impl FnOnce(&Options) -> Result<Session, SessionError>,
) -> Outcome<Source> {
    let default = Options::default();
    let session = begin(&Options {
        bot: unsafe { optional_text(options.bot) }?.map(String::from),
        record: unsafe { optional_text(options.record) }?.map(PathBuf::from),
        overwrite: options.overwrite(),
        bundle_folder: unsafe { optional_text(options.bundle_folder) }?
            .map(PathBuf::from)
            .or(default.bundle_folder),
        threads: options.threads()?,
        ..default
    });
    let session = session.map_err(|error| match error {
        SessionError::Address { .. } => TercioResult::Network.because(error),
        _ => bad_input(error),
    })?;
    Ok(Source::Network(Box::new(Seat { session, notices: Default::default() })))
}

impl TercioOptions {
    fn apply(&self, mut scenario: Scenario) -> Scenario {
        if self.has_seed != 0 {
            scenario.seed = self.seed;
        }
        let seats = scenario.bots.iter_mut().enumerate();
        seats.filter(|(seat, _)| self.people >> seat & 1 == 1).for_each(|(_, bot)| *bot = None);
        scenario
    }

    fn threads(&self) -> Outcome<usize> {
        let threads = Some(self.threads.max(1) as usize).filter(|&threads| threads <= 1024);
        threads.ok_or_else(|| bad_argument("there can be up to 1,024 threads"))
    }

    fn last_tick(&self) -> u32 {
        if self.last_tick == 0 { u32::MAX } else { self.last_tick }
    }

    fn overwrite(&self) -> Overwrite {
        if self.overwrite == 0 { Overwrite::Never } else { Overwrite::Allow }
    }
}
