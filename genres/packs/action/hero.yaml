$schema: gameplay_controller.json
OwnerActor: {ActorID: Hero}
Extends: Body
AttributeSets: [{Name: PlatformerMovementSet}]
OwnedTags: [Character.Hero]
GrantedAbilities:
  - {AbilityClass: GA_Run, InputID: Move}
  - {AbilityClass: GA_Jump, InputID: Jump}
  - {AbilityClass: GA_BufferJump, InputID: Jump}
  - {AbilityClass: GA_GroundPound, InputID: GroundPound}
  - {AbilityClass: GA_Lives}
ActiveActionSets: [OnFoot]
---
# Event.Damaged arrives before deaths are counted, so a spare life can still save the hero.
$schema: gameplay_ability.json
Name: GA_Lives
Passive: true
Tasks:
  - {Type: Set, Params: {Variable: Home, To: Source.Position}}
  - Type: WaitGameplayEvent
    Params:
      EventTag: Event.Damaged
      OnlyTriggerOnce: false
      Do:
        - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_SuperMushroom}}
        - Type: If
          Params:
            Condition: Source.Health <= 0 and Source.Lives > 0
            Then:
              - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_LoseLife}}
              - {Type: CancelAbilities, Params: {Tag: Ability.Airborne}}
              - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_AirJump}}
              - {Type: Dispel, Params: {Tag: State.PowerUp, Who: Source}}
              - {Type: If, Params: {Condition: Source.Lives > 0, Then: [{Type: Teleport, Params: {To: Home}}]}}
Metadata: {DisplayName: Lives}
---
$schema: gameplay_effect.json
Name: GE_LoseLife
DurationPolicy: Instant
Modifiers:
  - {Attribute: Lives, Operation: Add, Magnitude: -1}
  - {Attribute: Health, Operation: Override, Magnitude: 'if(Target.Lives > 1, 1, 0)'}
  - {Attribute: HorizontalVelocity, Operation: Override, Magnitude: 0}
  - {Attribute: VerticalVelocity, Operation: Override, Magnitude: 0}
GameplayCues: [GameplayCue.Character.LifeLost]
---
# A lasting Add to Health could never be taken away by damage, so this heals once instead.
$schema: gameplay_effect.json
Name: GE_SuperMushroom
DurationPolicy: Infinite
ApplicationBlockedTags: [State.PowerUp.Super]
GrantedTags: [State.PowerUp.Super]
Modifiers:
  - {Attribute: Scale, Operation: Multiply, Magnitude: 1, Channel: SizeBonuses}
  - {Attribute: MaxHealth, Operation: Add, Magnitude: 1}
Executions: [{CalculatorClass: ExecCalc_HealOne}]
GameplayCues: [GameplayCue.PowerUp.Super]
---
$schema: calculator.json
Name: ExecCalc_HealOne
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 1}]
---
$schema: gameplay_effect.json
Name: GE_InvincibilityStar
DurationPolicy: HasDuration
Duration: 10
ExecutionPolicy: RunInMerge
GrantedTags: [State.PowerUp.Invincible, Immunity.Contact]
Modifiers: [{Attribute: HorizontalSpeed, Operation: Multiply, Magnitude: 0.3, Channel: SpeedBonuses}]
GameplayCues: [GameplayCue.PowerUp.Star]
---
$schema: gameplay_effect.json
Name: GE_DoubleJump
DurationPolicy: Infinite
ExecutionPolicy: RunInMerge
GrantedTags: [State.PowerUp.DoubleJump]
Modifiers: [{Attribute: MaxJumpCount, Operation: Add, Magnitude: 1}]
