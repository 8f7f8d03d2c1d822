//! Saved states to look at: one machine's, or both sides of a desync.

use serde_json::{Value, json};
use tercio_genres::{Game, Scenario};
use tercio_replay::{Bundle, Difference, Error, Report, SavedState, adapt};
use tercio_sim::{Entity, Sim, Snapshot, World};

use crate::lens::UnitId;
use crate::point;

/// The page lists no more differences than this; `tercio diff --all` has the rest.
const LISTED_DIFFERENCES: usize = 200;

pub struct Evidence {
    pub scenario: Scenario,
    /// Sorted.
    pub differing: Vec<Entity>,
    /// Which of the states is shown.
    pub side: usize,
    states: Vec<(&'static str, Sim)>,
    report: Option<Report>,
}

impl Evidence {
    pub fn of_state(state: SavedState, game: &Game) -> Result<Self, Error> {
        Self::new(&state, None, game)
    }

    pub fn of_bundle(bundle: Bundle, game: &Game) -> Result<Self, Error> {
        let report = bundle.compare(game)?;
        let differing = report.entities.iter().map(|notes| notes.entity).collect();
        let states = Self::new(&bundle.here, Some(&bundle.there), game)?;
        Ok(Self { differing, report: Some(report), ..states })
    }

    fn new(here: &SavedState, there: Option<&Snapshot>, game: &Game) -> Result<Self, Error> {
        let scenario = game.compile(&here.header.sources)?;
        let restored = |state: &Snapshot| {
            let mut sim = Sim::new(scenario.rules.clone(), here.header.metadata.seed);
            let result = sim.restore(&*adapt(state, &sim.snapshot())?);
            result.map(|()| sim).map_err(|reason| Error::Restore { tick: here.tick, reason })
        };
        let mut states = vec![("Here", restored(&here.state)?)];
        // A desync can leave the other state too broken to load; its values are still listed.
        for (name, state) in [("There", there), ("Tick before", here.before.as_ref())] {
            states.extend(state.and_then(|state| restored(state).ok()).map(|sim| (name, sim)));
        }
        Ok(Self { scenario, differing: Vec::new(), side: 0, states, report: None })
    }

    pub fn world(&self) -> &World {
        &self.states[self.side].1
    }

    pub fn turn_to(&mut self, side: usize) {
        self.side = side.min(self.states.len() - 1);
    }

    /// What the page needs once.
    pub fn describe(&self) -> Value {
        let difference = |it: &Difference| {
            let at = it.entity.and_then(|entity| self.states[0].1.position(entity));
            json!({
                "unit": it.entity.map(UnitId::of), "at": at.map(point), "subject": it.subject,
                "name": it.name, "here": it.here, "there": it.there, "writtenBy": it.written_by,
            })
        };
        let report = self.report.as_ref().map(|report| {
            let listed = report.differences.iter().take(LISTED_DIFFERENCES);
            json!({
                "tick": report.tick,
                "count": report.differences.len(),
                "differences": listed.map(difference).collect::<Value>(),
                "notes": report.notes,
            })
        });
        json!({"sides": self.states.iter().map(|state| state.0).collect::<Value>(), "report": report})
    }
}
