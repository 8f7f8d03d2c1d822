# A turn-based battle of stacks. Red moves its riders, and then both sides fight automatically.
Name: Armies
Packs: [stacks]
Map: {Width: 20, Height: 12}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Riders, InstanceId: red-riders, Player: red, Position: [2, 3], AttributeOverrides: {StackSize: 12, Initiative: 9}}
  - {Controller: Regiment, InstanceId: red-pikes, Player: red, Position: [2, 6], AttributeOverrides: {StackSize: 40}}
  - {Controller: Bowmen, InstanceId: red-bows, Player: red, Position: [2, 9], AttributeOverrides: {StackSize: 45}}
  - {Controller: Riders, InstanceId: blue-riders, Player: blue, Position: [18, 9], AttributeOverrides: {StackSize: 8}}
  - {Controller: Regiment, InstanceId: blue-pikes, Player: blue, Position: [18, 6], AttributeOverrides: {StackSize: 45}}
  - {Controller: Bowmen, InstanceId: blue-bows, Player: blue, Position: [18, 3], AttributeOverrides: {StackSize: 30}}
Commands:
  - {Tick: 0, Player: blue, Units: [blue-riders, blue-pikes, blue-bows], Ability: AutoFight}
  - {Tick: 20, Player: red, Units: [red-riders], Ability: Order, Target: [6, 5]}
  - {Tick: 40, Player: red, Units: [red-riders, red-pikes, red-bows], Ability: AutoFight}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Riders}
Extends: Regiment
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 60}
      - {Name: Health, BaseValue: 60}
  - Name: RegimentSet
    Attributes:
      - {Name: MinDamage, BaseValue: 12}
      - {Name: MaxDamage, BaseValue: 18}
      - {Name: Attack, BaseValue: 9}
      - {Name: Defense, BaseValue: 7}
      - {Name: Initiative, BaseValue: 8}
      - {Name: Stride, BaseValue: 8}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Bowmen}
Extends: Regiment
AttributeSets:
  - Name: UnitSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 10}
      - {Name: Health, BaseValue: 10}
      - {Name: AttackRange, BaseValue: 12}
  - Name: RegimentSet
    Attributes:
      - {Name: MinDamage, BaseValue: 2}
      - {Name: MaxDamage, BaseValue: 4}
      - {Name: Defense, BaseValue: 3}
      - {Name: Initiative, BaseValue: 4}
