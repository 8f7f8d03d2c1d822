//! What packs say of how they are shown.

use serde_json::json;
use tercio_genres::{Game, LoadError, Scenario};
use tercio_sim::Sim;
use tercio_sim::rules::PlayerId;

use crate::{SCOUT, Served, folder};

fn load(keys: &str) -> Result<Scenario, LoadError> {
    Game::default().load_str(&format!(
        "Name: Camp
Packs: [skirmish]
Players: [{{Name: red, Commander: Commander, AttributeOverrides: {{Minerals: 70}}}}, {{Name: blue}}]
Placements:
  - {{Controller: Worker, Player: red, Position: [5, 5], Count: 3, AttributeOverrides: {{Minerals: 2}}}}
  - {{Controller: Soldier, Player: red, Position: [9, 5]}}
  - {{Controller: Worker, Player: blue, Position: [30, 5]}}
---
{{$schema: presentation.json, Name: Camp, {keys}}}"
    ))
}

#[test]
fn a_measure_reads_the_commander_or_adds_up_the_players_units() {
    let scenario = load(
        "Counters: [{Name: Purse, Attribute: Minerals}, {Name: All}, {Name: Idle, ExcludeTags: Unit.Worker},
                    {Name: Carried, Attribute: Minerals, RequireTags: Unit.Worker}]",
    )
    .unwrap();
    let sim = Sim::new(scenario.rules.clone(), 0);
    let counters = scenario.presentation.counters.iter();
    let values: Vec<_> = counters.map(|it| it.value(&sim, PlayerId(0)).to_int()).collect();
    assert_eq!(values, [70, 4, 1, 6]);
}

#[test]
fn a_later_look_wins_and_keeps_the_earlier_ones() {
    let scenario = load("Looks: [{Tags: Unit.Worker, Color: '#00ff7f'}]").unwrap();
    let worker = scenario.rules.names().controllers.id("Worker").unwrap();
    let looks = scenario.presentation.looks_of(&scenario.rules, worker);
    let looks: Vec<_> = looks.map(|look| (look.color, look.shape.as_deref())).collect();
    assert_eq!(looks, [(Some(0x00ff7f), None), (None, Some("Circle"))]);
}

#[test]
fn the_inspector_leaves_out_a_packs_bookkeeping() {
    let served = Served::start(&folder(), "play armies");
    let panels = served.open().ask(&[json!({"type": "select", "units": [SCOUT]})]).panels;
    let shown = panels["selection"]["unit"]["attributes"].to_string();
    assert!(shown.contains("StackSize") && !shown.contains("HealthFloor"), "{shown}");
}

#[test]
fn mistakes_are_named() {
    for (keys, cause) in [
        ("Looks: [{Color: red}]", "six hex digits"),
        ("Looks: [{Controllers: Wroker}]", "Worker"),
        ("Label: Helth", "Health"),
    ] {
        let message = load(keys).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
