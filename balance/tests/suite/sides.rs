//! What a swap of sides changes, and what it keeps.

use tercio_balance::{Measure, Options};
use tercio_sim::{Rules, Vec2};

use crate::{Desk, MIRROR, complaint};

fn places(rules: &Rules) -> Vec<(&str, Vec2)> {
    let placements = rules.setup().placements.iter();
    placements
        .map(|it| (it.player.map_or("", |player| rules.names().players.name(player)), it.position))
        .collect()
}

fn scene(rest: &str) -> String {
    format!(
        "Name: Field\nPacks: [camp]\nMaxTicks: 2\nPlayers: [{{Name: red}}, {{Name: blue}}]\n{rest}"
    )
}

#[test]
fn a_good_place_is_told_apart_from_a_good_army() {
    let desk = Desk::new();
    let high_ground = "
Extends: [mirror.yaml]
Name: Hill
Regions: [{Name: Hill, Shape: Box, Origin: [0, 8], HalfExtents: [12, 8], GrantedTags: [State.High]}]
---
$schema: calculator.json
Name: ExecCalc_ArmorMitigation
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 'if(Source.HasTag(State.High), -30, -1)'}]
";
    let result =
        &desk.write("hill.yaml", high_ground).play("{Scenario: hill.yaml, Runs: 40}").matchups[0];
    assert_eq!(result.win_rate("red").mean, 0.5);
    assert!(result.estimate(Measure::FirstSeatWinRate, None).mean > 0.9);

    let result =
        &desk.play("{Scenario: mirror.yaml, Runs: 40, Set: {reds.AttackDamage: 30}}").matchups[0];
    assert!(result.win_rate("red").mean > 0.9);
    assert!(result.estimate(Measure::FirstSeatWinRate, None).holds(0.5));
}

#[test]
fn unlike_armies_are_turned_about_and_like_bases_trade_places() {
    let desk = Desk::new();
    let swapped = |placements: &str| {
        desk.write("field.yaml", &scene(placements)).rules("{Scenario: field.yaml, Runs: 2}", 1)
    };
    let rules = swapped(
        "Placements: [{Controller: Imp, Player: red, Position: [10, 20]}, {Controller: Ogre, Player: red, Position: [6, 20]},
          {Controller: Ogre, Player: blue, Position: [40, 30]}, {Controller: Camp, Position: [1, 1]}]",
    );
    assert_eq!(rules.names().players.all(), ["blue", "red"]);
    let at = Vec2::new;
    assert_eq!(
        places(&rules),
        [("red", at(38, 30)), ("red", at(42, 30)), ("blue", at(8, 20)), ("", at(1, 1))]
    );

    let rules = swapped(
        "Placements: [{Controller: Camp, Player: red, Position: [10, 20]}, {Controller: Imp, Player: red, Position: [13, 20]},
          {Controller: Camp, Player: blue, Position: [90, 70]}, {Controller: Imp, Player: blue, Position: [90, 77]}]",
    );
    assert_eq!(
        places(&rules),
        [("red", at(90, 70)), ("red", at(90, 77)), ("blue", at(10, 20)), ("blue", at(13, 20))]
    );
}

#[test]
fn where_sides_cannot_be_swapped_the_report_says_so() {
    let desk = Desk::new();
    desk.write("three.yaml", &MIRROR.replace("{Name: blue}]", "{Name: blue}, {Name: green}]"));
    let walled = "Map: {Rows: ['......@.', '........']}
Placements: [{Controller: Imp, Player: red, Position: [0.5, 1.5]}, {Controller: Imp, Player: red, Position: [2.5, 1.5]},
  {Controller: Imp, Player: blue, Position: [5.5, 0.5]}]";
    desk.write("walled.yaml", &scene(walled));
    for (scenario, cause) in [("three", "more than two teams"), ("walled", "cannot walk")] {
        let report = desk.play(&format!("{{Scenario: {scenario}.yaml, Runs: 4}}"));
        assert!(
            !report.matchups[0].sides_swapped && report.to_string().contains(cause),
            "{report}"
        );
        let insisting = format!("{{Scenario: {scenario}.yaml, SwapSides: true}}");
        assert!(complaint(desk.load(&insisting, &Options::default())).contains(cause));
    }
}

#[test]
fn allies_share_their_teams_results() {
    let desk = Desk::new();
    let seats = "[{Name: red, Team: west}, {Name: blue, Team: east}, {Name: pink, Team: west}]";
    desk.write("teams.yaml", &MIRROR.replace("[{Name: red}, {Name: blue}]", seats));
    let report = desk.play(
        "{Scenario: teams.yaml, Runs: 80, Set: {reds.Health: 1}, Gates: [{Measure: WinRate, Side: pink, Max: 40%}]}",
    );
    let rates: Vec<_> = report.players.iter().map(|it| (&*it.name, it.win_rate < 0.5)).collect();
    assert_eq!(rates, [("red", true), ("blue", false), ("pink", true)]);
    assert_eq!(report.verdict, tercio_balance::Verdict::Pass);
}
