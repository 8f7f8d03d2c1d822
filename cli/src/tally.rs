//! What each player made and lost in a match.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tercio_sim::rules::Id;
use tercio_sim::{Entity, Event, World};

/// By seat.
#[derive(Serialize)]
pub struct Tally(Vec<PlayerTally>);

#[derive(Default, Serialize)]
struct PlayerTally {
    name: String,
    /// By controller: those that were not there at the start.
    made: BTreeMap<String, u32>,
    lost: u32,
    killed: u32,
}

impl Tally {
    pub fn new(world: &World) -> Self {
        let names = world.rules().names().players.all().iter().cloned();
        Self(names.map(|name| PlayerTally { name, ..PlayerTally::default() }).collect())
    }

    /// Counts the last step's events.
    pub fn note(&mut self, world: &World) {
        for event in world.events() {
            match *event {
                Event::Spawned { entity } => {
                    if let Some((owner, kind)) =
                        self.of(world, entity).zip(world.controller_of(entity))
                    {
                        *owner
                            .made
                            .entry(world.rules().names().controllers.name(kind).to_owned())
                            .or_default() += 1;
                    }
                }
                Event::Died { entity, killer } => {
                    self.of(world, entity).into_iter().for_each(|owner| owner.lost += 1);
                    let rival = self
                        .of(world, killer)
                        .filter(|_| world.player_of(killer) != world.player_of(entity));
                    rival.into_iter().for_each(|rival| rival.killed += 1);
                }
                _ => {}
            }
        }
    }

    fn of(&mut self, world: &World, unit: Entity) -> Option<&mut PlayerTally> {
        self.0.get_mut(world.player_of(unit)?.index())
    }
}

/// Only those who made something: of a plain battle, the count of the living says it all.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for PlayerTally { name, made, lost, killed } in
            self.0.iter().filter(|it| !it.made.is_empty())
        {
            let mut made: Vec<_> = made.iter().collect();
            made.sort_by_key(|&(_, count)| Reverse(count));
            let made: Vec<_> = made.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
            writeln!(f, "{name} killed {killed}, lost {lost}, and made {}", made.join(", "))?;
        }
        Ok(())
    }
}
