//! A mistake gets its place and its cause, once, and hides no other.

use tercio_genres::Game;

use crate::{Match, assert_one_mistake, document, staged};

#[test]
fn every_mistake_is_listed_with_its_line() {
    let yaml = "Name: Sloppy
Packs: [skirmish]
Placements: [{Controller: Solider}]
Seed: 1
Seed: 2
---
$schema: gameplay_ability.json
Name: GA_Sloppy
Cooldwon: GE_Reload
Tasks:
  - {Type: WaitDelai}
  - {Type: WaitDelay, Params: {Duraton: 1}}
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Relaod}}
";
    assert_eq!(
        Game::default().load_str(yaml).unwrap_err().to_string(),
        "scenario:3:27: unknown controller `Solider`; did you mean `Soldier`?
scenario:5:1: the key `Seed` is given twice
scenario:9:1: unknown key `Cooldwon` in this ability; did you mean `Cooldown`?
scenario:11:12: unknown task `WaitDelai`; did you mean `WaitDelay`? If not, supply it in a task_list.json document or a plugin
scenario:12:32: unknown key `Duraton` in WaitDelay; did you mean `Duration`?
scenario:13:54: unknown effect `GE_Relaod`; did you mean `GE_Reload`?"
    );
}

#[test]
fn what_the_engine_refuses_is_placed_at_its_task() {
    let yaml = "Name: Endless
Packs: [skirmish]
---
$schema: gameplay_ability.json
Name: GA_Endless
Tasks:
  - {Type: Fight}
  - {Type: PlayMontage, Params: {MontageToPlay: Wave}}
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Killed, OnlyTriggerOnce: false, Do: [{Type: End}]}}
  - {Type: ApplyEffectAtPoint, Params: {EffectClass: GE_Reload}}
";
    let error = Game::default().load_str(yaml).unwrap_err().to_string();
    assert!(error.starts_with("scenario:10:5: GE_Reload has no area"), "{error}");
}

#[test]
fn a_tag_is_known_if_it_is_declared_or_given() {
    let effect = |keys| {
        staged(
            "[]",
            &document("gameplay_effect", &format!("Name: GE_It, DurationPolicy: Infinite, {keys}")),
        )
    };
    Match::of(&effect("GrantedTags: [State.Wet], ApplicationBlockedTags: [State.Wet]"));
    assert_one_mistake(&effect("ApplicationBlockedTags: [Quite.New]"), "nothing grants it");
    assert_one_mistake(&effect("GrantedTags: [state.wet]"), "takes a tag");
    let slip = effect("GrantedTags: [Armor.Class.Lihgt]");
    assert_one_mistake(&slip, "did you mean `Armor.Class.Light`?");
    Match::of(&(slip + &document("gameplay_tag", "Tags: [Armor.Class.Lihgt]")));
}

#[test]
fn a_wrong_definition_gets_its_cause() {
    let cases = [
        ("gameplay_efect", "Name: A", "did you mean `gameplay_effect.json`?"),
        (
            "gameplay_effect",
            "Name: GE_Note, DurationPolicy: Instant",
            "already defined at scenario:",
        ),
        ("gameplay_effect", "Name: A, DurationPolicy: HasDuration", "needs `Duration`"),
        (
            "gameplay_effect",
            "Name: A, DurationPolicy: Infinite, Duration: 1",
            "only with `DurationPolicy: HasDuration`",
        ),
        ("gameplay_effect", "Name: A, DurationPolicy: Infinite, Period: {Period: 0}", "above 0"),
        (
            "gameplay_effect",
            "Name: A, DurationPolicy: HasDuration, Duration: {Type: ScalableFloat}",
            "`Value` or `Curve`",
        ),
        (
            "gameplay_effect",
            "Name: A, DurationPolicy: HasDuration, Duration: Value",
            "only an ability has",
        ),
        (
            "gameplay_effect",
            "Name: A, DurationPolicy: Instant, Executions: [{CalculatorClass: Mine}]",
            "supply it",
        ),
        (
            "gameplay_ability",
            "Name: A, Tasks: [{Type: If, Params: {Condition: !Target.IsAlive }}]",
            "leading `!`",
        ),
        ("gameplay_ability", "Name: A, Tasks: [{Type: WaitDelay}]", "needs `Duration`"),
        ("gameplay_ability", "Name: A, Tasks: [{Type: Note, Params: {M: 1}}]", "did you mean `N`?"),
        (
            "gameplay_ability",
            "Name: A, Tasks: [{Type: Set, Params: {Variable: Target, To: 1}}]",
            "holds an entity",
        ),
        (
            "gameplay_ability",
            "Name: A, Tasks: [{Type: Set, Params: {Variable: Source, To: 1}}]",
            "cannot name",
        ),
        ("gameplay_controller", "OwnerActor: {ActorID: A}, Extends: A", "in a circle: A -> A"),
        (
            "attribute_set",
            "Name: A, Attributes: [{Name: B, DefaultBaseValue: 1, DerivedFrom: C}]",
            "`DerivedFrom`",
        ),
        ("attribute_set", "Name: A, Attributes: [{Name: B, DefaultBaseValue: '1,5'}]", "not `1,5`"),
        ("attribute", "Name: A, DefaultBaseValue: 1, Clamping: {Max: 1e12}", "within ±2147483647"),
        ("input_modifier", "Name: A, Type: Custom", "needs a `CalculatorClass`"),
        ("task_list", "Name: A, Tasks: [{Type: A}]", "`A` uses itself"),
        (
            "task_list",
            "Name: Unused, Tasks: [{Type: Spawn, Params: {Controller: B}}]",
            "unknown controller",
        ),
        ("task_list", "Name: MoveTo, Tasks: []", "is a built-in task"),
        ("calculator", "Name: A, Value: A()", "`A` uses itself"),
        ("curve", "Name: A, Points: [[2, 0], [1, 0]]", "must rise"),
        ("matrix", "Name: A, Columns: [Armor], Rows: {DamageType: [1, 2]}", "one for each column"),
    ];
    for (kind, keys, cause) in cases {
        let found = crate::mistakes(&staged("[]", &document(kind, keys)));
        assert!(
            found.lines().next().unwrap().contains(cause) || found.ends_with(cause),
            "{keys}:\n{found}"
        );
    }
}

#[test]
fn a_mistake_in_core_says_who_used_it() {
    let effect = "Name: A, DurationPolicy: HasDuration, Duration: MMC_ReciprocalRate()";
    let yaml = "Name: NoWeapons".to_owned() + &document("gameplay_effect", effect);
    assert_one_mistake(
        &yaml,
        "unknown attribute `AttackSpeed` (in `MMC_ReciprocalRate`, used at scenario:3)",
    );
}
