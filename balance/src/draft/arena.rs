//! Puts two armies face to face on open ground, in place of a scenario's own map and players.

use tercio_genres::Scenario;
use tercio_genres::document::{self, Node};
use tercio_genres::view::decimal;
use tercio_sim::rules::Id;

use super::{Draft, JOINED, tree};
use crate::stats::rounded;

/// The open ground around the armies, in cells.
const MARGIN: f64 = 16.0;
/// Between neighbours' edges.
const ELBOW_ROOM: f64 = 0.4;
/// A block is this many times as wide as it is deep.
const FRONTAGE: u32 = 3;
const TIME_LIMIT_SECONDS: u32 = 300;

pub(crate) struct Arena {
    /// Between the front ranks.
    pub gap: f64,
    pub jitter: f64,
    /// What each army is told to do, at the other's rear.
    pub order: String,
}

pub(crate) struct Army {
    pub player: String,
    /// Controllers and counts, from the front to the rear.
    pub units: Vec<(String, u32)>,
}

struct Block<'a> {
    kind: &'a str,
    count: u32,
    ranks: u32,
    spacing: f64,
    /// Buildings stand on whole cells, which leaves no room for jitter.
    is_built: bool,
}

impl Default for Arena {
    fn default() -> Self {
        Self { gap: 16.0, jitter: 1.0, order: "Ability.Movement.AttackMove".into() }
    }
}

impl Draft {
    /// `scenario` is this draft, compiled. A block's instance id is like `red-Soldier`.
    pub fn stage(
        &mut self,
        scenario: &Scenario,
        arena: &Arena,
        armies: &[Army; 2],
    ) -> Result<(), String> {
        let blocks = [blocks(scenario, &armies[0])?, blocks(scenario, &armies[1])?];
        let depth = |block: &Block| f64::from(block.ranks) * block.spacing;
        let front = |block: &Block| f64::from(block.count.div_ceil(block.ranks)) * block.spacing;
        let deepest = blocks.iter().map(|army| army.iter().map(depth).sum()).fold(0.0, f64::max);
        let widest = blocks.iter().flatten().map(front).fold(0.0, f64::max);
        let rear = arena.gap / 2.0 + deepest;
        let [middle_x, middle_y] = [rear + MARGIN, widest / 2.0 + MARGIN].map(f64::ceil);

        let scene = self.scene_mut();
        JOINED.iter().for_each(|key| tree::items(scene, key).clear());
        let map = [("Width", 2.0 * middle_x), ("Height", 2.0 * middle_y)];
        *tree::entry(scene, "Map") = tree::map(map.map(|(key, cells)| (key, tree::text(cells))));
        *tree::entry(scene, "Victory") = tree::text("LastTeamStanding");
        *tree::entry(scene, "Fog") = tree::text(false);
        for ((army, blocks), backward) in armies.iter().zip(&blocks).zip([-1.0, 1.0]) {
            let (player, mut behind) = (|| tree::text(&army.player), arena.gap / 2.0);
            let id =
                |block: &Block| -> Node { tree::text(format!("{}-{}", army.player, block.kind)) };
            tree::items(scene, "Players").push(tree::map([("Name", player())]));
            for block in blocks {
                let x = middle_x + backward * (behind + depth(block) / 2.0);
                behind += depth(block);
                tree::items(scene, "Placements").push(tree::map([
                    ("Controller", tree::text(block.kind)),
                    ("InstanceId", id(block)),
                    ("Player", player()),
                    ("Position", tree::point([x, middle_y])),
                    ("Count", tree::text(block.count)),
                    ("Columns", tree::text(block.ranks)),
                    ("Spacing", tree::text(block.spacing)),
                    ("Jitter", tree::text(if block.is_built { 0.0 } else { arena.jitter })),
                ]));
            }
            tree::items(scene, "Commands").push(tree::map([
                ("Tick", tree::text(0)),
                ("Player", player()),
                ("Units", tree::list(blocks.iter().map(id))),
                ("Ability", tree::text(&arena.order)),
                ("Target", tree::point([middle_x - backward * rear, middle_y])),
            ]));
        }
        self.set_max_ticks(TIME_LIMIT_SECONDS * scenario.rules.setup().tick_rate);
        Ok(())
    }
}

fn blocks<'a>(scenario: &Scenario, army: &'a Army) -> Result<Vec<Block<'a>>, String> {
    let (names, controllers) = (scenario.rules.names(), &scenario.rules.definitions().controllers);
    let block = |(kind, count): &'a (String, u32)| {
        let unknown = |_| document::unknown("controller", kind, names.controllers.all());
        let def = &controllers[names.controllers.id(kind).map_err(unknown)?.index()];
        let radius = def.attributes.iter().find(|&&(id, _)| names.attributes.name(id) == "Radius");
        let spacing = 2.0 * radius.map_or(0.0, |&(_, radius)| decimal(radius)) + ELBOW_ROOM;
        let spacing = def.footprint.map_or(spacing, |[x, y]| f64::from(x.max(y)) + 1.0);
        let ranks = (count / FRONTAGE).isqrt().max(1);
        Ok(Block {
            kind,
            count: *count,
            ranks,
            spacing: rounded(spacing),
            is_built: def.footprint.is_some(),
        })
    };
    army.units.iter().map(block).collect()
}
