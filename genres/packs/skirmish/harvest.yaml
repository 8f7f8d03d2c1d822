$schema: settings.json
Constants:
  HarvestRate: 5  # what one worker takes in a second
  CarryLoad: 0    # above 0, a worker gathers this much and carries it to a headquarters
---
$schema: gameplay_ability.json
Name: GA_Harvest
Tags:
  AbilityTags: [Ability.Order, Ability.Harvest]
  ActivationOwnedTags: [State.Busy, State.Harvesting, State.Ghost]
  CancelAbilitiesWithTags: [Ability.Order]
TargetType: Entity
TargetFilter: {RequireTags: [Unit.Resource]}
Tasks:
  - {Type: If, Params: {Condition: Source.Minerals + Source.Gas > 0, Then: [{Type: Deliver}]}}
  - {Type: Seek}
  - Type: While
    Params:
      Condition: Target.IsAlive
      Do:
        - {Type: Approach, Params: {Who: Target}}
        - Type: Toil
          Params: {Seconds: "max(1, CarryLoad / HarvestRate)", Effect: GE_Gathering, Tag: Cooldown.Harvest}
        - Type: SendGameplayEvent
          Params: {EventTag: Event.Harvest, Who: Target, Value: "max(HarvestRate, CarryLoad)"}
        - {Type: If, Params: {Condition: CarryLoad > 0, Then: [{Type: Deliver}]}}
        - Type: If
          Params:
            Condition: not Target.IsAlive
            Then:
              - Type: FindTarget
                Params: {Around: Point, Radius: 12, Affiliation: Neutral, RequireTags: [Unit.Resource.Minerals]}
Metadata: {DisplayName: Harvest}
---
$schema: gameplay_ability.json
Name: GA_Deliver
Tags:
  AbilityTags: [Ability.Order, Ability.Deliver]
  ActivationOwnedTags: [State.Busy]
  CancelAbilitiesWithTags: [Ability.Order]
Condition: Source.Minerals + Source.Gas > 0
Tasks: [{Type: Deliver}]
Metadata: {DisplayName: Deliver, Description: Carries a load to the nearest headquarters.}
---
# One spell of work on Target. It is an effect, so a repeated order neither restarts nor shortens it.
$schema: task_list.json
Name: Toil
Parameters: {Seconds: , Effect: , Tag: }
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasTag($Tag)
      Then: [{Type: ApplyEffectToOwner, Params: {EffectClass: $Effect, Duration: $Seconds}}]
  - {Type: WaitTagRemoved, Params: {WaitTag: $Tag, WhileAlive: Target}}
---
$schema: gameplay_effect.json
Name: GE_Gathering
DurationPolicy: HasDuration
Duration: 1
GrantedTags: [Cooldown.Harvest]
---
# Walks up to a living entity, and gives the order up if there is no way.
$schema: task_list.json
Name: Approach
Parameters: {Who: }
Tasks:
  - {Type: MoveTo, Params: {To: $Who, Within: 0.3}}
  - {Type: If, Params: {Condition: "$Who.IsAlive and not Source.InRange($Who, 0.7)", Then: [{Type: End}]}}
---
$schema: task_list.json
Name: Deliver
Tasks:
  - {Type: WaitDelay, Params: {Duration: 0}}  # for the load to arrive
  - Type: FindTarget
    Params:
      Into: Store
      Radius: 6000
      Affiliation: Allied
      RequireTags: [Unit.Structure.Headquarters]
      ExcludeTags: [State.UnderConstruction]
  - {Type: Approach, Params: {Who: Store}}
  - {Type: If, Params: {Condition: not Store.IsAlive, Then: [{Type: End}]}}
  - {Type: Transfer, Params: {To: Commander, Minerals: Source.Minerals, Gas: Source.Gas}}
---
# A resource answers its harvesters one by one, so it gives exactly what it has.
$schema: gameplay_ability.json
Name: GA_Yield
Passive: true
Tasks:
  - Type: WaitGameplayEvent
    Params:
      EventTag: Event.Harvest
      OnlyTriggerOnce: false
      SenderInto: Harvester
      ValueInto: Wanted
      Do:
        - Type: If
          Params:
            Condition: CarryLoad == 0
            Then: [{Type: Set, Params: {Variable: Harvester, To: Harvester.Commander}}]
        - Type: Transfer
          Params: {To: Harvester, Minerals: "min(Wanted, Source.Minerals)", Gas: "min(Wanted, Source.Gas)"}
        - Type: If
          Params:
            Condition: Source.Minerals + Source.Gas == 0
            Then: [{Type: Destroy, Params: {Who: Source}}]
Metadata: {DisplayName: Yield}
---
$schema: task_list.json
Name: Transfer
Parameters: {To: , Minerals: , Gas: }
Tasks:
  - Type: ApplyEffect
    Params: {Who: $To, EffectClass: GE_Stock, SetByCaller: {Data.Minerals: $Minerals, Data.Gas: $Gas}}
  - Type: ApplyEffectToOwner
    Params: {EffectClass: GE_Stock, SetByCaller: {Data.Minerals: 0 - $Minerals, Data.Gas: 0 - $Gas}}
---
$schema: gameplay_effect.json
Name: GE_Stock
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: caller(Data.Minerals)}
  - {Attribute: Gas, Operation: Add, Magnitude: caller(Data.Gas)}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: MineralField}
Footprint: [2, 2]
AttributeSets: [{Name: StockSet, Attributes: [{Name: Minerals, BaseValue: 5000}]}]
OwnedTags: [Unit.Resource.Minerals, State.Remembered]
GrantedAbilities: [{AbilityClass: GA_Yield}]
Metadata: {DisplayName: Minerals}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Geyser}
Footprint: [2, 2]
AttributeSets: [{Name: StockSet, Attributes: [{Name: Gas, BaseValue: 10000}]}]
OwnedTags: [Unit.Resource.Gas, State.Remembered]
GrantedAbilities: [{AbilityClass: GA_Yield}]
Metadata: {DisplayName: Gas}
