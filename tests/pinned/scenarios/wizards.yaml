# A little of everything that abilities and effects can do, so that all of it is hashed and saved.
Name: Wizards
Packs: [skirmish]
Map: {Width: 64, Height: 64}
Seed: 7
Victory: None
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Wizard, InstanceId: red-wizards, Player: red, Position: [20, 32], Count: 4, Spacing: 3, Jitter: 1}
  - {Controller: Wizard, InstanceId: blue-wizards, Player: blue, Position: [44, 32], Count: 4, Spacing: 3, Jitter: 1}
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [26, 32], Count: 20, Columns: 2, Jitter: 0.5}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [38, 32], Count: 20, Columns: 2, Jitter: 0.5}
Regions:
  - {Name: Circle, Shape: Sphere, Origin: [32, 32], Radius: 3, GrantedTags: [Zone.Circle]}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [38, 32]}
  - {Tick: 0, Player: blue, Units: [blues], Ability: Ability.Movement.AttackMove, Target: [26, 32]}
  - {Tick: 30, Player: red, Units: [red-wizards], Ability: GA_Storm, Target: [33, 32]}
  - {Tick: 31, Player: red, Units: [red-wizards], Ability: GA_Summon, Mode: Queued}
  - {Tick: 80, Player: blue, Units: [blue-wizards], Ability: GA_Storm, Target: [31, 33]}
  - {Tick: 81, Player: blue, Units: [blue-wizards], Ability: GA_Summon, Mode: Queued}
  - {Tick: 82, Player: blue, Units: [blue-wizards], Ability: Ability.Movement.AttackMove, Target: [20, 32], Mode: Queued}
  - {Tick: 130, Player: blue, Units: [blue-wizards], Ability: GA_Storm, Mode: Release}
---
$schema: attribute_set.json
Name: Magic
Attributes: [{Name: Mana, DefaultBaseValue: 60, Clamping: {Min: 0, Max: 100}}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Wizard}
Extends: [Soldier]
AttributeSets: [{Name: Magic}]
GrantedAbilities: [{AbilityClass: GA_Storm, Level: 2}, {AbilityClass: GA_Summon}]
ActiveEffects: [{EffectClass: GE_Meditate}]
---
$schema: gameplay_ability.json
Name: GA_Storm
TargetType: Point
Cost: GE_StormCost
Tasks:
  - {Type: GrantAbility, Params: {AbilityClass: GA_Ward}}
  - Type: Race
    Params:
      Branches:
        - [{Type: WaitGameplayEvent, Params: {EventTag: Event.Damaged}}]
        - [{Type: WaitInputRelease}]
        - - Type: ForEach
            Params:
              Around: Point
              Radius: 5
              Affiliation: Hostile
              Do:
                - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Burn}}
                - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Chill}}
                - {Type: WaitDelay, Params: {Duration: 0.1 + random() / 2}}
---
$schema: gameplay_ability.json
Name: GA_Summon
Tasks:
  - {Type: WaitDelay, Params: {Duration: 0.5}}
  - {Type: Spawn, Params: {Controller: Soldier, At: [32 + 4 * cos(Time), 32 + 4 * sin(Time)]}}
---
$schema: gameplay_ability.json
Name: GA_Ward
Passive: true
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: ApplyEffectToActorsInRadius, Params: {EffectClass: GE_Ward, Radius: 12, Affiliation: Allied}}
        - {Type: WaitDelay, Params: {Duration: 1}}
---
$schema: gameplay_effect.json
Name: GE_StormCost
DurationPolicy: Instant
Modifiers: [{Attribute: Mana, Operation: Add, Magnitude: -25 * Level}]
---
$schema: gameplay_effect.json
Name: GE_Meditate
DurationPolicy: Infinite
Period: {Period: 0.35}
Modifiers: [{Attribute: Mana, Operation: Add, Magnitude: 0.7}]
---
$schema: gameplay_effect.json
Name: GE_Burn
DurationPolicy: HasDuration
Duration: 2
Period: {Period: 0.5}
ExecutionPolicy: RunInSequence
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -sqrt(Source.Mana) * random()}]
---
$schema: gameplay_effect.json
Name: GE_Chill
DurationPolicy: HasDuration
Duration: 4.5
MaxStacks: 2
Modifiers:
  - {Attribute: MoveSpeed, Operation: Multiply, Magnitude: -0.3, Channel: Debuffs}
  - {Attribute: Radius, Operation: Multiply, Magnitude: -0.1}
---
$schema: gameplay_effect.json
Name: GE_Ward
DurationPolicy: HasDuration
Duration: 1.1
ExecutionPolicy: RunInMerge
Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: Target.Health / Target.MaxHealth}]
