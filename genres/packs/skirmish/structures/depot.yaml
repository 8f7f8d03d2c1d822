$schema: gameplay_controller.json
OwnerActor: {ActorID: Depot}
Extends: Structure
Footprint: [2, 2]
AttributeSets:
  - Name: StructureSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 300}
      - {Name: Health, BaseValue: 300}
      - {Name: BuildTime, BaseValue: 15}
OwnedTags: [Unit.Harmless]
GrantedAbilities:
  - {AbilityClass: GA_Housing}
Metadata: {Description: "Houses 10."}
---
$schema: gameplay_ability.json
Name: GA_BuildDepot
Tags:
  AbilityTags: [Ability.Order, Ability.Build.Depot]
  ActivationOwnedTags: [State.Busy, State.Building]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
Cost: GE_DepotCost
Refundable: true
Condition: CanPlace(Depot, Point)
Tasks: [{Type: Build, Params: {Building: Depot}}]
Metadata: {DisplayName: Depot}
---
$schema: gameplay_effect.json
Name: GE_DepotCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -300}]
---
$schema: gameplay_ability.json
Name: GA_Housing
Passive: true
Tags: {BlockedByTags: [State.UnderConstruction]}
Tasks: [{Type: ApplyEffectToCommander, Params: {EffectClass: GE_Housing}}]
OnEnd: [{Type: RemoveEffectFromCommander, Params: {EffectClass: GE_Housing, OnlyOwn: true}}]
Metadata: {DisplayName: Housing}
---
$schema: gameplay_effect.json
Name: GE_Housing
DurationPolicy: Infinite
Modifiers: [{Attribute: SupplyCap, Operation: Add, Magnitude: 10}]
