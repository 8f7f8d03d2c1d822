# Three marines a side, as in SMAX. Its ranges are centre to centre, so two radii come off here.
Name: 3m
Packs: [skirmish]
Map: {Width: 32, Height: 32}
TickRate: 16
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [8, 16], Count: 3, Columns: 1, Spacing: 1, Jitter: 2,
     AttributeOverrides: &marine {MaxHealth: 45, Health: 45, AttackDamage: 9, AttackSpeed: 1.64,
       AttackRange: 4.25, MoveSpeed: 3.15, Radius: 0.375, SightRange: 9}}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [24, 16], Count: 3, Columns: 1, Spacing: 1, Jitter: 2,
     AttributeOverrides: *marine}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [24, 16]}
  - {Tick: 0, Player: blue, Units: [blues], Ability: Ability.Movement.AttackMove, Target: [8, 16]}
