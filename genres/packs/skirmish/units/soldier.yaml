$schema: gameplay_controller.json
OwnerActor: {ActorID: Soldier}
Extends: Fighter
OwnedTags: [Unit.Infantry, Armor.Class.Light, DamageType.Normal]
CommanderEffects: [GE_Supply]
GrantedAbilities:
  - {AbilityClass: GA_Garrison}
Metadata: {Description: "Cheap, and good in numbers against gunships."}
---
$schema: gameplay_ability.json
Name: GA_TrainSoldier
Tags: {AbilityTags: [Ability.Train.Soldier], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_SoldierCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Soldier, Seconds: 9}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Soldier}
---
$schema: gameplay_effect.json
Name: GE_SoldierCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -150}]
