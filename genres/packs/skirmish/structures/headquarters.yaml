$schema: gameplay_controller.json
OwnerActor: {ActorID: Headquarters}
Extends: Structure
Footprint: [4, 4]
AttributeSets:
  - Name: StructureSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 1200}
      - {Name: Health, BaseValue: 1200}
      - {Name: BuildTime, BaseValue: 40}
  - {Name: RallySet}
  - {Name: DetectorSet}
OwnedTags: [Unit.Harmless, Unit.Structure.Headquarters]
GrantedAbilities:
  - {AbilityClass: GA_TrainWorker}
  - {AbilityClass: GA_Rally}
  - {AbilityClass: GA_Housing}
Metadata: {Description: "Trains workers and houses 10."}
---
$schema: gameplay_ability.json
Name: GA_BuildHeadquarters
Tags:
  AbilityTags: [Ability.Order, Ability.Build.Headquarters]
  ActivationOwnedTags: [State.Busy, State.Building]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Point
Cost: GE_HeadquartersCost
Refundable: true
Condition: CanPlace(Headquarters, Point)
Tasks: [{Type: Build, Params: {Building: Headquarters}}]
Metadata: {DisplayName: Headquarters}
---
$schema: gameplay_effect.json
Name: GE_HeadquartersCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -1200}]
