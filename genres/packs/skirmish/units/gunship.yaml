$schema: gameplay_controller.json
OwnerActor: {ActorID: Gunship}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 340}
      - {Name: Health, BaseValue: 340}
      - {Name: AttackDamage, BaseValue: 20}
      - {Name: AttackSpeed, BaseValue: 1.5}
      - {Name: AttackRange, BaseValue: 5}
      - {Name: MoveSpeed, BaseValue: 4.8}
      - {Name: Radius, BaseValue: 0.7}
      - {Name: SightRange, BaseValue: 11}
OwnedTags: [Unit.Mechanical, State.Flying, Armor.Class.Shielded, DamageType.Normal, Weapon.Projectile.Missile]
CommanderEffects: [GE_Supply, GE_Supply, GE_Supply]
Metadata: {Description: "Flies over walls, lancers and tanks."}
---
$schema: gameplay_ability.json
Name: GA_TrainGunship
Tags: {AbilityTags: [Ability.Train.Gunship], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_GunshipCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Gunship, Seconds: 22}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Gunship}
---
$schema: gameplay_effect.json
Name: GE_GunshipCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -400}
  - {Attribute: Gas, Operation: Add, Magnitude: -250}
