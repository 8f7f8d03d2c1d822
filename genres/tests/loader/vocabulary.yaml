# Uses every key and every choice of the published UGAS schemas, and no key of our own.
$schema: attribute.json
Name: Luck
DefaultBaseValue: 1e-1
Category: Meta
Clamping: {Min: -1, Max: 1}
ReplicationMode: None
Metadata: {DisplayName: Luck, Description: Hidden, UICategory: Fate, Icon: luck.png}
---
{$schema: attribute.json, Name: Fame, DefaultBaseValue: 0, Category: Resource, ReplicationMode: All}
---
{$schema: attribute.json, Name: Wit, DefaultBaseValue: 0, Category: Statistic, ReplicationMode: OwnerOnly}
---
$schema: attribute_set.json
Name: Body
Attributes:
  - {Name: MaxHealth, DefaultBaseValue: 100, Category: Statistic, ReplicationMode: OwnerOnly}
  - Name: Health
    DefaultBaseValue: 100
    Category: Resource
    Clamping: {Min: 0, Max: MaxHealth}
    ReplicationMode: All
    Metadata: {DisplayName: Health, Description: Life, UICategory: Body, Icon: heart.png}
---
$schema: attribute_set.json
Name: Mind
Dependencies: [Body]
Attributes: [{Name: Rank, DefaultBaseValue: 4, Category: Meta, ReplicationMode: None}]
Metadata: {DisplayName: Mind, Description: What it knows}
---
$schema: gameplay_tag.json
Tags:
  - {Tag: State.Calm, Description: At ease, AllowMultiple: true, DevComment: None}
  - {Tag: State.Mute}
  - {Tag: Ability.Song}
  - {Tag: Ability.Shout}
  - {Tag: Event.Applause}
---
$schema: gameplay_effect.json
Name: Breath
DurationPolicy: Instant
ExecutionPolicy: RunInParallel
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: {Type: ScalableFloat, Value: -1}}]
---
$schema: gameplay_effect.json
Name: Hoarse
DurationPolicy: HasDuration
Duration: {Type: CustomCalculation, CalculatorClass: MMC_Rest, BackingAttribute: Rank, Source: Source}
ExecutionPolicy: RunInMerge
GrantedTags: [Cooldown.Song]
---
$schema: gameplay_effect.json
Name: Inspired
DurationPolicy: Infinite
Period: {Period: 0.5, ExecuteOnApplication: true}
ExecutionPolicy: RunInSequence
Priority: -3
Modifiers:
  - {Attribute: Wit, Operation: Override, Magnitude: {Type: SetByCaller, DataTag: Data.Wit}}
  - {Attribute: Fame, Operation: AddPost, Magnitude: {Type: ScalableFloat, Curve: Renown, CurveInput: Rank}}
  - Attribute: MaxHealth
    Operation: Multiply
    Channel: Mood
    Magnitude:
      {Type: AttributeBased, BackingAttribute: Rank, Source: Target,
       PreMultiplyAdditive: 1, Coefficient: 0.1, PostMultiplyAdditive: 0.25}
Executions: [{CalculatorClass: ExecCalc_Muse}]
GrantedTags: [State.Calm]
ApplicationRequiredTags: [State.Alive]
GrantedAbilities: [{AbilityClass: Encore, Level: 2, InputID: Hum, RemoveOnEffectRemoval: false}]
GameplayCues: [GameplayCue.Glow]
---
$schema: gameplay_effect.json
Name: Blast
DurationPolicy: Instant
Area:
  Shape: Cone
  Radius: {Type: ScalableFloat, Value: 5}
  HalfAngleDeg: 180
  RequireTags: [State.Alive]
  ExcludeTags: [State.Mute]
  Affiliation: Any
  MaxTargets: 0
---
{$schema: gameplay_effect.json, Name: Allies, DurationPolicy: Instant, Area: {Shape: Sphere, Radius: {Type: ScalableFloat, Value: 1}, Affiliation: Allied}}
---
{$schema: gameplay_effect.json, Name: Foes, DurationPolicy: Instant, Area: {Shape: Sphere, Radius: {Type: ScalableFloat, Value: 1}, Affiliation: Hostile}}
---
{$schema: gameplay_effect.json, Name: Strays, DurationPolicy: Instant, Area: {Shape: Sphere, Radius: {Type: ScalableFloat, Value: 1}, Affiliation: Neutral}}
---
{$schema: gameplay_effect.json, Name: Oneself, DurationPolicy: Instant, Area: {Shape: Sphere, Radius: {Type: ScalableFloat, Value: 1}, Affiliation: SelfOnly}}
---
{$schema: gameplay_effect.json, Name: Others, DurationPolicy: Instant, Area: {Shape: Sphere, Radius: {Type: ScalableFloat, Value: 1}, Affiliation: ExcludeSelf}}
---
$schema: gameplay_ability.json
Name: Sing
Tags:
  AbilityTags: [Ability.Song]
  BlockedByTags: [State.Mute]
  BlockAbilitiesWithTags: [Ability.Shout]
  CancelAbilitiesWithTags: [Ability.Shout]
  ActivationRequiredTags: [State.Calm]
  ActivationBlockedTags: [State.Mute]
  ActivationOwnedTags: [State.Singing]
