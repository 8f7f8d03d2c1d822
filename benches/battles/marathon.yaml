# Eight bots for four hours. Nobody runs out of resources, and a citadel that cannot fall guards
# each base, so armies are made and lost to the end.
Name: Marathon
Packs: [skirmish]
Map: {Width: 192, Height: 192}
Fog: true
MaxTicks: 288000
Players:
  - {Name: p1, Bot: rush}
  - {Name: p2, Bot: macro}
  - {Name: p3, Bot: turtle}
  - {Name: p4, Bot: rush}
  - {Name: p5, Bot: macro}
  - {Name: p6, Bot: turtle}
  - {Name: p7, Bot: rush}
  - {Name: p8, Bot: macro}
Placements:
  - {Controller: Headquarters, Player: p1, Position: [24, 24], AttributeOverrides: &endless {MaxHealth: 1000000000, Health: 1000000000}}
  - {Controller: Citadel, Player: p1, Position: [29, 24]}
  - {Controller: Worker, Player: p1, Position: [20, 24], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [17, 24]}
  - {Controller: Vent, Position: [24, 17]}
  - {Controller: Headquarters, Player: p2, Position: [96, 20], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p2, Position: [101, 20]}
  - {Controller: Worker, Player: p2, Position: [92, 20], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [89, 20]}
  - {Controller: Vent, Position: [96, 13]}
  - {Controller: Headquarters, Player: p3, Position: [168, 24], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p3, Position: [173, 24]}
  - {Controller: Worker, Player: p3, Position: [164, 24], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [161, 24]}
  - {Controller: Vent, Position: [168, 17]}
  - {Controller: Headquarters, Player: p4, Position: [172, 96], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p4, Position: [177, 96]}
  - {Controller: Worker, Player: p4, Position: [168, 96], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [165, 96]}
  - {Controller: Vent, Position: [172, 89]}
  - {Controller: Headquarters, Player: p5, Position: [168, 168], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p5, Position: [173, 168]}
  - {Controller: Worker, Player: p5, Position: [164, 168], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [161, 168]}
  - {Controller: Vent, Position: [168, 161]}
  - {Controller: Headquarters, Player: p6, Position: [96, 172], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p6, Position: [101, 172]}
  - {Controller: Worker, Player: p6, Position: [92, 172], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [89, 172]}
  - {Controller: Vent, Position: [96, 165]}
  - {Controller: Headquarters, Player: p7, Position: [24, 168], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p7, Position: [29, 168]}
  - {Controller: Worker, Player: p7, Position: [20, 168], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [17, 168]}
  - {Controller: Vent, Position: [24, 161]}
  - {Controller: Headquarters, Player: p8, Position: [20, 96], AttributeOverrides: *endless}
  - {Controller: Citadel, Player: p8, Position: [25, 96]}
  - {Controller: Worker, Player: p8, Position: [16, 96], Count: 6, Jitter: 0.2}
  - {Controller: Lode, Position: [13, 96]}
  - {Controller: Vent, Position: [20, 89]}
SpawnPoints:
  - {Name: s1, Position: [24, 24]}
  - {Name: s2, Position: [96, 20]}
  - {Name: s3, Position: [168, 24]}
  - {Name: s4, Position: [172, 96]}
  - {Name: s5, Position: [168, 168]}
  - {Name: s6, Position: [96, 172]}
  - {Name: s7, Position: [24, 168]}
  - {Name: s8, Position: [20, 96]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Citadel}
Extends: Tower
AttributeSets:
  - Name: StructureSet
    Attributes: [{Name: MaxHealth, BaseValue: 1000000000}, {Name: Health, BaseValue: 1000000000}]
  - Name: WeaponSet
    Attributes: [{Name: AttackDamage, BaseValue: 150}, {Name: AttackSpeed, BaseValue: 2}, {Name: AttackRange, BaseValue: 14}]
  - {Name: BodySet, Attributes: [{Name: SightRange, BaseValue: 16}]}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Lode}
Extends: MineralField
AttributeSets: [{Name: StockSet, Attributes: [{Name: Minerals, BaseValue: 100000000}]}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Vent}
Extends: Geyser
AttributeSets: [{Name: StockSet, Attributes: [{Name: Gas, BaseValue: 100000000}]}]
