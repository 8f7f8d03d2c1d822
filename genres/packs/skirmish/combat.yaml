# Fights Target, and then the nearest enemy in sight, until none is left.
$schema: task_list.json
Name: Fight
Tasks:
  - Type: While
    Params:
      Condition: Target.IsAlive
      Do:
        - Type: If
          Params:
            Condition: Source.InRange(Target, Source.AttackRange)
            Then: [{Type: Strike}]
            Else:
              - Type: Race
                Params:
                  Branches:
                    - [{Type: MoveTo, Params: {To: Target, Within: Source.AttackRange}}]
                    - [{Type: WaitTargetChanged, Params: {Radius: Source.SightRange, Affiliation: Hostile}}]
        - Type: If
          Params:
            Condition: not Source.InRange(Target, Source.AttackRange)
            Then: [{Type: FindTarget, Params: {Radius: Source.SightRange, Affiliation: Hostile}}]
---
# Hits Target if the weapon is ready, then waits until it is ready again or Target is dead.
# The cooldown is an effect, so a new order does not shorten it.
$schema: task_list.json
Name: Strike
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasTag(Cooldown.Attack)
      Then:
        - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Reload}}
        - {Type: ApplyEffectToTarget, Params: {EffectClass: GE_WeaponHit}}
  - {Type: WaitTagRemoved, Params: {WaitTag: Cooldown.Attack, WhileAlive: Target}}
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
