# Value is the direction, from -1 (left) to 1.
$schema: gameplay_ability.json
Name: GA_Run
Tags:
  AbilityTags: [Ability.Type.Movement.Run]
  CancelAbilitiesWithTags: [Ability.Type.Movement.Run]
TargetType: None
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Steer, SetByCaller: {Data.Direction: Value}}}
  - {Type: WaitInputRelease}
OnEnd:
  - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_Steer}}
Metadata: {DisplayName: Run}
---
$schema: gameplay_effect.json
Name: GE_Steer
DurationPolicy: Infinite
Modifiers: [{Attribute: Steering, Operation: Override, Magnitude: caller(Data.Direction)}]
---
# Owns State.InAir. A Value of 1 says that the button is already up.
$schema: gameplay_ability.json
Name: GA_Jump
Tags:
  AbilityTags: [Ability.Type.Movement.Jump, Ability.Airborne]
  CancelAbilitiesWithTags: [Ability.Type.Movement.Jump]
TargetType: None
Condition: >-
  Source.JumpVelocity > 0 and (Source.HasTag(State.Grounded) or Source.HasTag(Status.CoyoteTime)
  or Source.EffectStacks(GE_AirJump) + 1 < Source.MaxJumpCount)
Tasks:
  - Type: If
    Params:
      Condition: not Source.HasTag(State.Grounded) and not Source.HasTag(Status.CoyoteTime)
      Then: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_AirJump}}]
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_InAir}}
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_JumpImpulse}}
  - Type: Race
    Params:
      Branches:
        - [{Type: WaitGameplayEvent, Params: {EventTag: Event.Landed}}]
        - - {Type: If, Params: {Condition: Value == 0, Then: [{Type: WaitInputRelease}]}}
          - Type: If
            Params:
              Condition: Source.VerticalVelocity > 0
              Then: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_JumpCut}}]
          - {Type: Wait}
  - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_AirJump}}
OnEnd:
  - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_InAir}}
  - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_JumpCut}}
Metadata: {DisplayName: Jump}
---
$schema: gameplay_effect.json
Name: GE_InAir
DurationPolicy: Infinite
GrantedTags: [State.InAir]
---
$schema: gameplay_effect.json
Name: GE_JumpImpulse
DurationPolicy: Instant
Modifiers: [{Attribute: VerticalVelocity, Operation: Override, Magnitude: Source.JumpVelocity}]
GameplayCues: [GameplayCue.Character.Jump]
---
$schema: gameplay_effect.json
Name: GE_JumpCut
DurationPolicy: Infinite
Modifiers: [{Attribute: GravityScale, Operation: Multiply, Magnitude: 1.5, Channel: JumpControl}]
---
# One stack for each jump made in mid-air since the last landing.
$schema: gameplay_effect.json
Name: GE_AirJump
DurationPolicy: Infinite
---
# Owns Status.JumpBuffered. It shares GA_Jump's input, and so gets the presses that GA_Jump refuses.
$schema: gameplay_ability.json
Name: GA_BufferJump
Tags:
  AbilityTags: [Ability.Buffer.Jump, Ability.Airborne]
  CancelAbilitiesWithTags: [Ability.Buffer.Jump]
TargetType: None
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_JumpBuffered}}
  - Type: Race
    Params:
      Branches:
        - [{Type: WaitTagRemoved, Params: {WaitTag: Status.JumpBuffered}}]
        - [{Type: WaitGameplayEvent, Params: {EventTag: Event.Landed}}, {Type: WaitDelay, Params: {Duration: 0}}]
        - [{Type: WaitInputRelease}, {Type: Set, Params: {Variable: Value, To: 1}}, {Type: Wait}]
  - Type: If
    Params:
      Condition: Source.HasTag(State.Grounded)
      Then: [{Type: ActivateAbility, Params: {Ability: GA_Jump, Value: Value}}]
OnEnd:
  - {Type: RemoveEffectFromOwner, Params: {EffectClass: GE_JumpBuffered}}
Metadata: {DisplayName: Buffered jump}
---
$schema: gameplay_effect.json
Name: GE_JumpBuffered
DurationPolicy: HasDuration
Duration: Source.JumpBufferDuration
GrantedTags: [Status.JumpBuffered]
---
$schema: gameplay_ability.json
Name: GA_GroundPound
Tags:
  AbilityTags: [Ability.Type.Attack, Ability.Airborne]
  ActivationRequiredTags: [State.InAir]
  ActivationBlockedTags: [State.Grounded]
  ActivationOwnedTags: [Immunity.Contact]
  BlockAbilitiesWithTags: [Ability.Type.Movement.Jump]
TargetType: None
Tasks:
  - {Type: ApplyEffectToOwner, Params: {EffectClass: GE_Dive}}
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Landed}}
  - {Type: PlayCue, Params: {CueTag: GameplayCue.Character.GroundPound}}
  - Type: ApplyEffectToActorsInRadius
    Params: {EffectClass: GE_ContactDamage, Radius: 2, Affiliation: Hostile, IgnoreTargetsWithTag: Immunity.Contact}
  - {Type: WaitDelay, Params: {Duration: 0.1}}  # the immunity outlasts whoever it landed on
Metadata: {DisplayName: Ground pound}
---
$schema: gameplay_effect.json
Name: GE_Dive
DurationPolicy: Instant
Modifiers:
  - {Attribute: HorizontalVelocity, Operation: Override, Magnitude: 0}
  - {Attribute: VerticalVelocity, Operation: Override, Magnitude: -Source.MaxFallSpeed}
