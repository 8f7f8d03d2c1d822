$schema: settings.json
Constants:
  ChipDamage: 0.5  # the least that a hit deals, whatever the armor
RelativeTags:
  Faction.Friendly: AlliedOrSelf
  Faction.Hostile: Hostile
  Faction.Neutral: Neutral
  Team.Friendly: AlliedOrSelf
  Team.Hostile: Hostile
  Team.Neutral: Neutral
CommanderPays: [Minerals, Gas, Supply, MaxSupply]
UnitDefaults: {Radius: 0.4, SightRange: 10}
