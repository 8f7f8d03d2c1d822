# Two armies meet in two gates, while one gate is built shut and broken open again.
Name: Walls
Packs: [skirmish]
Map:
  Rows:
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - "................................................"
    - "................................................"
    - "................................................"
    - "................................................"
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - ".......................@@......................."
    - "........@..............@@......................."
    - ".........@......................................"
    - "..........@....................................."
    - "...........@...................................."
    - "............@..........@@......................."
    - ".............@.........@@...............WWWWW..."
    - "..............@........@@...............W...W..."
    - ".......................@@...............W...W..."
    - ".......................@@...............W...W..."
    - ".......................@@...............WWWWW..."
    - ".......................@@......................."
    - ".......................@@......................."
Seed: 4
Victory: None
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [9, 12], Count: 40, Jitter: 0.4}
  - {Controller: Soldier, InstanceId: blues, Player: blue, Position: [38, 14], Count: 30, Jitter: 0.4}
  - {Controller: Soldier, InstanceId: ram, Player: red, Position: [5, 28], AttributeOverrides: {Radius: 1.5}}
  - {Controller: Soldier, InstanceId: hermit, Player: blue, Position: [42.5, 27.5]}
  - {Controller: Kite, InstanceId: kites, Player: blue, Position: [30, 28], Count: 4}
  - {Controller: Mason, InstanceId: mason, Player: blue, Position: [30, 3]}
  - {Controller: Gatehouse, InstanceId: keep, Player: red, Position: [16, 15]}
Commands:
  - {Tick: 0, Player: red, Units: [reds, ram], Ability: Ability.Movement.Move, Target: [40, 6]}
  - {Tick: 0, Player: blue, Units: [blues, kites], Ability: Ability.Movement.Move, Target: [4, 26]}
  - {Tick: 0, Player: blue, Units: [hermit], Ability: Ability.Movement.Move, Target: [30, 30]}
  - {Tick: 70, Player: blue, Units: [mason], Ability: GA_Wall, Target: [24, 8]}
  - {Tick: 130, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [42, 27]}
  - {Tick: 130, Player: blue, Units: [mason], Ability: Ability.Attack.Basic, Target: keep}
  - {Tick: 170, Player: blue, Units: [blues, kites], Ability: Ability.Movement.AttackMove, Target: [4, 4]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Gatehouse}
Extends: Soldier
Footprint: [2, 4]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Kite}
Extends: Soldier
OwnedTags: [State.Flying]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Mason}
Extends: Soldier
OwnedTags: [State.Ghost]
GrantedAbilities: [{AbilityClass: GA_Wall}]
---
$schema: gameplay_ability.json
Name: GA_Wall
TargetType: Point
Tasks:
  - Type: If
    Params:
      Condition: CanPlace(Gatehouse, Point)
      Then: [{Type: Spawn, Params: {Controller: Gatehouse}}]
