$schema: gameplay_controller.json
OwnerActor: {ActorID: Medic}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 100}
      - {Name: Health, BaseValue: 100}
      - {Name: AttackDamage, BaseValue: 3}
      - {Name: AttackRange, BaseValue: 5}
  - {Name: CasterSet}
OwnedTags: [Unit.Infantry, Armor.Class.Light, DamageType.Normal]
CommanderEffects: [GE_Supply]
ActiveEffects: [{EffectClass: GE_EnergyRegen}]
GrantedAbilities:
  - {AbilityClass: GA_Garrison}
  - {AbilityClass: GA_Heal}
Metadata: {Description: "Heals the living."}
---
$schema: gameplay_ability.json
Name: GA_TrainMedic
Tags: {AbilityTags: [Ability.Train.Medic], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_MedicCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Medic, Seconds: 12}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Medic}
---
$schema: gameplay_effect.json
Name: GE_MedicCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -150}
  - {Attribute: Gas, Operation: Add, Magnitude: -100}
