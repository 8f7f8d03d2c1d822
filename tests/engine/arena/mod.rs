//! A match that a test can give orders in by name.

pub mod text;
pub mod walking;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use tercio_genres::{Game, Scenario};
use tercio_sim::{AbilityRef, Command, Entity, Event, Fx, Refusal, Sim, Target, Vec2};

pub const MOVE: &str = "Ability.Movement.Move";
pub const ATTACK_MOVE: &str = "Ability.Movement.AttackMove";
pub const STOP: &str = "Ability.Movement.Stop";
pub const ATTACK: &str = "Ability.Attack.Basic";

pub struct Arena {
    pub sim: Sim,
    pub scenario: Scenario,
    /// For the next tick, after the scenario's own.
    pub commands: Vec<Command>,
}

/// Settings for a quick, repeatable property test.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn at(x: i32, y: i32) -> Target {
    Target::Point(Vec2::new(x, y))
}

impl Arena {
    pub fn load(yaml: &str) -> Self {
        Self::of(Game::default().load_str(yaml).unwrap())
    }

    pub fn of(scenario: Scenario) -> Self {
        let sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
        Self { sim, scenario, commands: Vec::new() }
    }

    /// Red and blue on 64 x 64 open cells with no victory. `rest` continues `Placements:`.
    pub fn open_field(rest: &str) -> Self {
        Self::on_map("{Width: 64, Height: 64}", rest)
    }

    pub fn on_map(map: &str, rest: &str) -> Self {
        Self::load(&format!(
            "Name: Test\nPacks: [skirmish]\nMap: {map}\nVictory: None\n\
             Players: [{{Name: red}}, {{Name: blue}}]\nPlacements:{rest}"
        ))
    }

    /// Another simulation of the same scenario, at tick 0.
    pub fn twin(&self) -> Self {
        let sim = Sim::new(Arc::clone(&self.scenario.rules), self.seed());
        Self { sim, scenario: self.scenario.clone(), commands: Vec::new() }
    }

    pub fn all(&self, id: &str) -> Vec<Entity> {
        self.scenario.instance(id).to_vec()
    }

    pub fn unit(&self, id: &str) -> Entity {
        self.all(id)[0]
    }

    pub fn ability(&self, name: &str) -> AbilityRef {
        let names = self.rules().names();
        let by_name = names.abilities.id(name).map(AbilityRef::Id);
        by_name.or_else(|_| names.tags.id(name).map(AbilityRef::Tag)).unwrap()
    }

    /// Has the units' owner give a command in the next tick.
    pub fn order(&mut self, id: &str, ability: &str, target: Target) -> &mut Command {
        let player = self.player_of(self.unit(id)).unwrap();
        self.commands.push(Command::new(player, self.all(id), self.ability(ability), target));
        self.commands.last_mut().unwrap()
    }

    pub fn target(&self, id: &str) -> Target {
        Target::Entity(self.unit(id))
    }

    pub fn step(&mut self) {
        let mut commands = self.scenario.commands_at(self.tick()).to_vec();
        commands.append(&mut self.commands);
        self.sim.step(&commands);
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Steps at least once, and gives the tick on which `is_done` first holds.
    #[track_caller]
    pub fn run_until(&mut self, most_ticks: u32, is_done: impl Fn(&Self) -> bool) -> u32 {
        for _ in 0..most_ticks {
            self.step();
            if is_done(self) {
                return self.tick();
            }
        }
        panic!("not done within {most_ticks} ticks");
    }

    pub fn is_idle(&self, id: &str) -> bool {
        self.all(id).into_iter().all(|unit| !self.is_busy(unit))
    }

    pub fn lives(&self, id: &str) -> bool {
        self.is_alive(self.unit(id))
    }

    pub fn place_of(&self, id: &str) -> Vec2 {
        self.position(self.unit(id)).unwrap()
    }

    pub fn value(&self, id: &str, attribute: &str) -> Fx {
        self.value_of(self.unit(id), attribute)
    }

    pub fn value_of(&self, entity: Entity, attribute: &str) -> Fx {
        self.attribute(entity, self.rules().names().attributes.id(attribute).unwrap()).unwrap()
    }

    /// The last tick's.
    pub fn refusals(&self) -> Vec<Refusal> {
        let reason = |event: &Event| match *event {
            Event::Refused { reason, .. } => Some(reason),
            _ => None,
        };
        self.events().iter().filter_map(reason).collect()
    }
}

impl Deref for Arena {
    type Target = Sim;
    fn deref(&self) -> &Sim {
        &self.sim
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}
