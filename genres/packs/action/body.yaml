# What the platformer physics reads and writes. Speeds are hundredths of a cell a second.
$schema: attribute_set.json
Name: BodySet
Attributes:
  - {Name: BodyWidth, DefaultBaseValue: 0.8, Clamping: {Min: 0.01, Max: 64}}   # cells
  - {Name: BodyHeight, DefaultBaseValue: 0.9, Clamping: {Min: 0.01, Max: 64}}  # cells, at Scale 1
  - {Name: Scale, DefaultBaseValue: 1, Clamping: {Min: 0.01, Max: 64}}
  - {Name: Radius, DefaultBaseValue: 0}
---
# Its tags keep the crowd movement away, so that the platformer physics alone moves it.
$schema: gameplay_controller.json
OwnerActor: {ActorID: Body}
AttributeSets: [{Name: BodySet}]
OwnedTags: [State.Flying, State.Ghost]
---
$schema: attribute_set.json
Name: PlatformerMovementSet
Dependencies: [BodySet]
Attributes:
  - {Name: Gravity, DefaultBaseValue: 2400, Clamping: {Min: 0}}
  - {Name: GravityScale, DefaultBaseValue: 1, Clamping: {Min: 0}}
  - {Name: MaxFallSpeed, DefaultBaseValue: 2400, Clamping: {Min: 0}}
  - {Name: JumpVelocity, DefaultBaseValue: 1200}
  - {Name: HorizontalSpeed, DefaultBaseValue: 600, Clamping: {Min: 0}}
  - {Name: Acceleration, DefaultBaseValue: 6000, Clamping: {Min: 0}}
  - {Name: AirControl, DefaultBaseValue: 0.65, Clamping: {Min: 0, Max: 1}}
  - {Name: CoyoteTimeDuration, DefaultBaseValue: 0.15}
  - {Name: JumpBufferDuration, DefaultBaseValue: 0.1}
  - {Name: MaxJumpCount, DefaultBaseValue: 1}
  - {Name: Steering, DefaultBaseValue: 0, Clamping: {Min: -1, Max: 1}}
  - {Name: HorizontalVelocity, DefaultBaseValue: 0}
  - {Name: VerticalVelocity, DefaultBaseValue: 0}  # upward
  - {Name: MaxHealth, DefaultBaseValue: 3}
  - {Name: Health, DefaultBaseValue: 1, Clamping: {Min: 0, Max: MaxHealth}}
  - {Name: Lives, DefaultBaseValue: 3, Clamping: {Min: 0}}
---
$schema: gameplay_tag.json
Tags:
  - {Tag: Event.Landed, Description: The body has come down on a wall cell.}
  - {Tag: Event.HitWall, Description: The body has run into a wall cell.}
  - {Tag: Event.Touched, Description: The body overlaps the sender's. Sent on every tick.}
  - Data.Velocity.Horizontal
  - Data.Velocity.Vertical
---
$schema: gameplay_effect.json
Name: GE_Velocity
DurationPolicy: Instant
Modifiers:
  - {Attribute: HorizontalVelocity, Operation: Override, Magnitude: caller(Data.Velocity.Horizontal)}
  - {Attribute: VerticalVelocity, Operation: Override, Magnitude: caller(Data.Velocity.Vertical)}
---
$schema: gameplay_effect.json
Name: GE_Grounded
DurationPolicy: Infinite
GrantedTags: [State.Grounded]
---
$schema: gameplay_effect.json
Name: GE_CoyoteTime
DurationPolicy: HasDuration
Duration: Source.CoyoteTimeDuration
GrantedTags: [Status.CoyoteTime]
---
$schema: gameplay_effect.json
Name: GE_PitDamage
DurationPolicy: Instant
EffectTags: [DamageType.Pit]
Modifiers: [{Attribute: Health, Operation: Override, Magnitude: 0}]
