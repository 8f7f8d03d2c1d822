# The player, if they start with a worker or a building.
$schema: gameplay_controller.json
OwnerActor: {ActorID: Commander}
AttributeSets:
  - {Name: StockSet, Attributes: [{Name: Minerals, BaseValue: 300}]}
  - {Name: SupplySet}
ActiveEffects: [{EffectClass: GE_Doctrine}]
GrantedAbilities: [{AbilityClass: GA_Surrender}, {AbilityClass: GA_Capitulate}]
---
$schema: gameplay_ability.json
Name: GA_Surrender
Tags: {AbilityTags: [Ability.Surrender], ActivationBlockedTags: [State.Defeated]}
TargetType: None
Tasks: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_Defeated}}]
Metadata: {DisplayName: Surrender}
---
# A player who has had buildings loses with the last of them.
$schema: gameplay_ability.json
Name: GA_Capitulate
Passive: true
Tasks:
  - {Type: WaitTagAdded, Params: {WaitTag: Owns.Structure}}
  - {Type: WaitTagRemoved, Params: {WaitTag: Owns.Structure}}
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Defeated}}
Metadata: {DisplayName: Capitulate}
---
$schema: gameplay_effect.json
Name: GE_Defeated
DurationPolicy: Infinite
GrantedTags: [State.Defeated]
---
$schema: gameplay_effect.json
Name: GE_Victorious
DurationPolicy: Infinite
GrantedTags: [State.Victorious]
---
$schema: gameplay_effect.json
Name: GE_OwnsStructure
DurationPolicy: Infinite
ExecutionPolicy: RunInMerge
GrantedTags: [Owns.Structure]
---
# One stack for each point of supply in use.
$schema: gameplay_effect.json
Name: GE_Supply
DurationPolicy: Infinite
ExecutionPolicy: RunInMerge
Modifiers: [{Attribute: Supply, Operation: Add, Magnitude: Stacks}]
---
$schema: gameplay_effect.json
Name: GE_Doctrine
DurationPolicy: Infinite
UnitEffect: GE_Enlisted
---
$schema: gameplay_effect.json
Name: GE_Enlisted
DurationPolicy: Infinite
ApplicationRequiredTags: [Unit.Army]
GrantedAbilities: [{AbilityClass: GA_Veterancy}]
