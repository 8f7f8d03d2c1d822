$schema: gameplay_controller.json
OwnerActor: {ActorID: Tank}
Extends: Fighter
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 220}
      - {Name: Health, BaseValue: 220}
      - {Name: Armor, BaseValue: 1}
      - {Name: AttackDamage, BaseValue: 60}
      - {Name: AttackSpeed, BaseValue: 0.3}
      - {Name: AttackRange, BaseValue: 9}
      - {Name: MoveSpeed, BaseValue: 2.4}
      - {Name: Radius, BaseValue: 0.8}
      - {Name: SightRange, BaseValue: 11}
OwnedTags: [Unit.Mechanical, Armor.Class.Heavy, DamageType.Siege, Weapon.Projectile.Shell, Weapon.GroundOnly]
CommanderEffects: [GE_Supply, GE_Supply, GE_Supply]
Metadata: {Description: "Shells crowds and buildings. Helpless against the air."}
---
$schema: gameplay_ability.json
Name: GA_TrainTank
Tags: {AbilityTags: [Ability.Train.Tank], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_TankCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Tank, Seconds: 22}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Tank}
---
$schema: gameplay_effect.json
Name: GE_TankCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -450}
  - {Attribute: Gas, Operation: Add, Magnitude: -250}
