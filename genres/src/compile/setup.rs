//! Joins a scene with its parents, and makes the setup of a match from them.

use std::collections::BTreeMap;

use tercio_sim::rules::Setup;
use tercio_sim::{Command, Entity, Map};

use super::Compiler;
use super::ancestry::Ancestry;
use super::controllers::Controllers;
use super::scope::Scope;
use crate::schema::Kind;
use crate::yaml::{NULL, Node};
use crate::{SpawnPoint, map};

const DEFAULT_MAP_SIDE: u32 = 128;
const DEFAULT_TICK_RATE: u32 = 20;

/// What the scenes add up to.
pub(super) struct Stage {
    pub name: String,
    pub seed: u64,
    pub setup: Setup,
    pub bots: Vec<Option<String>>,
    pub instances: BTreeMap<String, Vec<Entity>>,
    pub commands: BTreeMap<u32, Vec<Command>>,
    pub spawn_points: Vec<SpawnPoint>,
}

/// A scene and all that it extends, parents first.
pub(super) struct Lineage<'a> {
    pub scenes: Vec<&'a Node>,
}

impl<'a> Lineage<'a> {
    /// The value from the last scene that gives one.
    fn last(&self, key: &str) -> &'a Node {
        self.scenes.iter().rev().find_map(|scene| scene[key].given()).unwrap_or(&NULL)
    }

    /// Every scene's list, joined.
    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &'a Node> + Clone {
        self.scenes.iter().flat_map(move |scene| scene[key].items())
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn stage(
        &mut self,
        controllers: &mut Controllers,
        known_bots: Option<&[&str]>,
    ) -> Stage {
        self.scope = Scope::default();
        let mut ancestry = Ancestry::of(Kind::Scene);
        for scene in &self.library.scenes {
            let gathered = scene.file.parents.iter().map(String::as_str).collect();
            // A file's scene has no name that another could extend.
            self.trace(&mut ancestry, "", scene.node, &gathered);
        }
        let lineage = Lineage { scenes: ancestry.documents.iter().map(|scene| scene.1).collect() };
        let map = self.map(lineage.last("Map"));
        self.stage_of(&lineage, map, controllers, known_bots)
    }

    /// Checks the names in the scenes of packs, extended or not, and leaves no trace of them.
    pub(super) fn check_library_scenes(&mut self, controllers: &Controllers) {
        for (name, document) in self.documents(Kind::Scene) {
            self.ancestry(Kind::Scene, name);
            if let Some(named) = document["Map"]["File"].given().or(document["Packs"].given()) {
                self.error(
                    named.at,
                    "only the first document of a scenario file can name files and packs",
                );
            }
            for node in document["Placements"].items() {
                if let Some(controller) = self.id(&node["Controller"]) {
                    self.changes(node, controller, controllers);
                }
            }
        }
    }

    /// `map` is `None` if it has a mistake.
    fn stage_of(
        &mut self,
        lineage: &Lineage<'a>,
        map: Option<Map>,
        controllers: &mut Controllers,
        known_bots: Option<&[&str]>,
    ) -> Stage {
        let seats = self.seats(lineage);
        let players: Vec<_> =
            seats.iter().filter_map(|seat| self.player(seat, lineage, controllers)).collect();
        let bots = seats.iter().map(|seat| self.bot(&seat["Bot"], known_bots)).collect();

        let placements = self.placements(lineage, map.as_ref(), controllers, players.len());
        let tick_rate = lineage.last("TickRate").whole().unwrap_or(DEFAULT_TICK_RATE);
        let setup = Setup {
            tick_rate,
            max_ticks: lineage.last("MaxTicks").whole().unwrap_or(tick_rate.saturating_mul(3600)),
            fog: lineage.last("Fog").flag().unwrap_or(false),
            victory: self.victory(lineage.last("Victory")),
            players,
            placements,
            regions: self.regions(lineage),
            map: map.unwrap_or_else(default_map),
        };
        let instances = setup.placed().filter_map(|(placement, units)| {
            Some((placement.instance_id.clone()?, units.collect()))
        });
        let instances = instances.collect();
        Stage {
            name: lineage.last("Name").string(),
            seed: lineage.last("Seed").whole().unwrap_or(0),
            commands: self.commands(lineage, &instances),
            spawn_points: self.spawn_points(lineage),
            setup,
            bots,
            instances,
        }
    }

    /// Reports each of `nodes` whose `key` an earlier one has too.
    pub(super) fn refuse_repeats(&mut self, nodes: impl Iterator<Item = &'a Node>, key: &str) {
        let mut seen = hashbrown::HashMap::new();
        for (name, at) in nodes.filter_map(|node| Some((node[key].text()?, node[key].at))) {
            if let Some(first) = seen.insert(name, at) {
                self.error(
                    at,
                    format!("the {key} `{name}` is already used at {}", self.log.place(first)),
                );
            }
        }
    }

    fn map(&mut self, node: &'a Node) -> Option<Map> {
        let given = ["Width", "Height", "File", "Rows"].map(|key| !node[key].is_null());
        let map = match given {
            _ if node.is_null() => Ok(default_map()),
            [true, true, false, false] => {
                Ok(Map::open(node["Width"].whole()?, node["Height"].whole()?).ok()?)
            }
            [false, false, true, false] => {
                let scene =
                    self.library.scenes.iter().find(|scene| std::ptr::eq(&scene.node["Map"], node));
                match scene.and_then(|scene| Some((scene.file.map.as_ref()?, scene.map_at))) {
                    Some((file, at)) => map::from_file(&file.text, at),
                    None => Err((node["File"].at, "the sources lack this map".into())),
                }
            }
            [false, false, false, true] => {
                let rows = node["Rows"].items().iter().flat_map(|item| {
                    item.text().unwrap_or_default().split_whitespace().map(|row| (row, item.at))
                });
                map::from_rows(rows, node["Rows"].at)
            }
            _ => Err((node.at, "a map has `Width` and `Height`, or `File`, or `Rows`".into())),
        };
        map.map_err(|(at, message)| self.error(at, message)).ok()
    }
}

fn default_map() -> Map {
    Map::open(DEFAULT_MAP_SIDE, DEFAULT_MAP_SIDE).expect("the default side is within the limit")
}
