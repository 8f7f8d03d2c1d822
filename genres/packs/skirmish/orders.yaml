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
  - Type: If
    Params:
      Condition: Target.IsVisible and Target.MoveSpeed > 0
      Then: [{Type: Pursue, Params: {Within: 0}}]
      Else: [{Type: MoveTo, Params: {To: Point}}]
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
  - {Type: Engage, Params: {Walk: [{Type: MoveTo, Params: {To: Point}}, {Type: End}]}}
Metadata: {DisplayName: Attack-move}
---
$schema: gameplay_ability.json
Name: GA_Attack
Tags:
  AbilityTags: [Ability.Order, Ability.Attack.Basic]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Entity
TargetFilter: {Affiliation: ExcludeSelf, ExcludeTags: [Unit.Resource]}
Condition: not Target.HasTag(State.Flying) or not Source.HasTag(Weapon.GroundOnly)
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:  # a building that is lost from sight is still where it was
        - {Type: Seek}
        - {Type: Assault}
        - {Type: If, Params: {Condition: not Target.IsAlive or not Target.HasTag(State.Remembered), Then: [{Type: End}]}}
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
Name: GA_Hold
Tags:
  AbilityTags: [Ability.Order, Ability.Movement.Hold]
  ActivationOwnedTags: [State.Busy, State.Anchored]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: None
Tasks: [{Type: StandGround}]
Metadata: {DisplayName: Hold}
---
$schema: gameplay_ability.json
Name: GA_Patrol
Tags:
  AbilityTags: [Ability.Order, Ability.Movement.Patrol]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
KeepFormation: true
Tasks:
  - {Type: Set, Params: {Variable: Ends, To: Source.Position + Point}}  # their sum
  - Type: Engage
    Params:
      Walk:
        - Type: While
          Params:
            Condition: true
            Do:
              - {Type: MoveTo, Params: {To: Point}}
              - {Type: Set, Params: {Variable: Point, To: Ends - Point}}
              - {Type: WaitDelay, Params: {Duration: 0.2}}
Metadata: {DisplayName: Patrol}
---
$schema: gameplay_ability.json
Name: GA_Follow
Tags:
  AbilityTags: [Ability.Order, Ability.Movement.Follow]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Entity
TargetFilter: {Affiliation: ExcludeSelf}
Tasks:
  - Type: While
    Params:
      Condition: Target.IsVisible
      Do:
        - {Type: Pursue, Params: {Within: 1.5}}
        - {Type: WaitDelay, Params: {Duration: 0.4}}
Metadata: {DisplayName: Follow}
---
$schema: gameplay_ability.json
Name: GA_Garrison
Tags:
  AbilityTags: [Ability.Order, Ability.Garrison]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Entity
TargetFilter: {Affiliation: Allied, RequireTags: [Unit.Carrier], ExcludeTags: [State.UnderConstruction]}
Condition: Target.Commander == Commander  # only its owner can unload it
Tasks: [{Type: Approach, Params: {Who: Target}}, {Type: Board}]
Metadata: {DisplayName: Garrison}
---
$schema: gameplay_ability.json
Name: GA_Unload
Tags: {AbilityTags: [Ability.Unload]}
TargetType: None
Condition: Source.Passengers > 0
Tasks: [{Type: Unload}]
Metadata: {DisplayName: Unload}
---
# The right click. The order that it starts cancels it, so the first that is accepted wins.
$schema: gameplay_ability.json
Name: GA_Smart
Tags:
  AbilityTags: [Ability.Order, Ability.Smart]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: PointOrEntity
KeepFormation: true
Tasks:
  - {Type: Seek}
  - {Type: Try, Params: {Order: Ability.Attack.Basic, When: Target.IsAlive and Target.IsHostile}}
  - {Type: Try, Params: {Order: Ability.Harvest, When: Source.HasTag(Unit.Worker) and Target.HasTag(Unit.Resource)}}
  - {Type: Try, Params: {Order: Ability.Deliver, When: Source.HasTag(Unit.Worker) and Target.HasTag(Unit.Structure.Headquarters)}}
  - {Type: Try, Params: {Order: Ability.Repair, When: Source.HasTag(Unit.Worker) and Target.HasTag(Unit.Mechanical)}}
  - {Type: Try, Params: {Order: Ability.Garrison, When: Source.HasTag(Unit.Infantry) and Target.HasTag(Unit.Carrier)}}
  - {Type: Try, Params: {Order: Ability.Movement.Follow, When: Target.MoveSpeed > 0}}
  - {Type: ActivateAbility, Params: {Ability: Ability.Movement.Move, Target: Command}}
Metadata: {DisplayName: Order}
---
$schema: task_list.json
Name: Try
Parameters: {Order: , When: }
Tasks:
  - Type: If
    Params:
      Condition: $When
      Then: [{Type: ActivateAbility, Params: {Ability: $Order, Target: Command}}]
---
# Point is its post. It leaves alone whatever is far from there, so it cannot be lured away.
# Between fights it is within sight of the post, and so all that it sees is within the leash.
$schema: gameplay_ability.json
Name: GA_Guard
Passive: true
Tags:
  BlockedByTags: [State.Busy]
Tasks:
  - &take_post {Type: Set, Params: {Variable: Point, To: Source.Position}}
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: WaitForEnemy}
        - Type: If  # it was pushed or carried off, or found no way back
          Params: {Condition: &strayed "distance(Source, Point) > Source.SightRange", Then: [*take_post]}
        - Type: While
          Params:
            Condition: true
            Do:
              - {Type: Fight, Params: &leash {Only: "distance(Candidate, Point) <= 2 * Source.SightRange"}}
              - {Type: If, Params: {Condition: *strayed, Else: [{Type: Break}]}}
              - Type: Race
                Params:
                  Branches:
                    - [{Type: MoveTo, Params: {To: Point}}, {Type: Break}]
                    - [{Type: WaitForEnemy, Params: *leash}]
Metadata: {DisplayName: Guard}
