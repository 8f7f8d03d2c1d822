# The example programs give this match its orders. `ordered.yaml` has the same ones as a script.
Name: Field
Packs: [skirmish]
TickRate: 60
Map: {Width: 48, Height: 32}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [12, 16], Count: 30, Jitter: 0.1}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [36, 16], Count: 12, Jitter: 0.1}
