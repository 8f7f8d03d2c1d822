//! What the tests play: an army for each player, and what can be done to it.

use std::fmt::Write;
use std::sync::Arc;

use tercio_genres::{Game, Scenario};
use tercio_net::{Occupant, Plan};
use tercio_sim::rules::PlayerId;
use tercio_sim::{AbilityRef, Command, Entity, Fx, Sim, Target, Vec2, World};

use crate::simulator::{Simulation, Transport};

const SURRENDER: &str = "
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: General}
GrantedAbilities: [{AbilityClass: GA_Yield}]
---
$schema: gameplay_ability.json
Name: GA_Yield
Tags: {AbilityTags: [Ability.Surrender]}
TargetType: None
Tasks: [{Type: ApplyEffectToOwner, Params: {EffectClass: GE_Yielded}}]
---
$schema: gameplay_effect.json
Name: GE_Yielded
DurationPolicy: Infinite
GrantedTags: [State.Defeated]
";

/// Players `p0`, `p1` and so on, each in a square of its own. Nobody is ever killed.
pub fn scenario(players: usize, units_each: usize, tick_rate: u32) -> Arc<Scenario> {
    let (columns, per_row) = (units_each.isqrt(), (players - 1).isqrt() + 1);
    let square = columns + 30;
    let side = per_row * square;
    let mut yaml = format!(
        "Name: Field\nPacks: [skirmish]\nTickRate: {tick_rate}\nMap: {{Width: {side}, Height: {side}}}\nPlayers:\n"
    );
    (0..players)
        .for_each(|player| writeln!(yaml, "  - {{Name: p{player}, Commander: General}}").unwrap());
    yaml += "Placements:\n";
    for player in 0..players {
        let [x, y] = [player % per_row, player / per_row].map(|at| at * square + square / 2);
        writeln!(
            yaml,
            "  - {{Controller: Soldier, InstanceId: army{player}, Player: p{player}, Position: [{x}, {y}], \
             Count: {units_each}, Columns: {columns}, Spacing: 1, Jitter: 0.05, AttributeOverrides: {{MaxHealth: 1000000, Health: 1000000}}}}"
        )
        .unwrap();
    }
    Arc::new(Game::default().load_str(&(yaml + SURRENDER)).unwrap())
}

/// The host has the first seat.
pub fn plan(scenario: &Arc<Scenario>, last_tick: u32) -> Plan {
    let mut plan = Plan { last_tick, ..Plan::new(scenario.clone()) };
    plan.seat("p0", Occupant::Host).unwrap();
    plan
}

pub fn simulation(plan: Plan) -> Simulation {
    Simulation::new(&Game::default(), plan, Transport::Plain, 1)
}

pub fn army(scenario: &Scenario, player: usize) -> &[Entity] {
    scenario.instance(&format!("army{player}"))
}

pub fn march(world: &World, units: &[Entity], to: Vec2) -> Command {
    let tag = world.rules().names().tags.id("Ability.Movement.Move").unwrap();
    Command::new(PlayerId(0), units.to_vec(), AbilityRef::Tag(tag), Target::Point(to))
}

pub fn cell(x: i32, y: i32) -> Vec2 {
    Vec2::new(Fx::from_int(x), Fx::from_int(y))
}

/// Changes one value, as a bug or a bad memory chip would, and gives whose it is.
pub fn corrupt(sim: &mut Sim) -> Entity {
    let unit = sim.units().nth(1).unwrap();
    let position = sim.position(unit).unwrap();
    sim.edit(|world| {
        world.set_position(unit, position + Vec2::new(Fx::from_bits(1 << 26), Fx::ZERO))
    });
    unit
}
