# Order, and the actions that select, come from the skirmish pack.
$schema: input_action.json
Name: Pass
ValueType: Digital
---
$schema: input_action.json
Name: Split
ValueType: Digital
---
$schema: input_action.json
Name: Merge
ValueType: Digital
---
$schema: input_action.json
Name: AutoFight
ValueType: Digital
---
$schema: input_action_set.json
Name: Army
Actions: [Order, Pass, Split, Merge, AutoFight]
---
$schema: input_mapping.json
ActionSet: Army
Platform: PC
Bindings:
  - {Action: Order, Inputs: [{Device: Mouse, Input: Mouse.RightButton}]}
  - {Action: Pass, Inputs: [{Device: Keyboard, Input: Key.Space}]}
  - {Action: Split, Inputs: [{Device: Keyboard, Input: Key.X}]}
  - {Action: Merge, Inputs: [{Device: Keyboard, Input: Key.M}]}
  - {Action: AutoFight, Inputs: [{Device: Keyboard, Input: Key.F}]}
