//! A peer's replay, which cannot begin until the peer has a state.

use std::io::Write;
use std::mem;

use tercio_genres::Scenario;
use tercio_replay::{Error, Header, Recorder};
use tercio_sim::{Command, Sim};

use crate::Roster;
use crate::roster::record_bots;

/// Where a replay is written.
pub type Sink = Box<dyn Write + Send>;

pub enum Recording {
    Off,
    Waiting(Sink),
    Running(Recorder<Sink>),
    /// It has failed, and that has been told.
    Failed(Recorder<Sink>),
}

impl Recording {
    pub fn start(&mut self, scenario: &Scenario, roster: &Roster, sim: &mut Sim) {
        *self = match mem::replace(self, Self::Off) {
            Self::Waiting(sink) => {
                let mut header = Header::new(scenario, sim);
                record_bots(roster.seats.iter().map(|seat| &seat.occupant), &mut header.metadata);
                Self::Running(Recorder::in_background(sink, header, sim))
            }
            other => other,
        };
    }

    pub fn restored(&mut self, sim: &mut Sim) {
        if let Self::Running(recorder) = self {
            recorder.restored(sim);
        }
    }

    /// Gives what went wrong, once.
    pub fn record(&mut self, commands: &[Command], sim: &mut Sim) -> Option<String> {
        let Self::Running(recorder) = self else { return None };
        recorder.record(commands, sim);
        let trouble = format!("{}; the rest of the match is not recorded", recorder.error()?);
        if let Self::Running(recorder) = mem::replace(self, Self::Off) {
            *self = Self::Failed(recorder);
        }
        Some(trouble)
    }

    pub fn finish(&mut self, sim: &mut Sim) -> Result<(), Error> {
        match mem::replace(self, Self::Off) {
            Self::Running(recorder) | Self::Failed(recorder) => {
                Ok(recorder.finish(sim)?.flush()?)
            }
            Self::Off | Self::Waiting(_) => Ok(()),
        }
    }
}
