# The component: a controller that extends Stack stands for StackSize like units, and its Health is
# that of the one in front. Everything else is a stack of one.
$schema: settings.json
UnitDefaults: {Radius: 0.4, SightRange: 10, StackSize: 1, HealthFloor: 0}
---
# A stack's Health dips below 0 within a tick, which is how damage reaches the units behind.
$schema: attribute.json
Name: Health
DefaultBaseValue: 100
Clamping: {Min: HealthFloor, Max: MaxHealth}
---
$schema: attribute_set.json
Name: StackSet
Attributes:
  - {Name: StackSize, DefaultBaseValue: 1, Clamping: {Min: 0}}
  - {Name: HealthFloor, DefaultBaseValue: -2147483647}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Stack}
AttributeSets: [{Name: StackSet}]
GrantedAbilities:
  - {AbilityClass: GA_Casualties}
  - {AbilityClass: GA_Split, InputID: Split}
  - {AbilityClass: GA_Merge, InputID: Merge}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: SoldierStack}
Extends: [Soldier, Stack]
---
# Replaces the ordinary hit with one for each unit of the attacker. The total can be too large for
# one number, so it is taken as whole units and a wound. The last unit's worth goes with the wound,
# so that every hit sends Event.Damaged.
$schema: calculator.json
Name: ExecCalc_ArmorMitigation
Parameters:
  Damage: max(ChipDamage, Source.AttackDamage * matrix(DamageMatrix) - Target.Armor)
Let:
  Each: $Damage
  Slain: UnitsSlain(Each, Source.StackSize, Target.MaxHealth)
  Wound: DamageLeft(Each, Source.StackSize, Target.MaxHealth) + min(Slain, 1) * Target.MaxHealth
Modifiers:
  - {Attribute: StackSize, Operation: Add, Magnitude: '-max(0, min(Slain, Target.StackSize) - 1)'}
  - {Attribute: Health, Operation: Add, Magnitude: -Wound}
  - {Attribute: EffectiveDamage, Operation: Override, Magnitude: Each * Source.StackSize, Optional: true}
---
$schema: gameplay_ability.json
Name: GA_Casualties
Passive: true
Tasks:
  - Type: Race
    Params:
      Branches:
        - - Type: WaitGameplayEvent
            Params:
              EventTag: Event.Damaged
              OnlyTriggerOnce: false
              Do:
                - Type: If
                  Params:
                    Condition: Source.Health <= 0
                    Then: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_CarryOver}}]
        - - Type: While
            Params:
              Condition: Source.StackSize > 0 or Source.Health <= 0
              Do: [{Type: WaitAttributeChanged, Params: {Attribute: StackSize}}]
          - {Type: Destroy, Params: {Who: Source}}
Metadata: {DisplayName: Casualties}
---
$schema: gameplay_effect.json
Name: GE_CarryOver
DurationPolicy: Instant
Executions: [{CalculatorClass: ExecCalc_CarryOver}]
---
$schema: calculator.json
Name: ExecCalc_CarryOver
Let:
  Survivors: Target.StackSize - 1 - UnitsSlain(-Target.Health, 1, Target.MaxHealth)
  Front: Target.MaxHealth - DamageLeft(-Target.Health, 1, Target.MaxHealth)
Modifiers:
  - {Attribute: StackSize, Operation: Override, Magnitude: 'if(Front > 0, Survivors, 0)'}
  - {Attribute: Health, Operation: Override, Magnitude: 'if(Survivors > 0 and Front > 0, Front, 0)'}
---
# Value is how many leave; with none, half do.
$schema: gameplay_ability.json
Name: GA_Split
Tags: {AbilityTags: [Ability.Stack.Split]}
TargetType: Point
MaxRange: 3
Condition: >-
  MayRegroup() > 0 and Source.StackSize > 1
  and Value >= 0 and Value == floor(Value) and Value < Source.StackSize
Tasks: [{Type: SplitStack, Params: {Count: 'if(Value > 0, Value, floor(Source.StackSize / 2))'}}]
Metadata: {DisplayName: Split}
---
$schema: gameplay_ability.json
Name: GA_Merge
Tags: {AbilityTags: [Ability.Stack.Merge]}
TargetType: Entity
TargetFilter: {Affiliation: Allied}
MaxRange: 3
Condition: MayRegroup() > 0 and CanMerge() > 0
Tasks: [{Type: MergeStack}]
Metadata: {DisplayName: Merge}
---
$schema: calculator.json
Name: MayRegroup
Value: if(Source.HasTag(Stack.TakesTurns) and not Source.HasTag(State.Turn), 0, 1)
---
$schema: gameplay_effect.json
Name: GE_Regroup
DurationPolicy: Instant
Modifiers:
  - {Attribute: StackSize, Operation: Add, Magnitude: caller(Data.Stack.Units)}
  - {Attribute: Health, Operation: Add, Magnitude: -caller(Data.Stack.Wound)}
---
$schema: gameplay_tag.json
Tags: [Data.Stack.Units, Data.Stack.Wound, Data.Stack.Round]
