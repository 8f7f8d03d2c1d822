# Follows the clash. Every unit has three more coroutines, asleep on a timer, a tag and an event.
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Sleeper}
Extends: Soldier
GrantedAbilities: [{AbilityClass: GA_Nap}, {AbilityClass: GA_Lurk}, {AbilityClass: GA_Listen}]
---
$schema: gameplay_tag.json
Tags: [State.Roused, Event.Alarm]
---
$schema: gameplay_ability.json
Name: GA_Nap
Passive: true
Tasks: [{Type: WaitDelay, Params: {Duration: 600}}]
---
$schema: gameplay_ability.json
Name: GA_Lurk
Passive: true
Tasks: [{Type: WaitTagAdded, Params: {WaitTag: State.Roused}}]
---
$schema: gameplay_ability.json
Name: GA_Listen
Passive: true
Tasks: [{Type: WaitGameplayEvent, Params: {EventTag: Event.Alarm}}]
