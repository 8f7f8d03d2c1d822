$schema: input_action.json
Name: Move
ValueType: Axis1D
TriggerBehavior: WhileHeld
---
$schema: input_action.json
Name: Jump
ValueType: Digital
---
$schema: input_action.json
Name: GroundPound
ValueType: Digital
Metadata: {DisplayName: Ground pound}
---
$schema: input_action_set.json
Name: OnFoot
Actions: [Move, Jump, GroundPound]
ActivationTags: {RequiredTags: [State.Alive]}
---
$schema: input_mapping.json
ActionSet: OnFoot
Platform: PC
Bindings:
  - Action: Move
    CompositeInputs: {Left: {Device: Keyboard, Input: Key.A}, Right: {Device: Keyboard, Input: Key.D}}
  - Action: Move
    CompositeInputs: {Left: {Device: Keyboard, Input: Key.Left}, Right: {Device: Keyboard, Input: Key.Right}}
  - {Action: Jump, Inputs: [{Device: Keyboard, Input: Key.Space}]}
  - {Action: GroundPound, Inputs: [{Device: Keyboard, Input: Key.S}], Tags: {RequiredTags: [State.InAir]}}
  - {Action: GroundPound, Inputs: [{Device: Keyboard, Input: Key.Down}], Tags: {RequiredTags: [State.InAir]}}
---
$schema: input_mapping.json
ActionSet: OnFoot
Platform: Console
Bindings:
  - {Action: Move, Inputs: [{Device: Gamepad, Input: Gamepad.LeftStick.X}], Modifiers: [StickDeadZone]}
  - {Action: Jump, Inputs: [{Device: Gamepad, Input: Gamepad.FaceBottom}]}
  - {Action: GroundPound, Inputs: [{Device: Gamepad, Input: Gamepad.LeftTrigger}], Tags: {RequiredTags: [State.InAir]}}
---
$schema: input_modifier.json
Name: StickDeadZone
Type: DeadZone
Params: {InnerThreshold: 0.15, OuterThreshold: 0.95}
UserConfigurable: true
