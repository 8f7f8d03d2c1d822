//! Attributes, effects, controllers, inputs and the `core` pack.

use tercio_genres::input::Shaping;
use tercio_sim::Fx;

use crate::{Match, document, staged};

const HIT: &str = "[{Type: ApplyEffectToTarget, Params: {EffectClass: GE_WeaponHit}}]";

#[test]
fn a_later_pack_replaces_the_damage_rules() {
    let health_after =
        |documents: &str| Match::of(&staged(HIT, documents)).after(1).value("foe", "Health");
    assert_eq!(health_after(""), Fx::lit("92.5"));
    assert_eq!(health_after(&document("settings", "Constants: {ChipDamage: 20}")), 80.into());
    let matrix = "Name: DamageMatrix, Columns: [Armor.Class.Heavy], Rows: {DamageType.Siege: [3]}";
    assert_eq!(health_after(&document("matrix", matrix)), 70.into());
    let flat = "Name: ExecCalc_ArmorMitigation, Parameters: {Harm: 4}, Let: {Twice: 2 * $Harm},
                Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -Twice}]";
    assert_eq!(health_after(&document("calculator", flat)), 92.into());
}

#[test]
fn every_type_of_magnitude_gives_its_number() {
    let cases = [
        ("{Type: ScalableFloat, Value: 1.5}", "1.5"),
        ("{Type: ScalableFloat, Curve: Ramp}", "30"),
        ("{Type: ScalableFloat, Curve: Ramp, CurveInput: 99, Value: 2}", "100"),
        (
            "{Type: AttributeBased, BackingAttribute: MoveSpeed, Source: Target,
              PreMultiplyAdditive: 1, Coefficient: 10, PostMultiplyAdditive: 2}",
            "42",
        ),
        (
            "{Type: CustomCalculation, CalculatorClass: MMC_ReciprocalRate, BackingAttribute: AttackRange}",
            "0.25",
        ),
        ("{Type: SetByCaller, DataTag: Data.Note}", "6"),
    ];
    for (magnitude, expected) in cases {
        let modifier = format!("{{Attribute: Armor, Operation: Add, Magnitude: {magnitude}}}");
        let documents = document("curve", "Name: Ramp, Points: [[1, 10], [5, 50]]")
            + &document(
                "gameplay_effect",
                &format!("Name: GE_It, DurationPolicy: Instant, Modifiers: [{modifier}]"),
            );
        let tasks = "[{Type: ApplyEffectToOwner, Params: {EffectClass: GE_It, SetByCaller: {Data.Note: 6}}}]";
        assert_eq!(
            Match::of(&staged(tasks, &documents)).after(1).noted(),
            Fx::lit(expected),
            "{magnitude}"
        );
    }
}

#[test]
fn a_controller_inherits_values_tags_abilities_and_effects() {
    let yaml = "{Name: Kin, Packs: skirmish, Placements: [{Controller: Aardvark, InstanceId: it}]}".to_owned()
        + &document(
            "gameplay_effect",
            "Name: GE_Plate, DurationPolicy: HasDuration, Duration: 1, GrantedTags: [State.Plated],
             Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: 2}]",
        )
        + &document(
            "gameplay_controller",
            "OwnerActor: {ActorID: Knight}, Extends: Soldier, OwnedTags: [State.Plated, Unit.Mounted],
             AttributeSets: [{Name: UnitSet, Attributes: [{Name: MoveSpeed, BaseValue: 9}]}],
             ActiveEffects: [{EffectClass: GE_Plate, Stacks: 2}]",
        )
        + &document(
            "gameplay_controller",
            "OwnerActor: {ActorID: Aardvark}, Extends: [Knight],
             AttributeSets: [{Name: UnitSet, Attributes: [{Name: Armor, BaseValue: 1}]}]",
        );
    let game = Match::of(&yaml);
    assert_eq!(
        ["MoveSpeed", "Armor", "Health"].map(|name| game.value("it", name)),
        [9, 5, 100].map(Fx::from)
    );
    let soldier = game.sim.rules().names().controllers.id("Soldier").unwrap();
    assert_eq!(
        game.sim.abilities(game.scenario.instance("it")[0]).len(),
        game.sim.rules().definitions().controllers[usize::from(soldier.0)].abilities.len()
    );
    assert!(game.has_tag("it", "State.Plated"));
    let game = game.after(21);
    assert!(!game.has_tag("it", "State.Plated") && game.has_tag("it", "Unit.Mounted"));
}

