//! What there is to show: a replay, saved states, or a seat in a running match.

use std::path::Path;

use tercio_genres::{Game, Scenario};
use tercio_replay::{Bundle, Error, FileKind, Playback, Replay, SavedState};
use tercio_sim::rules::PlayerId;
use tercio_sim::{Command, World};

use crate::evidence::Evidence;
use crate::graphs::Graphs;

/// Why showing had to stop.
pub type Failure = Box<dyn std::error::Error>;

/// A player's place in a match that is being played, here or over a network.
pub trait Seat {
    /// What is being played.
    fn scenario(&self) -> &Scenario;

    /// The match as it stands.
    fn world(&self) -> &World;

    /// Who sits here; nobody for a spectator, who sees everything.
    fn player(&self) -> Option<PlayerId>;

    /// Puts a command into a coming tick.
    fn send(&mut self, command: Command);

    /// Plays one tick if there is one to play, without waiting, and says whether it did.
    fn step(&mut self) -> Result<bool, Failure>;

    /// Whether no tick will follow.
    fn is_over(&self) -> bool;

    /// Where others set the pace, whether their clock is running. By default the page sets it.
    fn shared_clock(&self) -> Option<bool> {
        None
    }

    /// Asks that the shared clock run, or pause.
    fn set_shared_clock(&mut self, _is_running: bool) {}

    /// What the player should know just now, such as that others have yet to join.
    fn notice(&self) -> Option<String> {
        None
    }

    /// What has happened since the last call that the player should be told once.
    fn take_news(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// Something for a [`Viewer`](crate::Viewer) to present.
pub struct Show<'a>(pub(crate) Subject<'a>);

pub(crate) enum Subject<'a> {
    Replay(Box<Playback>, Graphs),
    Evidence(Box<Evidence>),
    Seat(&'a mut dyn Seat),
}

impl<'a> Show<'a> {
    /// A replay, a desync bundle or a saved state.
    pub fn open(path: &Path, game: &Game) -> Result<Self, Error> {
        let evidence = match FileKind::of(path)? {
            FileKind::Replay => return Self::replay(&Replay::open(path)?, game),
            FileKind::State => Evidence::of_state(SavedState::open(path)?, game)?,
            FileKind::Bundle => Evidence::of_bundle(Bundle::open(path)?, game)?,
        };
        Ok(Self(Subject::Evidence(Box::new(evidence))))
    }

    /// A replay. Another thread plays it through once, for the graphs.
    pub fn replay(replay: &Replay, game: &Game) -> Result<Self, Error> {
        let [shown, sampled] = [Playback::new(replay, game)?, Playback::new(replay, game)?];
        Ok(Self(Subject::Replay(Box::new(shown), Graphs::start(sampled))))
    }

    /// A match to play.
    pub fn seat(seat: &'a mut dyn Seat) -> Self {
        Self(Subject::Seat(seat))
    }
}

impl Subject<'_> {
    pub fn scenario(&self) -> &Scenario {
        match self {
            Self::Replay(playback, _) => playback.scenario(),
            Self::Evidence(evidence) => &evidence.scenario,
            Self::Seat(seat) => seat.scenario(),
        }
    }

    pub fn world(&self) -> &World {
        match self {
            Self::Replay(playback, _) => playback.sim(),
            Self::Evidence(evidence) => evidence.world(),
            Self::Seat(seat) => seat.world(),
        }
    }

    pub fn seat(&self) -> Option<&dyn Seat> {
        if let Self::Seat(seat) = self { Some(&**seat) } else { None }
    }

    pub fn evidence(&self) -> Option<&Evidence> {
        if let Self::Evidence(evidence) = self { Some(evidence) } else { None }
    }

    pub fn shared_clock(&self) -> Option<bool> {
        self.seat()?.shared_clock()
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.seat()?.player()
    }
}
