$schema: gameplay_controller.json
OwnerActor: {ActorID: Mystic}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 200}
      - {Name: Health, BaseValue: 200}
      - {Name: AttackDamage, BaseValue: 32}
      - {Name: AttackRange, BaseValue: 7}
      - {Name: MoveSpeed, BaseValue: 2.8}
      - {Name: SightRange, BaseValue: 11}
  - {Name: CasterSet}
  - {Name: DetectorSet}
OwnedTags: [Unit.Infantry, Armor.Class.Shielded, DamageType.Magic, Weapon.Projectile.Missile]
CommanderEffects: [GE_Supply, GE_Supply]
ActiveEffects: [{EffectClass: GE_EnergyRegen}]
GrantedAbilities:
  - {AbilityClass: GA_Garrison}
  - {AbilityClass: GA_AreaStrike}
  - {AbilityClass: GA_Slow}
Metadata: {Description: "Melts shields, reveals shades and casts spells."}
---
$schema: gameplay_ability.json
Name: GA_TrainMystic
Tags: {AbilityTags: [Ability.Train.Mystic], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_MysticCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Mystic, Seconds: 20}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Mystic}
---
$schema: gameplay_effect.json
Name: GE_MysticCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -250}
  - {Attribute: Gas, Operation: Add, Magnitude: -300}
