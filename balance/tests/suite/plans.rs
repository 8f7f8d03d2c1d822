//! Armies, the matrix, sweeps, tuning, and what is measured.

use tercio_balance::report::{Matchup, TuningOutcome};
use tercio_balance::{Measure, Options, Verdict};

use crate::Desk;

fn mean(result: &Matchup, label: &str) -> f64 {
    result.figures.iter().find(|it| it.column.label() == label).map_or(0.0, |it| it.estimate.mean)
}

#[test]
fn the_matrix_buys_armies_of_equal_cost() {
    let report = Desk::new().play(
        "{Packs: [camp], Runs: 4, Arena: {Gap: 4}, Costs: {Ghost: 70}, Resources: {Minerals: 1, Gas: 3},
          Matrix: {Units: [Imp, Ogre, Ghost], Budget: 460}}",
    );
    let matrix = report.matrix.unwrap();
    let armies: Vec<_> =
        matrix.cells.iter().map(|cell| cell.result.armies.as_deref().unwrap()).collect();
    assert_eq!(
        armies,
        [
            "9 Imp (cost 450) against 3 Ogre (cost 450)",
            "7 Imp (cost 350) against 5 Ghost (cost 350)",
            "3 Ogre (cost 450) against 6 Ghost (cost 420)"
        ]
    );
    assert_eq!(
        [(1, 2), (2, 1)].map(|(row, column)| matrix.at(row, column).unwrap().0.mean),
        [1.0, 0.0]
    );
    assert!(matrix.at(1, 1).is_none() && report.matchups.is_empty());
}

#[test]
fn damage_losses_value_and_the_economy_are_booked() {
    let desk = Desk::new();
    desk.write(
        "raid.yaml",
        "
Name: Raid
Packs: [camp]
Players: [{Name: red, Commander: Chief}, {Name: blue, Commander: Chief}]
Placements:
  - {Controller: Camp, InstanceId: camp, Player: red, Position: [100, 100]}
  - {Controller: Ogre, InstanceId: hero, Player: red, Position: [10, 10], AttributeOverrides: {Health: 150, AttackDamage: 15}}
  - {Controller: Ghost, Player: blue, Position: [12, 10], AttributeOverrides: {AttackDamage: 0}}
Commands: [{Tick: 0, Player: red, Units: [camp], Ability: GA_Imps}]
---
{$schema: settings.json, Constants: {ChipDamage: 0}}
",
    );
    let report = desk.play(
        "
Scenario: raid.yaml
Runs: 60
Costs: {Camp: 0}
Gates:
  - {Measure: Attribute, Attribute: Minerals, Min: 400, Max: 400}
  - {Measure: Attribute, Attribute: Health, Units: Imp, Min: 40}
  - {Measure: Attribute, Attribute: Health, Units: hero, Max: 149}
  - {Measure: Spent, Attribute: Minerals, Side: blue, Max: 0}
  - {Measure: Seconds, Max: 2}
  - {Measure: SurvivingValue, Min: 175}
",
    );
    let result = &report.matchups[0];
    for (label, expected) in [
        ("red Ogre damage", 20.0),
        ("red damage", 20.0),
        ("blue damage", 0.0),
        ("blue Ghost lost", 1.0),
        ("red Imp built", 2.0),
        ("red Minerals spent", 100.0),
        ("red Minerals gained", 0.0),
        ("red survivors", 4.0),
        ("red surviving value", 100.0 * 0.75 + 2.0 * 50.0),
        ("hero Health at the end", 150.0),
    ] {
        assert_eq!(mean(result, label), expected, "{label}");
    }
    let passed: Vec<_> = result.gates.iter().map(|gate| gate.verdict == Verdict::Pass).collect();
    assert_eq!(passed, [true, true, false, true, true, true]);
}

#[test]
fn a_sweep_follows_the_truth() {
    let report = Desk::new().play(
        "{Scenario: coin.yaml, Runs: 300, Sweeps: [{Number: Odds, From: 0.2, To: 0.8, Step: 0.3},
          {Number: Odds, Values: [100%, 50%]}, {Number: bank.Armor, From: 0, To: 1, Step: 1}]}",
    );
    let values: Vec<Vec<_>> =
        report.sweeps.iter().map(|it| it.points.iter().map(|it| it.value).collect()).collect();
    assert_eq!(values, [vec![0.2, 0.5, 0.8], vec![0.35, 0.7], vec![0.0, 1.0]]);
    for point in report.sweeps[..2].iter().flat_map(|sweep| &sweep.points) {
        assert!((point.result.win_rate("red").mean - point.value).abs() < 0.08);
    }
    assert_eq!(report.to_string().matches("changes nothing here").count(), 1);
}

#[test]
fn tuning_finds_a_value_or_says_why_not() {
    let desk = Desk::new();
    let report = desk.play("{Scenario: coin.yaml, Runs: 1000, Tune: [{Number: Odds, From: 0, To: 1, Side: blue, WinRate: 65%}]}");
    let tuning = &report.tunings[0];
    let [low, high] = tuning.interval.unwrap();
    assert!((tuning.value - 0.35).abs() <= 0.04 && low < 0.35 && 0.35 < high, "{report}");
    assert!(tuning.outcome == TuningOutcome::Reached && tuning.probes.len() <= 9);
    assert!(tuning.confirmation.first_seed >= tuning.probes[0].result.seeds);

    let report =
        desk.play("{Scenario: coin.yaml, Runs: 100, Tune: [{Number: Odds, From: 0.8, To: 1}]}");
    assert_eq!(
        (report.tunings[0].outcome, report.verdict),
        (TuningOutcome::OutOfRange, Verdict::Inconclusive)
    );
    let report = desk.play("{Scenario: mirror.yaml, Runs: 60, Tune: [{Number: reds.Count, From: 1, To: 4, WinRate: 72%}]}");
    assert_eq!(
        (report.tunings[0].outcome, report.tunings[0].interval),
        (TuningOutcome::Nearest, Some([2.0, 3.0]))
    );
}

#[test]
fn a_plans_packs_and_gates_apply_to_every_matchup() {
    let desk = Desk::new();
    desk.write("armour/numbers.yaml", "{$schema: calculator.json, Name: ExecCalc_ArmorMitigation, Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 0}]}");
    let report = desk.play(
        "{Packs: [armour, camp], Runs: 20, MaxSeconds: 6, Gates: [{Measure: TimeOutRate, Max: 10%}],
          Matchups: [{Scenario: mirror.yaml}, {Armies: {a: {Imp: 1, Ogre: 1}, b: {Imp: 2}}, Gates: [{Measure: Seconds, Max: 7}]}]}",
    );
    let outline: Vec<_> = report
        .matchups
        .iter()
        .map(|it| (&*it.name, it.gates.len(), it.estimate(Measure::Seconds, None).mean))
        .collect();
    assert_eq!(outline, [("Mirror", 1, 6.0), ("1 Imp + 1 Ogre vs 2 Imp", 2, 6.0)]);
    assert_eq!(report.verdict, Verdict::Fail);
}

#[test]
fn a_plan_can_be_kept_in_a_packs_folder() {
    let desk = Desk::new();
    desk.write("camp/balance.yaml", "{Packs: [.], Matrix: {Units: [Imp, Ogre]}}");
    let plan =
        tercio_balance::Plan::load(&desk.game, desk.path("camp/balance.yaml"), &Options::default());
    assert_eq!(plan.unwrap().case_count(), 1);
}
