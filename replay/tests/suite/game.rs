//! A small game that uses every kind of column, and ways to record it.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use tercio_genres::{Game, Scenario};
use tercio_replay::{Driver, Header, Recorder, Replay, Verification};
use tercio_sim::extension::{Extensions, Plugin};
use tercio_sim::rules::{Names, PlayerId, UnknownName};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Phase, Sim, StateHash, Target, Vec2, record};

pub const BRAWL: &str = "
Name: Brawl
Packs: [soldier, stamina]
Map: {Width: 32, Height: 32}
Victory: None
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [10, 16], Count: 4, Jitter: 0.2}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [22, 16], Count: 3, Jitter: 0.2}
  - {Controller: Witch, InstanceId: witch, Player: blue, Position: [20, 18]}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [24, 16]}
  - {Tick: 3, Player: red, Units: [reds], Ability: GA_Move, Target: [2, 2], Mode: Queued}
  - {Tick: 9, Player: blue, Units: [witch], Ability: GA_Curse}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Witch}
Extends: Soldier
GrantedAbilities: [{AbilityClass: GA_Curse}]
---
$schema: gameplay_ability.json
Name: GA_Curse
TargetType: None
Tasks:
  - {Type: Set, Params: {Variable: Pause, To: 0.75}}
  - Type: ForEach
    Params:
      Radius: 30
      Affiliation: Hostile
      Do:
        - {Type: ApplyEffectToTarget, Params: {EffectClass: GE_Curse}}
        - {Type: WaitDelay, Params: {Duration: Pause}}
---
$schema: gameplay_effect.json
Name: GE_Curse
DurationPolicy: HasDuration
Duration: 30
Modifiers: [{Attribute: MoveSpeed, Operation: Add, Magnitude: -Source.Radius}]
";

record! {
    pub struct Stamina {
        pub spent: Fx,
        pub steps: u32,
        pub rests: u32,
    }
}

/// Counts every unit's ticks, in a column of its own.
pub struct StaminaPlugin {
    pub version: u32,
    pub cost: Fx,
}

impl Plugin for StaminaPlugin {
    fn name(&self) -> &str {
        "stamina"
    }

    fn behaviour_version(&self) -> u32 {
        self.version
    }

    fn install(&self, _: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        if self.version > 2 {
            extensions.add_column::<u64>("weather");
        }
        let (key, cost) = (extensions.add_entity_column::<Stamina>("stamina"), self.cost);
        extensions.add_system("tire", Phase::Movement, move |world| {
            for unit in world.units().collect::<Vec<_>>() {
                world.column_mut(key).update(unit.index, |stamina| {
                    stamina.spent += cost;
                    stamina.steps = stamina.steps.wrapping_add(1);
                });
            }
        });
        Ok(())
    }
}

pub fn game() -> Game {
    game_with(StaminaPlugin { version: 1, cost: Fx::HALF })
}

pub fn game_with(plugin: impl Plugin + 'static) -> Game {
    let soldier =
        tercio_genres::Pack::new("soldier", [("soldier.yaml", include_str!("soldier.yaml"))]);
    let pack = tercio_genres::Pack::new("stamina", [("pack.yaml", "Plugins: [stamina]")]);
    Game::default().with_plugin(plugin).with_pack(soldier).with_pack(pack)
}

pub fn brawl() -> Scenario {
    game().load_str(BRAWL).unwrap()
}

/// A match that is being recorded in memory, with a keyframe every 25 ticks.
pub struct Match {
    pub scenario: Scenario,
    pub sim: Sim,
    pub driver: Driver,
    pub recorder: Recorder<Vec<u8>>,
    /// By tick.
    pub hashes: Vec<StateHash>,
}

impl Match {
    pub fn new(scenario: &Scenario) -> Self {
        Self::with_header(scenario, |_| {})
    }

    pub fn with_header(scenario: &Scenario, change: impl FnOnce(&mut Header)) -> Self {
        let mut sim = Sim::new(Arc::clone(&scenario.rules), scenario.seed);
        let mut header = Header::new(scenario, &sim);
        change(&mut header);
        let mut recorder = Recorder::new(Vec::new(), header, &mut sim);
        recorder.set_keyframe_interval(25);
        let (driver, hashes) = (Driver::new(scenario), vec![sim.hash()]);
        Self { scenario: scenario.clone(), sim, driver, recorder, hashes }
    }

    pub fn play_to(&mut self, tick: u32) -> &mut Self {
        while self.sim.tick() < tick {
            self.step_and(|_| {});
        }
        self
    }

    /// Plays a tick in which `fault` strikes, unknown to the recorder.
    pub fn step_and(&mut self, fault: impl FnOnce(&mut Sim)) {
        let commands = self.driver.step(&mut self.sim);
        fault(&mut self.sim);
        self.hashes.push(self.recorder.record(commands, &mut self.sim));
    }

    pub fn bytes_at(mut self, tick: u32) -> Vec<u8> {
        self.play_to(tick);
        self.recorder.finish(&mut self.sim).unwrap()
    }

    pub fn replay_at(self, tick: u32) -> Replay {
        Replay::from_bytes(self.bytes_at(tick)).unwrap()
    }
}

pub fn retreat(scenario: &Scenario) -> Command {
    let ability = AbilityRef::Id(scenario.rules.names().abilities.id("GA_Move").unwrap());
    let units = scenario.instance("blues").iter().copied();
    Command::new(PlayerId(1), units, ability, Target::Point(Vec2::new(30, 30)))
}

/// Overwrites a unit's Base Health.
pub fn set_health(sim: &mut Sim, unit: Entity, health: &str) {
    let mut state = sim.snapshot();
    let column = state.columns.iter_mut().find(|column| column.info.name == "Health").unwrap();
    let bits = health.parse::<Fx>().unwrap().to_bits();
    column.bytes[unit.index as usize * 8..][..8].copy_from_slice(&bits.to_le_bytes());
    sim.restore(&state).unwrap();
}

/// On one thread and on several, which must agree.
pub fn verify(replay: &Replay, game: &Game) -> Verification {
    let [mut one, mut many] =
        [1, 3].map(|threads| tercio_replay::verify(replay, game, threads, &|| {}).unwrap());
    let gist =
        |it: &mut Verification| (it.sim.hash(), it.jumps, it.mismatch.as_ref().map(|it| it.tick));
    assert_eq!(gist(&mut one), gist(&mut many));
    one
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// A file's blocks: kind, tick and payload, read as the manual describes them.
pub type Blocks = Vec<(u8, u32, Vec<u8>)>;

pub fn split(file: &[u8]) -> Blocks {
    let (mut rest, mut blocks) = (&file[12..], Vec::new());
    while let Some(head) = rest.split_off(..17) {
        let word = |at: usize| u32::from_le_bytes(head[at..at + 4].try_into().unwrap());
        blocks.push((head[0], word(1), rest.split_off(..word(5) as usize).unwrap().to_vec()));
    }
    blocks
}

/// A file of these blocks, with every checksum right.
pub fn join(blocks: &Blocks) -> Vec<u8> {
    let mut file = b"\x89TERCIO\n\x01\0\0\0".to_vec();
    for (kind, tick, payload) in blocks {
        let words = [*tick, payload.len() as u32, crc32fast::hash(payload)].map(u32::to_le_bytes);
        let head = [&[*kind], words.as_flattened()].concat();
        let checksum = crc32fast::hash(&[&(file.len() as u64).to_le_bytes(), &*head].concat());
        file.extend([&*head, &checksum.to_le_bytes(), payload].concat());
    }
    file
}
