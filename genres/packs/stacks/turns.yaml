# The army battle: in each round every Regiment gets one turn, the highest Initiative first.
$schema: attribute_set.json
Name: RegimentSet
Attributes:
  - {Name: MinDamage, DefaultBaseValue: 5}
  - {Name: MaxDamage, DefaultBaseValue: 8}
  - {Name: Attack, DefaultBaseValue: 5}
  - {Name: Defense, DefaultBaseValue: 5}
  - {Name: Initiative, DefaultBaseValue: 5}
  - {Name: Stride, DefaultBaseValue: 5, Clamping: {Min: 0}}  # cells a turn
  - {Name: LastRound, DefaultBaseValue: 0}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Regiment}
Extends: Stack
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 25}
      - {Name: Health, BaseValue: 25}
      - {Name: AttackRange, BaseValue: 0.5}
      - {Name: MoveSpeed, BaseValue: 10}
      - {Name: SightRange, BaseValue: 100}
  - {Name: RegimentSet}
OwnedTags: [Stack.TakesTurns]
GrantedAbilities:
  - {AbilityClass: GA_Assault, InputID: Order}
  - {AbilityClass: GA_March, InputID: Order}
  - {AbilityClass: GA_Pass, InputID: Pass}
  - {AbilityClass: GA_AutoFight, InputID: AutoFight}
ActiveActionSets: [Army]
---
# Its duration is the time that a player has to decide.
$schema: gameplay_effect.json
Name: GE_Turn
DurationPolicy: HasDuration
Duration: 30
GrantedTags: [State.Turn]
Executions: [{CalculatorClass: ExecCalc_NoteRound}]
GameplayCues: [GameplayCue.Stack.Turn]
---
$schema: calculator.json
Name: ExecCalc_NoteRound
Modifiers: [{Attribute: LastRound, Operation: Override, Magnitude: caller(Data.Stack.Round)}]
---
# One roll for the whole stack. A point of Attack over Defense adds 5%, and one under takes 2.5%.
$schema: gameplay_effect.json
Name: GE_StackStrike
DurationPolicy: Instant
Executions:
  - CalculatorClass: ExecCalc_ArmorMitigation
    Params:
      Damage: randomInt(Source.MinDamage, Source.MaxDamage) * Advantage(Source.Attack - Target.Defense)
GameplayCues: [GameplayCue.Stack.Strike]
---
$schema: calculator.json
Name: Advantage
Parameters: {Lead: }
Value: clamp(1 + $Lead * if($Lead > 0, 0.05, 0.025), 0.3, 4)
---
$schema: gameplay_ability.json
Name: GA_Assault
Tags:
  AbilityTags: [Ability.Turn.Assault]
  ActivationRequiredTags: [State.Turn]
  ActivationOwnedTags: [State.Acting]
  ActivationBlockedTags: [State.Acting]
TargetType: Entity
TargetFilter: {Affiliation: Hostile}
Tasks:
  - {Type: MoveTo, Params: {Within: Source.AttackRange, Timeout: Source.Stride / Source.MoveSpeed}}
  - Type: If
    Params:
      Condition: Source.InRange(Target, Source.AttackRange)
      Then: [{Type: ApplyEffectToTarget, Params: {EffectClass: GE_StackStrike}}]
OnEnd: [{Type: RemoveEffectFromOwner, Params: {EffectClass: GE_Turn}}]
Metadata: {DisplayName: Assault}
---
$schema: gameplay_ability.json
Name: GA_March
Tags:
  AbilityTags: [Ability.Turn.March]
  ActivationRequiredTags: [State.Turn]
  ActivationOwnedTags: [State.Acting]
  ActivationBlockedTags: [State.Acting]
TargetType: Point
Tasks: [{Type: MoveTo, Params: {Timeout: Source.Stride / Source.MoveSpeed}}]
OnEnd: [{Type: RemoveEffectFromOwner, Params: {EffectClass: GE_Turn}}]
Metadata: {DisplayName: March}
---
$schema: gameplay_ability.json
Name: GA_Pass
Tags:
  AbilityTags: [Ability.Turn.Pass]
  ActivationRequiredTags: [State.Turn]
  ActivationBlockedTags: [State.Acting]
TargetType: None
Tasks: [{Type: RemoveEffectFromOwner, Params: {EffectClass: GE_Turn}}]
Metadata: {DisplayName: Pass}
---
# Assaults the nearest enemy on every turn, until it is cancelled.
$schema: gameplay_ability.json
Name: GA_AutoFight
Tags: {AbilityTags: [Ability.Stack.AutoFight]}
TargetType: None
Tasks:
  - Type: While
    Params:
      Condition: true
      Do:
        - {Type: WaitTagAdded, Params: {WaitTag: State.Turn}}
        - {Type: FindTarget, Params: {Radius: Source.SightRange, Affiliation: Hostile}}
        - Type: If
          Params:
            Condition: Target.IsAlive
            Then: [{Type: ActivateAbility, Params: {Ability: GA_Assault, Target: Target}}]
            Else: [{Type: ActivateAbility, Params: {Ability: GA_Pass}}]
        - {Type: WaitTagRemoved, Params: {WaitTag: State.Turn}}
Metadata: {DisplayName: Fight automatically}
