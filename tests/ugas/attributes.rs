//! Base and Current values: the pipeline, overrides, limits and change events.

use tercio_sim::Event;

use crate::lab::*;

/// Power, from a Base value, under one endless effect for each list of modifiers.
fn power(base: f64, effects: &[&str]) -> Lab {
    let named = effects.iter().enumerate().map(|(at, list)| endless(&format!("E{at}"), list, ""));
    let start = instant("Start", &format!("Power Override {base}"), "");
    let mut lab = Lab::new(&named.chain([start]).collect::<Vec<_>>());
    lab.apply("Start");
    (0..effects.len()).for_each(|at| _ = lab.apply(&format!("E{at}")));
    assert_eq!(lab.base_of("ada", "Power"), fx(base), "lasting effects leave Base alone");
    lab
}

#[track_caller]
fn check(base: f64, effects: &[&str], current: f64) {
    power(base, effects).expect("ada", "Power", current);
}

#[test]
fn x1_an_instant_multiply_scales_base_by_one_plus_its_magnitude() {
    for (magnitude, base) in [(1.0, 200), (-0.25, 75), (0.0, 100)] {
        let mut lab = Lab::new(&[instant("Scale", &format!("Power Multiply {magnitude}"), "")]);
        lab.apply("Scale");
        assert_eq!(lab.base_of("ada", "Power"), fx(base));
    }
}

#[test]
fn x2_multipliers_in_one_channel_add_up_across_effects() {
    check(100.0, &["Power Multiply 0.2 @Gear"; 2], 140.0);
    check(100.0, &["Power Multiply 0.2"; 2], 144.0);
}

#[test]
fn x3_channels_multiply() {
    check(100.0, &["Power Multiply 0.4 @Gear", "Power Multiply 0.3 @Buffs"], 182.0);
}

#[test]
fn x4_the_highest_priority_wins_among_overrides_and_then_the_latest() {
    let mut lab = Lab::new(&[
        endless("Root", "Power Override 0", "Priority: 10"),
        endless("Haste", "Power Override 50", "Priority: 5"),
        endless("Freeze", "Power Override 0; Skill Override 1", "Priority: 10"),
        endless("Thaw", "Skill Override 2", "Priority: 10"),
        endless("Weak", "Power Override 7; Power Add 1000", "Priority: -1"),
    ]);
    let [root, haste, _] = ["Root", "Haste", "Weak"].map(|name| lab.apply(name));
    lab.expect("ada", "Power", 0);
    let [_, freeze] = ["Thaw", "Freeze"].map(|name| lab.apply(name));
    lab.expect("ada", "Power", 0);
    lab.expect("ada", "Skill", 1);
    for (handle, exposed) in [(freeze, 0), (root, 50), (haste, 7)] {
        lab.remove(handle);
        lab.expect("ada", "Power", exposed);
    }
    lab.expect("ada", "Skill", 2);
}

#[test]
fn x5_the_whole_pipeline() {
    let effects = [
        "Power Add 20; Power Multiply 0.10 @Gear",
        "Power Multiply 1",
        "Power Add 10; Power Multiply 0.15 @Gear",
        "Power Multiply 0.5 @Legendary",
    ];
    check(100.0, &effects, 487.5);
    check(100.0, &["Power AddPost 5 @Gear; Power Multiply 1 @Gear; Power Add 10 @Gear"], 225.0);
}

#[test]
fn x6_a_limit_is_the_other_attributes_clamped_current_value() {
    let mut lab = Lab::new(&[
        endless("Giant", "MaxHealth Add 500", ""),
        instant("Heal", "Health Add 1000", ""),
        endless("Fixed", "Health Override 900", ""),
    ]);
    let giant = lab.apply("Giant");
    lab.apply("Heal");
    lab.expect("ada", "Health", 200);
    lab.apply("Fixed");
    lab.expect("ada", "Health", 200);
    lab.remove(giant);
    lab.expect("ada", "Health", 100);
}

#[test]
fn x8_a_multiplier_is_a_signed_bonus() {
    check(100.0, &["Power Multiply -0.25"], 75.0);
    check(100.0, &["Power Multiply 0.25"], 125.0);
}

#[test]
fn x11_two_channels() {
    let effects = ["Power Multiply 0.20 @A", "Power Multiply 0.15 @A", "Power Multiply 0.50 @B"];
    check(1.0, &effects, 2.025);
}

#[test]
fn x16_mud() {
    check(1.0, &["Power Multiply -0.6 @Surface"], 0.4);
    check(250.0, &["Power Add -30"], 220.0);
}

#[test]
fn x17_a_multiplier_from_another_attribute() {
    let stat =
        "Power Multiply {Type: AttributeBased, BackingAttribute: Skill, Coefficient: 0.01} @Stat";
    check(
        1.0,
        &[stat, "Power Multiply 0.20 @A; Power Multiply 0.15 @A", "Power Multiply 0.50 @B"],
        3.0375,
    );
    check(1.0, &[stat, "Power Multiply 0.20; Power Multiply 0.15", "Power Multiply 0.50"], 3.105);
}

