# Three stalkers and five zealots a side, as in SMAX. Its ranges are centre to centre, so two radii come off here.
Name: 3s5z
Packs: [skirmish]
Map: {Width: 32, Height: 32}
TickRate: 16
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: red-stalkers, Player: red, Position: [8, 16], Count: 3, Spacing: 0, Jitter: 2,
     AttributeOverrides: &stalker {MaxHealth: 160, Health: 160, AttackDamage: 13, AttackSpeed: 0.535,
       AttackRange: 4.75, MoveSpeed: 4.13, Radius: 0.625, SightRange: 10}}
  - {Controller: Soldier, InstanceId: red-zealots, Player: red, Position: [8, 16], Count: 5, Spacing: 0, Jitter: 2,
     AttributeOverrides: &zealot {MaxHealth: 150, Health: 150, AttackDamage: 8, AttackSpeed: 1.163,
       AttackRange: 1, MoveSpeed: 3.15, Radius: 0.5, SightRange: 9}}
  - {Controller: Soldier, InstanceId: blue-stalkers, Player: blue, Position: [24, 16], Count: 3, Spacing: 0, Jitter: 2,
     AttributeOverrides: *stalker}
  - {Controller: Soldier, InstanceId: blue-zealots, Player: blue, Position: [24, 16], Count: 5, Spacing: 0, Jitter: 2,
     AttributeOverrides: *zealot}
Commands:
  - {Tick: 0, Player: red, Units: [red-stalkers, red-zealots], Ability: Ability.Movement.AttackMove, Target: [24, 16]}
  - {Tick: 0, Player: blue, Units: [blue-stalkers, blue-zealots], Ability: Ability.Movement.AttackMove, Target: [8, 16]}
