//! A scene's scripted commands. Whether one is allowed is for the engine to say, when it runs.

use std::collections::{BTreeMap, BTreeSet};

use tercio_sim::{Command, Entity, Mode, Target};

use super::Compiler;
use super::setup::Lineage;
use crate::limits::MAX_COMMANDED_UNITS;
use crate::yaml::Node;

/// Every instance id, with the units of those whose placement has no mistake.
struct Instances<'a, 'b> {
    ids: BTreeSet<&'a str>,
    units: &'b BTreeMap<String, Vec<Entity>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn commands(
        &mut self,
        lineage: &Lineage<'a>,
        units: &BTreeMap<String, Vec<Entity>>,
    ) -> BTreeMap<u32, Vec<Command>> {
        let ids = lineage.all("Placements").filter_map(|node| node["InstanceId"].text()).collect();
        let instances = Instances { ids, units };
        let (mut commands, mut addressed) = (BTreeMap::<_, Vec<_>>::new(), 0_usize);
        for node in lineage.all("Commands") {
            let blocks: Vec<_> =
                node["Units"].items().iter().map(|id| self.instance(id, &instances)).collect();
            addressed = blocks.iter().fold(addressed, |sum, block| sum.saturating_add(block.len()));
            if addressed > MAX_COMMANDED_UNITS {
                self.error(
                    node.at,
                    format!("commands address more than {MAX_COMMANDED_UNITS} units in all"),
                );
                break;
            }
            let command = self.command(node, blocks.concat(), &instances);
            if let Some((tick, command)) = node["Tick"].whole().zip(command) {
                commands.entry(tick).or_default().push(command);
            }
        }
        commands
    }

    fn command(
        &mut self,
        node: &'a Node,
        units: Vec<Entity>,
        instances: &Instances,
    ) -> Option<Command> {
        let (player, ability) = (self.id(&node["Player"]), self.ability_ref(&node["Ability"]));
        let target = match node["Target"].text() {
            Some(_) => Target::Entity(*self.instance(&node["Target"], instances).first()?),
            None => node["Target"].point().map_or(Target::None, Target::Point),
        };
        let mode = match node["Mode"].text() {
            Some("Queued") => Mode::Queued,
            Some("Release") => Mode::Release,
            Some("Cancel") => Mode::Cancel,
            _ => Mode::Now,
        };
        Some(Command {
            player: player?,
            units,
            ability: ability?,
            target,
            value: node["Value"].number(),
            mode,
        })
    }

    fn instance<'b>(&mut self, node: &Node, instances: &Instances<'_, 'b>) -> &'b [Entity] {
        let Some(id) = node.text() else { return &[] };
        if !instances.ids.contains(id) {
            let message = self.log.unknown("instance id", id, &instances.ids);
            self.error(node.at, message);
        }
        instances.units.get(id).map_or(&[], Vec::as_slice)
    }
}
