$schema: calculator.json
Name: CanHit
Parameters: {Who: }
Value: not $Who.HasTag(State.Flying) or not Source.HasTag(Weapon.GroundOnly)
---
$schema: calculator.json
Name: CanTakeOn
Parameters: {Who: }
Value: CanHit($Who) and (not Source.HasTag(State.Thwarted) or Source.HasClearWay($Who, Source.AttackRange))
---
# Walks to Point, or through whatever else `Walk` does, and fights what it meets on the way.
$schema: task_list.json
Name: Engage
Parameters: {Walk: }
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: Race, Params: {Branches: [[$Walk], [{Type: WaitForEnemy}]]}}
        - {Type: Fight}
---
$schema: task_list.json
Name: WaitForEnemy
Parameters: {Only: true}
Tasks:
  - Type: WaitForTarget
    Params:
      Radius: Source.SightRange
      Affiliation: Hostile
      LineOfSight: true
      Where: $Only and CanTakeOn(Candidate)
---
# Fights Target, and then the nearest enemy in sight, until none is left. It leaves a harmless
# building for anything that is not one. `Only` is a further condition on each Candidate.
$schema: task_list.json
Name: Fight
Parameters: {Only: true}
Tasks:
  - Type: If
    Params:
      Condition: Target.HasTag(Unit.Harmless)
      Then:
        - Type: Race
          Params:
            Branches:
              - [{Type: Assault}]
              - - Type: WaitForTarget
                  Params: &threat
                    Radius: Source.SightRange
                    Affiliation: Hostile
                    ExcludeTags: [Unit.Harmless]
                    LineOfSight: true
                    Where: $Only and CanTakeOn(Candidate)
  - Type: While
    Params:
      Condition: Target.IsVisible
      Do:
        - Type: While  # goes after whoever is nearest
          Params:
            Condition: Target != Nobody
            Do:
              - Type: Race
                Params:
                  Branches:
                    - - {Type: MoveTo, Params: {To: Target, Within: Source.AttackRange}}
                      - {Type: LetGoIfBlocked}
                      - {Type: Break}
                    - - {Type: WaitTargetChanged, Params: *threat}
                      - {Type: If, Params: {Condition: Target == Nobody, Then: [{Type: LetGo}]}}
        - {Type: StrikeInRange}
        - {Type: FindTarget, Params: *threat}
---
# Fights Target alone, until it dies or slips away.
$schema: task_list.json
Name: Assault
Tasks:
  - Type: While
    Params:
      Condition: Target.IsVisible
      Do:
        - Type: If
          Params:
            Condition: Source.InRange(Target, Source.AttackRange)
            Then: [{Type: Strike}]
            Else: [{Type: Pursue, Params: {Within: Source.AttackRange}}, {Type: LetGoIfBlocked}]
---
$schema: task_list.json
Name: LetGoIfBlocked
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasClearWay(Target, Source.AttackRange) and Target.IsAlive
      Then: [{Type: LetGo}]
---
# After a chase that fell short or lost sight of its quarry, a unit takes on only what it can walk
# straight up to, such as the building in its way. Else it would start the same detour for ever.
$schema: task_list.json
Name: LetGo
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Thwarted}}
  - {Type: Set, Params: {Variable: Target, To: Nobody}}
---
$schema: gameplay_effect.json
Name: GE_Thwarted
DurationPolicy: HasDuration
Duration: 60 / Source.MoveSpeed  # long enough to walk out of sight
ExecutionPolicy: RunInMerge
GrantedTags: [State.Thwarted]
---
# Walks toward Point until Target, which may be only remembered, is in sight. Else it gives up.
$schema: task_list.json
Name: Seek
Tasks:
  - Type: If
    Params:
      Condition: Target != Nobody and not Target.IsVisible
      Then:
        - Type: Race
          Params:
            Branches:
              - [{Type: MoveTo, Params: {To: Point, Within: 3}}]
              - [{Type: While, Params: {Condition: not Target.IsVisible, Do: [{Type: WaitDelay, Params: {Duration: 0.4}}]}}]
        - {Type: If, Params: {Condition: not Target.IsVisible, Then: [{Type: End}]}}
