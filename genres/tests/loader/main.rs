//! The loader, tested through its public API.

mod definitions;
mod expressions;
mod files;
mod limits;
mod mistakes;
mod scenes;
mod schemas;
mod shipped;
mod tasks;
mod vocabulary;

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;
use tercio_genres::{Game, Scenario};
use tercio_sim::{Fx, Sim};

/// Red's `hero` casts `GA_Test` at blue's `foe`, 3 cells off, with the value 7. Neither fights.
const STAGE: &str = "
Name: Test
Packs: [skirmish]
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Caster, InstanceId: hero, Player: red, Position: [10, 10]}
  - {Controller: Caster, InstanceId: foe, Player: blue, Position: [13, 10]}
Commands: [{Tick: 0, Player: red, Units: [hero], Ability: GA_Test, Target: foe, Value: 7}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Caster}
AttributeSets: [{Name: UnitSet}]
OwnedTags: [Armor.Class.Heavy, DamageType.Siege]
GrantedAbilities: [{AbilityClass: GA_Test, Level: 3}]
---
$schema: gameplay_effect.json
Name: GE_Note
DurationPolicy: Instant
Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: caller(Data.Note)}]
---
{$schema: gameplay_tag.json, Tags: [Data.Note]}
---
$schema: task_list.json
Name: Note
Parameters: {N: 1}
Tasks: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_Note, SetByCaller: {Data.Note: $N}}}]
";

/// The stage, with `GA_Test` made of `tasks`, and more documents. The task `Note` adds its `N` to
/// the hero's Armor, which starts at 0.
fn staged(tasks: &str, documents: &str) -> String {
    let ability = "$schema: gameplay_ability.json\nName: GA_Test";
    format!("{STAGE}---\n{ability}\nTasks: {tasks}\n---\n{documents}")
}

/// One document, from the text inside its braces.
fn document(kind: &str, keys: &str) -> String {
    format!("\n---\n{{$schema: {kind}.json, {keys}}}\n")
}

/// Every message, one a line.
fn mistakes(yaml: &str) -> String {
    let error = Game::default().load_str(yaml).map(drop).expect_err("it should not load");
    error.mistakes.iter().map(|mistake| &*mistake.message).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_one_mistake(yaml: &str, part: &str) {
    let found = mistakes(yaml);
    assert!(found.contains(part) && found.lines().count() == 1, "wanted `{part}`, found:\n{found}");
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

struct Match {
    scenario: Scenario,
    sim: Sim,
}

impl Match {
    #[track_caller]
    fn of(yaml: &str) -> Self {
        Self::new(Game::default().load_str(yaml).unwrap())
    }

    fn new(scenario: Scenario) -> Self {
        Self { sim: Sim::new(Arc::clone(&scenario.rules), scenario.seed), scenario }
    }

    fn after(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            self.sim.step(self.scenario.commands_at(self.sim.tick()));
        }
        self
    }

    fn value(&self, unit: &str, attribute: &str) -> Fx {
        let attribute = self.sim.rules().names().attributes.id(attribute).unwrap();
        self.sim.attribute(self.scenario.instance(unit)[0], attribute).unwrap()
    }

    fn has_tag(&self, unit: &str, tag: &str) -> bool {
        let tag = self.sim.rules().names().tags.id(tag).unwrap();
        self.sim.has_tag(self.scenario.instance(unit)[0], tag)
    }

    /// The sum of the `Note` tasks so far.
    fn noted(&self) -> Fx {
        self.value("hero", "Armor")
    }
}
