//! The structures that each team has seen, as it last saw them.

use crate::nav::Rect;
use crate::rules::{ControllerId, Filter, Id, PlayerId, Relations, TagId, TeamId};
use crate::store::NO_ROW;
use crate::world::Asker;
use crate::world::state::NO_PLAYER;
use crate::{Entity, SCAN_INTERVAL_TICKS, Terrain, Vec2, World, WorldMut, record};

/// A structure of another team, or of none, as a team last saw it. It may be gone by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remembered {
    /// Commands may name it.
    pub entity: Entity,
    /// What it was.
    pub controller: ControllerId,
    /// Whose.
    pub player: Option<PlayerId>,
    /// Where.
    pub position: Vec2,
}

record! {
    /// It belongs to the first commander of the team that remembers.
    pub(crate) struct Memory {
        pub owner: u32,
        pub order: u32,
        pub entity: Entity,
        pub position: Vec2,
        pub controller: ControllerId,
        pub player: PlayerId,
        pub spare: [u8; 5],
    }
}

impl World {
    /// The structures that a player's team has seen, and has not seen gone. Empty without fog.
    pub fn remembered(&self, player: PlayerId) -> impl Iterator<Item = Remembered> {
        let keeper = self.team_of(player).and_then(|team| self.keeper_of(team));
        keeper.into_iter().flat_map(|keeper| self.state.memories.of(keeper)).map(|(_, memory)| {
            Remembered {
                entity: memory.entity,
                controller: memory.controller,
                player: Some(memory.player).filter(|&player| player != NO_PLAYER),
                position: memory.position,
            }
        })
    }

    /// Where the asker's team last saw a structure, if it passed a filter. Whether it still
    /// stands makes no difference, or an order would tell.
    pub(crate) fn recall(&self, asker: Asker, entity: Entity, filter: &Filter) -> Option<Vec2> {
        let memories = &self.state.memories;
        let memory =
            memories.get(memories.find(self.keeper_of(asker.team?)?, |it| it.entity == entity)?);
        let (tags, innate) = (
            &self.rules.compiled.tags,
            &self.rules.definitions().controllers[memory.controller.index()].tags,
        );
        let relation =
            if memory.player == NO_PLAYER { Relations::NEUTRAL } else { Relations::HOSTILE };
        let has = |wanted: TagId| {
            Some(wanted) == self.rules.compiled.known.alive
                || innate.iter().any(|&tag| tags.matches(tag, wanted))
        };
        tags.passes(filter, relation, has).then_some(memory.position)
    }

    /// Whether a building would fit, for all that the asker's team knows.
    pub(crate) fn may_place(&self, asker: Asker, controller: ControllerId, point: Vec2) -> bool {
        let (setup, keeper) =
            (self.rules.setup(), asker.team.and_then(|team| self.keeper_of(team)));
        let Some((site, keeper)) =
            self.rules.footprint_at(controller, point).zip(keeper).filter(|_| setup.fog)
        else {
            return self.can_place(controller, point);
        };
        let is_ground =
            |y| (site.left..site.right).all(|x| setup.map.terrain(x, y) == Terrain::Ground);
        let covers = |other: Option<Rect>| other.is_some_and(|other| other.overlap(site).is_some());
        let mut remembered = self
            .state
            .memories
            .of(keeper)
            .map(|(_, it)| self.rules.footprint_at(it.controller, it.position));
        let is_seen_there =
            |unit: Entity| covers(self.footprint(unit)) && self.is_seen(asker, unit.index);
        (site.top..site.bottom).all(is_ground)
            && !remembered.any(covers)
            && (self.can_place(controller, point) || !self.units().any(is_seen_there))
    }

    fn keeper_of(&self, team: TeamId) -> Option<u32> {
        self.rules
            .setup()
            .players
            .iter()
            .position(|player| player.team == team)
            .map(|seat| seat as u32)
    }
}

impl WorldMut<'_> {
    /// Every team looks on the same ticks, so none learns sooner.
    pub(super) fn update_memories(&mut self) {
        let has_work = !self.derived.vision.landmarks.is_drained()
            || !self.state.memories.column.rows().is_empty();
        if !self.now.is_multiple_of(SCAN_INTERVAL_TICKS) || !has_work {
            return;
        }
        let mut landmarks = Vec::new();
        self.derived.vision.landmarks.drain_into(&mut landmarks);
        landmarks.retain(|&index| self.is_active(self.handle(index)) && self.is_landmark(index));
        landmarks.iter().for_each(|&index| self.derived.vision.landmarks.insert(index));
        for (team, _) in self.rules.names().teams.iter() {
            if let Some(keeper) = self.keeper_of(team) {
                self.update_memories_of(team, keeper, &landmarks);
            }
        }
    }

    fn update_memories_of(&mut self, team: TeamId, keeper: u32, landmarks: &[u32]) {
        let asker = Asker { index: NO_ROW, team: Some(team) };
        let mut is_remembered = vec![false; landmarks.len()];
        let mut next = self.state.memories.lists.first(keeper);
        while let Some(row) = next {
            next = self.state.memories.lists.after(row);
            let Memory { entity, position, .. } = *self.state.memories.get(row);
            let is_active = self.is_active(entity);
            if is_active && self.state.positions.get(entity.index) == position {
                landmarks.binary_search(&entity.index).ok().inspect(|&at| is_remembered[at] = true);
            } else if self.is_in_sight(team, NO_ROW, position, false)
                || is_active && self.is_seen(asker, entity.index)
            {
                self.state.memories.remove(row);
            }
        }
        for (&index, _) in
            landmarks.iter().zip(is_remembered).filter(|(_, is_remembered)| !is_remembered)
        {
            let row = *self.entity_row(index);
            if self.team_of(row.player) != Some(team) && self.is_seen(asker, index) {
                let (entity, position) = (self.handle(index), self.state.positions.get(index));
                let (controller, player) = (row.controller, row.player);
                self.state.memories.add(
                    keeper,
                    Memory { entity, position, controller, player, ..Memory::default() },
                );
            }
        }
    }
}
