//! Each unit's latest commands, in memory that grows with the units and not with the match.

use hashbrown::HashMap;
use tercio_sim::{Command, Entity};

use crate::adapt::Rerun;

const KEPT_FOR_EACH_UNIT: usize = 3;
/// Fewer commands and units than this are not worth pruning.
const LIGHT: usize = 4096;

/// At least the last three commands of each unit, for reports to show.
#[derive(Clone, Debug, Default)]
pub struct RecentCommands {
    pub(crate) commands: Vec<(u32, Command)>,
    weight: usize,
    pruned_weight: usize,
}

impl RecentCommands {
    /// Adds a tick's commands. Ticks come in order.
    pub fn add(&mut self, tick: u32, commands: &[Command]) {
        self.commands.extend(commands.iter().map(|command| (tick, command.clone())));
        self.weight += commands.iter().map(weight).sum::<usize>();
        if self.weight > 2 * self.pruned_weight + LIGHT {
            self.prune();
        }
    }

    /// The last few commands of each of these entities, oldest first, with their ticks.
    pub fn latest_of(
        &self,
        entities: impl IntoIterator<Item = Entity>,
    ) -> HashMap<Entity, Vec<(u32, &Command)>> {
        let mut latest: HashMap<_, _> = entities.into_iter().map(|it| (it, Vec::new())).collect();
        for (tick, command) in self.commands.iter().rev() {
            let commander = command.units.is_empty().then(|| commander_of(command));
            for unit in command.units.iter().chain(&commander) {
                if let Some(found) = latest.get_mut(unit).filter(|it| it.len() < KEPT_FOR_EACH_UNIT)
                {
                    found.insert(0, (*tick, command));
                }
            }
        }
        latest
    }

    pub(crate) fn translate(&mut self, rerun: &Rerun) {
        for (_, command) in &mut self.commands {
            rerun.translate(std::slice::from_mut(command));
        }
    }

    /// Counts by row, so that the dead make way for those who take their rows.
    fn prune(&mut self) {
        let mut counts = HashMap::new();
        let mut is_kept = |unit: &Entity| {
            let count = counts.entry(unit.index).or_insert(0);
            *count += 1;
            *count <= KEPT_FOR_EACH_UNIT
        };
        self.commands.reverse();
        self.commands.retain_mut(|(_, command)| {
            if command.units.is_empty() {
                return is_kept(&commander_of(command));
            }
            command.units.retain(&mut is_kept);
            command.units.shrink_to_fit();
            !command.units.is_empty()
        });
        self.commands.reverse();
        self.weight = self.commands.iter().map(|(_, command)| weight(command)).sum();
        self.pruned_weight = self.weight;
    }
}

fn weight(command: &Command) -> usize {
    1 + command.units.len()
}

fn commander_of(command: &Command) -> Entity {
    Entity { index: command.player.0.into(), generation: 1 }
}
