//! Samples a replay for its graphs, on a thread of its own.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde::Serialize;
use tercio_genres::Scenario;
use tercio_genres::presentation::Measure;
use tercio_genres::view::decimal;
use tercio_replay::Playback;

const SAMPLES: u32 = 240;

pub struct Graphs {
    incoming: Receiver<Sample>,
    samples: Vec<Sample>,
}

#[derive(Serialize)]
pub struct Sample {
    tick: u32,
    /// By graph, then by player.
    values: Vec<Vec<f64>>,
}

impl Graphs {
    /// It stops at any damage, which the viewer reports when it gets there itself.
    pub fn start(mut playback: Playback) -> Self {
        let (send, incoming) = mpsc::channel();
        thread::spawn(move || {
            let (measures, ticks) = (measures(playback.scenario()), playback.replay().ticks());
            let stride = ((ticks.end() - ticks.start()) / SAMPLES).max(1) as usize;
            let last = *ticks.end();
            for tick in ticks.step_by(stride).chain([last]) {
                playback.seek(tick).ok()?;
                let world = playback.sim();
                let players = || world.rules().names().players.iter().map(|player| player.0);
                let row = |it: &Measure| players().map(|id| decimal(it.value(world, id))).collect();
                send.send(Sample { tick, values: measures.iter().map(row).collect() }).ok()?;
            }
            Some(())
        });
        Self { incoming, samples: Vec::new() }
    }

    /// Those taken so far.
    pub fn samples(&mut self) -> &[Sample] {
        self.samples.extend(self.incoming.try_iter());
        &self.samples
    }
}

/// A pack that names no graphs gets a count of units.
pub fn measures(scenario: &Scenario) -> Vec<Measure> {
    match &scenario.presentation.graphs {
        none if none.is_empty() => vec![Measure { name: "Units".into(), ..Measure::default() }],
        graphs => graphs.clone(),
    }
}
