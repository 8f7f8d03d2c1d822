$schema: gameplay_controller.json
OwnerActor: {ActorID: Lancer}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 240}
      - {Name: Health, BaseValue: 240}
      - {Name: Armor, BaseValue: 2}
      - {Name: AttackDamage, BaseValue: 18}
      - {Name: AttackRange, BaseValue: 0.4}
      - {Name: MoveSpeed, BaseValue: 4.4}
      - {Name: Radius, BaseValue: 0.5}
OwnedTags: [Armor.Class.Heavy, DamageType.Normal, Weapon.GroundOnly]
CommanderEffects: [GE_Supply, GE_Supply]
Metadata: {Description: "Fast and armored. Rides down rangers and tanks."}
---
$schema: gameplay_ability.json
Name: GA_TrainLancer
Tags: {AbilityTags: [Ability.Train.Lancer], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_LancerCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Lancer, Seconds: 14}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Lancer}
---
$schema: gameplay_effect.json
Name: GE_LancerCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -300}]
