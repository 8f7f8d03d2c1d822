//! How a pack wants to be shown: shapes, counters and graphs. None of it enters the simulation.

use tercio_sim::rules::{AbilityId, AttributeId, ControllerId, Id, PlayerId, TagId};
use tercio_sim::{Entity, Fx, Rules, World};

/// The shapes that a [`Look`] can name.
pub const SHAPES: &[&str] = &[
    "Circle", "Arrow", "Diamond", "Hexagon", "Square", "Cross", "Star", "Wings", "Block", "Tower",
    "Crystal", "Dome", "Spikes", "Flag", "Figure",
];

/// The presentation documents of a scenario's packs, merged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    /// Whether the map is seen from the side, with each position at a unit's feet.
    pub is_side_view: bool,
    /// What a player sees at all times.
    pub counters: Vec<Measure>,
    /// What a replay plots over time.
    pub graphs: Vec<Measure>,
    /// Later ones win.
    pub looks: Vec<Look>,
    /// Their product is a unit's width; with none, its footprint or its `Radius` decides.
    pub width: Vec<AttributeId>,
    /// The same for its height.
    pub height: Vec<AttributeId>,
    /// A number written beside each unit.
    pub label: Option<AttributeId>,
    /// A unit with one of these glows.
    pub glow_tags: Vec<TagId>,
    /// A unit with one of these is drawn faintly.
    pub faint_tags: Vec<TagId>,
    /// The ability bar leaves these out.
    pub hidden_abilities: Vec<AbilityId>,
    /// An inspector leaves these out: they are the pack's own bookkeeping.
    pub hidden_attributes: Vec<AttributeId>,
    /// A player's unit is selected when it gains this.
    pub focus_tag: Option<TagId>,
}

/// A number about one player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measure {
    /// What to call it.
    pub name: String,
    /// The commander's attribute, or else the one to add up over units. With none, they are counted.
    pub attribute: Option<AttributeId>,
    /// Its limit, found in the same way.
    pub out_of: Option<AttributeId>,
    /// Only units with all of these count,
    pub required_tags: Vec<TagId>,
    /// and with none of these.
    pub excluded_tags: Vec<TagId>,
}

/// How some kinds of unit are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// It is for these kinds,
    pub controllers: Vec<ControllerId>,
    /// and for those that own one of these tags.
    pub tags: Vec<TagId>,
    /// One of [`SHAPES`].
    pub shape: Option<String>,
    /// As `0xRRGGBB`, in place of its player's.
    pub color: Option<u32>,
}

impl Presentation {
    /// The looks that are for a kind of unit, the strongest first.
    pub fn looks_of(&self, rules: &Rules, kind: ControllerId) -> impl Iterator<Item = &Look> {
        let owned = &rules.definitions().controllers[kind.index()].tags;
        let owns = |&wanted: &TagId| owned.iter().any(|&tag| rules.tag_matches(tag, wanted));
        let applies =
            move |look: &&Look| look.controllers.contains(&kind) || look.tags.iter().any(owns);
        self.looks.iter().rev().filter(applies)
    }
}

impl Measure {
    /// Its value for a player.
    pub fn value(&self, world: &World, player: PlayerId) -> Fx {
        self.total(world, player, self.attribute)
    }

    /// Its limit for a player, if it has one.
    pub fn limit(&self, world: &World, player: PlayerId) -> Option<Fx> {
        self.out_of.map(|limit| self.total(world, player, Some(limit)))
    }

    fn total(&self, world: &World, player: PlayerId, attribute: Option<AttributeId>) -> Fx {
        let is_filtered = !self.required_tags.is_empty() || !self.excluded_tags.is_empty();
        let kept = attribute.and_then(|id| world.attribute(world.commander(player), id));
        kept.filter(|_| !is_filtered).unwrap_or_else(|| {
            let counts = |&unit: &Entity| {
                world.player_of(unit) == Some(player)
                    && self.required_tags.iter().all(|&tag| world.has_tag(unit, tag))
                    && !self.excluded_tags.iter().any(|&tag| world.has_tag(unit, tag))
            };
            let worth = |unit| attribute.map_or(Some(Fx::ONE), |id| world.attribute(unit, id));
            world.units().filter(counts).filter_map(worth).fold(Fx::ZERO, |sum, part| sum + part)
        })
    }
}
