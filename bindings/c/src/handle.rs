//! One handle for a local match, a replay and a network match, so that a renderer reads all alike.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::CString;
use std::mem;

use tercio_genres::Scenario;
use tercio_net::Session;
use tercio_replay::{Driver, Playback, Recorder};
use tercio_sim::rules::{AttributeId, PlayerId};
use tercio_sim::{Entity, Fx, PlayerView, Sim};

use crate::borrow::{Texts, present};
use crate::error::{Failure, Outcome, bad_argument, guard};
use crate::positions::Trail;
use crate::{TercioAbility, TercioEvent, TercioProjectile, TercioResult, TercioUnit};

/// A match: played here, read from a replay, or shared over the network.
pub struct TercioMatch {
    pub(crate) source: Source,
    pub(crate) viewer: Viewer,
    /// Kept from the first time that positions are read.
    pub(crate) trail: Option<Trail>,
    pub(crate) lent: Lent,
    has_panicked: bool,
}

pub(crate) enum Source {
    Local(Box<Local>),
    Replay(Box<Playback>),
    Network(Box<Seat>),
}

pub(crate) struct Local {
    pub scenario: Scenario,
    pub sim: Sim,
    pub driver: Driver,
    pub recorder: Option<Recorder>,
    pub last_tick: u32,
}

pub(crate) struct Seat {
    pub session: Session,
    pub notices: VecDeque<String>,
}

/// Whose fog the views have.
#[derive(Clone, Copy)]
pub(crate) enum Viewer {
    /// The network seat's, if there is one.
    Own,
    Chosen(Option<PlayerId>),
}

/// The match, as the viewer may know it.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub sim: &'a Sim,
    pub view: Option<PlayerView<'a>>,
}

/// What each function last gave out.
#[derive(Default)]
pub(crate) struct Lent {
    pub instance: Vec<u64>,
    pub units: Vec<TercioUnit>,
    pub attributes: Vec<f32>,
    pub abilities: Vec<TercioAbility>,
    pub ability_texts: Texts,
    pub projectiles: Vec<TercioProjectile>,
    pub terrain: Vec<u8>,
    pub fog: Vec<u8>,
    pub events: Vec<TercioEvent>,
    pub event_texts: Texts,
    pub snapshot: Vec<u8>,
    /// By kind and id, and never let go.
    pub names: BTreeMap<(u32, u32), CString>,
    pub hash: Texts,
    pub status: Texts,
    pub ticket: Texts,
    pub notice: Texts,
}

/// Ends a match and its recording. A guest keeps its seat, and a host ends the match for all,
/// which may take two seconds. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_free(game: Option<Box<TercioMatch>>) {
    guard(|| {
        game.filter(|game| !game.has_panicked).map_or(Ok(()), |mut it| it.source.finish_recording())
    });
}

impl TercioMatch {
    pub(crate) fn new(source: Source) -> Box<Self> {
        Box::new(Self {
            source,
            viewer: Viewer::Own,
            trail: None,
            lent: Lent::default(),
            has_panicked: false,
        })
    }
}

/// Runs a call on a match. One that panics may leave it half changed, so it is then shut.
pub(crate) fn with(
    game: Option<&mut TercioMatch>,
    body: impl FnOnce(&mut TercioMatch) -> Outcome,
) -> TercioResult {
    guard(|| {
        let game = present(game)?;
        if mem::replace(&mut game.has_panicked, true) {
            return Err(TercioResult::Panic.because("an earlier call on this match panicked"));
        }
        let outcome = body(game);
        game.has_panicked = false;
        outcome
    })
}

/// Runs a call that only looks.
pub(crate) fn look(
    game: Option<&mut TercioMatch>,
    body: impl FnOnce(Sight, &mut Lent) -> Outcome,
) -> TercioResult {
    with(game, |game| body(game.source.sight(game.viewer)?, &mut game.lent))
}

impl Source {
    pub fn sim(&self) -> Outcome<&Sim> {
        match self {
            Self::Local(local) => Ok(&local.sim),
            Self::Replay(playback) => Ok(playback.sim()),
            Self::Network(seat) => seat.session.sim().ok_or_else(|| seat.not_ready()),
        }
    }

    pub fn scenario(&self) -> Outcome<&Scenario> {
        match self {
            Self::Local(local) => Ok(&local.scenario),
            Self::Replay(playback) => Ok(playback.scenario()),
            Self::Network(seat) => {
                seat.session.scenario().map(|it| &**it).ok_or_else(|| seat.not_ready())
            }
        }
    }

    pub fn sight(&self, viewer: Viewer) -> Outcome<Sight<'_>> {
        let player = match (viewer, self) {
            (Viewer::Chosen(player), _) => player,
            (Viewer::Own, Self::Network(seat)) => seat.session.player(),
            (Viewer::Own, _) => None,
        };
        self.sim().map(|sim| Sight { sim, view: player.map(|player| sim.view(player)) })
    }

    pub fn player(&self, number: u32) -> Outcome<PlayerId> {
        let exists = (number as usize) < self.sim()?.rules().names().players.len();
        exists
            .then_some(PlayerId(number as u8))
            .ok_or_else(|| bad_argument(format!("there is no player {number}")))
    }
}

impl Seat {
    pub fn not_ready(&self) -> Failure {
        TercioResult::NotReady.because(format!("not in a match: {}", self.session.status()))
    }
}

impl Sight<'_> {
    pub fn attribute(self, entity: Entity, attribute: AttributeId) -> Option<Fx> {
        self.view.map_or_else(
            || self.sim.attribute(entity, attribute),
            |view| view.attribute(entity, attribute),
        )
    }

    pub fn sees(self, entity: Entity) -> bool {
        self.view.is_none_or(|view| view.sees(entity))
    }
}
