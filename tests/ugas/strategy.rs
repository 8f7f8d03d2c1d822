//! The strategy genre's arithmetic, on the `core` pack's damage rules.

use crate::lab::*;

const CLASSES: [&str; 4] = ["Light", "Heavy", "Fortified", "Shielded"];

/// `ada` and `foe` are tanks, with 30 damage, 1 Armor, 150 Health and 50 Energy.
fn tanks(damage_type: &str, class: &str, others: &[String]) -> Lab {
    let attributes = [
        ("AttackDamage", 30.0),
        ("AttackSpeed", 0.8),
        ("Armor", 1.0),
        ("EffectiveDamage", 0.0),
        ("Energy", 50.0),
    ]
    .map(|(name, base)| format!("{{Name: {name}, DefaultBaseValue: {base}}}"));
    let tank = format!(
        "OwnerActor: {{ActorID: Tank}}, Extends: Hero, OwnedTags: [DamageType.{damage_type}, Armor.Class.{class}], AttributeSets: \
         [{{Name: Combat}}, {{Name: Stats, Attributes: [{{Name: MaxHealth, BaseValue: 150}}, {{Name: Health, BaseValue: 150}}]}}]"
    );
    let documents = [
        document(
            "attribute_set",
            &format!("Name: Combat, Attributes: [{}]", attributes.join(", ")),
        ),
        document("gameplay_controller", &tank),
        instant("Shell", "", "Executions: [{CalculatorClass: ExecCalc_ArmorMitigation}]"),
        endless("Weapons", "AttackDamage Multiply 0.15 @Upgrades", ""),
        endless("Plating", "Armor Add 2", ""),
        endless("Sandbags", "Armor Add 1", ""),
    ];
    Lab::on(&FIELD.replace("Hero", "Tank").replace("Dummy", "Tank"), &[&documents, others].concat())
}

#[test]
fn x18_upgrades_stack_in_their_channel() {
    let mut lab = tanks("Siege", "Heavy", &[]);
    ["Weapons", "Weapons", "Plating"].iter().for_each(|effect| _ = lab.apply(effect));
    lab.expect("ada", "AttackDamage", 39);
    lab.expect("ada", "Armor", 3);
}

#[test]
fn x19_one_shell_against_two_armor_classes() {
    for (class, armor, damage) in [("Light", 2, 46.75), ("Heavy", 4, 25.25)] {
        let mut lab = tanks("Siege", class, &[]);
        (0..2).for_each(|_| _ = lab.apply("Weapons"));
        (1..armor).for_each(|_| _ = lab.apply_between("foe", "foe", "Sandbags"));
        lab.apply_between("ada", "foe", "Shell");
        lab.expect("foe", "EffectiveDamage", damage);
        lab.expect("foe", "Health", 150.0 - damage);
    }
}

#[test]
fn every_entry_of_the_damage_matrix() {
    for (damage_type, row) in [
        ("Normal", [1.0, 1.0, 0.5, 1.0]),
        ("Piercing", [1.5, 1.0, 0.5, 0.75]),
        ("Siege", [1.25, 0.75, 1.5, 0.5]),
        ("Magic", [0.75, 1.0, 0.5, 1.5]),
    ] {
        for (class, factor) in CLASSES.into_iter().zip(row) {
            let mut lab = tanks(damage_type, class, &[]);
            lab.apply_between("ada", "foe", "Shell");
            lab.expect("foe", "EffectiveDamage", 30.0 * factor - 1.0);
        }
    }
}

#[test]
fn an_abilitys_damage_type_comes_before_its_owners() {
    let keys =
        "Tags: {AbilityTags: DamageType.Magic}, Tasks: [ApplyEffectToTarget{EffectClass: Shell}]";
    let mut lab = tanks("Siege", "Shielded", &[ability("GA_Hex", keys)]);
    lab.cast_on("GA_Hex", "foe");
    lab.expect("foe", "EffectiveDamage", 44);
}

#[test]
fn no_modifier_makes_a_hit_heal() {
    for (modifiers, target, health) in [
        ("Armor Add 2000000000; Armor Multiply 2000000000", "foe", 149.5),
        ("AttackDamage Multiply -2000000000; AttackDamage Multiply 2000000000", "ada", 149.5),
        ("AttackDamage Multiply 2000000000; AttackDamage Multiply 2000000000", "ada", 0.0),
        ("Armor Add -2000000000; Armor Multiply 2000000000", "foe", 0.0),
    ] {
        let mut lab = tanks("Siege", "Fortified", &[endless("Absurd", modifiers, "")]);
        lab.apply_between(target, target, "Absurd");
        lab.apply_between("ada", "foe", "Shell");
        lab.expect("foe", "Health", health);
    }
}

#[test]
fn x20_income_is_five_a_second_for_each_harvester() {
    let mut lab = Lab::new(&[endless("Income", "Mana Add 5", "Period: {Period: 1}")]);
    (0..3).for_each(|_| _ = lab.apply("Income"));
    for (tick, earned) in [(19, 0), (20, 15), (140, 5 * 3 * 7)] {
        lab.run_to(tick);
        lab.expect("ada", "Mana", 50 + earned);
    }
}

#[test]
fn x21_regeneration_pays_for_a_strike_at_ten_seconds() {
    let mut lab = tanks(
        "Siege",
        "Heavy",
        &[
            endless("Regen", "Energy Add 5", "Period: {Period: 2}"),
            instant("Price", "Energy Add -75", ""),
            ability("GA_Strike", "Cost: Price"),
        ],
    );
    lab.apply("Regen");
    while lab.cast("GA_Strike").is_some() && lab.tick() < 300 {}
    assert_eq!(lab.tick(), 200);
}

#[test]
fn x22_a_rate_gives_a_cooldown() {
    let seconds = "{Type: CustomCalculation, CalculatorClass: MMC_ReciprocalRate, BackingAttribute: AttackSpeed}";
    let mut lab = tanks(
        "Siege",
        "Heavy",
        &[
            timed("Reload", seconds, "", "GrantedTags: Cooldown.Attack"),
            ability("GA_Fire", "Cooldown: Reload, Tasks: [Note{}]"),
        ],
    );
    (0..60).for_each(|_| _ = lab.cast("GA_Fire"));
    assert_eq!(lab.notes(), "1:1 26:1 51:1");
}

#[test]
fn a_slow_composes_with_an_upgrade() {
    let mut lab = Lab::new(&[
        endless("Boots", "Power Multiply 0.4 @Upgrades", ""),
        endless("Slow", "Power Multiply -0.4 @Debuffs", ""),
    ]);
    ["Boots", "Slow"].iter().for_each(|effect| _ = lab.apply(effect));
    lab.expect("ada", "Power", 84);
}
