$schema: presentation.json
Name: Skirmish
Counters:
  - {Name: Minerals, Attribute: Minerals}
  - {Name: Gas, Attribute: Gas}
  - {Name: Supply, Attribute: Supply, OutOf: SupplyCap}
Graphs:
  - {Name: Army health, Attribute: Health, RequireTags: [Unit.Army]}
  - {Name: Workers, RequireTags: [Unit.Worker]}
  - {Name: Minerals, Attribute: Minerals}
  - {Name: Gas, Attribute: Gas}
FaintTags: [State.UnderConstruction]
HiddenAbilities: [GA_Smart, GA_Construction]
Looks:
  - {Controllers: [Worker], Shape: Circle}
  - {Controllers: [Soldier], Shape: Hexagon}
  - {Controllers: [Ranger], Shape: Arrow}
  - {Controllers: [Lancer, Shade], Shape: Diamond}
  - {Controllers: [Tank], Shape: Square}
  - {Controllers: [Medic], Shape: Cross}
  - {Controllers: [Mystic], Shape: Star}
  - {Tags: [State.Flying], Shape: Wings}
  - {Tags: [Unit.Structure], Shape: Block}
  - {Tags: [Unit.Carrier, Unit.Structure.Headquarters], Shape: Tower}
  - {Tags: [Unit.Resource.Minerals], Shape: Crystal, Color: 7fd4ff}
  - {Tags: [Unit.Resource.Gas], Shape: Crystal, Color: 86e3a0}
