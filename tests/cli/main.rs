//! The `tercio` command, run as a user runs it.

mod balance;
mod check;
mod folder;
mod guide;
mod network;
mod replays;
mod run;
mod stored;
mod terminal;

use crate::folder::Folder;

const DUEL: &str = "
Name: Duel
Packs: [skirmish]
Map: {Width: 32, Height: 32}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: reds, Player: red, Position: [8, 16], Count: 3, Jitter: 0.1}
  - {Controller: Soldier, InstanceId: blue, Player: blue, Position: [24, 16],
     AttributeOverrides: {AttackSpeed: 1.64}}
Commands:
  - {Tick: 0, Player: red, Units: [reds], Ability: Ability.Movement.AttackMove, Target: [24, 16]}
";
