//! A path reaches any number.

use tercio_balance::{Options, Storage};
use tercio_sim::Fx;
use tercio_sim::rules::{Id, Rules};

use crate::{Desk, MIRROR, complaint};

fn base(rules: &Rules, controller: &str, attribute: &str) -> Fx {
    let (kind, id) = (
        rules.names().controllers.id(controller).unwrap(),
        rules.names().attributes.id(attribute).unwrap(),
    );
    rules.definitions().controllers[kind.index()].attributes.iter().find(|it| it.0 == id).unwrap().1
}

#[test]
fn a_controllers_attribute_changes_for_it_and_its_heirs_only() {
    let plan = "{Packs: [camp], Runs: 1, Armies: {a: {Imp: 1}, b: {Ogre: 1}}, Set: {Imp.AttackDamage: 7, Ghost.Health: 50%, a-Imp.Count: 3}}";
    let rules = Desk::new().rules(plan, 0);
    assert_eq!(["Imp", "Ogre"].map(|it| base(&rules, it, "AttackDamage")), [7.into(); 2]);
    assert_ne!(base(&rules, "Soldier", "AttackDamage"), 7.into());
    assert_eq!(["Ghost", "Imp"].map(|it| base(&rules, it, "Health")), [10.into(), 20.into()]);
    assert_eq!(rules.setup().placements[0].count, 3);
}

#[test]
fn numbers_that_are_tuned_together_by_percentages_keep_their_proportions() {
    let plan = "{Packs: [camp], Runs: 1, Armies: {a: {Imp: 1}, b: {Ogre: 1}},
        Tune: [{Number: [Ogre.Health, Ogre.AttackDamage], From: 50%, To: 100%}]}";
    let rules = Desk::new().rules(plan, 1);
    assert_eq!(
        ["Health", "AttackDamage"].map(|it| base(&rules, "Ogre", it)),
        [100.into(), 5.into()]
    );
}

#[test]
fn a_placement_changes_apart_from_the_one_that_shares_its_anchor() {
    let rules = Desk::new().rules("{Scenario: mirror.yaml, Runs: 1, Set: {reds.AttackDamage: 125%, 'blues.Position[1]': 9.5}}", 0);
    let id = rules.names().attributes.id("AttackDamage").unwrap();
    let [reds, blues] = &rules.setup().placements[..] else { panic!() };
    let damage =
        [reds, blues].map(|it| it.blueprint.overrides.iter().find(|it| it.0 == id).unwrap().1);
    assert_eq!((damage, blues.position.y), ([Fx::lit("12.5"), 10.into()], Fx::lit("9.5")));
}

#[test]
fn keys_lists_and_the_numbers_in_expressions_are_reached() {
    let desk = Desk::new();
    let cell = |set: &str| {
        let plan = format!(
            "{{Packs: [camp], Runs: 1, MaxSeconds: 1, Set: {{{set}}}, Matrix: {{Units: [Imp, Ogre], Budget: 300}}}}"
        );
        desk.play(&plan).matrix.unwrap().cells[0].result.armies.clone().unwrap()
    };
    assert_eq!(cell(""), "6 Imp (cost 300) against 3 Ogre (cost 300)");
    assert_eq!(
        cell("GE_ImpsCost.Modifiers.Minerals.Magnitude: 200%"),
        "3 Imp (cost 300) against 3 Ogre (cost 300)"
    );
    assert_eq!(
        cell("GE_OgreCost.Modifiers.1.Magnitude.1: 15"),
        "6 Imp (cost 300) against 2 Ogre (cost 300)"
    );

    let first_hit = "{Scenario: mirror.yaml, Runs: 2, Set: {DamageMatrix.Rows.DamageType.Normal.0: 0, ChipDamage: 0}, MaxSeconds: 9}";
    assert_eq!(desk.play(first_hit).timeouts, 2);
}

