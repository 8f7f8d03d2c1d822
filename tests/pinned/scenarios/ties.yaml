# Ties on purpose: three players in heaps on one spot, and in ranks at equal distances.
Name: Ties
Packs: [skirmish]
Map: {Width: 80, Height: 80}
Seed: 3
Victory: None
Players: [{Name: red}, {Name: blue}, {Name: green}]
Placements:
  - {Controller: Soldier, InstanceId: red-heap, Player: red, Position: [16, 16], Count: 20, Spacing: 0}
  - {Controller: Soldier, InstanceId: blue-heap, Player: blue, Position: [16, 16], Count: 20, Spacing: 0}
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [40, 48], Count: 36, Spacing: 2}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [72, 48], Count: 36, Spacing: 2}
  - {Controller: Soldier, InstanceId: greens, Player: green, Position: [56, 48], Count: 25, Spacing: 2}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [72, 48]}
  - {Tick: 0, Player: blue, Units: [blues], Ability: Ability.Movement.AttackMove, Target: [40, 48]}
  - {Tick: 60, Player: red, Units: [red-heap], Ability: Ability.Movement.Move, Target: [0, 80]}
  - {Tick: 61, Player: red, Units: [red-heap], Ability: Ability.Movement.AttackMove, Target: [56, 48], Mode: Queued}
