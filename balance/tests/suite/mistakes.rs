//! A plan's mistakes have a line and a cause. The schema and the manual match the reader.

use std::fs;

use tercio_balance::Options;

use crate::{Desk, complaint};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[test]
fn each_mistake_is_named_where_it_is() {
    let desk = Desk::new();
    desk.write("solo.yaml", "{Name: Solo, Players: [{Name: red}]}");
    let cases = [
        ("Gate: []", "unknown key `Gate` in this balance plan; did you mean `Gates`?"),
        ("Runs: 0", "`Runs` takes a whole number from 1"),
        ("Confidence: 95", "a rate is from 0 to 1"),
        ("Gates: [{Measure: Winrate, Min: 0.4}]", "did you mean `WinRate`?"),
        ("Gates: [{Measure: WinRate}]", "needs a `Min`, a `Max` or both"),
        ("Gates: [{Measure: WinRate, Min: 45, Max: 55%}]", "a rate is from 0 to 1"),
        ("Gates: [{Measure: WinRate, Min: 0.6, Max: 0.4}]", "`Min` is above `Max`"),
        ("Gates: [{Measure: WinRate, Min: '0,4'}]", "`0,4` is not a number"),
        ("Gates: [{Measure: TimeOutRate, Max: 0}]", "leave some room"),
        ("Gates: [{Measure: WinRate, Side: rde, Min: 0.4}]", "did you mean `red`?"),
        ("Gates: [{Measure: Seconds, Side: red, Min: 4}]", "takes no `Side`"),
        ("Gates: [{Measure: Seconds, Min: 4%}]", "only a rate"),
        ("Gates: [{Measure: Attribute, Min: 4}]", "needs an `Attribute`"),
        ("Gates: [{Measure: Spent, Attribute: AttackRange, Min: 4}]", "no commander has"),
        ("Set: {Solider.Armor: 1}", "did you mean `Soldier`?"),
        ("Set: {Soldier.Armour: 1}", "did you mean `Armor`?"),
        ("Set: {DamageMatrix.Rows: 1}", "the path must go on, with one of DamageType.Normal"),
        ("Set: {reds.Count: 2.5}", "`Count` takes a whole number"),
        ("Sweeps: [{Number: reds.Count}]", "has `Values`, or else"),
        ("Sweeps: [{Number: reds.Count, Values: [1, 0]}]", "cannot be played"),
        ("Sweeps: [{Number: reds.Count, Values: [1, 1]}]", "in the plan twice"),
        ("Sweeps: [{Number: reds.Armor, From: 1, To: 50%}]", "all numbers, or all percentages"),
        ("Sweeps: [{Number: reds.Armor, From: 0, To: 2000000000, Step: 0.000001}]", "at most 1000"),
        ("Tune: [{Number: reds.Armor, From: 1, To: 1}]", "two different ends"),
        ("Bots: {red: nobody}", "unknown bot `nobody`"),
        ("Bots: {read: nobody}", "did you mean `red`?"),
        ("Armies: {a: {Soldier: 1}}", "two players"),
        ("Armies: {a: {Soldier: 1}, b: {Soldeir: 1}}", "did you mean `Soldier`?"),
        ("Costs: {Soldiers: 5}", "did you mean `Soldier`?"),
        ("Packs: [nowhere]", "unknown pack `nowhere`"),
        ("Matchups: [{Scenario: gone.yaml}]", "no such file"),
        ("Matchups: [{Scenario: solo.yaml}]", "fewer than two teams"),
        ("Matchups: [{}, {}]", "give each its own `Name`"),
        (
            "Matrix: {Scenario: coin.yaml, Units: [Gambler, Gambler]}",
            "give it a cost above 0 under `Costs`",
        ),
        ("--- {Runs: 4}", "one document"),
    ];
    let misnamed = cases.into_iter().filter_map(|(line, cause)| {
        let loaded = desk.load(&format!("Scenario: mirror.yaml\n{line}"), &Options::default());
        let found = loaded.err().map(|error| error.to_string()).unwrap_or_default();
        (!found.contains("plan.yaml:2:") || !found.contains(cause)).then_some((line, found))
    });
    assert_eq!(misnamed.collect::<Vec<_>>(), []);
}

#[test]
fn one_load_lists_several_mistakes_and_those_of_other_files() {
    let desk = Desk::new();
    desk.write("bad.yaml", "Name: Bad\nPlacements: [{Controller: Nobody}]");
    let plan = "Matchups:\n- {Scenario: bad.yaml}\n- {Scenario: coin.yaml, Set: {Odd: 1}}\n- {Name: Empty}";
    let found = complaint(desk.load(plan, &Options::default()));
    assert!(
        ["bad.yaml:2:", "plan.yaml:3:", "plan.yaml:4:"].iter().all(|place| found.contains(place)),
        "{found}"
    );
}

#[test]
fn the_schema_file_is_current_and_the_manual_names_every_key() {
    let (path, schema) =
        (format!("{ROOT}/schemas/balance_plan.json"), tercio_balance::json_schema());
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(&path, &schema).unwrap();
    }
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.lines().eq(schema.lines()), "it is stale: run this with UPDATE_SCHEMAS=1");

    let manual = fs::read_to_string(format!("{ROOT}/docs/balance.md")).unwrap();
    let is_key =
        |word: &&str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic);
    for key in schema.split('"').filter(is_key) {
        assert!(manual.contains(&format!("`{key}`")), "{key}");
    }
}