---
# Walks up to Target, unless it slips away.
$schema: task_list.json
Name: Pursue
Parameters: {Within: }
Tasks:
  - Type: Race
    Params:
      Branches:
        - [{Type: MoveTo, Params: {To: Target, Within: $Within}}]
        - - Type: While
            Params:
              Condition: Target.IsVisible
              Do: [{Type: WaitDelay, Params: {Duration: 0.4}}]
---
# Fights whatever comes in range, harmless buildings last, and never moves.
$schema: task_list.json
Name: StandGround
Parameters: {Reload: GE_Reload}
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - Type: WaitForTarget
          Params: &reach
            Radius: Source.AttackRange + Source.Radius + 3  # the largest building's corner
            Affiliation: Hostile
            LineOfSight: true
            Where: Source.InRange(Candidate, Source.AttackRange) and CanHit(Candidate)
        - Type: If
          Params:
            Condition: Target.HasTag(Unit.Harmless)
            Then:
              - Type: Race
                Params:
                  Branches:
                    - [{Type: StrikeInRange, Params: {Reload: $Reload}}]
                    - [{Type: WaitForTarget, Params: {<<: *reach, ExcludeTags: [Unit.Harmless]}}]
        - {Type: StrikeInRange, Params: {Reload: $Reload}}
---
$schema: task_list.json
Name: StrikeInRange
Parameters: {Reload: GE_Reload}
Tasks:
  - Type: While
    Params:
      Condition: Source.InRange(Target, Source.AttackRange) and Target.IsVisible
      Do: [{Type: Strike, Params: {Reload: $Reload}}]
---
# Hits Target if the weapon is ready, then waits until it is ready again or Target is dead.
# The cooldown is an effect, so a new order does not shorten it.
$schema: task_list.json
Name: Strike
Parameters: {Reload: GE_Reload}
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasTag(Cooldown.Attack)
      Then:
        - {Type: ApplyEffectToOwner, Params: {EffectClass: $Reload}}
        - Type: If
          Params:
            Condition: Source.HasTag(Weapon.Projectile)
            Then: [{Type: Launch}]
            Else: [{Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_WeaponHit}}]
  - {Type: WaitTagRemoved, Params: {WaitTag: Cooldown.Attack, WhileAlive: Target}}
---
# A missile follows its target. A shell bursts where the target stood.
$schema: task_list.json
Name: Launch
Tasks:
  - Type: If
    Params:
      Condition: Source.HasTag(Weapon.Projectile.Shell)
      Then:
        - Type: ApplyEffect
          Params: {Who: Target, EffectClass: GE_ShellBurst, ProjectileSpeed: 14, Homing: false}
      Else:
        - {Type: ApplyEffect, Params: {Who: Target, EffectClass: GE_WeaponHit, ProjectileSpeed: 18}}
---
$schema: gameplay_effect.json
Name: GE_Reload
DurationPolicy: HasDuration
Duration: 1 / Source.AttackSpeed
GrantedTags: [Cooldown.Attack]
---
$schema: gameplay_effect.json
Name: GE_WeaponHit
DurationPolicy: Instant
Executions: [{CalculatorClass: ExecCalc_ArmorMitigation}]
---
$schema: gameplay_effect.json
Name: GE_ShellBurst
DurationPolicy: Instant
Area: {Shape: Sphere, Radius: 1.2, Affiliation: Hostile, ExcludeTags: [State.Flying]}
Executions: [{CalculatorClass: ExecCalc_ArmorMitigation}]
GameplayCues: [GameplayCue.Impact.Shell]
---
# A commander's doctrine grants this, so a bare battle between placed units has no veterans.
$schema: gameplay_ability.json
Name: GA_Veterancy
Passive: true
Tasks:
  - Type: WaitGameplayEvent
    Params:
      EventTag: Event.Killed
      OnlyTriggerOnce: false
      SenderInto: Victim
      Do:
        - Type: If
          Params:
            Condition: Victim.IsHostile
            Then: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_Kills}}]
Metadata: {DisplayName: Veterancy}
---
$schema: gameplay_effect.json
Name: GE_Kills
DurationPolicy: Infinite
ExecutionPolicy: RunInMerge
Modifiers:
  - {Attribute: AttackDamage, Operation: Multiply, Channel: Veterancy, Magnitude: "0.1 * min(3, floor(Stacks / 3))"}
Metadata: {DisplayName: Kills, Description: "Every third kill adds 10% damage, up to 30%."}
