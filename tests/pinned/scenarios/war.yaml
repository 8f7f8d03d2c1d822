# Fog, bots, the economy, projectiles, spells and garrisons, all within 400 ticks.
Name: War
Packs: [skirmish]
Map: {Width: 72, Height: 40}
Fog: true
Players:
  - {Name: red, Commander: Commander, Bot: turtle, AttributeOverrides: &purse {Minerals: 3000, Gas: 900}}
  - {Name: blue, Commander: Commander, Bot: rush, AttributeOverrides: *purse}
Placements:
  - {Controller: Headquarters, Player: red, Position: [12, 20]}
  - {Controller: Depot, Player: red, Position: [12, 4], Count: 3, Columns: 3, Spacing: 4}
  - {Controller: Barracks, InstanceId: barracks, Player: red, Position: [12.5, 30.5]}
  - {Controller: Lab, InstanceId: lab, Player: red, Position: [18.5, 30.5]}
  - {Controller: Tower, InstanceId: tower, Player: red, Position: [26, 20]}
  - {Controller: Worker, InstanceId: workers, Player: red, Position: [7, 20], Count: 10}
  - {Controller: Ranger, InstanceId: rangers, Player: red, Position: [23, 20], Count: 4}
  - {Controller: Tank, Player: red, Position: [22, 15]}
  - {Controller: Mystic, InstanceId: mystic, Player: red, Position: [24, 24]}
  - {Controller: Medic, Player: red, Position: [22, 24]}
  - {Controller: MineralField, InstanceId: field, Position: [3, 20], AttributeOverrides: {Minerals: 333}}
  - {Controller: MineralField, Position: [3, 24]}
  - {Controller: Headquarters, Player: blue, Position: [64, 20]}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [44, 20], Count: 14, Jitter: 0.2}
  - {Controller: Gunship, InstanceId: gunship, Player: blue, Position: [46, 12]}
  - {Controller: Shade, InstanceId: shade, Player: blue, Position: [46, 28]}
Commands:
  - {Tick: 0, Player: red, Units: [workers], Ability: Ability.Harvest, Target: field}
  - {Tick: 1, Player: red, Units: [rangers], Ability: Ability.Garrison, Target: tower}
  - {Tick: 1, Player: red, Units: [lab], Ability: Ability.Research.Armor}
  - {Tick: 1, Player: red, Units: [barracks], Ability: Ability.Train.Soldier}
  - {Tick: 2, Player: red, Units: [barracks], Ability: Ability.Train.Lancer}
  - {Tick: 2, Player: blue, Units: [blues, gunship, shade], Ability: Ability.Movement.AttackMove, Target: [12, 20]}
