$schema: gameplay_controller.json
OwnerActor: {ActorID: Lab}
Extends: Structure
Footprint: [3, 3]
AttributeSets:
  - Name: StructureSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 500}
      - {Name: Health, BaseValue: 500}
      - {Name: BuildTime, BaseValue: 25}
  - {Name: RallySet}
OwnedTags: [Unit.Harmless]
GrantedAbilities:
  - {AbilityClass: GA_TrainMystic}
  - {AbilityClass: GA_TrainShade}
  - {AbilityClass: GA_ResearchWeapons}
  - {AbilityClass: GA_ResearchArmor}
  - {AbilityClass: GA_Rally}
Metadata: {Description: "Researches, and trains mystics and shades. Needs barracks."}
---
$schema: gameplay_ability.json
Name: GA_BuildLab
Tags:
  AbilityTags: [Ability.Order, Ability.Build.Lab]
  ActivationOwnedTags: [State.Busy, State.Building]
  CancelAbilitiesWithTags: [Ability.Order]
  CommanderRequiredTags: [Owns.Barracks]
TargetType: Point
Cost: GE_LabCost
Refundable: true
Condition: CanPlace(Lab, Point)
Tasks: [{Type: Build, Params: {Building: Lab}}]
Metadata: {DisplayName: Lab}
---
$schema: gameplay_effect.json
Name: GE_LabCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -450}
  - {Attribute: Gas, Operation: Add, Magnitude: -200}
