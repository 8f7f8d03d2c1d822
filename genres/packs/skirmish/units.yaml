$schema: attribute_set.json
Name: UnitSet
Attributes:
  - {Name: MaxHealth, DefaultBaseValue: 100}
  - {Name: Health, DefaultBaseValue: 100, Clamping: {Min: 0, Max: MaxHealth}}
  - {Name: Armor, DefaultBaseValue: 0}
  - {Name: AttackDamage, DefaultBaseValue: 10, Clamping: {Min: 0}}
  - {Name: AttackSpeed, DefaultBaseValue: 1, Clamping: {Min: 0}}  # hits a second
  - {Name: AttackRange, DefaultBaseValue: 4, Clamping: {Min: 0}}  # cells, edge to edge
  - {Name: MoveSpeed, DefaultBaseValue: 3, Clamping: {Min: 0}}    # cells a second
  - {Name: Radius, DefaultBaseValue: 0.4, Clamping: {Min: 0}}
  - {Name: SightRange, DefaultBaseValue: 10, Clamping: {Min: 0}}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Soldier}
AttributeSets: [{Name: UnitSet}]
OwnedTags: [Armor.Class.Light, DamageType.Normal]
GrantedAbilities:
  - {AbilityClass: GA_Move}
  - {AbilityClass: GA_AttackMove}
  - {AbilityClass: GA_Attack}
  - {AbilityClass: GA_Stop}
  - {AbilityClass: GA_Guard}
