//! Plans, played as a library user plays them.

mod baselines;
mod formats;
mod mistakes;
mod numbers;
mod plans;
mod scale;
mod sides;
mod skirmish;
mod statistics;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tercio_balance::{Error, Options, Plan, Report, Session, Storage};
use tercio_genres::{Game, Pack};

/// Two a side, close together, so that a game is short.
const MIRROR: &str = "
Name: Mirror
Packs: [basics]
Map: {Width: 24, Height: 16}
TickRate: 8
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [8, 8], Count: 2, Columns: 1, Jitter: 2,
     AttributeOverrides: &unit {MaxHealth: 30, Health: 30, AttackDamage: 10, AttackSpeed: 2, AttackRange: 3}}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [16, 8], Count: 2, Columns: 1, Jitter: 2,
     AttributeOverrides: *unit}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [16, 8]}
  - {Tick: 0, Player: blue, Units: [blues], Ability: Ability.Movement.AttackMove, Target: [8, 8]}
";

/// A game of chance: red wins with the probability `Odds`, in the first tick.
const COIN: &str = "
Name: Coin
Packs: [basics]
Map: {Width: 32, Height: 4}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Gambler, InstanceId: gambler, Player: red, Position: [1, 1]}
  - {Controller: Soldier, InstanceId: bank, Player: blue, Position: [30, 1]}
Commands: [{Tick: 0, Player: red, Units: [gambler], Ability: GA_Toss, Target: bank}]
---
{$schema: settings.json, Constants: {Odds: 0.7}}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Gambler}
GrantedAbilities: [{AbilityClass: GA_Toss}]
---
$schema: gameplay_ability.json
Name: GA_Toss
Tasks:
  - Type: If
    Params:
      Condition: random() < Odds
      Then: [{Type: Destroy, Params: {Who: Target}}]
      Else: [{Type: Destroy, Params: {Who: Source}}]
";

/// Three units, two of which a camp trains for a price.
const UNITS: &str = "
$schema: attribute_set.json
Name: Purse
Attributes: [{Name: Minerals, DefaultBaseValue: 500}, {Name: Gas, DefaultBaseValue: 100}]
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Chief}, AttributeSets: [{Name: Purse}]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Imp}
Extends: Soldier
AttributeSets:
  - Name: UnitSet
    Attributes: [{Name: MaxHealth, BaseValue: 20}, {Name: Health, BaseValue: 20}, {Name: AttackSpeed, BaseValue: 4}]
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Ghost}, Extends: Imp}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Ogre}
Extends: Imp
AttributeSets:
  - {Name: UnitSet, Attributes: [{Name: MaxHealth, BaseValue: 200}, {Name: Health, BaseValue: 200}]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Camp}
GrantedAbilities: [{AbilityClass: GA_Imps}, {AbilityClass: GA_Ogre}]
---
$schema: gameplay_ability.json
Name: GA_Imps
Cost: GE_ImpsCost
Tasks: [{Type: Spawn, Params: {Controller: Imp}}, {Type: Spawn, Params: {Controller: Imp}}]
---
$schema: gameplay_effect.json
Name: GE_ImpsCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -100}]
---
{$schema: gameplay_ability.json, Name: GA_Ogre, Cost: GE_OgreCost, Tasks: [{Type: Spawn, Params: {Controller: Ogre}}]}
---
$schema: gameplay_effect.json
Name: GE_OgreCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -75}
  - {Attribute: Gas, Operation: Add, Magnitude: -5 * 5}
";

/// A folder with the scenarios and the pack above.
struct Desk {
    folder: TempDir,
    game: Game,
}

impl Desk {
    fn new() -> Self {
        let game = Game::default()
            .with_pack(Pack::new("basics", [("basics.yaml", include_str!("basics.yaml"))]));
        let desk = Self { folder: TempDir::new().unwrap(), game };
        desk.write("mirror.yaml", MIRROR).write("coin.yaml", COIN);
        desk.write("camp/pack.yaml", "Packs: [basics]").write("camp/units.yaml", UNITS);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn load(&self, plan: &str, options: &Options) -> Result<Plan, Error> {
        Plan::load(&self.game, self.write("plan.yaml", plan).path("plan.yaml"), options)
    }

    fn session(&self, plan: &str, options: &Options, storage: Storage) -> Result<Session, Error> {
        let mut session = Session::new(self.load(plan, options)?, storage)?;
        session.run(2, |_| true).map(|()| session)
    }

    fn play_with(&self, plan: &str, options: &Options, storage: Storage) -> Report {
        self.session(plan, options, storage)
            .and_then(Session::finish)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    fn play(&self, plan: &str) -> Report {
        self.play_with(plan, &Options::default(), Storage::default())
    }

    fn results(&self, name: &str) -> Storage {
        Storage { results: Some(self.path(name)), ..Storage::default() }
    }

    /// The report, and the CSV's rows by column.
    fn play_to_rows(&self, plan: &str) -> (Report, Vec<std::collections::HashMap<String, String>>) {
        let storage =
            Storage { csv: Some(self.path("games.csv")), force: true, ..Storage::default() };
        let report = self.play_with(plan, &Options::default(), storage);
        let mut reader = csv::Reader::from_path(self.path("games.csv")).unwrap();
        (report, reader.deserialize().map(Result::unwrap).collect())
    }

    /// The replay of a game, which must verify.
    fn replay(&self, plan: &str, id: &str) -> (tercio_replay::Replay, Box<tercio_sim::Sim>) {
        let (plan, path) =
            (self.load(plan, &Options::default()).unwrap(), self.path("game.replay"));
        let recorded = plan.record(id, &path, tercio_replay::Overwrite::Allow).unwrap();
        let tercio_balance::Recorded::Ended(mut sim) = recorded else {
            panic!("the game panicked")
        };
        let replay = tercio_replay::Replay::open(path).unwrap();
        let mut playback = tercio_replay::Playback::new(&replay, &self.game).unwrap();
        playback.seek(sim.tick()).unwrap();
        assert_eq!(playback.hash(), sim.hash());
        (replay, sim)
    }

    /// The rules that a plan's nth game is played by.
    fn rules(&self, plan: &str, game: usize) -> std::sync::Arc<tercio_sim::Rules> {
        let (_, rows) = self.play_to_rows(plan);
        self.replay(plan, &rows[game]["id"]).1.rules().clone()
    }
}

fn complaint<T>(result: Result<T, Error>) -> String {
    result.err().expect("it was accepted").to_string()
}
