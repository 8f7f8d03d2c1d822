$schema: gameplay_controller.json
OwnerActor: {ActorID: Barracks}
Extends: Structure
Footprint: [3, 3]
AttributeSets:
  - Name: StructureSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 600}
      - {Name: Health, BaseValue: 600}
      - {Name: BuildTime, BaseValue: 25}
  - {Name: RallySet}
OwnedTags: [Unit.Harmless]
GrantedAbilities:
  - {AbilityClass: GA_TrainSoldier}
  - {AbilityClass: GA_TrainLancer}
  - {AbilityClass: GA_TrainRanger}
  - {AbilityClass: GA_TrainMedic}
  - {AbilityClass: GA_Rally}
  - {AbilityClass: GA_Drill}
Metadata: {Description: "Trains infantry and lancers."}
---
$schema: gameplay_ability.json
Name: GA_BuildBarracks
Tags:
  AbilityTags: [Ability.Order, Ability.Build.Barracks]
  ActivationOwnedTags: [State.Busy, State.Building]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
Cost: GE_BarracksCost
Refundable: true
Condition: CanPlace(Barracks, Point)
Tasks: [{Type: Build, Params: {Building: Barracks}}]
Metadata: {DisplayName: Barracks}
---
$schema: gameplay_effect.json
Name: GE_BarracksCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -450}]
---
$schema: gameplay_ability.json
Name: GA_Drill
Passive: true
Tags: {BlockedByTags: [State.UnderConstruction]}
Tasks: [{Type: ApplyEffectToCommander, Params: {EffectClass: GE_HasBarracks}}]
OnEnd: [{Type: RemoveEffectFromCommander, Params: {EffectClass: GE_HasBarracks, OnlyOwn: true}}]
Metadata: {DisplayName: Drill}
---
$schema: gameplay_effect.json
Name: GE_HasBarracks
DurationPolicy: Infinite
GrantedTags: [Owns.Barracks]
