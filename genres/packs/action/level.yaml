# Runs Then, with the hero as Target, on every tick that one touches the owner.
$schema: task_list.json
Name: WhenTouchedByHero
Parameters: {Then: }
Tasks:
  - Type: WaitGameplayEvent
    Params:
      EventTag: Event.Touched
      SenderInto: Target
      OnlyTriggerOnce: false
      Do: [{Type: If, Params: {Condition: Target.HasTag(Character.Hero), Then: $Then}}]
---
$schema: task_list.json
Name: PickUp
Parameters: {Effect: }
Tasks:
  - Type: WhenTouchedByHero
    Params:
      Then:
        - {Type: ApplyEffect, Params: {EffectClass: $Effect, Who: Target}}
        - {Type: Destroy, Params: {Who: Source}}
        - {Type: End}
---
$schema: gameplay_effect.json
Name: GE_ContactDamage
DurationPolicy: Instant
EffectTags: [DamageType.Contact]
ApplicationBlockedTags: [Immunity.Contact]
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -1}]
GameplayCues: [GameplayCue.Character.Hit]
---
$schema: gameplay_effect.json
Name: GE_Recovering
DurationPolicy: HasDuration
Duration: 1
ApplicationBlockedTags: [Immunity.Contact]
GrantedTags: [Immunity.Contact]
---
$schema: gameplay_ability.json
Name: GA_Hazard
Passive: true
Tasks:
  - Type: WhenTouchedByHero
    Params:
      Then:
        - {Type: ApplyEffect, Params: {EffectClass: GE_ContactDamage, Who: Target}}
        - {Type: ApplyEffect, Params: {EffectClass: GE_Recovering, Who: Target}}
---
$schema: gameplay_ability.json
Name: GA_Patrol
Passive: true
Tasks:
  - {Type: Set, Params: {Variable: Direction, To: -1}}
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: ActivateAbility, Params: {Ability: GA_Run, Value: Direction}}
        - {Type: WaitGameplayEvent, Params: {EventTag: Event.HitWall}}
        - {Type: Set, Params: {Variable: Direction, To: -Direction}}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Walker}
Extends: Body
AttributeSets: [{Name: PlatformerMovementSet, Attributes: [{Name: HorizontalSpeed, BaseValue: 150}]}]
GrantedAbilities: [{AbilityClass: GA_Run}, {AbilityClass: GA_Patrol}, {AbilityClass: GA_Hazard}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Spiny}
Extends: Walker
OwnedTags: [Immunity.Contact]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Spikes}
Extends: Body
AttributeSets: [{Name: BodySet, Attributes: [{Name: BodyHeight, BaseValue: 0.5}]}]
GrantedAbilities: [{AbilityClass: GA_Hazard}]
---
$schema: gameplay_ability.json
Name: GA_Mushroom
Passive: true
Tasks: [{Type: PickUp, Params: {Effect: GE_SuperMushroom}}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Mushroom}
Extends: Body
GrantedAbilities: [{AbilityClass: GA_Mushroom}]
---
$schema: gameplay_ability.json
Name: GA_Star
Passive: true
Tasks: [{Type: PickUp, Params: {Effect: GE_InvincibilityStar}}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Star}
Extends: Body
GrantedAbilities: [{AbilityClass: GA_Star}]
---
$schema: gameplay_ability.json
Name: GA_Feather
Passive: true
Tasks: [{Type: PickUp, Params: {Effect: GE_DoubleJump}}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Feather}
Extends: Body
GrantedAbilities: [{AbilityClass: GA_Feather}]
---
# The flag takes its whole side with it, which leaves the hero's the last team standing.
$schema: gameplay_ability.json
Name: GA_Flag
Passive: true
Tasks:
  - Type: WhenTouchedByHero
    Params:
      Then:
        - Type: ForEach
          Params: {Radius: 6000, Affiliation: AlliedOrSelf, Do: [{Type: Destroy, Params: {Who: Target}}]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Flag}
Extends: Body
AttributeSets: [{Name: BodySet, Attributes: [{Name: BodyHeight, BaseValue: 4}]}]
GrantedAbilities: [{AbilityClass: GA_Flag}]
