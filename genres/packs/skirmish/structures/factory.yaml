$schema: gameplay_controller.json
OwnerActor: {ActorID: Factory}
Extends: Structure
Footprint: [3, 3]
AttributeSets:
  - Name: StructureSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 700}
      - {Name: Health, BaseValue: 700}
      - {Name: BuildTime, BaseValue: 30}
  - {Name: RallySet}
OwnedTags: [Unit.Harmless]
GrantedAbilities:
  - {AbilityClass: GA_TrainTank}
  - {AbilityClass: GA_TrainGunship}
  - {AbilityClass: GA_Rally}
Metadata: {Description: "Makes tanks and gunships. Needs barracks."}
---
$schema: gameplay_ability.json
Name: GA_BuildFactory
Tags:
  AbilityTags: [Ability.Order, Ability.Build.Factory]
  ActivationOwnedTags: [State.Busy, State.Building]
  CancelAbilitiesWithTags: [Ability.Order]
  CommanderRequiredTags: [Owns.Barracks]
TargetType: Point
Cost: GE_FactoryCost
Refundable: true
Condition: CanPlace(Factory, Point)
Tasks: [{Type: Build, Params: {Building: Factory}}]
Metadata: {DisplayName: Factory}
---
$schema: gameplay_effect.json
Name: GE_FactoryCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -600}
  - {Attribute: Gas, Operation: Add, Magnitude: -200}
