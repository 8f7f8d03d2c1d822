//! Plays games. A worker keeps its worlds from one to the next, and hashes only a last tick.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tercio_genres::{Game, Scenario};
use tercio_replay::Driver;
use tercio_sim::rules::Id;
use tercio_sim::{Outcome, Sim, StateHash, World};

use crate::{Case, Error};

/// Enough for a case and its baseline, each either way round.
const KEPT_WORLDS: usize = 4;

/// Plays jobs, on one thread.
pub struct Worker {
    game: Game,
    worlds: Vec<Sim>,
}

/// The results of a job.
#[derive(Default, Serialize, Deserialize)]
pub struct Played {
    /// For each of the job's cases: its key, and its games.
    pub(crate) cases: Vec<(String, Vec<Record>)>,
    pub(crate) seconds: f64,
}

/// All that is kept of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub ending: Ending,
    pub ticks: u32,
    #[serde(with = "hex")]
    pub hash: StateHash,
    /// Equal for games that went alike. The hash cannot tell that, because it covers the seed.
    pub course: u64,
    /// By column; empty after a panic.
    pub row: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    /// By this side.
    Won(usize),
    Draw,
    TimedOut,
    Panicked(String),
}

impl Worker {
    /// `game` supplies the bots.
    pub fn new(game: Game) -> Self {
        Self { game, worlds: Vec::new() }
    }

    /// Plays these games of each case.
    pub fn play(&mut self, cases: &[Arc<Case>], games: Range<u64>) -> Played {
        let start = Instant::now();
        let of_case = |case: &Arc<Case>| {
            (case.key().to_owned(), games.clone().map(|game| self.play_one(case, game)).collect())
        };
        let cases = cases.iter().map(of_case).collect();
        Played { cases, seconds: start.elapsed().as_secs_f64() }
    }

    pub(crate) fn play_one(&mut self, case: &Case, game: u64) -> Record {
        let mut ticks = 0;
        let played = catch_unwind(AssertUnwindSafe(|| self.play_through(case, game, &mut ticks)));
        played.unwrap_or_else(|panic| {
            // A world that was left in the middle of a tick cannot be trusted, even after a reset.
            self.worlds.clear();
            let ending = Ending::Panicked(panic_message(&*panic));
            Record { ending, ticks, hash: StateHash::default(), course: 0, row: Vec::new() }
        })
    }

    fn play_through(&mut self, case: &Case, game: u64, ticks: &mut u32) -> Record {
        let (seating, seed) = (&case.seatings[case.seating_of(game)], case.seed_of(game));
        let mut driver = driver(&self.game, &seating.scenario, seed);
        let sim = self.world_for(&seating.scenario, seed);
        let mut row = vec![0; case.layout.columns.len()];
        let outcome = loop {
            *ticks += 1;
            driver.step(sim);
            seating.meter.observe(sim, &mut row);
            if let Some(outcome) = sim.outcome() {
                break outcome;
            }
        };
        seating.meter.finish(sim, &case.layout, &mut row);
        let ending = match outcome {
            Outcome::Won(team) => Ending::Won(seating.meter.side_of_team[team.index()]),
            Outcome::Draw => Ending::Draw,
            Outcome::TimedOut => Ending::TimedOut,
        };
        Record { ending, ticks: *ticks, hash: sim.hash(), course: course(sim, &row), row }
    }

    fn world_for(&mut self, scenario: &Scenario, seed: u64) -> &mut Sim {
        let kept = self.worlds.iter().position(|sim| Arc::ptr_eq(sim.rules(), &scenario.rules));
        if let Some(kept) = kept {
            self.worlds[kept].reset(seed);
            return &mut self.worlds[kept];
        }
        self.worlds.truncate(KEPT_WORLDS - 1);
        self.worlds.insert(0, Sim::new(Arc::clone(&scenario.rules), seed));
        &mut self.worlds[0]
    }
}

impl Played {
    /// For sending to the machine that holds the session.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        tercio_sim::codec::encode(self, &mut bytes);
        bytes
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        let played = tercio_sim::codec::decode::<_, { 1 << 30 }>(&mut bytes);
        played.map_err(|error| Error::Request(format!("these bytes are not results: {error}")))
    }
}

impl Record {
    pub fn panicked(&self) -> bool {
        matches!(self.ending, Ending::Panicked(_))
    }

    /// Whether it can be a game of a case with so many columns and sides.
    pub fn fits(&self, columns: usize, sides: usize) -> bool {
        match self.ending {
            Ending::Panicked(_) => true,
            Ending::Won(side) if side >= sides => false,
            _ => self.row.len() == columns,
        }
    }
}

/// The scenario's script and bots.
pub(crate) fn driver(game: &Game, scenario: &Scenario, seed: u64) -> Driver {
    Driver::new(scenario).with_bots(game, scenario, seed).expect("a case has only known bots")
}

pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
}

/// Mixes the measurements with where everyone ended up. Zeros are left out, so that a pack with
/// one more kind of unit, and so more columns, can give the same.
fn course(world: &World, row: &[i64]) -> u64 {
    let places = world.positions().iter().flat_map(|at| [at.x.to_bits(), at.y.to_bits()]);
    let words = places.chain(row.iter().copied()).filter(|&word| word != 0);
    words.fold(0, |mix, word| {
        (mix.rotate_left(23) ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use tercio_sim::StateHash;

    pub fn serialize<S: Serializer>(hash: &StateHash, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&blake3::Hash::from(hash.0).to_hex())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<StateHash, D::Error> {
        let hash = blake3::Hash::from_hex(String::deserialize(from)?).map_err(D::Error::custom)?;
        Ok(StateHash(hash.into()))
    }
}