#[test]
fn x23_channel_factors_have_no_floor() {
    for (count, speed) in [(1, 192.0), (2, 64.0), (3, -64.0)] {
        check(320.0, &vec!["Power Multiply -0.4 @Debuffs"; count], speed);
    }
}

#[test]
fn x25_a_lasting_add_to_health_cannot_be_taken_by_damage() {
    let mut lab = Lab::new(&[
        instant("Start", "MaxHealth Override 3; Health Override 1; Power Override 1", ""),
        endless("Mushroom", "Power Multiply 1 @Size; Health Add 1", ""),
    ]);
    lab.apply("Start");
    lab.apply("Mushroom");
    for attribute in ["Power", "Health"] {
        assert_eq!((lab.base_of("ada", attribute), lab.value("ada", attribute)), (fx(1), fx(2)));
    }
    lab.apply("Hit");
    assert_eq!((lab.base_of("ada", "Health"), lab.value("ada", "Health")), (fx(0), fx(1)));
    assert!(lab.lives("ada"));
}

#[test]
fn an_instant_effect_writes_in_authored_order_and_clamps_once() {
    let mut lab = Lab::new(&[
        instant(
            "Mixed",
            "Power Override 10; Power AddPost 2; Power Multiply 1 @A; Power Multiply 1 @A; Power Add 1",
            "",
        ),
        instant("Swing", "Health Add 50; Health Add -70", ""),
        instant("Grow", "Health Add 50; MaxHealth Add 20", ""),
    ]);
    for (effect, attribute, value) in
        [("Mixed", "Power", 49), ("Swing", "Health", 80), ("Grow", "Health", 120)]
    {
        lab.apply(effect);
        lab.expect("ada", attribute, value);
    }
}

#[test]
fn the_minimum_wins_when_limits_cross() {
    let mut lab = Lab::new(&[endless("Curse", "MaxHealth Override -5", "")]);
    lab.apply("Curse");
    assert_eq!(lab.story("ada", " Health")[0], "0 Health 100 to 0");
}

#[test]
fn a_lowered_limit_costs_base_only_if_base_is_written_meanwhile() {
    let mut lab = Lab::new(&[endless("Shrink", "MaxHealth Add -50", "")]);
    let shrink = lab.apply("Shrink");
    lab.expect("ada", "Health", 50);
    lab.remove(shrink);
    lab.expect("ada", "Health", 100);

    let shrink = lab.apply("Shrink");
    lab.apply("Hit");
    lab.expect("ada", "Health", 50);
    lab.remove(shrink);
    lab.expect("ada", "Health", 50);
}

#[test]
fn a_change_is_reported_with_its_source_and_effect_and_reaches_dependents() {
    let mut lab = Lab::new(&[endless("Shrink", "MaxHealth Add -50", "")]);
    lab.apply_between("foe", "ada", "Shrink");
    assert_eq!(lab.story("ada", " to "), ["0 MaxHealth 100 to 50", "0 Health 100 to 50"]);
    let Some(&Event::AttributeChanged { source, effect, .. }) = lab.events().last() else {
        panic!()
    };
    assert_eq!((source, effect), (lab.unit("foe"), Some(lab.effect("Shrink"))));
}

#[test]
fn circles_among_limits_magnitudes_and_sets_are_refused() {
    let set = |name, keys| document("attribute_set", &format!("Name: {name}, {keys}"));
    let limits = "Attributes: [{Name: A, DefaultBaseValue: 1, Clamping: {Max: B}}, {Name: B, DefaultBaseValue: 1, Clamping: {Min: A}}]";
    assert_refused_at_load(&[set("Loop", limits)], "cycle");
    let feedback =
        [endless("E", "Power Add Target.Skill", ""), endless("F", "Skill Add Target.Power", "")];
    assert_refused_at_load(&feedback, "cycle");
    let sets =
        [set("A", "Dependencies: B, Attributes: []"), set("B", "Dependencies: A, Attributes: []")];
    assert_refused_at_load(&sets, "circle");
    let derived = "Attributes: [{Name: A, DefaultBaseValue: 1, DerivedFrom: Power}]";
    assert_refused_at_load(&[set("Derived", derived)], "unknown key `DerivedFrom`");
}

#[test]
fn hundreds_of_multipliers_come_and_go_exactly_with_or_without_caches() {
    let mut lab = Lab::new(&[
        endless("Halve", "Power Multiply -0.5", ""),
        endless("Double", "Power Multiply 1", ""),
        endless("Live", "Power Multiply Stacks", ""),
    ]);
    let live = lab.apply("Live");
    let halves: Vec<_> = (0..200).map(|_| lab.apply("Halve")).collect();
    let doubles: Vec<_> = (0..201).map(|_| lab.apply("Double")).collect();
    lab.expect("ada", "Power", 400);
    lab.drop_caches();
    lab.remove(live);
    for (half, double) in halves.into_iter().zip(doubles) {
        lab.expect("ada", "Power", 200);
        lab.remove(half);
        lab.remove(double);
    }
}
