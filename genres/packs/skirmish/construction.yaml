# Walks to Point, lays out a site there, and stays to raise it.
$schema: task_list.json
Name: Build
Parameters: {Building: }
Tasks:
  - {Type: MoveTo, Params: {Within: 1.5}}
  - {Type: If, Params: {Condition: "distance(Source, Point) > 2.2", Then: [{Type: Refund}, {Type: End}]}}
  - {Type: Spawn, Params: {Controller: $Building, FirstAbility: GA_Construction}}
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Spawned, SenderInto: Target}}
  - {Type: Raise}
---
# Works on the site Target until it is finished. Several workers add up.
$schema: task_list.json
Name: Raise
Tasks:
  - Type: While
    Params:
      Condition: Target.IsAlive and Target.HasTag(State.UnderConstruction)
      Do:
        - {Type: Approach, Params: {Who: Target}}
        - {Type: Toil, Params: {Seconds: 0.5, Effect: GE_Hammering, Tag: Cooldown.Labour}}
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Labour}}
---
# What a site does until it is a building. Cancelling it returns the price; losing it does not.
$schema: gameplay_ability.json
Name: GA_Construction
Tags:
  AbilityTags: [Ability.Construction]
  ActivationOwnedTags: [State.UnderConstruction]
  ActivationBlockedTags: [State.Built]
TargetType: None
Refundable: true
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Foundation}}
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Unfinished}}
  - Type: While
    Params:
      Condition: Source.Progress < Source.BuildTime
      Do: [{Type: WaitAttributeChanged, Params: {Attribute: Progress}}]
OnCancel:
  - {Type: If, Params: {Condition: not Source.IsAlive, Then: [{Type: KeepCost}]}}
  - {Type: Destroy, Params: {Who: Source}}
Metadata: {DisplayName: Construction}
---
$schema: gameplay_ability.json
Name: GA_Stand
Passive: true
Tags: {ActivationOwnedTags: [State.Built], ActivationBlockedTags: [State.UnderConstruction]}
Metadata: {DisplayName: Built}
---
$schema: gameplay_effect.json
Name: GE_Foundation
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Override, Magnitude: 0.1 * Target.MaxHealth}]
---
$schema: gameplay_effect.json
Name: GE_Unfinished
DurationPolicy: Infinite
OngoingRequiredTags: [State.UnderConstruction]
Modifiers: [{Attribute: DetectionRange, Operation: Override, Magnitude: 0}]
---
$schema: gameplay_effect.json
Name: GE_Labour
DurationPolicy: Instant
ApplicationRequiredTags: [State.UnderConstruction]
Modifiers:
  - {Attribute: Progress, Operation: Add, Magnitude: 0.5}
  - {Attribute: Health, Operation: Add, Magnitude: 0.45 * Target.MaxHealth / Target.BuildTime}
---
$schema: gameplay_ability.json
Name: GA_Repair
Tags:
  AbilityTags: [Ability.Order, Ability.Repair]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Entity
TargetFilter: {Affiliation: Allied, RequireTags: [Unit.Mechanical]}
Condition: Target.Health < Target.MaxHealth or Target.HasTag(State.UnderConstruction)
Tasks:
  - {Type: Raise}
  - Type: While
    Params:
      Condition: Target.IsAlive and Target.Health < Target.MaxHealth and Commander.Minerals >= 2
      Do:
        - {Type: Approach, Params: {Who: Target}}
        - {Type: Toil, Params: {Seconds: 0.5, Effect: GE_Hammering, Tag: Cooldown.Labour}}
        - Type: If
          Params:
            Condition: Target.IsAlive and Target.Health < Target.MaxHealth and Commander.Minerals >= 2
            Then:
              - {Type: ApplyEffectToCommander, Params: {EffectClass: GE_RepairCost}}
              - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Repair}}
Metadata: {DisplayName: Repair, Description: "Finishes a site, or mends a machine for minerals."}
---
$schema: gameplay_effect.json
Name: GE_Hammering
DurationPolicy: HasDuration
Duration: 0.5
GrantedTags: [Cooldown.Labour]
---
$schema: gameplay_effect.json
Name: GE_RepairCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -2}]
---
$schema: gameplay_effect.json
Name: GE_Repair
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 8}]
GameplayCues: [GameplayCue.Impact.Repair]
