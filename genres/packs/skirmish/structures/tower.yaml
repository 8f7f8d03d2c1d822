$schema: gameplay_controller.json
OwnerActor: {ActorID: Tower}
Extends: Structure
Footprint: [2, 2]
AttributeSets:
  - Name: StructureSet
    Attributes:
      - {Name: MaxHealth, BaseValue: 350}
      - {Name: Health, BaseValue: 350}
      - {Name: BuildTime, BaseValue: 20}
  - Name: WeaponSet
    Attributes:
      - {Name: AttackDamage, BaseValue: 18}
      - {Name: AttackRange, BaseValue: 7}
  - {Name: DetectorSet}
  - {Name: CarrierSet}
OwnedTags: [Unit.Carrier, DamageType.Piercing, Weapon.Projectile.Missile]
GrantedAbilities:
  - {AbilityClass: GA_Sentry}
  - {AbilityClass: GA_Unload}
Metadata: {Description: "Shoots, detects, and holds four infantry. Needs barracks."}
---
$schema: gameplay_ability.json
Name: GA_BuildTower
Tags:
  AbilityTags: [Ability.Order, Ability.Build.Tower]
  ActivationOwnedTags: [State.Busy, State.Building]
  CancelAbilitiesWithTags: [Ability.Order]
  CommanderRequiredTags: [Owns.Barracks]
TargetType: Point
Cost: GE_TowerCost
Refundable: true
Condition: CanPlace(Tower, Point)
Tasks: [{Type: Build, Params: {Building: Tower}}]
Metadata: {DisplayName: Tower}
---
$schema: gameplay_effect.json
Name: GE_TowerCost
DurationPolicy: Instant
Modifiers: [{Attribute: Minerals, Operation: Add, Magnitude: -400}]
---
$schema: gameplay_ability.json
Name: GA_Sentry
Passive: true
Tags: {BlockedByTags: [State.UnderConstruction]}
Tasks: [{Type: StandGround, Params: {Reload: GE_TowerReload}}]
Metadata: {DisplayName: Sentry, Description: Each passenger adds half to its rate of fire.}
---
$schema: gameplay_effect.json
Name: GE_TowerReload
DurationPolicy: HasDuration
Duration: 1 / (Source.AttackSpeed * (1 + 0.5 * Source.Passengers))
GrantedTags: [Cooldown.Attack]