#[test]
fn a_number_that_makes_no_difference_anywhere_is_named() {
    let desk = Desk::new();
    let plan = "{Packs: [camp], Runs: 2, Arena: {Gap: 4}, Set: {Ghost.Health: 5, Ogre.Health: 20},
        Matchups: [{Scenario: mirror.yaml, Gates: [{Measure: Lost, Units: Ogre, Max: 0}, {Measure: Lost, Units: Soldier, Max: 9}],
                    Set: {Soldier.AttackDamage: 99}, Tune: [{Number: Imp.Armor, From: 0, To: 1}]},
                   {Armies: {a: {Imp: 2}, b: {Ogre: 1}}}]}";
    let set = vec![("Ghost.MoveSpeed".into(), "9".into())];
    let report = desk.play_with(plan, &Options { set, ..Options::default() }, Storage::default());
    let named: Vec<_> = report.warnings.iter().map(|it| it.split('`').nth(1).unwrap()).collect();
    assert_eq!(named, ["Ghost.Health", "Ghost.MoveSpeed", "Soldier.AttackDamage", "Imp.Armor"]);
    for text in [report.to_string(), report.to_markdown(), report.to_html()] {
        assert_eq!(text.matches("changes nothing here").count(), 4);
    }
    assert_eq!(report.matchups[0].notes, ["A gate is on `Ogre`, of which `red` never had any."]);

    let prices = "{Packs: [camp], Runs: 1, Set: {GE_ImpsCost.Modifiers.0.Magnitude: 200%}, Matrix: {Units: [Imp, Ogre], Budget: 100}}";
    assert!(desk.play(prices).warnings.is_empty());
}

#[test]
fn a_later_percentage_replaces_an_earlier_one_and_none_has_a_sign() {
    let (desk, armies) =
        (Desk::new(), "Packs: [camp], Runs: 2, Armies: {red: {Imp: 2}, blue: {Imp: 2}}");
    let hashes = |rest: &str| {
        let rows = desk.play_to_rows(&format!("{{{armies}, {rest}}}")).1;
        rows.last().unwrap()["hash"].clone()
    };
    let doubled = hashes("Set: {Imp.AttackDamage: 20}");
    let halved = "Set: {Imp.AttackDamage: 50%}";
    assert_eq!(
        hashes(&format!("{halved}, Matchups: [{{Set: {{Imp.AttackDamage: 200%}}}}]")),
        doubled
    );
    assert_eq!(
        hashes(&format!("{halved}, Sweeps: [{{Number: Imp.AttackDamage, Values: [200%]}}]")),
        doubled
    );
    for change in ["+20%", "-20%", "+2"] {
        let options =
            Options { set: vec![("Imp.AttackDamage".into(), change.into())], ..Options::default() };
        assert!(complaint(desk.load(&format!("{{{armies}}}"), &options)).contains("like a change"));
    }
}

#[test]
fn a_number_that_is_held_against_a_later_change_is_not_idle() {
    let plan = "{Packs: [camp], Runs: 2, Armies: {red: {Imp: 2}, blue: {Imp: 2}}, Set: {red-Imp.AttackDamage: 10, Imp.AttackDamage: 20}}";
    assert_eq!(Desk::new().play(plan).warnings, [""; 0]);
}

#[test]
fn no_gate_values_a_unit_that_has_no_cost() {
    let (desk, armies) =
        (Desk::new(), "Packs: [camp], Runs: 2, Armies: {red: {Ghost: 2}, blue: {Imp: 1}}");
    assert!(
        desk.play(&format!("{{{armies}}}")).matchups[0].notes[0].contains("`Ghost` has no cost")
    );
    let gated = format!("{armies}, Gates: [{{Measure: SurvivingValue, Max: 1}}]");
    assert!(complaint(desk.load(&format!("{{{gated}}}"), &Options::default())).contains("no cost"));
    assert!(desk.load(&format!("{{{gated}, Costs: {{Ghost: 0}}}}"), &Options::default()).is_ok());
}

#[test]
fn a_change_that_changes_nothing_gives_the_same_hashes() {
    let desk = Desk::new();
    let library = format!("$schema: scene.json\n{}", MIRROR.replace("Packs: [basics]", ""));
    desk.write("camp/scene.yaml", &library).write(
        "heir.yaml",
        "{Name: Heir, Packs: [camp], Extends: [Mirror], Players: [{Name: red}]}",
    );
    let mut direct = tercio_sim::Sim::new(desk.game.load(desk.path("heir.yaml")).unwrap().rules, 0);
    let mut driver = tercio_replay::Driver::new(&desk.game.load(desk.path("heir.yaml")).unwrap());
    while direct.outcome().is_none() {
        driver.step(&mut direct);
    }
    let (_, rows) = desk.play_to_rows("{Scenario: heir.yaml, Runs: 2, Set: {Soldier.MoveSpeed: 100%, reds.Count: 2, Imp.Health: 20}}");
    assert_eq!(rows[0]["hash"], direct.hash().to_string());
}
