//! Turns the engine's refusals, one for each unit, into one for each command and reason.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;
use tercio_sim::rules::Names;
use tercio_sim::{AbilityRef, Event, Origin, World};

#[derive(Serialize)]
pub struct Rejection {
    tick: u32,
    player: String,
    reason: String,
    ability: String,
}

/// The last step's refusals of what players ordered. One ability failing to start another is none.
pub fn rejections(world: &World) -> impl Iterator<Item = Rejection> {
    let (names, mut listed) = (world.rules().names(), HashSet::new());
    world.events().iter().filter_map(move |event| {
        let &Event::Refused { player, ability, reason, origin, .. } = event else { return None };
        let is_new = origin != Origin::Task && listed.insert((origin, player, ability, reason));
        is_new.then(|| Rejection {
            tick: world.tick() - 1,
            player: names.players.name(player).to_owned(),
            reason: reason.describe(names),
            ability: ability_name(ability, names).to_owned(),
        })
    })
}

fn ability_name(ability: AbilityRef, names: &Names) -> &str {
    match ability {
        AbilityRef::Id(id) => names.abilities.name(id),
        AbilityRef::Tag(tag) => names.tags.name(tag),
        AbilityRef::Input(input) => names.inputs.name(input),
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, player, reason, ability } = self;
        write!(f, "Refused at tick {tick}: {player}'s {ability}: {reason}")
    }
}
