//! The published UGAS packs, unchanged: every ability and effect in them runs.

use tercio_genres::Game;
use tercio_sim::{Event, Fx, Mode, Refusal};

use crate::arena::at;
use crate::lab::*;

const PACKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/ugas/packs");

/// The pack's worked controller in the usual five places, changed by `keys`, with `documents`.
fn worked(pack: &str, keys: &str, documents: &[String]) -> Lab {
    let path = format!("{PACKS}/{pack}");
    let alone = Game::default().check(&path).unwrap();
    let parent = &alone.rules.names().controllers.all()[0];
    let unit = document(
        "gameplay_controller",
        &format!("OwnerActor: {{ActorID: Unit}}, Extends: {parent}, {keys}"),
    );
    let field = FIELD.replace("Hero", "Unit").replace("Dummy", "Unit");
    let yaml = format!(
        "Name: Worked\nPacks: ['{path}']\nVictory: None\nPlayers: [{{Name: red}}, {{Name: blue}}]{field}{unit}{}",
        documents.concat()
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("worked.yaml"), yaml).unwrap();
    Lab::of(Game::default().load(folder.path().join("worked.yaml")).unwrap())
}

fn healths(lab: &Lab) -> [f64; 5] {
    EVERYONE.map(|id| lab.value(id, "Health").to_fixed().to_num())
}

#[test]
fn what_a_pack_leaves_to_its_game_is_listed_and_can_be_supplied_as_the_manual_shows() {
    let ammo = ["MagazineSize", "Ammo", "ReserveAmmo"].iter().zip([30, 4, 20]);
    let ammo: Vec<_> =
        ammo.map(|(name, base)| format!("{{Name: {name}, DefaultBaseValue: {base}}}")).collect();
    let aim = "WaitTargetData{TargetingMethod: Trace, RequiredTags: [Team.Hostile]}";
    let mut pack = vec![
        document("attribute_set", &format!("Name: Gun, Attributes: [{}]", ammo.join(", "))),
        document(
            "gameplay_controller",
            "OwnerActor: {ActorID: Gunner}, Extends: Hero, AttributeSets: [{Name: Gun}]",
        ),
        instant("Reload", "", "Executions: [{CalculatorClass: ExecCalc_MagazineReload}]"),
        ability("GA_Fire", &format!("Tasks: [{aim}, ApplyEffectToTarget{{EffectClass: Hit}}]")),
    ];
    let field = FIELD.replace("Hero", "Gunner");
    let mistakes = Game::default().load_str(&scenario(&field, &pack)).unwrap_err().mistakes;
    let [calculator, task] = &mistakes[..] else { panic!("{mistakes:?}") };
    assert!(calculator.message.contains("`ExecCalc_MagazineReload`"));
    assert!(task.message.ends_with("TargetingMethod, RequiredTags"), "{task}");

    let manual = include_str!("../../docs/ugas.md").split("```").nth(1).unwrap();
    pack.push(manual.replacen("yaml", "---", 1));
    let mut lab = Lab::on(&field, &pack);
    lab.cast("GA_Fire");
    lab.apply("Reload");
    assert_eq!(lab.wounded(), ["foe"]);
    lab.expect("ada", "Ammo", 24);
}

#[test]
#[ignore = "needs ../shared"]
fn every_effect_changes_its_target() {
    let mut count = 0;
    for (pack, start) in [
        ("strategy", "Health Add -50; Energy Add 100; Minerals Add 500"),
        ("action", "MaxHealth Add 9"),
        ("rpg", "Health Add -100"),
    ] {
        let names =
            Game::default().check(format!("{PACKS}/{pack}")).unwrap().rules.names().effects.clone();
        for name in names.all().iter().filter(|name| name.starts_with("GE_")) {
            let mut lab = worked(pack, "", &[instant("Start", start, "")]);
            lab.apply_between("foe", "foe", "Start");
            let sheet = |lab: &Lab| {
                let (foe, tags) = (lab.unit("foe"), lab.rules().names().tags.iter());
                (
                    lab.attributes(foe).collect::<Vec<_>>(),
                    tags.map(|(tag, _)| lab.tag_count(foe, tag)).collect::<Vec<_>>(),
                )
            };
            let before = sheet(&lab);
            assert!(lab.apply_between("ada", "foe", name).is_some(), "{name}");
            let changed_at_once = sheet(&lab) != before;
            lab.run(40);
            assert!(changed_at_once || sheet(&lab) != before, "{name}");
            count += 1;
        }
    }
    assert_eq!(count, 26);
}

