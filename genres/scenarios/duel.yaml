# One against one, from opposite corners.
Name: Duel
Packs: [skirmish]
Map: {File: duel.map}
Fog: true
Players:
  - {Name: red, Bot: macro}
  - {Name: blue, Bot: turtle}
Placements:
  - {Controller: Headquarters, Player: red, Position: [18, 18]}
  - {Controller: Worker, Player: red, Position: [14, 18], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [10, 18], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [18, 10]}
  - {Controller: Headquarters, Player: blue, Position: [110, 110]}
  - {Controller: Worker, Player: blue, Position: [114, 110], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [118, 110], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [110, 118]}
  - {Controller: MineralField, Position: [6, 60], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [14, 52]}
  - {Controller: MineralField, Position: [122, 68], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [114, 76]}
  - {Controller: MineralField, Position: [8, 112], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [16, 120]}
  - {Controller: MineralField, Position: [120, 16], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [112, 8]}
SpawnPoints:  # where bots look for enemies and resources
  - {Name: north-west, Position: [14, 18]}
  - {Name: south-east, Position: [114, 110]}
  - {Name: west, Position: [10, 58]}
  - {Name: east, Position: [118, 70]}
  - {Name: south-west, Position: [12, 114]}
  - {Name: north-east, Position: [116, 14]}
