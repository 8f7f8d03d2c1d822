//! How a match begins and ends.

use super::{AttributeId, ControllerId, EffectId, Filter, PlayerId, Shape, TeamId};
use crate::{Entity, Fx, Map, Vec2};

/// The map, the players and what stands on it at tick 0.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The ground.
    pub map: Map,
    /// Ticks in a second of game time.
    pub tick_rate: u32,
    /// The match is a draw after this many ticks.
    pub max_ticks: u32,
    /// Whether a team sees only what is in its units' sight.
    pub fog: bool,
    /// How it is won.
    pub victory: Victory,
    /// The seats, beside [`Names::players`](super::Names::players).
    pub players: Vec<PlayerDef>,
    /// The units, created in this order.
    pub placements: Vec<Placement>,
    /// Standing zones.
    pub regions: Vec<Region>,
}

/// How a match is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    /// Only a game's own system ends it early, or a commander's `State.Victorious`.
    None,
    /// The last team with a unit on the map wins; if the last ones fall together, it is a draw. A
    /// player whose commander has `State.Defeated` does not count.
    LastTeamStanding,
}

/// A seat.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerDef {
    /// Its allies share this.
    pub team: TeamId,
    /// The entity that stands for the player. It has no body and never dies.
    pub commander: Blueprint,
    /// The name that its random streams and tie-breaks are drawn for; usually its own.
    pub dice: String,
}

/// A controller with the changes that one placement makes to it, in the order that they apply.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// The kind of entity.
    pub controller: ControllerId,
    /// Replacement Base values.
    pub overrides: Vec<(AttributeId, Fx)>,
    /// Further effects.
    pub effects: Vec<EffectId>,
}

impl From<ControllerId> for Blueprint {
    fn from(controller: ControllerId) -> Self {
        Self { controller, overrides: Vec::new(), effects: Vec::new() }
    }
}

/// A block of like units.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// The name that the block's units share.
    pub instance_id: Option<String>,
    /// What they are.
    pub blueprint: Blueprint,
    /// Whose they are, if anyone's.
    pub player: Option<PlayerId>,
    /// The block's centre.
    pub position: Vec2,
    /// How many.
    pub count: u32,
    /// How many in a row along x; at least 1.
    pub columns: u32,
    /// Between neighbours' centres.
    pub spacing: Fx,
    /// Each is moved by a seeded offset of up to this much on each axis.
    pub jitter: Fx,
    /// If false they start dormant: off the map, and deaf to commands.
    pub enabled: bool,
}

/// A zone whose occupants have an effect. Its filter sees everyone as neutral, unless it has a
/// player.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Its centre.
    pub origin: Vec2,
    /// Its area.
    pub shape: Shape<Fx, Vec2>,
    /// Whose side the filter takes.
    pub player: Option<PlayerId>,
    /// Who counts.
    pub filter: Filter,
    /// Keeps only the nearest so many.
    pub max_occupants: Option<u32>,
    /// An infinite effect that nothing else applies.
    pub effect: EffectId,
}

impl Setup {
    /// Each placement with the handles that its units get. They do not depend on the seed, and
    /// no later unit takes their rows, so the dead can still be read.
    pub fn placed(&self) -> impl Iterator<Item = (&Placement, impl Iterator<Item = Entity>)> {
        let mut next = self.players.len() as u32;
        self.placements.iter().map(move |placement| {
            let first = next;
            next += placement.count;
            (placement, (first..next).map(Entity::first_at))
        })
    }
}

impl Placement {
    /// Where the block's `number`th unit stands before jitter.
    pub fn spot(&self, number: u32) -> Vec2 {
        let columns = self.columns.clamp(1, self.count.max(1));
        let offset = |place: u32, places: u32| {
            Fx::from_int(2 * place as i32 + 1 - places as i32) * Fx::HALF * self.spacing
        };
        let rows = self.count.div_ceil(columns);
        self.position + Vec2::new(offset(number % columns, columns), offset(number / columns, rows))
    }
}
