//! One match.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use tercio_genres::document::unknown;
use tercio_genres::view::decimal;
use tercio_replay::Driver;
use tercio_sim::rules::{Id, NameTable, Names};
use tercio_sim::{AbilityRef, Command, Entity, Event, Fx, Mode, Outcome, Snapshot, Target, Vec2};

use crate::scenario::Scenario;
use crate::{GAME, arrays, locked, refused, thread_count};

/// How long a run goes without looking for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// The clock is read after this many ticks, which in a small match are cheaper than reading it.
const TICKS_PER_LOOK: u32 = 8;

#[pyclass(module = "tercio")]
pub struct Sim {
    #[pyo3(get)]
    scenario: Py<Scenario>,
    has_bots: bool,
    sim: tercio_sim::Sim,
    driver: Mutex<Driver>,
}

#[pymethods]
impl Sim {
    #[new]
    #[pyo3(signature = (scenario, seed = None, *, bots = true, threads = 1))]
    fn new(
        scenario: Py<Scenario>,
        seed: Option<u64>,
        bots: bool,
        threads: usize,
    ) -> PyResult<Self> {
        let threads = thread_count(threads)?;
        let loaded = &scenario.get().0;
        let mut sim = tercio_sim::Sim::new(Arc::clone(&loaded.rules), seed.unwrap_or(loaded.seed));
        sim.set_threads(threads);
        let mut new = Self { scenario, has_bots: bots, sim, driver: Mutex::default() };
        new.seat_driver().map(|()| new)
    }

    #[pyo3(signature = (seed = None))]
    fn reset(&mut self, seed: Option<u64>) -> PyResult<()> {
        self.sim.reset(seed.unwrap_or(self.sim.seed()));
        self.seat_driver()
    }

    #[pyo3(signature = (ticks = 1))]
    fn step(&mut self, py: Python<'_>, ticks: u32) -> PyResult<()> {
        self.advance(py, ticks, false)
    }

    fn run(&mut self, py: Python<'_>) -> PyResult<Option<&str>> {
        self.advance(py, u32::MAX, true)?;
        Ok(self.winner())
    }

    #[pyo3(signature = (player, ability, units = None, target = None, *, value = None, mode = "now"))]
    fn command(
        &mut self,
        player: &str,
        ability: &str,
        units: Option<&Bound<'_, PyAny>>,
        target: Option<&Bound<'_, PyAny>>,
        value: Option<f64>,
        mode: &str,
    ) -> PyResult<()> {
        let (names, units) = (self.sim.rules().names(), units.map(handles).transpose()?);
        let modes = [
            ("now", Mode::Now),
            ("queued", Mode::Queued),
            ("release", Mode::Release),
            ("cancel", Mode::Cancel),
        ];
        let chosen = modes.iter().find(|it| it.0 == mode);
        // To the engine no units mean the commander, which an empty selection does not.
        let is_for_nobody = units.as_ref().is_some_and(Vec::is_empty);
        let command = Command {
            player: id(&names.players, player)?,
            units: units.unwrap_or_default(),
            ability: ability_named(names, ability)?,
            target: target.map_or(Ok(Target::None), aim)?,
            value: value.map(fixed).transpose()?,
            mode: chosen.ok_or_else(|| refused(unknown("mode", mode, modes.map(|it| it.0))))?.1,
        };
        if !is_for_nobody {
            locked(&self.driver)?.queue(command);
        }
        Ok(())
    }

    fn refusals(&self) -> Vec<(&str, u64, String)> {
        let names = self.sim.rules().names();
        let refusal = |event: &Event| match *event {
            Event::Refused { player, entity, reason, .. } => {
                let player = names.players.all().get(player.index()).map_or("", String::as_str);
                Some((player, entity.to_bits(), reason.describe(names)))
            }
            _ => None,
        };
        self.sim.events().iter().filter_map(refusal).collect()
    }

    #[getter]
    fn tick(&self) -> u32 {
        self.sim.tick()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.sim.seed()
    }

    #[getter]
    fn outcome(&self) -> Option<&str> {
        self.sim.outcome().map(|outcome| match outcome {
            Outcome::Won(_) => "win",
            Outcome::Draw => "draw",
            Outcome::TimedOut => "time-out",
        })
    }

    #[getter]
    fn winner(&self) -> Option<&str> {
        let Outcome::Won(team) = self.sim.outcome()? else { return None };
        Some(self.sim.rules().names().teams.name(team))
    }

    fn hash(&mut self) -> String {
        self.sim.hash().to_string()
    }

    fn snapshot(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.sim.snapshot().encode(&mut bytes);
        bytes
    }

