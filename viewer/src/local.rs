//! A match on this machine: a person in one seat, and bots or the script in the others.

use std::path::Path;
use std::sync::Arc;

use tercio_genres::{Game, Scenario, UnknownBot};
use tercio_replay::{Driver, Error, Header, Overwrite, Recorder};
use tercio_sim::rules::{Id, PlayerId};
use tercio_sim::{Command, Sim, World};

use crate::{Failure, Seat};

/// A [`Seat`] in a match that needs no network.
pub struct LocalMatch {
    scenario: Scenario,
    player: PlayerId,
    sim: Sim,
    driver: Driver,
    recorder: Option<Recorder>,
}

impl LocalMatch {
    /// The person replaces the bot and the scripted commands of this player of the scenario.
    pub fn new(game: &Game, mut scenario: Scenario, player: PlayerId) -> Result<Self, UnknownBot> {
        scenario.bots[player.index()] = None;
        for commands in scenario.commands.values_mut() {
            commands.retain(|command| command.player != player);
        }
        let driver = Driver::new(&scenario).with_bots(game, &scenario, scenario.seed)?;
        let sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
        Ok(Self { scenario, player, sim, driver, recorder: None })
    }

    /// Writes a replay of the rest of the match.
    pub fn record(&mut self, path: &Path, overwrite: Overwrite) -> Result<(), Error> {
        let header = Header::new(&self.scenario, &self.sim);
        self.recorder = Some(Recorder::create(path, overwrite, header, &mut self.sim)?);
        Ok(())
    }

    /// The match as it stands, and whether all of any recording was written.
    pub fn finish(mut self) -> (Sim, Result<(), Error>) {
        let recorded = self.recorder.map_or(Ok(()), |it| it.finish(&mut self.sim).map(drop));
        (self.sim, recorded)
    }
}

impl Seat for LocalMatch {
    fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn world(&self) -> &World {
        &self.sim
    }

    fn player(&self) -> Option<PlayerId> {
        Some(self.player)
    }

    fn send(&mut self, command: Command) {
        self.driver.queue(command);
    }

    fn step(&mut self) -> Result<bool, Failure> {
        if self.is_over() {
            return Ok(false);
        }
        let commands = self.driver.step(&mut self.sim);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(commands, &mut self.sim);
        }
        Ok(true)
    }

    fn is_over(&self) -> bool {
        self.sim.outcome().is_some()
    }

    fn notice(&self) -> Option<String> {
        Some(format!("The recording has stopped: {}", self.recorder.as_ref()?.error()?))
    }
}
