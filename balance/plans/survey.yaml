# A survey of skirmish, for reading: whole matches between its bots, and its units at equal cost.
$schema: ../../schemas/balance_plan.json
Name: Skirmish survey
Packs: [skirmish]
Matchups:
  - {Scenario: duel, Bots: {red: rush, blue: macro}}
  - {Scenario: duel, Bots: {red: macro, blue: turtle}}
  - {Scenario: duel, Bots: {red: turtle, blue: rush}}
Matrix:
  Units: [Soldier, Lancer, Ranger, Tank, Gunship, Mystic, Shade]
  Runs: 200