Cost: Breath
Cooldown: Hoarse
MaxRange: 0
AsyncValidation: {Required: true, Kind: Ticket, TimeoutMs: 50, Predicted: true}
Tasks:
  - {Type: Bow, Params: {Depth: very deep, Toward: {Side: Left}}, TickInterval: 0.1, Priority: 2}
  - {Type: ApplyEffectToOwner, Params: {EffectClass: Blast}}
  - {Type: WaitGameplayEvent, Params: {EventTag: Event.Applause, OnlyTriggerOnce: false}}
Metadata: {DisplayName: Sing, Description: Until stopped, Icon: note.png}
---
{$schema: gameplay_ability.json, Name: Encore}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Bard, ActorType: Person}
AvatarActor: {ActorID: BardBody, ActorType: Puppet}
AttributeSets:
  - Name: Mind
    Attributes:
      - {Name: MaxHealth, BaseValue: 100, CurrentValue: 175}
      - {Name: Wit, BaseValue: 1}
      - {Name: Fame}
GrantedAbilities: [{AbilityClass: Sing, Level: 3, InputID: Hum, Handle: a1, bIsActive: false}]
ActiveEffects:
  - Handle: e1
    EffectClass: Inspired
    DurationPolicy: Infinite
    RemainingDuration: -1
    Stacks: 2
    StartTime: 12.5
    Level: 2
    InstigatorGC: Bard
    SourceAbility: Sing
    PeriodicState: {PeriodElapsed: 0.25, ExecutionCount: 3}
    CapturedAttributes: {Rank: 5}
    SetByCallerMagnitudes: {Data.Wit: 9}
  - {Handle: e2, EffectClass: Hoarse, DurationPolicy: HasDuration, RemainingDuration: 0.1}
ActiveActionSets: [Stage]
OwnedTags: [State.Alive, State.Calm]
ReplicationMode: Minimal
bIsActive: true
Metadata: {DisplayName: Bard, Description: Sings, Tags: [any text], DebugCategory: Test}
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Fan}, AttributeSets: [{Name: Body}], ReplicationMode: Mixed}
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Critic}, AttributeSets: [{Name: Body}], ReplicationMode: Full}
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Usher}, AttributeSets: [{Name: Body}], ReplicationMode: None}
---
$schema: input_action.json
Name: Hum
ValueType: Digital
TriggerBehavior: OnPressed
TapThreshold: 0.1
DoubleTapWindow: 0
ConsumeInput: false
Tags: {ActionTags: [Ability.Song]}
Metadata: {DisplayName: Hum, Description: Quietly, Icon: hum.png, Category: Voice}
---
{$schema: input_action.json, Name: Pitch, ValueType: Axis1D, TriggerBehavior: OnReleased}
---
{$schema: input_action.json, Name: Sway, ValueType: Axis2D, TriggerBehavior: WhileHeld}
---
{$schema: input_action.json, Name: Float, ValueType: Axis3D, TriggerBehavior: OnTap}
---
{$schema: input_action.json, Name: Clap, ValueType: Digital, TriggerBehavior: OnDoubleTap}
---
$schema: input_action_set.json
Name: Stage
Actions: [Hum, Pitch, Sway, Float, Clap]
Priority: 1
ActivationTags: {RequiredTags: [State.Alive], BlockedTags: [State.Mute]}
Exclusive: true
InputBuffer: {Enabled: true, BufferWindow: 0, MaxBufferSize: 1}
Metadata: {DisplayName: Stage, Description: Performing}
---
$schema: input_mapping.json
ActionSet: Stage
Platform: PC
Bindings:
  - Action: Hum
    Inputs: [{Device: Custom, Input: Pedal.Left, CustomDeviceName: Pedals}]
    Modifiers: [Press]
    Priority: 2
    HoldThreshold: 0.5
    bIsRebindable: false
    Tags: {RequiredTags: [State.Calm]}
  - Action: Float
    CompositeInputs:
      Up: {Device: Keyboard, Input: Key.W}
      Down: {Device: Mouse, Input: Mouse.LeftButton}
      Left: {Device: Gamepad, Input: Gamepad.DPad.Left}
      Right: {Device: Touch, Input: Touch.Tap}
      Forward: {Device: Gyro, Input: Gyro.Pitch}
      Backward: {Device: Keyboard, Input: Key.S}
