# Each of the skirmish bots is a threat to both others. This takes a few minutes.
$schema: ../../schemas/balance_plan.json
Name: Bots
Scenario: duel
Runs: 400
Gates:
  - {Measure: WinRate, Min: 45%, Max: 75%}
  - {Measure: TimeOutRate, Max: 5%}
Matchups:
  - Bots: {red: rush, blue: macro}
  - Bots: {red: macro, blue: turtle}
  - Bots: {red: turtle, blue: rush}
