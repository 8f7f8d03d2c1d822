# The fire reaches the near scarecrow, and the stream saves the far one.
Name: Wildfire
Packs: [wildfire]
MaxTicks: 200
Map:
  Rows: |
    ........W...
    ........W...
    ........W...
Players: [{Name: mage}, {Name: farm}]
Placements:
  - {Controller: Pyromancer, InstanceId: mage, Player: mage, Position: [0.5, 1.5]}
  - {Controller: Scarecrow, InstanceId: near, Player: farm, Position: [5.5, 1.5]}
  - {Controller: Scarecrow, InstanceId: far, Player: farm, Position: [10.5, 1.5]}
Commands:
  - {Tick: 0, Player: mage, Units: [mage], Ability: GA_FireLine, Target: far}
  - {Tick: 28, Player: mage, Units: [mage], Ability: GA_Flare, Target: near}
