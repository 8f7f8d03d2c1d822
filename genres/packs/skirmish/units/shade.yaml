$schema: gameplay_controller.json
OwnerActor: {ActorID: Shade}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 140}
      - {Name: Health, BaseValue: 140}
      - {Name: AttackDamage, BaseValue: 34}
      - {Name: AttackRange, BaseValue: 0.4}
      - {Name: MoveSpeed, BaseValue: 3.8}
OwnedTags: [Unit.Infantry, State.Cloaked, Armor.Class.Shielded, DamageType.Normal, Weapon.GroundOnly]
CommanderEffects: [GE_Supply, GE_Supply]
GrantedAbilities:
  - {AbilityClass: GA_Garrison}
Metadata: {Description: "Unseen but by headquarters, towers and mystics."}
---
$schema: gameplay_ability.json
Name: GA_TrainShade
Tags: {AbilityTags: [Ability.Train.Shade], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_ShadeCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Shade, Seconds: 18}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Shade}
---
$schema: gameplay_effect.json
Name: GE_ShadeCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -300}
  - {Attribute: Gas, Operation: Add, Magnitude: -250}
