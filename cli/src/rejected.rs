//! Turns the engine's refusals, one for each unit, into one for each command and reason.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;
use tercio_sim::rules::Names;
use tercio_sim::{AbilityRef, Command, Entity, Event, Mode, World};

#[derive(Serialize)]
pub struct Rejection {
    tick: u32,
    player: String,
    reason: String,
    ability: String,
}

#[derive(Default)]
pub struct Rejections {
    pub list: Vec<Rejection>,
    /// How many queued orders each unit was given, any of which can be refused when its turn comes.
    queued: HashMap<Entity, u32>,
}

impl Rejections {
    /// Notes the refusals of the step that has just run `commands`.
    pub fn note(&mut self, world: &World, commands: &[Command]) {
        if commands.is_empty() && self.queued.is_empty() {
            return;
        }
        let mut addressed = HashMap::<Entity, Vec<usize>>::new();
        let is_refusal = |event: &Event| matches!(event, Event::Refused { .. });
        let any_refused = world.events().iter().any(is_refusal);
        for (number, command) in commands.iter().enumerate() {
            let commander = command.units.is_empty().then(|| world.commander(command.player));
            for &unit in command.units.iter().chain(&commander) {
                if any_refused {
                    addressed.entry(unit).or_default().push(number);
                }
                if command.mode == Mode::Queued {
                    *self.queued.entry(unit).or_default() += 1;
                }
            }
        }

        let (names, mut listed) = (world.rules().names(), Vec::new());
        for event in world.events() {
            let &Event::Refused { player, entity, ability, reason } = event else { continue };
            let numbers = addressed.entry(entity).or_default();
            let is_it = |&n: &usize| commands[n].player == player && commands[n].ability == ability;
            let command = numbers.iter().position(is_it).map(|place| numbers.remove(place));
            if command.is_none() {
                // Unless it was queued, this is one ability failing to start another.
                let Some(count) = self.queued.get_mut(&entity).filter(|count| **count > 0) else {
                    continue;
                };
                *count -= 1;
            }
            let key = (command, player, ability, reason);
            // A command's refusals come together, so only its own are searched.
            if !listed
                .iter()
                .rev()
                .take_while(|seen: &&(_, _, _, _)| seen.0 == command)
                .any(|seen| *seen == key)
            {
                listed.push(key);
                self.list.push(Rejection {
                    tick: world.tick() - 1,
                    player: names.players.name(player).to_owned(),
                    reason: reason.describe(names),
                    ability: ability_name(ability, names).to_owned(),
                });
            }
        }
    }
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
