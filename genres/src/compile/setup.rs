//! Scenes: the map, the players and the placements.

use std::collections::BTreeMap;

use tercio_sim::rules::{
    Blueprint, ControllerDef, ControllerId, EffectDef, Id, Lifetime, MAX_ENTITIES,
};
use tercio_sim::rules::{MAX_PLAYERS, NameTable, Placement, PlayerDef, Setup, TagId, Victory};
use tercio_sim::{Command, Entity, Fx, Map};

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
    scenes: Vec<&'a Node>,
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
        self.refuse_repeats(lineage.all("Placements"), "InstanceId");
        let mut room = MAX_ENTITIES - players.len();
        let placements = lineage.all("Placements").filter_map(|node| {
            let placement = self.placement(node, map.as_ref(), controllers)?;
            let left = room.checked_sub(placement.count as usize);
            room = left.or_else(|| {
                self.fail(node.at, format!("a match holds at most {MAX_ENTITIES} entities"))
            })?;
            self.places.placements.push(node.at);
            Some(placement)
        });
        let placements = placements.collect();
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

    /// The players. A child scene's player replaces its parent's of the same name.
    fn seats(&mut self, lineage: &Lineage<'a>) -> Vec<&'a Node> {
        for scene in &lineage.scenes {
            self.refuse_repeats(scene["Players"].items().iter(), "Name");
        }
        let mut seats: Vec<&Node> = Vec::new();
        for (name, node) in
            lineage.all("Players").filter_map(|node| Some((node["Name"].text()?, node)))
        {
            match self.names.players.id(name) {
                Ok(player) => seats[player.index()] = node,
                Err(_) if seats.len() == MAX_PLAYERS => {
                    self.error(node.at, format!("a match has at most {MAX_PLAYERS} players"));
                }
                Err(_) => {
                    self.names.players.intern(name);
                    seats.push(node);
                }
            }
        }
        for team in seats.iter().map(|seat| &seat["Team"]).filter(|team| !team.is_null()) {
            if seats.iter().any(|seat| seat["Team"].is_null() && seat["Name"].text() == team.text())
            {
                self.error(
                    team.at,
                    "a player of this name is a team alone; give both the same `Team`",
                );
            }
        }
        seats
    }

    fn player(
        &mut self,
        node: &'a Node,
        lineage: &Lineage<'a>,
        controllers: &mut Controllers,
    ) -> Option<PlayerDef> {
        let team = self.names.teams.intern(node["Team"].text().or(node["Name"].text())?);
        let controller = match node["Commander"].given() {
            Some(name) => self.id(name)?,
            None => {
                let own = lineage
                    .all("Placements")
                    .filter(|it| it["Player"].text() == node["Name"].text());
                let mut kinds =
                    own.filter_map(|it| self.names.controllers.id(it["Controller"].text()?).ok());
                let wanted =
                    kinds.find_map(|kind| *controllers.commanders.get(usize::from(kind.0))?);
                wanted.unwrap_or_else(|| plain_commander(&mut self.names.controllers, controllers))
            }
        };
        let dice = node["Dice"].given().unwrap_or(&node["Name"]).string();
        Some(PlayerDef { team, commander: self.blueprint(node, controller, controllers), dice })
    }

    fn bot(&mut self, node: &Node, known: Option<&[&str]>) -> Option<String> {
        let name = node.text()?;
        if let Some(known) = known.filter(|known| !known.contains(&name)) {
            let message = self.log.unknown("bot", name, known.iter().copied());
            self.error(node.at, message);
        }
        Some(name.to_owned())
    }

    fn victory(&mut self, node: &Node) -> Victory {
        match (node.text(), self.names.teams.len()) {
            (Some("LastTeamStanding"), ..2) => {
                self.error(node.at, "`LastTeamStanding` needs two teams or more");
                Victory::None
            }
            (Some("None"), _) | (_, ..2) => Victory::None,
            _ => Victory::LastTeamStanding,
        }
    }

    fn placement(
        &mut self,
        node: &'a Node,
        map: Option<&Map>,
        controllers: &Controllers,
    ) -> Option<Placement> {
        let (player, controller) =
            (self.id(&node["Player"]), self.id::<ControllerId>(&node["Controller"])?);
        let side = |key| node[key].whole().filter(|n| (1..=MAX_ENTITIES as u32).contains(n));
        let count = side("Count").unwrap_or(1);
        let placement = Placement {
            instance_id: node["InstanceId"].text().map(str::to_owned),
            blueprint: self.blueprint(node, controller, controllers),
            player,
            position: node["Position"].point().unwrap_or_default(),
            count,
            columns: side("Columns").unwrap_or((count - 1).isqrt() + 1),
            spacing: node["Spacing"].number().unwrap_or(Fx::ONE),
            jitter: node["Jitter"].number().unwrap_or_default(),
            enabled: node["Enabled"].flag().unwrap_or(controllers.enabled[controller.index()]),
        };
        let corners =
            [0, placement.columns.min(count) - 1, count - 1].map(|unit| placement.spot(unit));
        if let Some(map) = map
            && let Some(off) = corners.into_iter().find(|&corner| !map.contains(corner))
        {
            let (x, y, width, height) = (off.x.snap(), off.y.snap(), map.width(), map.height());
            let at = node["Position"].given().unwrap_or(node).at;
            self.error(at, format!("a unit at [{x}, {y}] is off the {width} x {height} map"));
        }
        Some(placement)
    }

    fn blueprint(
        &mut self,
        node: &'a Node,
        controller: ControllerId,
        controllers: &Controllers,
    ) -> Blueprint {
        let mut blueprint = self.changes(node, controller, controllers);
        let mut tags: Vec<TagId> = self.ids(&node["StartupTags"]);
        tags.retain(|&tag| self.names.tags.name(tag) != "State.Alive");
        if !tags.is_empty() {
            tags.sort_unstable();
            let names: Vec<_> = tags.iter().map(|&tag| self.names.tags.name(tag)).collect();
            let purpose = format!("startup tags {}", names.join(", "));
            let effect = self.generated_effect(&purpose, granting(tags), node["StartupTags"].at);
            blueprint.effects.splice(..0, effect);
        }
        blueprint
    }

    /// A blueprint without its `StartupTags`.
    fn changes(
        &mut self,
        node: &'a Node,
        controller: ControllerId,
        controllers: &Controllers,
    ) -> Blueprint {
        let own = &controllers.definitions[controller.index()].attributes;
        for (name, key, _) in node["AttributeOverrides"].entries() {
            let lacks = |id| own.binary_search_by_key(&id, |&(own, _)| own).is_err();
            if self.names.attributes.id(name).is_ok_and(lacks) {
                let controller = self.names.controllers.name(controller);
                self.error(
                    key.at,
                    format!("the controller `{controller}` has no attribute `{name}`"),
                );
            }
        }
        let overrides = self.values(&node["AttributeOverrides"]);
        Blueprint { controller, overrides, effects: self.ids(&node["StartupEffects"]) }
    }
}

/// An effect that grants these tags until it is removed.
pub(super) fn granting(granted_tags: Vec<TagId>) -> EffectDef {
    EffectDef { lifetime: Lifetime::Infinite, granted_tags, ..EffectDef::default() }
}

fn plain_commander(
    names: &mut NameTable<ControllerId>,
    controllers: &mut Controllers,
) -> ControllerId {
    let id = names.intern("(commander)");
    controllers.definitions.resize_with(names.len(), ControllerDef::default);
    id
}

fn default_map() -> Map {
    Map::open(DEFAULT_MAP_SIDE, DEFAULT_MAP_SIDE).expect("the default side is within the limit")
}
