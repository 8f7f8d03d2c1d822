# Red brings more swords, and blue more bows.
Name: Battle
Packs: [skirmish]
Map: {Width: 96, Height: 64}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Swordsman, InstanceId: red-swords, Player: red, Position: [26, 32], Count: 120, Columns: 4, Jitter: 0.1}
  - {Controller: Archer, InstanceId: red-bows, Player: red, Position: [20, 32], Count: 60, Columns: 2, Jitter: 0.1}
  - {Controller: Swordsman, InstanceId: blue-swords, Player: blue, Position: [70, 32], Count: 60, Columns: 2, Jitter: 0.1}
  - {Controller: Archer, InstanceId: blue-bows, Player: blue, Position: [76, 32], Count: 120, Columns: 4, Jitter: 0.1}
Commands:
  - {Tick: 0, Player: red, Units: [red-swords, red-bows], Ability: Ability.Movement.AttackMove, Target: [73, 32]}
  - {Tick: 0, Player: blue, Units: [blue-swords, blue-bows], Ability: Ability.Movement.AttackMove, Target: [23, 32]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Swordsman}
Extends: Soldier
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 140}
      - {Name: Health, BaseValue: 140}
      - {Name: Armor, BaseValue: 1}
      - {Name: AttackDamage, BaseValue: 14}
      - {Name: AttackRange, BaseValue: 0.5}
      - {Name: SightRange, BaseValue: 20}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Archer}
Extends: Soldier
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 60}
      - {Name: Health, BaseValue: 60}
      - {Name: AttackDamage, BaseValue: 9}
      - {Name: AttackRange, BaseValue: 6}
      - {Name: SightRange, BaseValue: 20}
