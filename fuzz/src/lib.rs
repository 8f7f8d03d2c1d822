//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};

use tercio_genres::{Game, Scenario};
use tercio_sim::{AbilityRef, Command, Entity, Mode, Sim, Target, Vec2};

/// Larger matches are allowed, and only slow the search.
const MOST_UNITS: usize = 200;
const MOST_CELLS: u32 = 128 * 128;

pub static GAME: LazyLock<Game> = LazyLock::new(Game::default);

/// A small match with fog, buildings, projectiles and queues.
pub static WAR: LazyLock<Scenario> =
    LazyLock::new(|| GAME.load_str(include_str!("../../tests/pinned/scenarios/war.yaml")).unwrap());

pub fn start(scenario: &Scenario) -> Sim {
    Sim::new(Arc::clone(&scenario.rules), scenario.seed)
}

/// Plays the text if it is a small scenario.
pub fn load_and_play(yaml: &str, ticks: u32) {
    let scenario = match GAME.load_str(yaml) {
        Ok(scenario) => scenario,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let setup = scenario.rules.setup();
    let units: usize = setup.placements.iter().map(|placement| placement.count as usize).sum();
    if units <= MOST_UNITS && setup.map.width() * setup.map.height() <= MOST_CELLS {
        play_beside_twin(&scenario, &mut start(&scenario), ticks);
    }
}

/// Plays the script, and has a few units try their abilities in turn.
pub fn play_beside_twin(scenario: &Scenario, sim: &mut Sim, ticks: u32) {
    let mut twin = start(scenario);
    for _ in 0..ticks {
        let units: Vec<Entity> = sim.units().collect();
        if units.len() > MOST_UNITS {
            return;
        }
        let mut commands = scenario.commands_at(sim.tick()).to_vec();
        commands.extend((0..units.len().min(4)).filter_map(|at| attempt(sim, &units, at)));
        twin.restore(&sim.snapshot()).expect("a state that the engine made");
        sim.step(&commands);
        twin.step(&commands);
        assert_eq!(sim.hash(), twin.hash(), "the twin parts at tick {}", sim.tick());
    }
}

fn attempt(sim: &Sim, units: &[Entity], at: usize) -> Option<Command> {
    let (unit, turn) = (units[at], sim.tick() as usize + at);
    let grants = sim.abilities(unit);
    let ability = grants.get(turn / 3 % grants.len().max(1))?.ability;
    sim.ability_status(unit, ability);
    let other = units[turn % units.len()];
    let point = sim.position(other)? + Vec2::new(1, 1);
    let target = [Target::Entity(other), Target::Point(point), Target::None][turn % 3];
    let modes =
        [Mode::Now, Mode::Now, Mode::Now, Mode::Now, Mode::Queued, Mode::Release, Mode::Cancel];
    let command = Command::new(sim.player_of(unit)?, [unit], AbilityRef::Id(ability), target);
    Some(Command { mode: modes[turn % modes.len()], ..command })
}