    fn restore(&mut self, snapshot: &[u8]) -> PyResult<()> {
        let snapshot = Snapshot::decode(snapshot)
            .map_err(|cause| refused(format!("not a snapshot: {cause}")))?;
        self.sim.restore(&snapshot).map_err(refused)?;
        self.seat_driver()
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        arrays::positions(py, &self.sim)
    }

    fn handles<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        arrays::by_row(py, &self.sim, Entity::to_bits)
    }

    fn alive<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        arrays::by_row(py, &self.sim, |it| {
            self.sim.is_active(it) && self.sim.position(it).is_some()
        })
    }

    fn owners<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i16>> {
        arrays::by_row(py, &self.sim, |it| {
            self.sim.player_of(it).map_or(-1, |player| player.0.into())
        })
    }

    fn controllers<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u16>> {
        arrays::by_row(py, &self.sim, |it| self.sim.controller_of(it).unwrap_or_default().0)
    }

    fn attribute<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let attribute = id(&self.sim.rules().names().attributes, name)?;
        let value = |entity| self.sim.attribute(entity, attribute).map_or(f64::NAN, decimal);
        Ok(arrays::by_row(py, &self.sim, value))
    }

    fn has_tag<'py>(&self, py: Python<'py>, tag: &str) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let tag = id(&self.sim.rules().names().tags, tag)?;
        Ok(arrays::by_row(py, &self.sim, |entity| self.sim.has_tag(entity, tag)))
    }

    fn visible<'py>(&self, py: Python<'py>, player: &str) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let view = self.sim.view(id(&self.sim.rules().names().players, player)?);
        Ok(arrays::by_row(py, &self.sim, |entity| view.sees(entity)))
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyDict>> {
        let columns = pyo3::types::PyDict::new(py);
        for column in self.sim.snapshot().columns {
            columns.set_item(&column.info.name, arrays::stored(py, &column)?)?;
        }
        Ok(columns)
    }

    fn __repr__(&self) -> String {
        format!("<tercio.Sim {:?} at tick {}>", self.scenario.get().0.name, self.sim.tick())
    }
}

impl Sim {
    fn seat_driver(&mut self) -> PyResult<()> {
        let scenario = &self.scenario.get().0;
        let mut driver = Driver::new(scenario);
        if self.has_bots {
            driver = driver.with_bots(&GAME, scenario, self.sim.seed()).map_err(refused)?;
        }
        self.driver = Mutex::new(driver);
        Ok(())
    }

    fn advance(&mut self, py: Python<'_>, mut ticks: u32, stops_at_end: bool) -> PyResult<()> {
        let (sim, driver) = (&mut self.sim, &mut *locked(&self.driver)?);
        let mut play_a_while = || {
            let start = Instant::now();
            while ticks > 0 && !(stops_at_end && sim.outcome().is_some()) {
                driver.step(sim);
                ticks -= 1;
                if ticks % TICKS_PER_LOOK == 1 && start.elapsed() > SIGNAL_INTERVAL {
                    return false;
                }
            }
            true
        };
        while !py.detach(&mut play_a_while) {
            py.check_signals()?;
        }
        Ok(())
    }
}

fn id<I: Id>(table: &NameTable<I>, name: &str) -> PyResult<I> {
    table.id(name).map_err(|_| refused(unknown(I::KIND, name, table.all())))
}

/// One handle, or any number of them.
fn handles(units: &Bound<'_, PyAny>) -> PyResult<Vec<Entity>> {
    match units.try_iter() {
        Ok(each) => each.map(|unit| handle(&unit?)).collect(),
        Err(_) => Ok(vec![handle(units)?]),
    }
}

/// A row's number or a mask would otherwise pass for the handle of a dead unit.
fn handle(unit: &Bound<'_, PyAny>) -> PyResult<Entity> {
    let entity = unit.extract().ok().map(Entity::from_bits).filter(|entity| !entity.is_none());
    entity.ok_or_else(|| refused(format!("{unit} is not a handle; take units from sim.handles()")))
}

fn aim(target: &Bound<'_, PyAny>) -> PyResult<Target> {
    if let Ok([x, y]) = target.extract::<[f64; 2]>() {
        Ok(Target::Point(Vec2::new(fixed(x)?, fixed(y)?)))
    } else {
        let neither = |_| refused(format!("the target {target} is neither (x, y) nor a handle"));
        handle(target).map(Target::Entity).map_err(neither)
    }
}

fn ability_named(names: &Names, name: &str) -> PyResult<AbilityRef> {
    let known = names.abilities.all().iter().chain(names.tags.all()).chain(names.inputs.all());
    names
        .ability_ref(name)
        .ok_or_else(|| refused(unknown("ability, tag or input action", name, known)))
}

/// Through its shortest decimal, so that 0.1 here is 0.1 in a scenario.
fn fixed(number: f64) -> PyResult<Fx> {
    number.to_string().parse().map_err(|_| refused(format!("{number:e} is out of range")))
}
