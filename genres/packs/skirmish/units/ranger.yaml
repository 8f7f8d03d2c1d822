$schema: gameplay_controller.json
OwnerActor: {ActorID: Ranger}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 85}
      - {Name: Health, BaseValue: 85}
      - {Name: AttackDamage, BaseValue: 22}
      - {Name: AttackRange, BaseValue: 6.5}
OwnedTags: [Unit.Infantry, Armor.Class.Light, DamageType.Piercing, Weapon.Projectile.Missile]
CommanderEffects: [GE_Supply]
GrantedAbilities:
  - {AbilityClass: GA_Garrison}
Metadata: {Description: "Outranges and pierces light infantry."}
---
$schema: gameplay_ability.json
Name: GA_TrainRanger
Tags: {AbilityTags: [Ability.Train.Ranger], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_RangerCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Ranger, Seconds: 12}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Ranger}
---
$schema: gameplay_effect.json
Name: GE_RangerCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -200}
  - {Attribute: Gas, Operation: Add, Magnitude: -50}