Metadata: {DisplayName: Desk, Description: All devices}
---
{$schema: input_mapping.json, ActionSet: Stage, Platform: Console, Bindings: [{Action: Clap}]}
---
{$schema: input_mapping.json, ActionSet: Stage, Platform: Mobile, Bindings: [{Action: Clap}]}
---
{$schema: input_mapping.json, ActionSet: Stage, Platform: VR, Bindings: [{Action: Clap}]}
---
$schema: input_modifier.json
Name: Press
Type: TriggerThreshold
Params: {PressThreshold: 1}
UserConfigurable: true
Metadata: {DisplayName: Press, Description: All the way}
---
{$schema: input_modifier.json, Name: Square, Type: DeadZone, Params: {InnerThreshold: 0, OuterThreshold: 1, DeadZoneShape: Axial}}
---
{$schema: input_modifier.json, Name: Round, Type: DeadZone, Params: {DeadZoneShape: Radial}}
---
{$schema: input_modifier.json, Name: Keen, Type: Sensitivity, Params: {Multiplier: 2, MultiplierX: 3, MultiplierY: -1}}
---
{$schema: input_modifier.json, Name: Flat, Type: ResponseCurve, Params: {CurveType: Linear}}
---
{$schema: input_modifier.json, Name: Steep, Type: ResponseCurve, Params: {CurveType: Exponential, Exponent: 3}}
---
{$schema: input_modifier.json, Name: Soft, Type: ResponseCurve, Params: {CurveType: SCurve}}
---
{$schema: input_modifier.json, Name: Drawn, Type: ResponseCurve, Params: {CurveType: Custom, CurvePoints: [{In: 0, Out: 0}, {In: 1, Out: 2}]}}
---
{$schema: input_modifier.json, Name: Flip, Type: AxisInvert, Params: {InvertX: true, InvertY: false}}
---
{$schema: input_modifier.json, Name: Stretch, Type: AxisScale, Params: {ScaleX: 1, ScaleY: 2, ScaleZ: 3}}
---
{$schema: input_modifier.json, Name: Turn, Type: AxisSwizzle, Params: {SwizzleOrder: ZXY}}
---
{$schema: input_modifier.json, Name: Rim, Type: RadialScaling, Params: {MaxRadius: 1}}
---
{$schema: input_modifier.json, Name: Whole, Type: Normalize}
---
{$schema: input_modifier.json, Name: Half, Type: Clamp, Params: {Min: 0, Max: 0.5}}
---
{$schema: input_modifier.json, Name: Own, Type: Custom, Params: {CalculatorClass: Smoother}}
---
{$schema: scene.json, Name: Hall, Placements: [{Controller: Fan, Position: [2, 2, 0]}]}
---
$schema: scene.json
Name: Concert
Extends: [Hall]
Placements:
  - Controller: Bard
    InstanceId: bard
    Position: [4, 4, 1]
    Rotation: [0, 0, 0, 1]
    StartupTags: [Role.Lead]
    StartupEffects: [Breath]
    AttributeOverrides: {Health: 50}
    Enabled: true
Regions:
  - Name: Pit
    Shape: Box
    Origin: [4, 4, 0]
    HalfExtents: [2, 1, 1]
    Orientation: [0, 0, 0.7071, 0.7071]
    Filter: {RequireTags: [State.Alive], ExcludeTags: [State.Mute], Affiliation: Any, MaxResults: 0}
    GrantedTags: [Zone.Pit]
  - {Name: Aisle, Shape: Capsule, Origin: [0, 0, 0], P0: [1, 1, 0], P1: [9, 1, 0], Radius: 1, Filter: {Affiliation: Allied}, GrantedTags: []}
  - {Name: Bar, Shape: Sphere, Origin: [9, 9, 0], Radius: 1, Filter: {Affiliation: Hostile}, GrantedTags: []}
  - {Name: Door, Shape: Sphere, Origin: [9, 9, 0], Radius: 1, Filter: {Affiliation: Neutral}, GrantedTags: []}
  - {Name: Booth, Shape: Sphere, Origin: [9, 9, 0], Radius: 1, Filter: {Affiliation: SelfOnly}, GrantedTags: []}
  - {Name: Wings, Shape: Sphere, Origin: [9, 9, 0], Radius: 1, Filter: {Affiliation: ExcludeSelf}, GrantedTags: []}
SpawnPoints: [{Name: Entrance, Position: [0, 1, 0], Rotation: [0, 0, 0, 1], Tags: [Spawn.Guest]}]
Metadata: {Author: {Any: [thing]}}
