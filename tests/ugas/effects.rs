//! Durations, periods, magnitudes, policies, immunity, dispel and rolls.

use tercio_sim::{Fx, Pcg32, Refusal};

use crate::lab::*;

#[test]
fn x9_the_last_pulse_comes_before_the_expiry() {
    for (at_once, health) in [(false, 50), (true, 45)] {
        let period = format!("Period: {{Period: 1, ExecuteOnApplication: {at_once}}}");
        let mut lab = Lab::new(&[timed("Burn", 10, "Health Add -5", &period)]);
        lab.apply("Burn");
        lab.run(19);
        lab.expect("ada", "Health", health + 50);
        lab.run_to(230);
        assert_eq!(
            (lab.base_of("ada", "Health"), lab.value("ada", "Health")),
            (fx(health), fx(health))
        );
        assert_eq!(lab.story("ada", "removed"), ["200 removed Burn"]);
    }
}

#[test]
fn x10_simultaneous_pulses_clamp_one_by_one_in_the_order_applied() {
    let period = "Period: {Period: 1}";
    for (order, health) in [(["Heal", "Burn"], 70), (["Burn", "Heal"], 80)] {
        let mut lab = Lab::new(&[
            timed("Heal", 1, "Health Add 10", period),
            timed("Burn", 1, "Health Add -30", period),
        ]);
        order.iter().for_each(|effect| _ = lab.apply(effect));
        lab.run(20);
        lab.expect("ada", "Health", health);
    }
}

#[test]
fn x12_the_reference_stream() {
    let mut dice = Pcg32::new(42, 54);
    let words = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293, 0xbfa4_784b, 0xcbed_606e];
    assert_eq!(words.map(|_| dice.next_word()), words);
    assert_eq!(dice.draws(), 6);
}

#[test]
fn x13_fractions_and_whole_numbers() {
    let mut dice = Pcg32::new(42, 54);
    for expected in [0.630_310_177_8, 0.481_566_667_6] {
        assert!((dice.next_fraction().to_fixed().to_num::<f64>() - expected).abs() < 1e-10);
    }
    assert_eq!(dice.next_int(0, 10), Some(4));
}

#[test]
fn x14_biased_words_are_discarded_and_a_bad_range_draws_nothing() {
    let mut dice = Pcg32::new(42, 54);
    dice.next_word();
    assert_eq!(dice.next_int(-1, 1 << 31), Some(974_992_174));
    assert_eq!([dice.next_int(3, 3), dice.next_int(0, (1 << 31) + 1)], [None; 2]);
    assert_eq!(dice.draws(), 3);
}

/// An 8 s effect of +1 Power, applied at 0, 2 and 4 s, seen at 5 s.
fn thrice(keys: &str) -> Lab {
    let mut lab =
        Lab::new(&[timed("Buff", 8, "Power Add 1", &format!("GrantedTags: [Buffed], {keys}"))]);
    for ticks in [40, 40, 20] {
        lab.apply("Buff");
        lab.run(ticks);
    }
    lab
}

#[test]
fn x15_the_three_policies() {
    for (policy, power, removals) in [
        ("RunInParallel", 103, &[160, 200, 240][..]),
        ("RunInMerge", 101, &[240]),
        ("RunInSequence", 101, &[160, 320, 480]),
    ] {
        let mut lab = thrice(&format!("ExecutionPolicy: {policy}"));
        lab.expect("ada", "Power", power);
        lab.run_to(490);
        let expected: Vec<_> = removals.iter().map(|tick| format!("{tick} removed Buff")).collect();
        assert_eq!(lab.story("ada", "removed"), expected);
        assert_eq!(lab.story("ada", "applied").len(), removals.len());
        assert_eq!(lab.story("ada", "lost"), [format!("{} lost Buffed", removals.last().unwrap())]);
        lab.expect("ada", "Power", 100);
    }
}

#[test]
fn a_stack_cap_replaces_refuses_or_refreshes() {
    for (policy, power, ends) in
        [("RunInParallel", 102, 240), ("RunInSequence", 101, 320), ("RunInMerge", 101, 240)]
    {
        let mut lab = thrice(&format!("ExecutionPolicy: {policy}, MaxStacks: 2"));
        lab.expect("ada", "Power", power);
        assert_eq!(lab.stacks("ada", "Buff"), 2);
        assert_eq!(lab.run_until(400, |lab| !lab.has("ada", "Buffed")), ends, "{policy}");
    }
}

