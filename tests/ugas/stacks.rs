//! The `stacks` genre.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tercio_genres::Game;
use tercio_sim::{Entity, Mode, Outcome, Refusal};

use crate::arena::{Arena, at, seeded};
use crate::lab::*;

/// Red's `ada` and `pal`, and blue's `foe`, each of one controller and with its own overrides.
fn armies(controller: &str, overrides: [&str; 3]) -> String {
    let places =
        [("ada", "red", "[10, 10]"), ("pal", "red", "[8, 10]"), ("foe", "blue", "[11, 10]")];
    let placements = places.iter().zip(overrides).map(|((id, player, place), overrides)| {
        format!("  - {{Controller: {controller}, InstanceId: {id}, Player: {player}, Position: {place}, AttributeOverrides: {{{overrides}}}}}\n")
    });
    let herd = "OwnerActor: {ActorID: Herd}, Extends: Stack, AttributeSets: [{Name: UnitSet}, {Name: RegimentSet}]";
    format!(
        "Name: Armies\nPacks: [stacks]\nMap: {{Width: 32, Height: 32}}\nPlayers: [{{Name: red}}, {{Name: blue}}]\nPlacements:\n{}{}{}{}{}",
        placements.collect::<String>(),
        document("gameplay_controller", herd),
        instant("Blow", "", "Executions: [{CalculatorClass: ExecCalc_ArmorMitigation}]"),
        timed("Plague", 3, "Health Add -150", "Period: {Period: 1}"),
        instant("Salve", "Health Add 1000", ""),
    )
}

/// Stacks that take no turns and start no fights.
fn herds(ada: &str, foe: &str) -> Lab {
    let mut lab = Lab::load(&armies("Herd", [ada, "", foe]));
    lab.step();
    lab
}

fn state(lab: &Arena, id: &str) -> (i32, f64) {
    (lab.value(id, "StackSize").to_int(), lab.value(id, "Health").to_millionths() as f64 / 1e6)
}

/// In millionths.
fn total_health(lab: &Arena, unit: Entity) -> i128 {
    let [size, health, max] =
        ["StackSize", "Health", "MaxHealth"].map(|name| lab.value_of(unit, name));
    let behind = i128::from(size.to_int() - 1) * i128::from(max.to_millionths());
    if lab.is_alive(unit) { behind + i128::from(health.to_millionths()) } else { 0 }
}

fn damage_of_strikes(attack: u32, defense: u32) -> BTreeSet<i128> {
    let mut lab = herds(
        &format!("StackSize: 6, Attack: {attack}"),
        &format!("StackSize: 999, Defense: {defense}"),
    );
    let strike = |_| {
        let before = total_health(&lab, lab.unit("foe"));
        lab.apply_between("ada", "foe", "GE_StackStrike");
        (before - total_health(&lab, lab.unit("foe"))) / 10_000
    };
    (0..60).map(strike).collect()
}

#[test]
fn one_roll_is_multiplied_by_the_size_and_then_by_attack_and_defense() {
    for (attack, defense, percent) in
        [(5, 5, 100), (9, 5, 120), (5, 9, 90), (99, 0, 400), (0, 99, 30)]
    {
        let expected = [5, 6, 7, 8].map(|roll| roll * 6 * percent);
        assert_eq!(damage_of_strikes(attack, defense), expected.into());
    }
}

#[test]
fn damage_carries_over_and_the_stack_dies_only_at_size_0() {
    for (damage, left) in [
        (99.5, (3, 0.5)),
        (100.0, (2, 100.0)),
        (250.0, (1, 50.0)),
        (299.999999, (1, 0.000001)),
        (300.0, (0, 0.0)),
        (9999.0, (0, 0.0)),
    ] {
        let mut lab = herds(&format!("AttackDamage: {damage}"), "StackSize: 3");
        lab.apply_between("ada", "foe", "Blow");
        assert_eq!((state(&lab, "foe"), lab.lives("foe")), (left, left.0 > 0), "{damage}");
    }
}

