# A short level: a mushroom, a pit, a walker to pound, a star to cross the spikes with, and the flag.
Name: Platformer
Packs: [action]
TickRate: 60
MaxTicks: 18000
Map:
  Rows: |
    ................................................
    ................................................
    ................................................
    ................................................
    ................................................
    ................................................
    ................................................
    ................................................
    ..................@.....@.......................
    @@@@@@@@@@@...@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
    @@@@@@@@@@@...@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
    @@@@@@@@@@@...@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
Players: [{Name: hero}, {Name: level}]
Placements:
  - {Controller: Hero, InstanceId: hero, Player: hero, Position: [2, 9]}
  - {Controller: Mushroom, InstanceId: mushroom, Position: [6, 9]}
  - {Controller: Walker, InstanceId: walker, Player: level, Position: [22, 9]}
  - {Controller: Star, InstanceId: star, Position: [32, 9]}
  - {Controller: Spikes, Player: level, Position: [38, 9], Count: 4, Columns: 4}
  - {Controller: Flag, InstanceId: flag, Player: level, Position: [45, 9]}
Commands:
  - {Tick: 0, Player: hero, Units: [hero], Ability: Move, Value: 1}
  - {Tick: 85, Player: hero, Units: [hero], Ability: Jump}
  - {Tick: 150, Player: hero, Units: [hero], Ability: Jump}
  - {Tick: 190, Player: hero, Units: [hero], Ability: GroundPound}
  - {Tick: 215, Player: hero, Units: [hero], Ability: Jump}
