# What must stay true of the skirmish pack. CI runs this.
$schema: ../../schemas/balance_plan.json
Name: Skirmish
Packs: [skirmish]
Runs: 600
Arena: {Gap: 10}
Matchups:
  # At about equal cost, each unit beats what the manual says that it is good against.
  - {Armies: {red: {Soldier: 9}, blue: {Gunship: 2}}, Gates: &wins [{Measure: WinRate, Min: 50%}]}
  - {Armies: {red: {Lancer: 4}, blue: {Ranger: 5}}, Gates: *wins}
  - {Armies: {red: {Lancer: 7}, blue: {Tank: 3}}, Gates: *wins}
  - {Armies: {red: {Ranger: 5}, blue: {Soldier: 8}}, Gates: *wins}
  - {Armies: {red: {Gunship: 1}, blue: {Lancer: 2}}, Gates: *wins}
  - {Armies: {red: {Mystic: 2}, blue: {Shade: 2}}, Gates: *wins}
  - {Armies: {red: {Mystic: 4}, blue: {Gunship: 3}}, Gates: *wins}

  # An even fight, which a small change to either side tips over.
  - Armies: {red: {Soldier: 7}, blue: {Lancer: 3}}
    Gates: [{Measure: WinRate, Min: 5%, Max: 90%}]

  # How long each weapon takes to raze a building, give or take a twelfth.
  - {Armies: {red: {Soldier: 4}, blue: {Depot: 1}}, Gates: [{Measure: Seconds, Min: 18.5, Max: 22}]}
  - {Armies: {red: {Lancer: 2}, blue: {Depot: 1}}, Gates: [{Measure: Seconds, Min: 18.5, Max: 22}]}
  - {Armies: {red: {Ranger: 2}, blue: {Depot: 1}}, Gates: [{Measure: Seconds, Min: 14.5, Max: 17}]}
  - {Armies: {red: {Tank: 1}, blue: {Headquarters: 1}}, Gates: [{Measure: Seconds, Min: 41, Max: 48.5}]}
  - {Armies: {red: {Gunship: 1}, blue: {Depot: 1}}, Gates: [{Measure: Seconds, Min: 21, Max: 25}]}
  - {Armies: {red: {Mystic: 1}, blue: {Depot: 1}}, Gates: [{Measure: Seconds, Min: 19, Max: 22.5}]}
  - {Armies: {red: {Shade: 1}, blue: {Depot: 1}}, Gates: [{Measure: Seconds, Min: 19, Max: 22.5}]}
