//! Scenarios: parents, players, placements, regions and maps.

use tercio_genres::{Game, parse_map};
use tercio_sim::rules::{PlayerId, Shape, Victory};
use tercio_sim::{Fx, Terrain, Vec2};

use crate::{Match, assert_one_mistake, document, folder};

#[test]
fn a_scenario_has_the_stated_defaults() {
    let scenario = Match::of("{Name: Plain, Players: [{Name: a}, {Name: b}]}").scenario;
    let setup = scenario.rules.setup();
    assert_eq!((scenario.seed, setup.tick_rate, setup.max_ticks), (0, 20, 72_000));
    assert_eq!(setup.victory, Victory::LastTeamStanding);
    let allies = Match::of("{Name: Allies, Players: [{Name: a, Team: 1}, {Name: b, Team: 1}]}");
    assert_eq!(allies.sim.rules().setup().victory, Victory::None);
}

#[test]
fn parents_come_first_and_a_shared_one_comes_once() {
    let place = |id| format!("Placements: [{{Controller: Soldier, InstanceId: {id}}}]");
    let files = folder(&[
        (
            "base/root.yaml",
            &format!("{{Name: Root, Packs: [skirmish], Seed: 1, TickRate: 10, {}}}", place("a")),
        ),
        ("base/left.yaml", &format!("{{Name: Left, Extends: [root.yaml], {}}}", place("b"))),
        ("outposts/scene.yaml", &document("scene", &format!("Name: Outposts, {}", place("c")))),
        (
            "game.yaml",
            &format!(
                "{{Name: Game, Seed: 2, Packs: [outposts], Extends: [base/left.yaml, base/root.yaml, Outposts], {}}}",
                place("d")
            ),
        ),
    ]);
    let scenario = Game::default().load(files.path().join("game.yaml")).unwrap();
    let setup = scenario.rules.setup();
    let ids: Vec<_> =
        setup.placements.iter().flat_map(|block| block.instance_id.as_deref()).collect();
    assert_eq!(ids, ["a", "b", "c", "d"]);
    assert_eq!((&*scenario.name, scenario.seed, setup.tick_rate), ("Game", 2, 10));
}

#[test]
fn a_scenario_that_extends_itself_is_refused() {
    let files = folder(&[
        ("a.yaml", "{Name: A, Extends: b.yaml}"),
        ("b.yaml", "{Name: B, Extends: a.yaml}"),
    ]);
    let error = Game::default().load(files.path().join("a.yaml")).unwrap_err();
    assert!(
        error.to_string().contains("b.yaml:1:20: ")
            && error.to_string().ends_with("includes itself")
    );
}

#[test]
fn a_commander_holds_its_players_resources() {
    let yaml =
        "{Name: Rich, Players: [{Name: red, Commander: Bank, AttributeOverrides: {Minerals: 400}}]}"
            .to_owned()
            + &document(
                "attribute_set",
                "Name: Purse, Attributes: [{Name: Minerals, DefaultBaseValue: 50}]",
            )
            + &document(
                "gameplay_controller",
                "OwnerActor: {ActorID: Bank}, AttributeSets: [{Name: Purse}]",
            );
    let sim = Match::of(&yaml).sim;
    let minerals = sim.rules().names().attributes.id("Minerals").unwrap();
    assert_eq!(sim.attribute(sim.commander(PlayerId(0)), minerals), Some(400.into()));
    assert!(sim.rules().definitions().attributes[usize::from(minerals.0)].commander_pays);
}

#[test]
fn regions_and_startup_tags_grant_tags() {
    let game = Match::of(
        "
Name: Zones
Packs: [skirmish]
Placements:
  - {Controller: Soldier, InstanceId: in, Position: [10, 14, 3], StartupTags: [Unit.Hero]}
  - {Controller: Soldier, InstanceId: out, Position: [14, 10]}
Regions:
  - {Name: Road, Shape: Box, Origin: [10, 10, 0], HalfExtents: [5, 1, 1],
     Orientation: [0, 0, 0.70710678, 0.70710678], GrantedTags: [Zone.Road]}
SpawnPoints: [{Name: Gate, Position: [1, 2]}]",
    );
    assert_eq!(["in", "out"].map(|unit| game.has_tag(unit, "Zone.Road")), [true, false]);
    assert_eq!(["in", "out"].map(|unit| game.has_tag(unit, "Unit.Hero")), [true, false]);
    let Shape::Box { degrees, .. } = game.sim.rules().setup().regions[0].shape else { panic!() };
    assert_eq!((degrees, game.scenario.spawn_points[0].position), (Fx::from(90), Vec2::new(1, 2)));
}

#[test]
fn a_map_reads_alike_from_rows_and_from_a_file() {
    let text = "\u{feff}type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GS\r\nWT@\r\n\r\n";
    let files =
        folder(&[("maps/a.map", text), ("game.yaml", r"{Name: A, Map: {File: maps\a.map}}")]);
    let from_file = Game::default().load(files.path().join("game.yaml")).unwrap();
    let map = &from_file.rules.setup().map;
    assert_eq!(
        [(2, 0), (0, 1), (1, 1)].map(|(x, y)| map.terrain(x, y)),
        [Terrain::Ground, Terrain::Water, Terrain::Wall]
    );
    for rows in ["[.GS, WT@]", "|\n    .GS\n    WT@"] {
        assert_eq!(
            &Match::of(&format!("Name: A\nMap:\n  Rows: {rows}")).sim.rules().setup().map,
            map
        );
    }
    let error = |from, to| parse_map("a.map", &text.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("WT@", "WT"), "a.map:6:1: this row has 2 cells, and the first has 3");
    assert_eq!(
        error("height 2", "height 3"),
        "a.map: the header says 3 x 3 cells, but there are 3 x 2"
    );
}

#[test]
fn a_wrong_scene_gets_its_cause() {
    let cases = [
        (
            "Placements: [{Controller: Soldier, Position: [1, 5], Count: 5, Columns: 5}]",
            "[-1, 5] is off the 128 x 128",
        ),
        (
            "Placements: [{Controller: Soldier, InstanceId: a}, {Controller: Soldier, InstanceId: a}]",
            "already used",
        ),
        (
            "Placements: [{Controller: Soldier, AttributeOverrides: {Helth: 1}}]",
            "did you mean `Health`?",
        ),
        (
            "Players: [{Name: red}], Placements: [{Controller: Soldier, Player: Red}]",
            "did you mean `red`?",
        ),
        (
            "Players: [{Name: red}], Commands: [{Tick: 0, Player: red, Units: [x], Ability: GA_Stop}]",
            "instance id `x`",
        ),
        (
            "Players: [{Name: red}], Commands: [{Tick: 0, Player: red, Ability: GA_Stpo}]",
            "did you mean `GA_Stop`?",
        ),
        ("Players: [{Name: red}, {Name: pink, Team: red}]", "a team alone"),
        ("Players: [{Name: red, AttributeOverrides: {Health: 1}}]", "has no attribute `Health`"),
        ("Victory: LastTeamStanding", "needs two teams"),
        ("Map: {Width: 8}", "`Width` and `Height`, or `File`, or `Rows`"),
        ("Map: {Rows: [..x]}", "`x` is not one of the map letters"),
        ("Map: {File: a.map}", "only a scenario on disk can name a file"),
        ("TickRate: 2.5", "a whole number from 1 to 1000"),
    ];
    for (keys, cause) in cases {
        assert_one_mistake(&format!("{{Name: Wrong, Packs: [skirmish], {keys}}}"), cause);
    }
}
