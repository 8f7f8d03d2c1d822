//! Who is looking. Whatever is sent about an entity has first passed one of these tests.

use serde::{Deserialize, Serialize};
use tercio_sim::rules::{AttributeId, Id, PlayerId};
use tercio_sim::{Entity, Event, Fx, PlayerView, Projectile, Remembered, World};

const INDEX_BITS: u32 = tercio_sim::rules::MAX_ENTITIES.ilog2();

/// The world as a player may know it, or all of it.
#[derive(Clone, Copy)]
pub struct Lens<'a> {
    pub(crate) world: &'a World,
    pub(crate) view: Option<PlayerView<'a>>,
}

/// A handle in 32 bits: the index, and above it the low bits of the generation.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId(pub u32);

impl UnitId {
    pub fn of(entity: Entity) -> Self {
        Self(entity.index | entity.generation << INDEX_BITS)
    }
}

impl<'a> Lens<'a> {
    /// With no player, nothing is hidden.
    pub fn new(world: &'a World, player: Option<PlayerId>) -> Self {
        Self { world, view: player.map(|player| world.view(player)) }
    }

    pub(crate) fn sees(self, entity: Entity) -> bool {
        self.view.is_none_or(|view| view.sees(entity))
    }

    /// Whether an entity's plans and purse may be told.
    pub(crate) fn is_privy_to(self, entity: Entity) -> bool {
        self.view.is_none_or(|view| view.is_ours(entity))
    }

    /// For an entity that has passed [`Self::sees`], which costs a search.
    pub(crate) fn attribute(self, seen: Entity, id: AttributeId) -> Option<Fx> {
        self.world.attribute(seen, id).filter(|_| self.view.is_none_or(|it| it.may_read(seen, id)))
    }

    pub(crate) fn units(self) -> impl Iterator<Item = Entity> {
        self.world.units().filter(move |&unit| self.sees(unit))
    }

    /// Structures that were seen, and are not now.
    pub(crate) fn remembered(self) -> impl Iterator<Item = Remembered> {
        let all = self.view.into_iter().flat_map(PlayerView::remembered);
        all.filter(move |it| !(self.world.is_active(it.entity) && self.sees(it.entity)))
    }

    pub(crate) fn projectiles(self) -> Vec<Projectile> {
        self.view
            .map_or_else(|| self.world.projectiles().collect(), |it| it.projectiles().collect())
    }

    pub(crate) fn for_each_event(self, visit: impl FnMut(Event)) {
        match self.view {
            Some(view) => view.events().for_each(visit),
            None => self.world.events().iter().copied().for_each(visit),
        }
    }

    /// The unit that the page was sent under this id, if it still would be.
    pub(crate) fn find(self, id: UnitId) -> Option<Entity> {
        let is_it = |&unit: &Entity| UnitId::of(unit) == id;
        let seen = self.world.units().find(is_it).filter(|&unit| self.sees(unit));
        seen.or_else(|| self.remembered().map(|it| it.entity).find(is_it))
    }

    /// Such as `Worker #12`.
    pub(crate) fn name_of(self, entity: Entity) -> Option<String> {
        let kind = self.world.controller_of(entity).filter(|_| self.sees(entity))?;
        let name = &self.world.rules().definitions().controllers[kind.index()].display.name;
        Some(format!("{name} {entity}"))
    }
}