#[test]
fn merged_stacks_can_scale_an_effect_and_come_off_one_by_one() {
    let mut lab = Lab::new(&[endless(
        "Sunder",
        "Power Add -10 * Stacks",
        "ExecutionPolicy: RunInMerge, MaxStacks: 3",
    )]);
    let handle = [(); 5].map(|()| lab.apply("Sunder"))[0].unwrap();
    lab.expect("ada", "Power", 70);
    lab.change(|world| world.remove_effect(handle, Some(2)));
    lab.expect("ada", "Power", 90);
    lab.remove(Some(handle));
    lab.expect("ada", "Power", 100);
}

#[test]
fn removing_the_head_of_a_sequence_starts_the_next_in_full() {
    let mut lab = Lab::new(&[timed("Stun", 1, "", "ExecutionPolicy: RunInSequence")]);
    let [first, _] = [(); 2].map(|()| lab.apply("Stun"));
    lab.run(5);
    lab.remove(first);
    assert_eq!(lab.run_until(40, |lab| lab.stacks("ada", "Stun") == 0), 25);
}

#[test]
fn removing_a_whole_sequence_starts_none_of_it() {
    let keys = "ExecutionPolicy: RunInSequence, EffectTags: Poison, OngoingRequiredTags: Weak, \
                Period: {Period: 1, ExecuteOnApplication: true}";
    for is_dispelled in [true, false] {
        let mut lab = Lab::new(&[
            marker("Weak"),
            timed("Venom", 5, "Health Add -10", keys),
            ability("GA_Cure", "Tasks: [Dispel{Tag: Poison, Who: Source}]"),
        ]);
        let weak = lab.apply("Weak");
        (0..4).for_each(|_| _ = lab.apply("Venom"));
        if is_dispelled {
            _ = lab.cast("GA_Cure")
        } else {
            lab.remove(weak)
        }
        assert_eq!(lab.stacks("ada", "Venom"), 0);
        lab.expect("ada", "Health", 90);
    }
}

#[test]
fn dispel_takes_effects_that_have_or_grant_a_tag_oldest_first() {
    let mut lab = Lab::new(&[
        endless("Hex", "Power Add -1", "EffectTags: Debuff.Magic"),
        endless("Slow", "Power Add -10", "GrantedTags: Debuff.Slow"),
        endless("Might", "Power Add 100", ""),
        ability(
            "GA_Cleanse",
            "TargetType: Entity, Tasks: [Dispel{Tag: Debuff, Who: Target, Stacks: 2}]",
        ),
    ]);
    for effect in ["Might", "Slow", "Hex", "Hex"] {
        lab.apply_between("foe", "pal", effect);
    }
    for power in [199, 200, 200] {
        lab.cast_on("GA_Cleanse", "pal");
        lab.expect("pal", "Power", power);
    }
}

#[test]
fn pulse_counts_are_exact_over_durations_periods_and_refreshes() {
    // In ticks. 210 and 20 are 10.5 s at 1 s, which pulses 10 times.
    let cases = [(210, 20), (200, 20), (199, 20), (19, 20), (6, 2), (7, 1), (66, 22), (140, 70)];
    let seconds = |ticks: u32| f64::from(ticks) / 20.0;
    for (duration, period) in cases {
        for refresh in [None, Some(1), Some(duration / 2), Some(duration - 1)] {
            let keys =
                format!("ExecutionPolicy: RunInMerge, Period: {{Period: {}}}", seconds(period));
            let mut lab = Lab::new(&[timed("Drip", seconds(duration), "Skill Add 1", &keys)]);
            lab.apply("Drip");
            if let Some(tick) = refresh {
                lab.run(tick);
                lab.apply("Drip");
            }
            (0..duration + period).for_each(|_| lab.sim.step(&[]));
            lab.expect("ada", "Skill", 50 + (duration + refresh.unwrap_or(0)) / period);
        }
    }
}

