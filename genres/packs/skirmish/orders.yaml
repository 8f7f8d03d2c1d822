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
