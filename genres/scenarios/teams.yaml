# Two against two: west against east.
Name: Teams
Packs: [skirmish]
Map: {File: teams.map}
Fog: true
Players:
  - {Name: red, Team: west, Bot: rush}
  - {Name: orange, Team: west, Bot: turtle}
  - {Name: blue, Team: east, Bot: macro}
  - {Name: green, Team: east, Bot: rush}
Placements:
  - {Controller: Headquarters, Player: red, Position: [18, 18]}
  - {Controller: Worker, Player: red, Position: [14, 18], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [10, 18], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [18, 10]}
  - {Controller: Headquarters, Player: orange, Position: [18, 142]}
  - {Controller: Worker, Player: orange, Position: [14, 142], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [10, 142], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [18, 150]}
  - {Controller: Headquarters, Player: blue, Position: [142, 18]}
  - {Controller: Worker, Player: blue, Position: [146, 18], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [150, 18], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [142, 10]}
  - {Controller: Headquarters, Player: green, Position: [142, 142]}
  - {Controller: Worker, Player: green, Position: [146, 142], Count: 6, Columns: 1, Jitter: 0.2}
  - {Controller: MineralField, Position: [150, 142], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [142, 150]}
  - {Controller: MineralField, Position: [6, 66], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [14, 58]}
  - {Controller: MineralField, Position: [6, 94], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [14, 102]}
  - {Controller: MineralField, Position: [154, 66], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [146, 58]}
  - {Controller: MineralField, Position: [154, 94], Count: 5, Columns: 1, Spacing: 3}
  - {Controller: Geyser, Position: [146, 102]}
SpawnPoints:  # where bots look for enemies and resources
  - {Name: north-west, Position: [14, 18]}
  - {Name: south-west, Position: [14, 142]}
  - {Name: north-east, Position: [146, 18]}
  - {Name: south-east, Position: [146, 142]}
  - {Name: upper-west, Position: [10, 64]}
  - {Name: lower-west, Position: [10, 96]}
  - {Name: upper-east, Position: [150, 64]}
  - {Name: lower-east, Position: [150, 96]}
