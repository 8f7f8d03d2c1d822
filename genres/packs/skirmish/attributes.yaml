$schema: attribute_set.json
Name: BodySet
Attributes:
  - {Name: MaxHealth, DefaultBaseValue: 100}
  - {Name: Health, DefaultBaseValue: 100, Clamping: {Min: 0, Max: MaxHealth}}
  - {Name: Armor, DefaultBaseValue: 0}
  - {Name: Radius, DefaultBaseValue: 0.4, Clamping: {Min: 0}}
  - {Name: SightRange, DefaultBaseValue: 10, Clamping: {Min: 0}}
---
$schema: attribute_set.json
Name: WeaponSet
Attributes:
  - {Name: AttackDamage, DefaultBaseValue: 10, Clamping: {Min: 0}}
  - {Name: AttackSpeed, DefaultBaseValue: 1, Clamping: {Min: 0}}  # hits a second
  - {Name: AttackRange, DefaultBaseValue: 4, Clamping: {Min: 0}}  # cells, edge to edge
---
$schema: attribute_set.json
Name: UnitSet
Dependencies: [BodySet, WeaponSet]
Attributes:
  - {Name: MoveSpeed, DefaultBaseValue: 3, Clamping: {Min: 0}}  # cells a second
---
$schema: attribute_set.json
Name: StructureSet
Dependencies: [BodySet]
Attributes:  # both in seconds of one worker's labour
  - {Name: BuildTime, DefaultBaseValue: 20}
  - {Name: Progress, DefaultBaseValue: 0, Clamping: {Min: 0, Max: BuildTime}}
---
$schema: attribute_set.json
Name: RallySet
Attributes:  # off the map until it is set
  - {Name: RallyX, DefaultBaseValue: -1, ReplicationMode: OwnerOnly}
  - {Name: RallyY, DefaultBaseValue: -1, ReplicationMode: OwnerOnly}
---
$schema: attribute_set.json
Name: CasterSet
Attributes:
  - {Name: MaxEnergy, DefaultBaseValue: 100}
  - {Name: Energy, DefaultBaseValue: 50, Clamping: {Min: 0, Max: MaxEnergy}}
---
$schema: attribute_set.json
Name: DetectorSet
Attributes: [{Name: DetectionRange, DefaultBaseValue: 10}]
---
$schema: attribute_set.json
Name: CarrierSet
Attributes: [{Name: Capacity, DefaultBaseValue: 4}]
---
# A commander's purse, a worker's load, or what is left in the ground.
$schema: attribute_set.json
Name: StockSet
Attributes:
  - {Name: Minerals, DefaultBaseValue: 0, Clamping: {Min: 0}}
  - {Name: Gas, DefaultBaseValue: 0, Clamping: {Min: 0}}
---
$schema: attribute_set.json
Name: SupplySet
Attributes:
  - {Name: Supply, DefaultBaseValue: 0}  # in use
  - {Name: SupplyCap, DefaultBaseValue: 0, Clamping: {Max: 150}}
