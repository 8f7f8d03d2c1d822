# One unit that can attack-move: enough for these tests, and quick to load.
$schema: attribute_set.json
Name: UnitSet
Attributes:
  - {Name: MaxHealth, DefaultBaseValue: 100}
  - {Name: Health, DefaultBaseValue: 100, Clamping: {Min: 0, Max: MaxHealth}}
  - {Name: Armor, DefaultBaseValue: 0}
  - {Name: AttackDamage, DefaultBaseValue: 10}
  - {Name: AttackSpeed, DefaultBaseValue: 1}
  - {Name: AttackRange, DefaultBaseValue: 4}
  - {Name: MoveSpeed, DefaultBaseValue: 3}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Soldier}
AttributeSets: [{Name: UnitSet}]
OwnedTags: [Armor.Class.Light, DamageType.Normal]
GrantedAbilities: [{AbilityClass: GA_AttackMove}, {AbilityClass: GA_Fight}]
---
$schema: gameplay_ability.json
Name: GA_AttackMove
Tags: {AbilityTags: [Ability.Movement.AttackMove], ActivationOwnedTags: [State.Busy]}
TargetType: Point
Tasks:
  - Type: Race
    Params:
      Branches:
        - [{Type: MoveTo}]
        - [{Type: WaitForTarget, Params: {Radius: 10, Affiliation: Hostile}}]
---
$schema: gameplay_ability.json
Name: GA_Fight
Passive: true
Tags: {BlockedByTags: [State.Busy]}
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: WaitForTarget, Params: {Radius: 10, Affiliation: Hostile}}
        - {Type: MoveTo, Params: {To: Target, Within: Source.AttackRange}}
        - {Type: ApplyEffectToTarget, Params: {EffectClass: GE_Hit}}
        - {Type: WaitDelay, Params: {Duration: 1 / Source.AttackSpeed}}
---
$schema: gameplay_effect.json
Name: GE_Hit
DurationPolicy: Instant
Executions: [{CalculatorClass: ExecCalc_ArmorMitigation}]
