$schema: gameplay_ability.json
Name: GA_AreaStrike
Tags:
  AbilityTags: [Ability.Order, Ability.Spell.AreaStrike, DamageType.Magic]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
Cost: GE_AreaStrikeCost
Refundable: true
Tasks: [{Type: Cast, Params: {Spell: GE_AreaStrike}}]
Metadata: {DisplayName: Area strike, Description: Damages the enemies around a point.}
---
$schema: gameplay_effect.json
Name: GE_AreaStrikeCost
DurationPolicy: Instant
Modifiers: [{Attribute: Energy, Operation: Add, Magnitude: -50}]
---
$schema: gameplay_effect.json
Name: GE_AreaStrike
DurationPolicy: Instant
Area: {Shape: Sphere, Radius: 2.5, Affiliation: Hostile}
Modifiers:
  - {Attribute: Health, Operation: Add, Magnitude: "-max(ChipDamage, 60 * matrix(DamageMatrix) - Target.Armor)"}
GameplayCues: [GameplayCue.Impact.AreaStrike]
---
$schema: gameplay_ability.json
Name: GA_Slow
Tags:
  AbilityTags: [Ability.Order, Ability.Spell.Slow]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
Cost: GE_SlowCost
Refundable: true
Tasks: [{Type: Cast, Params: {Spell: GE_Slow}}]
Metadata: {DisplayName: Slow, Description: Slows the enemies around a point for 5 seconds.}
---
$schema: gameplay_effect.json
Name: GE_SlowCost
DurationPolicy: Instant
Modifiers: [{Attribute: Energy, Operation: Add, Magnitude: -25}]
---
$schema: gameplay_effect.json
Name: GE_Slow
DurationPolicy: HasDuration
Duration: 5
ExecutionPolicy: RunInMerge
Area: {Shape: Sphere, Radius: 3.5, Affiliation: Hostile, ExcludeTags: [Unit.Structure]}
Modifiers: [{Attribute: MoveSpeed, Operation: Multiply, Channel: Debuffs, Magnitude: -0.4}]
GrantedTags: [State.Slowed]
GameplayCues: [GameplayCue.Status.Slowed]
---
# Walks into range of Point, and takes half a second to cast. Until then the energy comes back.
$schema: task_list.json
Name: Cast
Parameters: {Spell: }
Tasks:
  - {Type: MoveTo, Params: {Within: 8}}
  - {Type: If, Params: {Condition: "distance(Source, Point) > 9", Then: [{Type: Refund}, {Type: End}]}}
  - {Type: WaitDelay, Params: {Duration: 0.5}}
  - {Type: ApplyEffectAtPoint, Params: {EffectClass: $Spell}}
---
$schema: gameplay_effect.json
Name: GE_EnergyRegen
DurationPolicy: Infinite
Period: {Period: 2}
Modifiers: [{Attribute: Energy, Operation: Add, Magnitude: 5}]
---
$schema: gameplay_ability.json
Name: GA_Heal
Passive: true
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - Type: WaitForTarget
          Params:
            Radius: 5
            Affiliation: Allied
            ExcludeTags: [Unit.Mechanical]
            Where: Candidate.Health < Candidate.MaxHealth and Source.Energy >= 2
        - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_HealCost}}
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Heal}}
        - {Type: WaitDelay, Params: {Duration: 0.5}}
Metadata: {DisplayName: Heal, Description: Heals the nearest wounded ally that is no machine.}
---
$schema: gameplay_effect.json
Name: GE_HealCost
DurationPolicy: Instant
Modifiers: [{Attribute: Energy, Operation: Add, Magnitude: -2}]
---
$schema: gameplay_effect.json
Name: GE_Heal
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 10}]
GameplayCues: [GameplayCue.Impact.Heal]
