//! Activation, costs, cooldowns, targets, blocking, cancelling, passives and grants.

use tercio_sim::{Mode, Refusal, Target};

use crate::arena::at;
use crate::lab::*;

fn bolt() -> Lab {
    let tags = "Tags: {AbilityTags: Ability.Spell.Bolt, ActivationRequiredTags: Armed, \
                ActivationBlockedTags: Muted, ActivationOwnedTags: Casting}";
    Lab::new(&[
        marker("Armed.Wand"),
        marker("Muted.Magic"),
        instant("Price", "Mana Add -20; Skill Add -5", "GameplayCues: GameplayCue.Paid"),
        timed("Rest", 2, "", "GrantedTags: Cooldown.Bolt"),
        ability(
            "GA_Bolt",
            &format!(
                "{tags}, Cost: Price, Cooldown: Rest, Tasks: [WaitDelay{{Duration: 1}}, Note{{}}]"
            ),
        ),
    ])
}

#[test]
fn each_gate_refuses_in_turn_and_a_refusal_leaves_no_trace() {
    let mut lab = bolt();
    assert_eq!(lab.cast("GA_Bolt"), Some(Refusal::MissingTag(lab.tag("Armed"))));
    let [_, muted] = ["Armed.Wand", "Muted.Magic"].map(|name| lab.apply(name));
    assert_eq!(lab.cast("GA_Bolt"), Some(Refusal::BlockedByTag(lab.tag("Muted"))));
    lab.remove(muted);
    lab.expect("ada", "Mana", 50);

    assert_eq!(lab.cast("Ability.Spell"), None);
    assert_eq!(lab.cast("GA_Bolt"), Some(Refusal::AlreadyActive));
    lab.run_to(41);
    assert_eq!(lab.cast("GA_Bolt"), Some(Refusal::Cooldown));
    assert_eq!(lab.cast("GA_Bolt"), None, "2 s after the commit on tick 3");
    lab.run(40);
    let mana = lab.rules().names().attributes.id("Mana").unwrap();
    assert_eq!(lab.cast("GA_Bolt"), Some(Refusal::CannotAfford(mana)));
    lab.expect("ada", "Mana", 10);
    lab.expect("ada", "Skill", 40);
    assert!(!lab.has("ada", "Cooldown"));
    assert_eq!(lab.notes(), "23:1 63:1");
}

#[test]
fn commit_pays_then_cools_down_then_owns_tags_and_cancelling_refunds_nothing() {
    let mut lab = bolt();
    lab.apply("Armed.Wand");
    lab.cast("GA_Bolt");
    let story = lab.story("ada", "");
    let place = |word: &str| story.iter().position(|line| line.contains(word)).expect(word);
    assert!(["Mana", "GameplayCue.Paid", "Cooldown.Bolt", "Casting"].map(place).is_sorted());

    assert_eq!(lab.cast_as("GA_Bolt", Mode::Cancel), None);
    assert!(!lab.has("ada", "Casting") && lab.has("ada", "Cooldown.Bolt"));
    assert_eq!(lab.cast_as("GA_Bolt", Mode::Cancel), Some(Refusal::NotActive));
    lab.run(30);
    lab.expect("ada", "Mana", 30);
    assert_eq!(lab.notes(), "");
}

#[test]
fn costs_add_up_by_attribute_and_may_reach_the_minimum_exactly() {
    for (modifiers, is_affordable) in [
        ("Mana Add -30; Mana Add -20", true),
        ("Mana Add -30; Mana Add -20.000001", false),
        ("Mana Add -1; Skill Add -51", false),
        ("Mana Add -Source.Skill", true),
    ] {
        let mut lab =
            Lab::new(&[instant("Price", modifiers, ""), ability("GA_Buy", "Cost: Price")]);
        assert_eq!(lab.cast("GA_Buy").is_none(), is_affordable, "{modifiers}");
        lab.expect("ada", "Mana", if is_affordable { 0 } else { 50 });
    }
}

#[test]
fn a_cost_that_the_owner_could_not_receive_cannot_be_paid() {
    let keys = "ApplicationRequiredTags: Rich, ApplicationBlockedTags: Frozen";
    let mut lab = Lab::new(&[
        marker("Rich"),
        marker("Frozen"),
        instant("Price", "Mana Add -1", keys),
        ability("GA_Buy", "Cost: Price"),
    ]);
    assert_eq!(lab.cast("GA_Buy"), Some(Refusal::MissingTag(lab.tag("Rich"))));
    lab.apply("Rich");
    assert_eq!(lab.cast("GA_Buy"), None);
    lab.apply("Frozen");
    assert_eq!(lab.cast("GA_Buy"), Some(Refusal::BlockedByTag(lab.tag("Frozen"))));
}

