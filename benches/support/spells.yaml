# Follows the clash. Each hit slows for 2 s and burns once a second for 3 s, and every burn runs by
# itself. One unit in ten lends Armor to allies within 5 cells, which makes up for the burns, so
# that the battle lasts as long.
---
$schema: task_list.json
Name: Strike
Parameters: {Reload: GE_Reload}
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasTag(Cooldown.Attack)
      Then:
        - {Type: ApplyEffectToOwner, Params: {EffectClass: $Reload}}
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_WeaponHit}}
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Hamstring}}
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_Smoulder}}
  - {Type: WaitTagRemoved, Params: {WaitTag: Cooldown.Attack, WhileAlive: Target}}
---
$schema: gameplay_effect.json
Name: GE_Hamstring
DurationPolicy: HasDuration
Duration: 2
ExecutionPolicy: RunInMerge
GrantedTags: [State.Hamstrung]
Modifiers: [{Attribute: MoveSpeed, Operation: Multiply, Magnitude: -0.3, Channel: Debuffs}]
---
$schema: gameplay_effect.json
Name: GE_Smoulder
DurationPolicy: HasDuration
Duration: 3
Period: {Period: 1}
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -0.5}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: BannerBearer}
Extends: Soldier
GrantedAbilities: [{AbilityClass: GA_Banner}]
---
$schema: gameplay_ability.json
Name: GA_Banner
Passive: true
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - Type: ApplyEffectToActorsInRadius
          Params: {EffectClass: GE_Heartened, Radius: 5, Affiliation: AlliedOrSelf}
        - {Type: WaitDelay, Params: {Duration: 1}}
---
$schema: gameplay_effect.json
Name: GE_Heartened
DurationPolicy: HasDuration
Duration: 1.1
ExecutionPolicy: RunInMerge
Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: 1.5}]