#[test]
fn a_periodic_multiply_stays_on_current_and_never_compounds() {
    let mut lab = Lab::new(&[timed(
        "Mix",
        3,
        "Power Multiply 1; Power Add 5; Skill Override 7",
        "Period: {Period: 1}",
    )]);
    lab.apply("Mix");
    lab.expect("ada", "Power", 200);
    lab.expect("ada", "Skill", 50);
    lab.run(40);
    lab.expect("ada", "Power", 220);
    lab.run(20);
    lab.expect("ada", "Power", 115);
    lab.expect("ada", "Skill", 7);
}

#[test]
fn seconds_round_to_the_nearest_tick_and_at_least_one() {
    for (seconds, ticks) in
        [("1 / 0.8", 25), ("0.12", 2), ("0.13", 3), ("0.001", 1), ("0 - Source.Skill", 1)]
    {
        let mut lab = Lab::new(&[timed("Brief", seconds, "", "")]);
        lab.apply("Brief");
        assert_eq!(lab.run_until(30, |lab| lab.stacks("ada", "Brief") == 0), ticks, "{seconds}");
    }
}

#[test]
fn required_tags_are_checked_once_and_ongoing_ones_throughout() {
    let mut lab = Lab::new(&[
        marker("Zone.Holy"),
        endless("Once", "Power Add 1", "ApplicationRequiredTags: Zone"),
        endless("While", "Power Add 10", "OngoingRequiredTags: Zone"),
    ]);
    assert_eq!([lab.apply("Once"), lab.apply("While")], [None; 2]);
    let [zone, ..] = ["Zone.Holy", "Once", "While"].map(|name| lab.apply(name));
    lab.expect("ada", "Power", 111);
    lab.remove(zone);
    lab.expect("ada", "Power", 101);
}

#[test]
fn an_immune_target_gets_nothing_not_even_the_cue() {
    let keys = "ApplicationBlockedTags: Immunity, GameplayCues: GameplayCue.Burn";
    let mut lab = Lab::new(&[marker("Immunity.Fire"), instant("Burn", "Health Add -5", keys)]);
    lab.apply("Immunity.Fire");
    assert_eq!(lab.apply("Burn"), None);
    assert!(lab.wounded().is_empty() && lab.story("ada", "Burn").is_empty());
}

#[test]
fn the_source_is_frozen_and_the_target_is_followed() {
    let mut lab = Lab::new(&[
        endless("Link", "Power Add Source.Skill + 2 * Target.Skill", ""),
        timed("Drain", 2, "Mana Add -(Source.Skill + Target.Skill) / 10", "Period: {Period: 1}"),
        endless("Train", "Skill Add 10", ""),
        instant("Kill", "Health Override 0", ""),
    ]);
    lab.apply_between("foe", "foe", "Train");
    lab.apply_between("foe", "ada", "Link");
    lab.apply_between("foe", "ada", "Drain");
    lab.expect("ada", "Power", 260);
    lab.run(20);
    lab.apply_between("foe", "foe", "Kill");
    lab.apply("Train");
    lab.expect("ada", "Power", 280);
    lab.run(20);
    lab.expect("ada", "Mana", 50 - 11 - 12);
}

#[test]
fn an_application_carries_level_caller_values_duration_and_period() {
    let apply = "ApplyEffectToOwner{EffectClass: Drip, SetByCaller: {Data.Amount: 3}, Duration: 0.5, Period: 0.25}";
    let mut lab = Lab::new(&[
        document("curve", "Name: ByLevel, Points: [[1, 10], [5, 30]]"),
        timed(
            "Drip",
            60,
            "Skill Add {Type: SetByCaller, DataTag: Data.Amount}; Power Add {Type: ScalableFloat, Curve: ByLevel}",
            "Period: {Period: 9}",
        ),
        ability("Spell", &format!("Tasks: [{apply}]")),
        endless("Tome", "", "GrantedAbilities: [{AbilityClass: Spell, Level: 2}]"),
    ]);
    lab.apply("Tome");
    lab.cast("Spell");
    lab.run(30);
    lab.expect("ada", "Skill", 56);
    lab.expect("ada", "Power", 130);
}

