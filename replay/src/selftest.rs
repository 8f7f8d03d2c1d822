//! Hunts for nondeterminism on one machine, by playing a match beside a badly treated twin.

use std::hint::black_box;
use std::sync::Arc;

use tercio_genres::{Game, Scenario};
use tercio_sim::rules::{Filter, Shape};
use tercio_sim::{Entity, Fx, Sim, Snapshot, StateHash, World};

use crate::{Bundle, Driver, Error, Header, RecentCommands, Report, SavedState};

const TWIN_THREADS: usize = 3;
/// In a larger world, each tick looks at the next so many.
const UNITS_LOOKED_AT: usize = 16;
/// A saved state goes through its bytes this often. Most of those are names, which never change.
const TICKS_PER_ENCODING: u32 = 32;

/// Plays a scenario beside a twin that is saved and restored before every tick, drops its caches,
/// uses other threads and instructions, and is queried from every viewpoint.
///
/// The twin moves between two simulations with separately installed plugins. Each sees every
/// second tick, so whatever a plugin remembers outside the state goes wrong.
///
/// ```
/// # let game = tercio_genres::Game::default();
/// let scenario = game.load_str("{Name: Solo, Packs: [skirmish], Placements: [{Controller: Soldier}]}")?;
/// let result = tercio_replay::SelfTest::new(&game, &scenario).ticks(50).run(|_| {})?;
/// assert!(result.failure.is_none(), "{result}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SelfTest<'a> {
    game: &'a Game,
    scenario: &'a Scenario,
    seed: u64,
    ticks: u32,
    driver: Option<Driver>,
    look: Box<dyn FnMut(&World) + 'a>,
}

/// How a self-test went.
#[derive(Clone, Debug)]
pub struct SelfTestResult {
    /// How many ticks were played.
    pub ticks: u32,
    /// The match's last hash.
    pub hash: StateHash,
    /// The first difference, with the match as "here" and the twin as "there", and its evidence.
    pub failure: Option<(Report, Bundle)>,
}

impl<'a> SelfTest<'a> {
    /// A test of the whole match, with the scenario's seed, scripted commands and bots.
    pub fn new(game: &'a Game, scenario: &'a Scenario) -> Self {
        let look = Box::new(|_: &World| {});
        Self { game, scenario, seed: scenario.seed, ticks: u32::MAX, driver: None, look }
    }

    /// Plays with this seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops at this tick, if the match has not ended by then.
    pub fn ticks(self, ticks: u32) -> Self {
        Self { ticks, ..self }
    }

    /// Takes the commands from this driver, which sees the match and never the twin.
    pub fn driver(self, driver: Driver) -> Self {
        Self { driver: Some(driver), ..self }
    }

    /// Also puts a game's own queries to the twin, before every tick.
    pub fn looking(self, look: impl FnMut(&World) + 'a) -> Self {
        Self { look: Box::new(look), ..self }
    }

    /// Plays, and tells `progress` of each tick.
    pub fn run(mut self, mut progress: impl FnMut(u32)) -> Result<SelfTestResult, Error> {
        let mut sim = Sim::new(Arc::clone(&self.scenario.rules), self.seed);
        let mut driver = match self.driver.take() {
            Some(driver) => driver,
            None => Driver::new(self.scenario).with_bots(self.game, self.scenario, self.seed)?,
        };
        let (mut twin, mut resting) = (self.twin()?, self.twin()?);
        let (mut before, mut commands, mut earlier) = (None, Vec::new(), RecentCommands::default());

        while sim.hash() == twin.hash() {
            let tick = sim.tick();
            if tick >= self.ticks || sim.outcome().is_some() {
                return Ok(SelfTestResult { ticks: tick, hash: sim.hash(), failure: None });
            }
            let mut saved = twin.snapshot();
            if tick.is_multiple_of(TICKS_PER_ENCODING) {
                let mut bytes = Vec::new();
                saved.encode(&mut bytes);
                saved = Snapshot::decode(&bytes).expect("a snapshot decodes as it was encoded");
            }
            std::mem::swap(&mut twin, &mut resting);
            twin.restore(&saved).map_err(|reason| Error::Restore { tick, reason })?;
            before = Some(saved);
            twin.drop_caches();
            look_around(&twin);
            (self.look)(&twin);

            earlier.add(tick, &commands);
            commands = driver.step(&mut sim).to_vec();
            twin.step(&commands);
            progress(sim.tick());
        }
        let (header, tick) = (Header::new(self.scenario, &sim), sim.tick());
        let here = SavedState { header, tick, state: sim.snapshot(), before, commands, earlier };
        let bundle = Bundle { here, there: twin.snapshot() };
        let mut report = bundle.compare(self.game)?;
        if report.is_same() {
            report.notes.push("the states are equal and their hashes are not".into());
        }
        Ok(SelfTestResult { ticks: tick, hash: sim.hash(), failure: Some((report, bundle)) })
    }

    fn twin(&self) -> Result<Sim, Error> {
        let mut twin = Sim::new(self.game.compile(&self.scenario.sources)?.rules, self.seed);
        twin.force_threads(TWIN_THREADS);
        twin.use_baseline_instructions();
        Ok(twin)
    }
}

impl std::fmt::Display for SelfTestResult {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ticks = self.ticks;
        let Some((report, _)) = &self.failure else {
            return write!(f, "the match and its twin agree for {ticks} ticks: {}", self.hash);
        };
        writeln!(f, "the match (here) and its twin (there) part at tick {ticks}")?;
        report.fmt(f)
    }
}

/// Asks whatever a renderer or a bot can, as each player and as some of the units.
fn look_around(world: &World) {
    for (player, _) in world.rules().names().players.iter() {
        let view = world.view(player);
        black_box((view.events().last(), view.remembered().last(), view.projectiles().last()));
        black_box(view.units().nth(UNITS_LOOKED_AT));
    }
    let players = world.rules().names().players.iter();
    let commanders: Vec<Entity> = players.map(|(player, _)| world.commander(player)).collect();
    let units: Vec<Entity> = world.units().collect();
    let first = (world.tick() as usize).wrapping_mul(UNITS_LOOKED_AT) % units.len().max(1);
    let chosen = units.iter().cycle().skip(first).take(UNITS_LOOKED_AT.min(units.len()));
    let (filter, range) = (Filter::default(), Fx::from_int(3));
    for &entity in commanders.iter().chain(chosen) {
        black_box((world.attributes(entity).last(), world.tags(entity).last()));
        black_box((world.effects(entity).last(), world.active_action_sets(entity).last()));
        black_box((world.running_tasks(entity).last(), world.queued_orders(entity).last()));
        black_box((world.is_busy(entity), world.passengers(entity).last()));
        for grant in world.abilities(entity) {
            black_box(world.ability_status(entity, grant.ability));
        }
        let Some(position) = world.position(entity) else { continue };
        black_box(world.find_units(entity, position, &Shape::Circle(range), &filter));
        for &viewer in &commanders {
            black_box(world.relation(viewer, entity));
            let nearest = world.find_nearest(viewer, position, range, &filter);
            black_box(nearest.map(|other| world.are_in_range(entity, other, range)));
        }
    }
}
