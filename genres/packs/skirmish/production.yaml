# Waits for room in the supply, holds it, and turns out a unit that goes to the rally point.
# Buildings take turns and see the commander as it is, so two never hold the same room.
$schema: task_list.json
Name: Train
Parameters: {Unit: , Seconds: }
Tasks:
  - Type: While
    Params:
      Condition: Commander.Supply + commanderStacks($Unit, GE_Supply) > Commander.SupplyCap
      Do: [{Type: WaitDelay, Params: {Duration: 0.25}}]
  - Type: ApplyEffectToCommander
    Params: {EffectClass: GE_SupplyHeld, SetByCaller: {Data.Supply: "commanderStacks($Unit, GE_Supply)"}}
  - {Type: WaitDelay, Params: {Duration: $Seconds}}
  - {Type: Set, Params: {Variable: Point, To: "point(Source.RallyX, Source.RallyY)"}}
  - Type: Spawn
    Params:
      Controller: $Unit
      At: Source.Position + (Point - Source.Position).WithLength(if(Point.X < 0, 0, 1))
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Spawned, SenderInto: Recruit}}
  - {Type: If, Params: {Condition: Point.X < 0, Then: [{Type: End}]}}
  - {Type: FindTarget, Params: {Around: Point, Radius: 1.5, Affiliation: Neutral, RequireTags: [Unit.Resource]}}
  - Type: If
    Params:
      Condition: Target.IsAlive
      Then: [{Type: ActivateAbility, Params: {Who: Recruit, Ability: Ability.Smart, Target: Target}}]
      Else: [{Type: ActivateAbility, Params: {Who: Recruit, Ability: Ability.Smart, Target: Point}}]
---
$schema: task_list.json
Name: ReleaseSupply
Tasks: [{Type: RemoveEffectFromCommander, Params: {EffectClass: GE_SupplyHeld, OnlyOwn: true}}]
---
$schema: gameplay_effect.json
Name: GE_SupplyHeld
DurationPolicy: Infinite
Modifiers: [{Attribute: Supply, Operation: Add, Magnitude: caller(Data.Supply)}]
---
$schema: gameplay_ability.json
Name: GA_Rally
Tags: {AbilityTags: [Ability.Rally, Ability.Smart]}
TargetType: Point
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Rally, SetByCaller: {Data.X: Point.X, Data.Y: Point.Y}}}
Metadata: {DisplayName: Rally}
---
$schema: gameplay_effect.json
Name: GE_Rally
DurationPolicy: Instant
Modifiers:
  - {Attribute: RallyX, Operation: Override, Magnitude: caller(Data.X)}
  - {Attribute: RallyY, Operation: Override, Magnitude: caller(Data.Y)}
