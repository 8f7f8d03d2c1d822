$schema: presentation.json
Name: Stacks
Label: StackSize
HiddenAttributes: [HealthFloor, LastRound]
GlowTags: [State.Turn]
FocusTag: State.Turn
Counters: [{Name: Troops, Attribute: StackSize}]
Graphs: [{Name: Troops, Attribute: StackSize}, {Name: Stacks}]
