# A small pack of one fighter, since the tests compile it thousands of times.
$schema: attribute_set.json
Name: UnitSet
Attributes:
  - {Name: MaxHealth, DefaultBaseValue: 100}
  - {Name: Health, DefaultBaseValue: 100, Clamping: {Min: 0, Max: MaxHealth}}
  - {Name: Armor, DefaultBaseValue: 0}
  - {Name: AttackDamage, DefaultBaseValue: 10, Clamping: {Min: 0}}
  - {Name: AttackSpeed, DefaultBaseValue: 1, Clamping: {Min: 0}}  # hits a second
  - {Name: AttackRange, DefaultBaseValue: 4, Clamping: {Min: 0}}  # cells, edge to edge
  - {Name: MoveSpeed, DefaultBaseValue: 3, Clamping: {Min: 0}}    # cells a second
  - {Name: Radius, DefaultBaseValue: 0.4, Clamping: {Min: 0}}
  - {Name: SightRange, DefaultBaseValue: 10, Clamping: {Min: 0}}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Soldier}
AttributeSets: [{Name: UnitSet}]
OwnedTags: [Armor.Class.Light, DamageType.Normal]
GrantedAbilities:
  - {AbilityClass: GA_Move}
  - {AbilityClass: GA_AttackMove}
  - {AbilityClass: GA_Attack}
  - {AbilityClass: GA_Stop}
  - {AbilityClass: GA_Guard}
---
# Fights Target, and then the nearest enemy in sight, until none is left.
$schema: task_list.json
Name: Fight
Tasks:
  - Type: While
    Params:
      Condition: Target.IsAlive
      Do:
        - Type: If
          Params:
            Condition: Source.InRange(Target, Source.AttackRange)
            Then: [{Type: Strike}]
            Else:
              - Type: Race
                Params:
                  Branches:
                    - [{Type: MoveTo, Params: {To: Target, Within: Source.AttackRange}}]
                    - [{Type: WaitTargetChanged, Params: {Radius: Source.SightRange, Affiliation: Hostile}}]
        - Type: If
          Params:
            Condition: not Source.InRange(Target, Source.AttackRange)
            Then: [{Type: FindTarget, Params: {Radius: Source.SightRange, Affiliation: Hostile}}]
---
# Hits Target if the weapon is ready, then waits until it is ready again or Target is dead.
# The cooldown is an effect, so a new order does not shorten it.
$schema: task_list.json
Name: Strike
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasTag(Cooldown.Attack)
      Then:
        - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Reload}}
        - {Type: ApplyEffectToTarget, Params: {EffectClass: GE_WeaponHit}}
  - {Type: WaitTagRemoved, Params: {WaitTag: Cooldown.Attack, WhileAlive: Target}}
---
$schema: gameplay_effect.json
Name: GE_Reload
DurationPolicy: HasDuration
Duration: 1 / Source.AttackSpeed
GrantedTags: [Cooldown.Attack]
---
$schema: gameplay_effect.json
Name: GE_WeaponHit
DurationPolicy: Instant
Executions: [{CalculatorClass: ExecCalc_ArmorMitigation}]
---
# A new order cancels the one before it. A unit with no order is not Busy, so it guards.
$schema: gameplay_ability.json
Name: GA_Move
Tags:
  AbilityTags: [Ability.Order, Ability.Movement.Move]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: PointOrEntity
KeepFormation: true
Tasks:
  - {Type: MoveTo}
Metadata: {DisplayName: Move}
---
$schema: gameplay_ability.json
Name: GA_AttackMove
Tags:
  AbilityTags: [Ability.Order, Ability.Movement.AttackMove]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
KeepFormation: true
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - Type: Race
          Params:
            Branches:
              - [{Type: MoveTo, Params: {To: Point}}, {Type: End}]
              - [{Type: WaitForTarget, Params: {Radius: Source.SightRange, Affiliation: Hostile}}]
        - {Type: Fight}
Metadata: {DisplayName: Attack-move}
---
$schema: gameplay_ability.json
Name: GA_Attack
Tags:
  AbilityTags: [Ability.Order, Ability.Attack.Basic]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Entity
TargetFilter: {Affiliation: ExcludeSelf}
Tasks:
  - Type: While
    Params:
      Condition: Target.IsAlive
      Do:
        - Type: If
          Params:
            Condition: Source.InRange(Target, Source.AttackRange)
            Then: [{Type: Strike}]
            Else: [{Type: MoveTo, Params: {To: Target, Within: Source.AttackRange}}]
Metadata: {DisplayName: Attack}
---
$schema: gameplay_ability.json
Name: GA_Stop
Tags:
  AbilityTags: [Ability.Order, Ability.Movement.Stop]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: None
Metadata: {DisplayName: Stop}
---
$schema: gameplay_ability.json
Name: GA_Guard
Passive: true
Tags:
  BlockedByTags: [State.Busy]
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: WaitForTarget, Params: {Radius: Source.SightRange, Affiliation: Hostile}}
        - {Type: Fight}
Metadata: {DisplayName: Guard}
