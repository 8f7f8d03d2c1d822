//! The `skirmish` pack, and the engine's mechanisms under it.

mod bots;
mod combat;
mod construction;
mod fog;
mod harvest;
mod obstacles;
mod orders;
mod production;

use tercio_sim::rules::PlayerId;
use tercio_sim::{Entity, Fx, Vec2};

use crate::arena::Arena;

const RED: PlayerId = PlayerId(0);
const BLUE: PlayerId = PlayerId(1);
/// For a placement that starts no fight.
const DUMMY: &str = "AttributeOverrides: {SightRange: 0}";

/// Placements from lines of `id Controller player x y`, where the player may be `-`. More keys of
/// the placement can follow.
fn placements(units: &[&str]) -> String {
    let placement = |line: &&str| {
        let words: Vec<&str> = line.splitn(6, ' ').collect();
        let [id, controller, player, x, y] = words[..5] else { unreachable!() };
        let (player, more) = (player.trim_matches('-'), words.get(5).unwrap_or(&""));
        format!(
            "\n  - {{InstanceId: {id}, Controller: {controller}, Player: {player}, Position: [{x}, {y}], {more}}}"
        )
    };
    units.iter().map(placement).collect()
}

/// Red and blue with commanders, 2,000 minerals and 1,000 gas each, on 64 x 64 open cells.
/// `rest` continues the file.
fn game_with(units: &[&str], rest: &str) -> Arena {
    Arena::load(&format!(
        "Name: Test\nPacks: [skirmish]\nMap: {{Width: 64, Height: 64}}\nVictory: None\nPlayers:\n\
         - &seat {{Name: red, Commander: Commander, AttributeOverrides: {{Minerals: 2000, Gas: 1000}}}}\n\
         - {{<<: *seat, Name: blue}}\nPlacements:{}\n{rest}",
        placements(units)
    ))
}

fn game(units: &[&str]) -> Arena {
    game_with(units, "")
}

impl Arena {
    /// An attribute of a player's commander, which must be whole.
    #[track_caller]
    fn stock(&self, player: PlayerId, attribute: &str) -> i32 {
        let value = self.value_of(self.commander(player), attribute);
        assert_eq!(value, Fx::from_int(value.to_int()));
        value.to_int()
    }

    fn of_kind(&self, controller: &str) -> Vec<Entity> {
        let kind = self.rules().names().controllers.id(controller).ok();
        self.units().filter(|&unit| self.controller_of(unit) == kind).collect()
    }

    /// Lets the test call the latest unit of a kind by a name.
    fn name_latest(&mut self, controller: &str, id: &str) {
        let latest = *self.of_kind(controller).last().unwrap();
        self.scenario.instances.insert(id.into(), vec![latest]);
    }

    fn holds(&self, id: &str, tag: &str) -> bool {
        self.has_tag(self.unit(id), self.rules().names().tags.id(tag).unwrap())
    }

    fn health(&self, id: &str) -> Fx {
        self.value(id, "Health")
    }

    fn is_hurt(&self, id: &str) -> bool {
        self.health(id) < self.value(id, "MaxHealth")
    }

    fn is_near(&self, id: &str, x: i32, y: i32) -> bool {
        (self.place_of(id) - Vec2::new(x, y)).is_within(Fx::ONE)
    }
}