#[test]
fn a_commander_pays_its_share_of_a_cost_in_several_resources() {
    let set = "Name: Bank, Attributes: [{Name: Manpower, DefaultBaseValue: 120}, {Name: Munitions, DefaultBaseValue: 40}]";
    let yaml = scenario(
        FIELD,
        &[
            document("attribute_set", set),
            document(
                "gameplay_controller",
                "OwnerActor: {ActorID: Staff}, AttributeSets: [{Name: Bank}]",
            ),
            instant("Price", "Manpower Add -50; Munitions Add -25; Mana Add -1", ""),
            ability("GA_Grenade", "Cost: Price"),
        ],
    );
    let mut lab = Lab::load(&yaml.replace("{Name: red}", "{Name: red, Commander: Staff}"));
    assert!(lab.cast("GA_Grenade").is_none() && lab.cast("GA_Grenade").is_some());
    let commander = lab.commander(lab.player_of(lab.unit("ada")).unwrap());
    assert_eq!(
        ["Manpower", "Munitions"].map(|name| lab.value_of(commander, name)),
        [fx(70), fx(15)]
    );
    lab.expect("ada", "Mana", 49);
}

#[test]
fn each_target_type_takes_its_own_targets() {
    // Nothing, a point, an entity. An entity stands for its place.
    for (kind, takes) in [
        ("None", [true, false, false]),
        ("Point", [false, true, true]),
        ("Entity", [false, false, true]),
        ("PointOrEntity", [false, true, true]),
        ("Any", [true; 3]),
    ] {
        let mut lab = Lab::new(&[ability("GA_Aim", &format!("TargetType: {kind}"))]);
        let results =
            [Target::None, at(3, 3), lab.target("foe")].map(|aim| lab.cast_at("GA_Aim", aim));
        assert_eq!(
            results,
            takes.map(|takes| (!takes).then_some(Refusal::WrongTargetType)),
            "{kind}"
        );
    }
}

#[test]
fn range_filter_and_condition_are_checked_before_the_cost() {
    let keys = "Cost: Price, MaxRange: 3, TargetFilter: {Affiliation: Hostile}, Condition: Source.Mana > 48";
    let mut lab = Lab::new(&[instant("Price", "Mana Add -1", ""), ability("GA_Jab", keys)]);
    assert_eq!(lab.cast_on("GA_Jab", "far"), Some(Refusal::OutOfRange));
    assert_eq!(lab.cast_at("GA_Jab", at(14, 10)), Some(Refusal::OutOfRange));
    assert_eq!(lab.cast_on("GA_Jab", "pal"), Some(Refusal::InvalidTarget));
    let results = [(); 3].map(|()| lab.cast_on("GA_Jab", "foe"));
    assert_eq!(results, [None, None, Some(Refusal::ConditionFailed)]);
    lab.expect("ada", "Mana", 48);
}

#[test]
fn an_attack_finds_its_target_before_it_commits() {
    let hit = |range| {
        format!(
            "Cost: Price, Tasks: [ApplyEffectToTarget{{EffectClass: Hit, MaxRange: {range}, RequireTag: Faction.Hostile}}]"
        )
    };
    let mut lab = Lab::new(&[
        instant("Price", "Mana Add -1", ""),
        ability("GA_Short", &hit(2)),
        ability("GA_Long", &hit(20)),
    ]);
    assert_eq!([lab.cast("GA_Short"), lab.cast("GA_Long")], [Some(Refusal::NoTarget), None]);
    assert_eq!(lab.wounded(), ["foe"]);
    lab.expect("ada", "Mana", 49);
}

#[test]
fn a_running_ability_blocks_others_and_a_starting_one_cancels_others() {
    let waiting =
        |name, tags: &str| ability(name, &format!("Tags: {{{tags}}}, Tasks: [Wait{{Timeout: 1}}]"));
    let mut lab = Lab::new(&[
        waiting("GA_Light", "AbilityTags: Move.Normal.Light"),
        waiting(
            "GA_Heavy",
            "AbilityTags: Move.Normal.Heavy, CancelAbilitiesWithTags: Move.Normal.Light",
        ),
        waiting("GA_Super", "BlockAbilitiesWithTags: Move.Normal"),
    ]);
    assert_eq!(["GA_Light", "GA_Heavy", "GA_Super"].map(|name| lab.cast(name)), [None; 3]);
    assert_eq!(lab.story("ada", "cancelled"), ["2 cancelled GA_Light"]);
    assert!(matches!(lab.cast("GA_Light"), Some(Refusal::BlockedByAbility(_))));
    assert!(lab.runs("ada", "GA_Heavy"), "blocking stops nothing that has started");
    lab.run(20);
    assert_eq!(lab.cast("GA_Light"), None);
}

#[test]
fn blocked_by_tags_interrupts_and_activation_blocked_tags_does_not() {
    let mut lab = Lab::new(&[
        marker("Stunned"),
        ability("GA_Frail", "Tags: {BlockedByTags: Stunned}, Tasks: [Wait{}]"),
        ability("GA_Firm", "Tags: {ActivationBlockedTags: Stunned}, Tasks: [Wait{}]"),
    ]);
    assert_eq!(["GA_Frail", "GA_Firm"].map(|name| lab.cast(name)), [None; 2]);
    lab.apply_between("foe", "ada", "Stunned");
    assert!(!lab.runs("ada", "GA_Frail") && lab.runs("ada", "GA_Firm"));
    assert_eq!(lab.cast("GA_Frail"), Some(Refusal::BlockedByTag(lab.tag("Stunned"))));
}

