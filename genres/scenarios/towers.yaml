# Tower defence: hold out against ten waves, or tear down the portal.
Name: Towers
Packs: [skirmish]
Map: {File: towers.map}
Players:
  - {Name: keep, Commander: Warden, Bot: turtle, AttributeOverrides: {Minerals: 1000}}
  - {Name: horde}
Placements:
  - {Controller: Headquarters, Player: keep, Position: [16, 24]}
  - {Controller: Worker, Player: keep, Position: [12, 24], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [8, 24], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [16, 16]}
  - {Controller: FrostTower, Player: keep, Position: [35, 19]}
  - {Controller: FrostTower, Player: keep, Position: [35, 29]}
  - {Controller: Portal, Player: horde, Position: [88, 8]}
---
$schema: settings.json
Constants: {Waves: 10, WaveSeconds: 35}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Warden}
Extends: Commander
GrantedAbilities: [{AbilityClass: GA_HoldOut}]
---
$schema: gameplay_ability.json
Name: GA_HoldOut
Passive: true
Tags: {BlockedByTags: [State.Defeated]}
Tasks:
  - {Type: WaitDelay, Params: {Duration: (Waves + 3) * WaveSeconds}}
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Victorious}}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Portal}
Extends: Structure
Footprint: [4, 4]
AttributeSets:
  - {Name: StructureSet, Attributes: [{Name: MaxHealth, BaseValue: 8000}, {Name: Health, BaseValue: 8000}]}
OwnedTags: [Unit.Harmless]
GrantedAbilities: [{AbilityClass: GA_Waves}]
---
# Wave n has 2n soldiers and n lancers.
$schema: gameplay_ability.json
Name: GA_Waves
Passive: true
Tasks:
  - {Type: Set, Params: {Variable: Wave, To: 0}}
  - Type: While
    Params:
      Condition: Wave < Waves
      Do:
        - {Type: Set, Params: {Variable: Wave, To: Wave + 1}}
        - {Type: WaitDelay, Params: {Duration: WaveSeconds - 0.3 * Wave}}
        - {Type: Summon, Params: {Unit: Soldier, Count: 2 * Wave}}
        - {Type: Summon, Params: {Unit: Lancer, Count: Wave}}
---
$schema: task_list.json
Name: Summon
Parameters: {Unit: , Count: }
Tasks:
  - {Type: Set, Params: {Variable: Left, To: $Count}}
  - Type: While
    Params:
      Condition: Left > 0
      Do:
        - {Type: Set, Params: {Variable: Left, To: Left - 1}}
        - {Type: Spawn, Params: {Controller: $Unit, At: "Source.Position + point(0, 3)"}}
        - {Type: WaitGameplayEvent, Params: {EventTag: Event.Spawned, SenderInto: Raider}}
        - {Type: ActivateAbility, Params: {Who: Raider, Ability: GA_AttackMove, Target: [13, 24]}}
        - {Type: WaitDelay, Params: {Duration: 0.1}}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: FrostTower}
Extends: Tower
GrantedAbilities: [{AbilityClass: GA_Chill}]
Metadata: {DisplayName: Frost tower}
---
$schema: gameplay_ability.json
Name: GA_Chill
Passive: true
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: WaitForTarget, Params: {Radius: 9, Affiliation: Hostile}}
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Slow, ProjectileSpeed: 12}}
        - {Type: WaitDelay, Params: {Duration: 3}}
