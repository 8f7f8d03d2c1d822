//! Plays one game of a plan again, into a replay.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use tercio_replay::{Header, Overwrite, Recorder};
use tercio_sim::Sim;

use super::{Plan, Trial};
use crate::Error;
use crate::play::{driver, panic_message};

/// A game that was recorded.
pub enum Recorded {
    /// It ended, in this state.
    Ended(Box<Sim>),
    /// It panicked with this message. The replay has the ticks before that.
    Panicked(String),
}

impl Plan {
    /// Records the game that a row's `id` names. The plan must have the options that it had then.
    pub fn record(&self, id: &str, path: &Path, overwrite: Overwrite) -> Result<Recorded, Error> {
        let unknown = || Error::Request(format!("`{id}` is not the id of a game of this plan"));
        let (trial, rest) = id.trim().split_once('g').ok_or_else(unknown)?;
        let game = rest.split('-').next().and_then(|game| game.parse().ok()).ok_or_else(unknown)?;
        let trial = self.trial_with_id(trial).ok_or_else(unknown)?;
        if trial.game_id(game) != id.trim() {
            return Err(Error::Request(format!(
                "`{id}` was played with another plan, packs or options"
            )));
        }
        let (case, seed) = (&trial.case, trial.case.seed_of(game));
        let scenario = &case.seatings[case.seating_of(game)].scenario;
        let play = || {
            let mut sim = Sim::new(Arc::clone(&scenario.rules), seed);
            let mut driver = driver(&self.game, scenario, seed);
            let mut header = Header::new(scenario, &sim);
            header.metadata.notes.insert("balance game".into(), id.trim().into());
            let mut recorder = Recorder::create(path, overwrite, header, &mut sim)?;
            while sim.outcome().is_none() {
                let commands = driver.step(&mut sim);
                recorder.record(commands, &mut sim);
            }
            recorder.finish(&mut sim).map(|_| Recorded::Ended(Box::new(sim)))
        };
        let recorded = catch_unwind(AssertUnwindSafe(play));
        let recorded =
            recorded.unwrap_or_else(|panic| Ok(Recorded::Panicked(panic_message(&*panic))));
        recorded.map_err(|error| Error::in_file(path, error))
    }

    fn trial_with_id(&self, id: &str) -> Option<Trial> {
        let listed = self.trials.iter().find(|trial| trial.id == id).cloned();
        listed
            .or_else(|| self.tunings.iter().find_map(|tuning| tuning.probe_with_id(&self.game, id)))
    }
}
