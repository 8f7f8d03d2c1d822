Name: Ordered
Extends: [field.yaml]
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [36.5, 16]}
