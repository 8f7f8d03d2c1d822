# What every unit can do. Each kind's file has its numbers, its price and how it is trained.
$schema: gameplay_controller.json
OwnerActor: {ActorID: Unit}
AttributeSets: [{Name: UnitSet}]
GrantedAbilities:
  - {AbilityClass: GA_Move}
  - {AbilityClass: GA_AttackMove}
  - {AbilityClass: GA_Attack}
  - {AbilityClass: GA_Stop}
  - {AbilityClass: GA_Hold}
  - {AbilityClass: GA_Patrol}
  - {AbilityClass: GA_Follow}
  - {AbilityClass: GA_Smart}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Fighter}
Extends: Unit
OwnedTags: [Unit.Army]
GrantedAbilities: [{AbilityClass: GA_Guard}]