#[test]
#[ignore = "needs ../shared"]
fn the_siege_tank_attacks_and_strikes() {
    let mut lab = worked("strategy", "", &[]);
    assert_eq!(lab.cast_on("AttackMove", "pal"), Some(Refusal::InvalidTarget));
    assert_eq!(lab.cast_on("AttackMove", "far"), Some(Refusal::OutOfRange));
    assert_eq!([lab.cast("AttackMove"), lab.cast("AttackMove")], [None, Some(Refusal::Cooldown)]);
    assert_eq!(healths(&lab), [150.0, 150.0, 150.0 - (39.0 * 0.75 - 3.0), 150.0, 150.0]);
    assert_eq!(lab.run_until(30, |lab| !lab.has("ada", "Cooldown")), 3 + 25);

    let mut lab = worked("strategy", "ActiveEffects: [{EffectClass: GE_EnergyRegen}]", &[]);
    while lab.cast("CastAbility").is_some() && lab.tick() < 300 {}
    assert_eq!((lab.tick(), healths(&lab)), (200, [150.0, 150.0, 150.0 - 36.0, 150.0, 150.0]));
    lab.expect("foe", "MoveSpeed", 192);
    assert_eq!(lab.run_until(100, |lab| !lab.has("foe", "Unit.State.Slowed")), 280);
    assert_eq!(lab.run_until(200, |lab| !lab.has("ada", "Cooldown")), 400);
}

#[test]
#[ignore = "needs ../shared"]
fn the_strategy_pack_builds_and_trains() {
    let grants =
        "GrantedAbilities: [{AbilityClass: GA_ConstructBuilding}, {AbilityClass: GA_TrainUnit}]";
    let mut lab = worked("strategy", grants, &[instant("Funds", "Minerals Override 200", "")]);
    lab.apply("Funds");
    assert_eq!([lab.cast_on("GA_ConstructBuilding", "pal"), lab.cast("GA_TrainUnit")], [None; 2]);
    lab.expect("ada", "Minerals", 0);
    assert!(lab.has("pal", "Unit.State.Constructing"));
    lab.run_to(401);
    assert_eq!(
        lab.story("ada", "ended"),
        ["302 ended GA_TrainUnit", "401 ended GA_ConstructBuilding"]
    );
    assert!(!lab.has("pal", "Unit.State.Constructing"));
    assert!(matches!(lab.cast_at("GA_TrainUnit", at(1, 1)), Some(Refusal::CannotAfford(_))));
}

#[test]
#[ignore = "needs ../shared"]
fn the_platformer_hero_jumps_and_pounds() {
    let mut lab = worked("action", "", &[]);
    lab.apply_between("far", "far", "GE_InvincibilityStar");
    let (ada, grounded, landed) =
        (lab.unit("ada"), lab.effect("GE_Grounded"), lab.tag("Event.Landed"));
    assert_eq!(lab.cast("Jump"), None);
    lab.cast_as("Jump", Mode::Release);
    lab.expect("ada", "GravityScale", 2.5);
    assert_eq!(lab.cast("GroundPound"), Some(Refusal::BlockedByTag(lab.tag("State.Grounded"))));
    // The test stands in for the game's physics.
    lab.change(|world| {
        world.remove_effects(ada, tercio_sim::rules::EffectMatch::Class(grounded), None)
    });
    assert_eq!(lab.cast("GroundPound"), None);
    lab.change(|world| world.send_event(ada, landed, ada, Fx::ZERO));
    assert_eq!(healths(&lab), [2.0, 1.0, 1.0, 1.0, 2.0]);
    lab.expect("ada", "GravityScale", 1);
    assert!(lab.is_idle("ada") && !lab.has("ada", "State.InAir"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_barbarian_swings_and_whirls() {
    let mut lab = worked("rpg", "", &[]);
    let foe = lab.unit("foe");
    lab.change(|world| world.set_position(foe, tercio_sim::Vec2::new(12, 10)));
    assert_eq!(lab.cast("BasicAttack"), None);
    assert!(lab.events().iter().any(|event| matches!(event, Event::Cue { .. })));
    assert_eq!(healths(&lab), [200.0; 5]);
    lab.step();
    assert_eq!(healths(&lab), [200.0, 200.0, 182.0, 200.0, 200.0]);

    let mana = lab.value("ada", "Mana");
    assert_eq!(lab.cast("Ability1"), None);
    lab.step();
    assert_eq!(healths(&lab), [200.0, 182.0, 164.0, 182.0, 182.0]);
    lab.expect("ada", "Mana", mana - fx(15));
    assert_eq!(lab.cast("Ability1"), Some(Refusal::Cooldown));
}