#[test]
fn clean_up_runs_once_after_the_owned_tags_are_gone() {
    let keys = "Tags: {AbilityTags: Chant, ActivationOwnedTags: Chanting}, Tasks: [WaitDelay{Duration: 1}], \
                OnCancel: [Note{N: 7}], OnEnd: [Note{N: Source.TagCount(Chanting)}]";
    let mut lab = Lab::new(&[
        ability("GA_Chant", keys),
        ability("GA_Hush", "Tasks: [CancelAbilities{Tag: Chant}]"),
    ]);
    lab.cast("GA_Chant");
    lab.run_to(30);
    lab.cast("GA_Chant");
    lab.cast("GA_Hush");
    lab.run(30);
    assert_eq!(lab.notes(), "21:0 32:7 32:0");
}

#[test]
fn a_passive_starts_by_itself_whenever_its_tags_allow() {
    let keys = "Passive: true, Tags: {BlockedByTags: Broken}, Tasks: [ApplyEffectToOwner{EffectClass: Might}], \
                OnEnd: [RemoveEffectFromOwner{EffectClass: Might}]";
    let mut lab = Lab::new(&[
        timed("Break", 1, "", "GrantedTags: Broken"),
        endless("Might", "Power Add 5", ""),
        ability("GA_Might", keys),
    ]);
    assert_eq!(lab.cast("GA_Might"), Some(Refusal::NotGranted));
    lab.run(5);
    lab.expect("ada", "Power", 105);
    assert!(lab.runs("ada", "GA_Might") && lab.is_idle("ada"));
    lab.apply("Break");
    lab.expect("ada", "Power", 100);
    lab.run(21);
    lab.expect("ada", "Power", 105);
}

#[test]
fn an_aura_holds_while_allies_are_near_and_its_bearer_lives() {
    let pulse = "ApplyEffectToActorsInRadius{EffectClass: Courage, Radius: 5, Affiliation: Allied}";
    let mut lab = Lab::new(&[
        timed("Courage", 0.6, "Power Multiply 0.2", "ExecutionPolicy: RunInMerge"),
        instant("Kill", "Health Override 0", ""),
        ability(
            "GA_Aura",
            &format!(
                "Passive: true, Tasks: [While{{Condition: true, Do: [{pulse}, WaitDelay{{Duration: 0.5}}]}}]"
            ),
        ),
    ]);
    lab.run(50);
    assert_eq!(lab.story("pal", "Power"), ["1 Power 100 to 120"]);
    lab.expect("foe", "Power", 100);
    lab.apply("Kill");
    lab.run(12);
    lab.expect("pal", "Power", 100);
}

#[test]
fn an_ability_activates_another_which_makes_its_own_checks() {
    let mut lab = Lab::new(&[
        instant("Price", "Mana Add -30", ""),
        ability(
            "GA_Strike",
            "Tags: {AbilityTags: Attack.Strike}, Cost: Price, TargetType: Entity, Tasks: [ApplyEffectToTarget{EffectClass: Hit}, Note{N: Value}]",
        ),
        ability("GA_Order", "Tasks: [ActivateAbility{Ability: Attack, Target: Command, Value: 4}]"),
    ]);
    assert_eq!(lab.cast_on("GA_Order", "far"), None);
    assert!(matches!(lab.cast_on("GA_Order", "far"), Some(Refusal::CannotAfford(_))));
    lab.expect("far", "Health", 90);
    assert_eq!(lab.notes(), "1:4");
}

#[test]
fn veterancy_grants_one_ability_and_revokes_another() {
    let tasks = "Passive: true, Tasks: [WaitGameplayEvent{EventTag: Event.Killed}, WaitGameplayEvent{EventTag: Event.Killed}, \
                 GrantAbility{AbilityClass: Snipe, Level: 3}, RevokeAbility{AbilityClass: GA_Shoot}]";
    let mut lab = Lab::new(&[
        instant("Kill", "Health Override 0", ""),
        ability("GA_Veteran", tasks),
        ability("GA_Shoot", "TargetType: Entity, Tasks: [ApplyEffectToTarget{EffectClass: Kill}]"),
        ability("Snipe", "Tags: {AbilityTags: Ability.Special.Snipe}, Tasks: [Note{N: Level}]"),
    ]);
    let has_special =
        |lab: &Lab| lab.find_ability(lab.unit("ada"), lab.tag("Ability.Special")).is_some();
    lab.cast_on("GA_Shoot", "foe");
    assert!(!has_special(&lab));
    lab.cast_on("GA_Shoot", "far");
    assert!(has_special(&lab));
    assert_eq!(
        [lab.cast("Snipe"), lab.cast_on("GA_Shoot", "rock")],
        [None, Some(Refusal::NotGranted)]
    );
    assert_eq!(lab.notes(), "3:3");
}
