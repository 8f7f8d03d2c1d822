$schema: gameplay_controller.json
OwnerActor: {ActorID: Worker}
Extends: Unit
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 60}
      - {Name: Health, BaseValue: 60}
      - {Name: AttackDamage, BaseValue: 5}
      - {Name: AttackRange, BaseValue: 0.3}
      - {Name: MoveSpeed, BaseValue: 3.4}
      - {Name: Radius, BaseValue: 0.35}
      - {Name: SightRange, BaseValue: 8}
  - {Name: StockSet}
OwnedTags: [Unit.Worker, Armor.Class.Light, DamageType.Normal, Weapon.GroundOnly]
DefaultCommander: Commander
CommanderEffects: [GE_Supply]
GrantedAbilities:
  - {AbilityClass: GA_Harvest}
  - {AbilityClass: GA_Deliver}
  - {AbilityClass: GA_Repair}
  - {AbilityClass: GA_BuildHeadquarters}
  - {AbilityClass: GA_BuildDepot}
  - {AbilityClass: GA_BuildBarracks}
  - {AbilityClass: GA_BuildFactory}
  - {AbilityClass: GA_BuildLab}
  - {AbilityClass: GA_BuildTower}
Metadata: {Description: "Harvests, builds and repairs."}
---
$schema: gameplay_ability.json
Name: GA_TrainWorker
Tags: {AbilityTags: [Ability.Train.Worker], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_WorkerCost
Refundable: true
AlwaysQueued: true
Tasks: [{Type: Train, Params: {Unit: Worker, Seconds: 8}}]
OnEnd: [{Type: ReleaseSupply}]
Metadata: {DisplayName: Worker}
---
$schema: gameplay_effect.json
Name: GE_WorkerCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -150}]
