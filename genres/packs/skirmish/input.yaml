# Select, CameraPan, Queue and Cancel work the selection itself. The others reach abilities by tag.
$schema: input_action.json
Name: Select
ValueType: Digital
Metadata: {Description: 'Click a unit, or drag a box.'}
---
$schema: input_action.json
Name: CameraPan
ValueType: Axis2D
TriggerBehavior: WhileHeld
Metadata: {DisplayName: Pan}
---
$schema: input_action.json
Name: Queue
ValueType: Digital
ConsumeInput: false
Metadata: {Description: 'Hold it to queue orders, or to add to the selection.'}
---
$schema: input_action.json
Name: Cancel
ValueType: Digital
---
$schema: input_action.json
Name: Order
ValueType: Digital
Tags: {ActionTags: [Ability.Smart, Ability.Movement.Move]}
Metadata: {Description: Does what suits the target.}
---
$schema: input_action.json
Name: Build
ValueType: Digital
Tags: {ActionTags: [Ability.Build]}
---
$schema: input_action.json
Name: Train
ValueType: Digital
Tags: {ActionTags: [Ability.Train]}
---
$schema: input_action.json
Name: Research
ValueType: Digital
Tags: {ActionTags: [Ability.Research]}
---
$schema: input_action.json
Name: CastAbility
ValueType: Digital
Tags: {ActionTags: [Ability.Spell]}
Metadata: {DisplayName: Cast}
---
$schema: input_action.json
Name: AttackMove
ValueType: Digital
Tags: {ActionTags: [Ability.Movement.AttackMove]}
Metadata: {DisplayName: Attack-move}
---
$schema: input_action.json
Name: Stop
ValueType: Digital
Tags: {ActionTags: [Ability.Movement.Stop]}
---
$schema: input_action.json
Name: Hold
ValueType: Digital
Tags: {ActionTags: [Ability.Movement.Hold]}
---
$schema: input_action.json
Name: Patrol
ValueType: Digital
Tags: {ActionTags: [Ability.Movement.Patrol]}
---
$schema: input_action_set.json
Name: Command
Actions:
  [Select, CameraPan, Queue, Cancel, Order, Build, Train, Research, CastAbility, AttackMove, Stop, Hold, Patrol]
---
$schema: input_mapping.json
ActionSet: Command
Platform: PC
Bindings:
  - {Action: Select, Inputs: [{Device: Mouse, Input: Mouse.LeftButton}]}
  - {Action: Order, Inputs: [{Device: Mouse, Input: Mouse.RightButton}]}
  - {Action: Queue, Inputs: [{Device: Keyboard, Input: Key.LeftShift}]}
  - {Action: Queue, Inputs: [{Device: Keyboard, Input: Key.RightShift}]}
  - {Action: Cancel, Inputs: [{Device: Keyboard, Input: Key.Escape}]}
  - Action: CameraPan
    CompositeInputs:
      Up: {Device: Keyboard, Input: Key.W}
      Left: {Device: Keyboard, Input: Key.A}
      Down: {Device: Keyboard, Input: Key.S}
      Right: {Device: Keyboard, Input: Key.D}
  - {Action: Build, Inputs: [{Device: Keyboard, Input: Key.B}]}
  - {Action: Train, Inputs: [{Device: Keyboard, Input: Key.T}]}
  - {Action: Research, Inputs: [{Device: Keyboard, Input: Key.R}]}
  - {Action: CastAbility, Inputs: [{Device: Keyboard, Input: Key.Q}]}
  - {Action: AttackMove, Inputs: [{Device: Keyboard, Input: Key.E}]}
  - {Action: Stop, Inputs: [{Device: Keyboard, Input: Key.Z}]}
  - {Action: Hold, Inputs: [{Device: Keyboard, Input: Key.H}]}
  - {Action: Patrol, Inputs: [{Device: Keyboard, Input: Key.P}]}
