---
$schema: attribute_set.json
Name: SubjectSet
Attributes:
  - {Name: Health, DefaultBaseValue: 1000000}
  - {Name: Armor, DefaultBaseValue: 1}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Minion}
AttributeSets: [{Name: SubjectSet}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Subject}
Extends: Minion
GrantedAbilities:
  [{AbilityClass: Buffs}, {AbilityClass: Multipliers}, {AbilityClass: Burns}, {AbilityClass: Sequence},
   {AbilityClass: Funeral}, {AbilityClass: Spawns}, {AbilityClass: Orders}]
---
# Runs Do as many times as Value says, spread over 50 ticks.
$schema: task_list.json
Name: Many
Parameters: {Do: }
Tasks:
  - {Type: Set, Params: {Variable: Done, To: 0}}
  - Type: While
    Params:
      Condition: Done < Value
      Do:
        - $Do
        - {Type: Set, Params: {Variable: Done, To: Done + 1}}
        - Type: If
          Params: {Condition: Done % (Value / 50) == 0, Then: [{Type: WaitDelay, Params: {Duration: 0}}]}
---
$schema: task_list.json
Name: Pile
Parameters: {Effect: }
Tasks:
  - {Type: Many, Params: {Do: [{Type: ApplyEffectToOwner, Params: {EffectClass: $Effect}}]}}
---
$schema: gameplay_effect.json
Name: Buff
DurationPolicy: HasDuration
Duration: 3
GrantedTags: [State.Buffed]
GameplayCues: [GameplayCue.Buff]
Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: 1}]
---
$schema: gameplay_effect.json
Name: Multiplier
DurationPolicy: HasDuration
Duration: 3
Modifiers: [{Attribute: Armor, Operation: Multiply, Magnitude: 0.0001}]
---
$schema: gameplay_effect.json
Name: Burn
DurationPolicy: HasDuration
Duration: 3
Period: {Period: 0.5}
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -1}]
---
$schema: gameplay_effect.json
Name: Stun
DurationPolicy: HasDuration
Duration: 1
ExecutionPolicy: RunInSequence
GrantedTags: [State.Stunned]
---
$schema: gameplay_ability.json
Name: Buffs
Tasks: [{Type: Pile, Params: {Effect: Buff}}, {Type: WaitDelay, Params: {Duration: 4}}]
---
$schema: gameplay_ability.json
Name: Multipliers
Tasks: [{Type: Pile, Params: {Effect: Multiplier}}, {Type: WaitDelay, Params: {Duration: 4}}]
---
$schema: gameplay_ability.json
Name: Burns
Tasks: [{Type: Pile, Params: {Effect: Burn}}, {Type: WaitDelay, Params: {Duration: 4}}]
---
$schema: gameplay_ability.json
Name: Sequence
Tasks: [{Type: Pile, Params: {Effect: Stun}}, {Type: Dispel, Params: {Tag: State.Stunned, Who: Source}}]
---
$schema: gameplay_ability.json
Name: Funeral
Tasks: [{Type: Pile, Params: {Effect: Buff}}, {Type: Destroy, Params: {Who: Source}}]
---
$schema: gameplay_ability.json
Name: Spawns
Tasks:
  - Type: Many
    Params: {Do: [{Type: Spawn, Params: {Controller: Minion, At: 'point(random(), random()) * 1000'}}]}
  - {Type: ForEach, Params: {Radius: 2000, Do: [{Type: Destroy, Params: {Who: Target}}]}}
---
$schema: gameplay_ability.json
Name: Orders
Tasks: [{Type: WaitDelay, Params: {Duration: 0}}]