#[test]
fn damage_is_exact_for_a_million_units_of_ten_thousand_health() {
    let giants = "StackSize: 1000000, MaxHealth: 10000, Health: 10000";
    for (damage, left) in
        [("9999.999999", (1, 1.0)), ("1234.567891", (876_544, 2109.0)), ("10000", (0, 0.0))]
    {
        let mut lab = herds(&format!("{giants}, AttackDamage: {damage}"), giants);
        lab.apply_between("ada", "foe", "Blow");
        assert_eq!(state(&lab, "foe"), left);
    }
}

#[test]
fn the_largest_stacks_never_heal_wrap_or_hang() {
    let most = 2_147_483_647;
    for (max_health, damage, survives) in
        [("0.000001", most, false), ("2147483647", most, false), ("2147483647", -most, true)]
    {
        let stack = format!(
            "StackSize: {most}, MaxHealth: {max_health}, Health: {max_health}, AttackDamage: {damage}"
        );
        let mut lab = herds(&stack, &stack);
        let before = total_health(&lab, lab.unit("foe"));
        lab.apply_between("ada", "foe", "Blow");
        assert!(
            total_health(&lab, lab.unit("foe")) < before && lab.lives("foe") == survives,
            "{stack}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn hits_in_one_tick_take_exactly_their_sum(
        sizes in [1..=1_000_000i64, 1..=1_000_000],
        max_health in 1..=1_000_000i64,
        damage in 50..=300_000i64,
        hits in 1..5i64,
    ) {
        let [health, each] = [max_health, damage].map(|hundredths| hundredths as f64 / 100.0);
        let ada = format!("StackSize: {}, AttackDamage: {each}", sizes[0]);
        let foe = format!("StackSize: {}, MaxHealth: {health}, Health: {health}", sizes[1]);
        let mut game = Arena::load(&armies("Herd", [&ada, "", &foe]));
        game.step();
        let (ada, foe, blow) = (game.unit("ada"), game.unit("foe"), game.rules().names().effects.id("Blow").unwrap());
        game.edit(|world| (0..hits).for_each(|_| world.queue_effect(ada, foe, blow, &[])));
        let left = (sizes[1] * max_health - hits * sizes[0] * damage).max(0);
        prop_assert_eq!(total_health(&game, foe), i128::from(left) * 10_000);
    }
}

#[test]
fn ordinary_effects_wound_a_stack_and_heal_only_its_front_unit() {
    let mut lab = herds("", "StackSize: 10");
    lab.apply_between("ada", "foe", "Plague");
    lab.run(60);
    assert_eq!(state(&lab, "foe"), (6, 50.0));
    lab.apply_between("foe", "foe", "Salve");
    assert_eq!(state(&lab, "foe"), (6, 100.0));
}

#[test]
fn a_stack_that_is_hit_before_its_first_tick_still_carries_damage_over() {
    let mut lab = Lab::load(&armies("Herd", ["AttackDamage: 150", "", "StackSize: 3"]));
    lab.apply_between("ada", "foe", "Blow");
    assert_eq!(state(&lab, "foe"), (2, 50.0));
}

#[test]
fn in_real_time_equal_stacks_wear_each_other_down_alike() {
    let stack = "StackSize: 20, MaxHealth: 30, Health: 30, AttackDamage: 10, AttackSpeed: 1";
    let mut lab = Lab::load(&armies("SoldierStack", [stack, "Health: 0", stack]));
    lab.run_until(20, |lab| state(lab, "foe").0 < 20);
    assert_eq!(state(&lab, "foe"), (14, 10.0));
    lab.run_until(600, |lab| {
        assert_eq!(state(lab, "ada"), state(lab, "foe"));
        lab.outcome().is_some()
    });
    assert_eq!(lab.outcome(), Some(Outcome::Draw));
}

#[test]
fn splitting_and_merging_keep_every_unit_and_every_wound() {
    let mut lab =
        Lab::load(&armies("Herd", ["StackSize: 9, Health: 30", "StackSize: 2, Health: 40", ""]));
    let split = |lab: &mut Lab, count: f64| {
        lab.command("ada", "Split", |command| {
            (command.target, command.value) = (at(10, 12), Some(fx(count)))
        })
    };
    for count in [9.0, 1.5, -1.0] {
        assert_eq!(split(&mut lab, count), Some(Refusal::ConditionFailed));
    }
    assert_eq!(split(&mut lab, 4.0), None);
    let detachment = lab.units().last().unwrap();
    assert_eq!((state(&lab, "ada"), total_health(&lab, detachment)), ((5, 30.0), 400_000_000));

    assert_eq!(lab.cast_on("Merge", "foe"), Some(Refusal::InvalidTarget));
    assert_eq!(lab.cast_on("Merge", "pal"), None);
    // 430 and 140 are five whole units and 70.
    assert_eq!((lab.lives("ada"), state(&lab, "pal")), (false, (6, 70.0)));
}

#[test]
fn two_stacks_that_merge_into_each_other_become_one() {
    let mut lab = Lab::load(&armies("Herd", ["StackSize: 9", "StackSize: 2", ""]));
    let ada = lab.target("ada");
    lab.order("pal", "GA_Merge", ada);
    lab.cast_on("Merge", "pal");
    let totals = ["ada", "pal"].map(|id| total_health(&lab, lab.unit(id)));
    assert!(totals.contains(&0) && totals.contains(&1_100_000_000), "{totals:?}");
}

#[test]
fn turns_go_by_initiative_and_end_by_acting_or_by_the_clock() {
    let mut lab = Lab::load(&armies(
        "Regiment",
        ["Initiative: 9, StackSize: 2", "Initiative: 1", "StackSize: 9"],
    ));
    let holder = |lab: &Lab| {
        ["ada", "pal", "foe"].into_iter().filter(|id| lab.has(id, "State.Turn")).collect::<String>()
    };
    lab.step();
    assert_eq!(holder(&lab), "ada");
    assert_eq!(
        lab.command("foe", "Pass", |_| {}),
        Some(Refusal::MissingTag(lab.tag("State.Turn")))
    );
    lab.cast_on("Order", "foe");
    assert!(holder(&lab) == "foe" && total_health(&lab, lab.unit("foe")) < 9 * 25_000_000);
    lab.command("foe", "Pass", |_| {});
    assert_eq!(holder(&lab), "pal");
    assert_eq!(lab.run_until(700, |lab| holder(lab) == "ada"), 4 + 600);

    lab.cast_at("Order", at(10, 30));
    lab.run_until(20, |lab| holder(lab) == "foe");
    assert!((lab.place_of("ada").y - fx(15)).abs() < fx(0.6), "one Stride");
    assert_eq!(lab.cast_at("Split", at(10, 16)), Some(Refusal::ConditionFailed));
}

#[test]
fn no_order_gives_a_stack_a_second_action_in_its_turn() {
    let mut lab = Lab::load(&armies("Regiment", ["Initiative: 9", "", "StackSize: 9"]));
    lab.step();
    lab.cast_at("Order", at(10, 30));
    assert!(lab.cast_on("Order", "foe").is_some());
    lab.cast_as("Order", Mode::Cancel);
    assert!(lab.cast_on("Order", "foe").is_some());
    assert_eq!(state(&lab, "foe"), (9, 25.0));
}

#[test]
fn the_shipped_battle_is_fought_to_the_end() {
    let mut lab = Lab::of(Game::default().load("armies").unwrap());
    lab.run_until(3000, |lab| {
        assert_eq!(lab.refusals(), []);
        assert!(lab.units().filter(|&unit| lab.has_tag(unit, lab.tag("State.Turn"))).count() <= 1);
        lab.outcome().is_some()
    });
    assert!(matches!(lab.outcome(), Some(Outcome::Won(_))));
}