#[test]
fn an_ancestor_of_two_parents_counts_once() {
    let controller = |name, keys| {
        document("gameplay_controller", &format!("OwnerActor: {{ActorID: {name}}}, {keys}"))
    };
    let fast = "Extends: Plated, AttributeSets: [{Name: UnitSet, Attributes: [{Name: MoveSpeed, BaseValue: 9}]}]";
    let yaml = "{Name: Kin, Packs: skirmish, Placements: [{Controller: Both, InstanceId: it}]}"
        .to_owned()
        + &document(
            "gameplay_effect",
            "Name: GE_Plate, DurationPolicy: Infinite, Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: 2}]",
        )
        + &controller("Plated", "Extends: Soldier, ActiveEffects: [{EffectClass: GE_Plate}]")
        + &controller("Fast", fast)
        + &controller("Proud", "Extends: Plated, AttributeSets: [{Name: UnitSet}]")
        + &controller("Both", "Extends: [Fast, Proud]");
    let game = Match::of(&yaml);
    assert_eq!(["Armor", "MoveSpeed"].map(|name| game.value("it", name)), [2, 9].map(Fx::from));
}

#[test]
fn a_set_brings_its_dependencies_and_every_unit_has_a_body() {
    let yaml = "{Name: Sets, Placements: [{Controller: Mage, InstanceId: it}]}".to_owned()
        + &document(
            "attribute_set",
            "Name: Limits, Attributes: [{Name: MaxMana, DefaultBaseValue: 5}]",
        )
        + &document(
            "attribute_set",
            "Name: Magic, Dependencies: [Limits],
             Attributes: [{Name: Mana, DefaultBaseValue: 9, Clamping: {Max: MaxMana}}]",
        )
        + &document(
            "gameplay_controller",
            "OwnerActor: {ActorID: Mage}, AttributeSets: [{Name: Magic}]",
        );
    let game = Match::of(&yaml);
    assert_eq!(
        ["Mana", "Radius", "SightRange"].map(|name| game.value("it", name)),
        ["5", "0.4", "10"].map(Fx::lit)
    );
}

#[test]
fn input_documents_reach_the_scenario() {
    let yaml = "Name: Pad".to_owned()
        + &document("input_action", "Name: Steer, ValueType: Axis2D")
        + &document(
            "input_action_set",
            "Name: Driving, Actions: [Steer], InputBuffer: {Enabled: true}",
        )
        + &document("input_modifier", "Name: Flip, Type: AxisInvert, Params: {InvertY: true}")
        + &document(
            "input_mapping",
            "ActionSet: Driving, Bindings: [{Action: Steer, Modifiers: [Flip],
             CompositeInputs: {Right: {Device: Keyboard, Input: Key.D}}}]",
        );
    let scenario = Match::of(&yaml).scenario;
    let (inputs, set) = (&scenario.inputs, &scenario.rules.definitions().action_sets[0]);
    let binding = &inputs.mappings[0].bindings[0];
    assert_eq!((inputs.actions[0].axes, &set.actions[..]), (2, &[binding.action][..]));
    assert_eq!(set.buffer.unwrap().window_seconds, Fx::lit("0.15"));
    assert_eq!(binding.composite[0][1].as_ref().unwrap().input, "Key.D");
    assert_eq!(
        inputs.modifiers[binding.modifiers[0]].shaping,
        Shaping::Scale([1, -1, 1].map(Fx::from))
    );
}