#[test]
fn an_execution_computes_everything_before_it_writes() {
    let swap = "Name: Swap, Modifiers: [{Attribute: Power, Operation: Override, Magnitude: Target.Skill}, \
                {Attribute: Skill, Operation: Override, Magnitude: Target.Power}]";
    let mut lab = Lab::new(&[
        document("calculator", swap),
        instant("Trade", "", "Executions: [{CalculatorClass: Swap}]"),
    ]);
    lab.apply("Trade");
    lab.expect("ada", "Power", 50);
    lab.expect("ada", "Skill", 100);
}

#[test]
fn granted_abilities_leave_with_their_effect_unless_they_are_for_good() {
    let grants = "GrantedAbilities: [{AbilityClass: Lent}, {AbilityClass: Kept, RemoveOnEffectRemoval: false}]";
    let mut lab = Lab::new(&[
        ability("Lent", "Tasks: [Wait{}]"),
        ability("Kept", ""),
        timed("Tome", 1, "", grants),
    ]);
    assert_eq!(lab.cast("Lent"), Some(Refusal::NotGranted));
    lab.apply("Tome");
    assert_eq!(lab.cast("Lent"), None);
    lab.run(25);
    assert_eq!(lab.story("ada", "cancelled"), ["21 cancelled Lent"]);
    assert_eq!([lab.cast("Lent"), lab.cast("Kept")], [Some(Refusal::NotGranted), None]);
}

#[test]
fn rolls_follow_the_seed_and_cover_both_ends() {
    let rolls = |seed: u64| {
        let tasks = "Tasks: [While{Condition: true, Do: [Note{N: 'randomInt(1, 3)'}, WaitDelay{Duration: 0}]}]";
        let mut lab = Lab::on(&format!("Seed: {seed}{FIELD}"), &[ability("GA_Roll", tasks)]);
        lab.cast("GA_Roll");
        lab.run(40);
        lab.notes()
    };
    let first = rolls(1);
    assert!(first == rolls(1) && first != rolls(2));
    let faces: std::collections::BTreeSet<_> =
        first.split(' ').map(|note| note.split_once(':').unwrap().1).collect();
    assert_eq!(Vec::from_iter(faces), ["1", "2", "3"]);
}

#[test]
fn extreme_modifiers_saturate_and_never_change_sign() {
    for (magnitude, limit) in [("2000000000", Fx::MAX), ("-2000000000", -Fx::MAX)] {
        let mut lab = Lab::new(&[
            endless("Add", &format!("Power Add {magnitude}"), ""),
            endless("Scale", "Power Multiply 2000000000; Power Multiply 2000000000 @A", ""),
        ]);
        for effect in ["Add", "Scale"].repeat(40) {
            lab.apply(effect);
        }
        assert!(
            (lab.value("ada", "Power") - limit).abs() < Fx::ONE,
            "{}",
            lab.value("ada", "Power")
        );
    }
}

#[test]
fn what_would_silently_do_nothing_is_refused_at_load() {
    let effect = |keys: &str| document("gameplay_effect", &format!("Name: E, {keys}"));
    let caller = instant("E", "Power Add {Type: SetByCaller, DataTag: Data.X}", "");
    for (documents, cause) in [
        (vec![effect("DurationPolicy: HasDuration")], "needs `Duration`"),
        (vec![endless("E", "", "Period: {Period: 0}")], "above 0"),
        (vec![instant("E", "Power Add {Type: AttributeBased}", "")], "needs `BackingAttribute`"),
        (vec![instant("E", "Power Add {Type: ScalableFloat}", "")], "needs `Value`"),
        (vec![instant("E", "Power Divide 2", "")], "not `Divide`"),
        (
            vec![instant("E", "", "Executions: [{CalculatorClass: Odd}]")],
            "unknown calculator `Odd`",
        ),
        (vec![ability("GA_A", "Tasks: [Juggle{}]")], "unknown task `Juggle`"),
        (
            vec![caller, ability("GA_A", "Tasks: [ApplyEffectToOwner{EffectClass: E}]")],
            "needs a SetByCaller",
        ),
    ] {
        assert_refused_at_load(&documents, cause);
    }
}
