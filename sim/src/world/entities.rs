//! The life of an entity: spawning, dormancy and death.

use super::state::{EntityRow, NO_PLAYER};
use super::{World, WorldMut};
use crate::nav::Rect;
use crate::num::random::scramble;
use crate::resolve::Death;
use crate::rules::compiled::Notice;
use crate::rules::{Blueprint, ControllerId, Id, PlayerId, Relations, Rules, TeamId};
use crate::store::Rows;
use crate::{Entity, Event, Fx, Pcg32, Vec2};

/// Tells a unit's jitter stream from the one that its abilities roll on.
const JITTER_SALT: u64 = 1 << 63;

impl EntityRow {
    pub(crate) fn innate_tags<'r>(&self, rules: &'r Rules) -> &'r [u64] {
        let controller = rules.controller(self.controller);
        if self.life == Self::DEAD { &controller.dead_tags } else { &controller.living_tags }
    }
}

impl World {
    /// Every unit on the map, by index. Commanders are not units.
    pub fn units(&self) -> impl Iterator<Item = Entity> {
        self.units_by_row().filter(|unit| !unit.is_none())
    }

    /// For each row of the per-entity columns, the unit on the map that has it, or nobody.
    #[inline]
    pub fn units_by_row(&self) -> impl ExactSizeIterator<Item = Entity> {
        let players = self.rules.setup().players.len();
        self.state.entities.rows().iter().enumerate().map(move |(index, row)| {
            let unit = Entity { index: index as u32, generation: row.generation };
            let is_unit = (row.life == EntityRow::ACTIVE) & (index >= players);
            Entity::from_bits(std::hint::select_unpredictable(is_unit, unit.to_bits(), 0))
        })
    }

    /// The handle of every row of the per-entity columns: commanders first, and the dead too.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> {
        (0..self.state.entities.rows().len() as u32).map(|index| self.handle(index))
    }

    /// The entity that stands for a player; nobody if there is no such player.
    pub fn commander(&self, player: PlayerId) -> Entity {
        let exists = player.index() < self.rules.setup().players.len();
        if exists { Entity::first_at(player.0.into()) } else { Entity::NONE }
    }

    /// Whether it lives, on the map or dormant.
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.row_of(entity).is_some_and(|row| row.life != EntityRow::DEAD)
    }

    /// Whether it lives and is not dormant.
    #[inline]
    pub fn is_active(&self, entity: Entity) -> bool {
        self.row_of(entity).is_some_and(|row| row.life == EntityRow::ACTIVE)
    }

    /// Whether it is an active unit, and so has a body.
    #[inline]
    pub(crate) fn is_on_map(&self, entity: Entity) -> bool {
        self.is_active(entity) && !self.is_commander(entity.index)
    }

    /// How many active units a player has.
    pub fn alive_count(&self, player: PlayerId) -> u32 {
        self.derived.alive_counts.get(player.index()).copied().unwrap_or(0)
    }

    /// Where it stands or died; `None` for a commander, or once another has its row.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        let has_body = self.row_of(entity).is_some() && !self.is_commander(entity.index);
        has_body.then(|| self.state.positions.get(entity.index))
    }

    /// Every position by [`Entity::index`], the dead's included. Rows past the end are the origin.
    pub fn positions(&self) -> &[Vec2] {
        self.state.positions.rows()
    }

    /// Its owner, if it has one.
    pub fn player_of(&self, entity: Entity) -> Option<PlayerId> {
        self.row_of(entity).map(|row| row.player).filter(|&player| player != NO_PLAYER)
    }

    /// Its kind.
    pub fn controller_of(&self, entity: Entity) -> Option<ControllerId> {
        self.row_of(entity).map(|row| row.controller)
    }

    /// A player's team.
    #[inline]
    pub fn team_of(&self, player: PlayerId) -> Option<TeamId> {
        self.rules.setup().players.get(player.index()).map(|player| player.team)
    }

    /// How `other` stands to `entity`.
    pub fn relation(&self, entity: Entity, other: Entity) -> Relations {
        self.row_of(other)
            .map_or(Relations::NEUTRAL, |_| self.relation_to(self.asker(entity), other.index))
    }

    /// The row, if the handle still names it. The dead keep theirs until it is used again.
    #[inline]
    pub(crate) fn row_of(&self, entity: Entity) -> Option<&EntityRow> {
        let row = self.state.entities.rows().get(entity.index as usize);
        row.filter(|row| row.generation == entity.generation)
    }

    #[inline]
    pub(crate) fn entity_row(&self, index: u32) -> &EntityRow {
        &self.state.entities.rows()[index as usize]
    }

    #[inline]
    pub(crate) fn handle(&self, index: u32) -> Entity {
        Entity { index, generation: self.entity_row(index).generation }
    }

    #[inline]
    pub(crate) fn is_commander(&self, index: u32) -> bool {
        (index as usize) < self.rules.setup().players.len()
    }

    /// Orders entities that are otherwise equal: by their number within their own player, and
    /// between players by a draw that changes every tick.
    #[inline]
    pub(crate) fn tie_key(&self, index: u32) -> u64 {
        let row = self.entity_row(index);
        let draw = scramble(self.player_key(row.player) ^ self.seed() ^ scramble(self.now.into()));
        u64::from(row.ordinal) << 32 | draw >> 40 << 8 | u64::from(row.player.0)
    }

    pub(crate) fn dice_of(&self, index: u32) -> Pcg32 {
        let dice = self.state.dice.get(index);
        if dice == Pcg32::default() { self.stream_for(self.entity_row(index), 0) } else { dice }
    }

    fn stream_for(&self, row: &EntityRow, salt: u64) -> Pcg32 {
        Pcg32::for_key(self.seed(), self.player_key(row.player) ^ u64::from(row.ordinal) ^ salt)
    }

    fn player_key(&self, player: PlayerId) -> u64 {
        self.rules.compiled.player_keys.get(player.index()).copied().unwrap_or(0)
    }
}

impl WorldMut<'_> {
    /// Creates a unit at once, at the nearest point where it fits. Gives nobody if the world is
    /// full or has no such player, or for a building that [cannot be placed](World::can_place).
    pub fn spawn(&mut self, blueprint: &Blueprint, player: Option<PlayerId>, at: Vec2) -> Entity {
        if player.is_some_and(|player| self.team_of(player).is_none())
            || !self.can_place(blueprint.controller, at)
        {
            return Entity::NONE;
        }
        self.create(blueprint, player.unwrap_or(NO_PLAYER), EntityRow::ACTIVE, |_, _| at)
    }

    /// Kills a unit when deaths are next counted, whatever its Health.
    pub fn destroy(&mut self, entity: Entity, killer: Entity) {
        if self.is_alive(entity) && !self.is_commander(entity.index) {
            self.pending.deaths.push(Death { index: entity.index, killer, is_certain: true });
        }
    }

    /// Puts a unit at a point, or at the nearest one where it fits. A building moves only if it
    /// can be placed there.
    pub fn set_position(&mut self, entity: Entity, to: Vec2) {
        if self.is_alive(entity) && !self.is_commander(entity.index) {
            self.teleport(entity.index, self.rules.setup().map.clamp(to));
        }
    }

    /// Rolls on an entity's own random stream; `None` if it is not alive.
    pub fn roll<R>(&mut self, entity: Entity, roll: impl FnOnce(&mut Pcg32) -> R) -> Option<R> {
        let mut dice = self.is_alive(entity).then(|| self.dice_of(entity.index))?;
        let result = roll(&mut dice);
        self.state.dice.set(entity.index, dice);
        Some(result)
    }

    /// Creates the commanders and the placed units.
    pub(crate) fn deploy(&mut self) {
        let setup = self.rules.setup();
        for (seat, player) in setup.players.iter().enumerate() {
            self.create(&player.commander, Id::from_index(seat), EntityRow::ACTIVE, |_, _| {
                Vec2::ZERO
            });
        }
        for placement in &setup.placements {
            let player = placement.player.unwrap_or(NO_PLAYER);
            let life = if placement.enabled { EntityRow::ACTIVE } else { EntityRow::DORMANT };
            for number in 0..placement.count {
                self.create(&placement.blueprint, player, life, |world, row| {
                    let mut dice = world.stream_for(row, JITTER_SALT);
                    let mut offset =
                        || (dice.next_fraction() * 2.into() - Fx::ONE) * placement.jitter;
                    placement.spot(number) + Vec2::new(offset(), offset())
                });
            }
        }
    }

    fn create(
        &mut self,
        blueprint: &Blueprint,
        player: PlayerId,
        life: u8,
        place: impl FnOnce(&World, &EntityRow) -> Vec2,
    ) -> Entity {
        let Some(index) = self.claim_row() else { return Entity::NONE };
        let roster = u32::from(player.0.wrapping_add(1));
        let ordinal = self.state.enlisted.get(roster);
        self.state.enlisted.set(roster, ordinal.wrapping_add(1));
        let generation = self.state.entities.get(index).generation.wrapping_add(1).max(1);
        let row = EntityRow { generation, ordinal, controller: blueprint.controller, player, life };
        self.state.entities.set(index, row);
        let position = self.rules.setup().map.clamp(place(self, &row));
        let site =
            self.rules.footprint_at(row.controller, position).filter(|_| self.is_building(index));
        self.state.positions.set(index, site.map_or(position, Rect::centre));
        self.world.derived.sheets.start(index, row.controller, row.innate_tags(self.rules));

        let entity = Entity { index, generation };
        let controller = &self.rules.definitions().controllers[blueprint.controller.index()];
        let first_event = self.events.len();
        self.initialize_bases(index, &controller.attributes);
        for start in &controller.effects {
            self.apply_starting_effect(entity, start);
        }
        self.initialize_bases(index, &blueprint.overrides);
        for &effect in &blueprint.effects {
            self.apply_starting_effect(entity, &effect.into());
        }
        self.link_to_commander(entity);
        self.clamp_bases(index);
        // A newborn has no earlier values to have changed from.
        let births = self.events.split_off(first_event);
        self.events.push(Event::Spawned { entity });
        self.events.extend(births.into_iter().filter(|event| match *event {
            Event::AttributeChanged { entity: other, .. }
            | Event::TagChanged { entity: other, .. }
            | Event::EffectApplied { entity: other, .. } => other != entity,
            _ => true,
        }));

        if life == EntityRow::ACTIVE {
            self.enter_map(index);
            self.take_ground(index);
            self.unsettle(index);
        }
        if self.is_out_of_health(index) {
            self.pending.deaths.push(Death { index, killer: Entity::NONE, is_certain: false });
        }
        entity
    }

    /// A row with nothing of its last tenant but the generation.
    fn claim_row(&mut self) -> Option<u32> {
        let (rules, world) = (self.rules, &mut *self.world);
        let Some(index) = world.derived.spare_entities.pop_first() else {
            let index = world.state.entities.rows().len();
            if index >= world.derived.max_entities {
                return None;
            }
            world.derived.sheets.resize(index + 1);
            world.derived.movement.make_room(index as u32 + 1);
            return Some(index as u32);
        };
        for &attribute in &rules.controller(world.entity_row(index).controller).attributes {
            world.state.bases[attribute.index()].set(index, Fx::ZERO);
        }

        world.state.dice.set(index, Pcg32::default());
        for column in world.state.game.iter_mut().filter(|c| c.info().rows == Rows::PerEntity) {
            column.zero_row(index);
        }
        Some(index)
    }

    /// Wakes a dormant unit, or makes an active one dormant. A building whose ground is taken
    /// stays dormant.
    pub(crate) fn set_enabled(&mut self, index: u32, enabled: bool) {
        let life = if enabled { EntityRow::ACTIVE } else { EntityRow::DORMANT };
        if self.entity_row(index).life == life || self.is_commander(index) {
            return;
        }
        if enabled
            && !self.can_place(self.entity_row(index).controller, self.state.positions.get(index))
        {
            return;
        }
        self.set_life(index, life);
        if enabled {
            self.enter_map(index);
            self.take_ground(index);
            self.unsettle(index);
        } else {
            self.stop_everything(index);
        }
    }

    pub(crate) fn set_life(&mut self, index: u32, life: u8) {
        let row = *self.entity_row(index);
        self.state.entities.set(index, EntityRow { life, ..row });
        if row.life == EntityRow::ACTIVE {
            self.derived.space.remove(index);
            self.free_ground(index);
            if let Some(count) = self.derived.alive_counts.get_mut(row.player.index()) {
                *count -= 1;
                self.derived.is_verdict_due = true;
            }
        }
    }

    pub(crate) fn enter_map(&mut self, index: u32) {
        if self.is_commander(index) {
            return;
        }
        let (position, body) = (self.state.positions.get(index), self.body_of(index));
        self.derived.space.insert(index, position, body);
        self.note_viewer(index);
        let player = self.entity_row(index).player;
        if let Some(count) = self.derived.alive_counts.get_mut(player.index()) {
            *count += 1;
            self.derived.is_verdict_due = true;
        }
    }

    /// Clears away what a unit that has just been marked dead was doing and having.
    pub(crate) fn bury(&mut self, index: u32, killer: Entity) {
        let entity = self.handle(index);
        self.events.push(Event::Died { entity, killer });
        self.stop_everything(index);
        while let Some(row) = self.state.effects.lists.last(index) {
            self.end_effect(row);
        }
        self.forget_tallies(index);
        self.state.grants.remove_where(index, |_| true);
        self.state.receipts.remove_where(index, |_| true);
        self.unlink_from_commander(entity);
        self.unload(index);
        let living = &self.rules.controller(self.entity_row(index).controller).living_tags;
        for (at, &dead) in self.entity_row(index).innate_tags(self.rules).iter().enumerate() {
            if dead != living[at] {
                self.store_tag_word(index, at, dead);
            }
        }
        self.notify(killer, Notice::Killed, entity, Fx::ZERO);
        if index >= self.derived.founders {
            self.derived.fresh_graves.push(index);
        }
    }

    #[inline]
    pub(crate) fn release_graves(&mut self) {
        while let Some(index) = self.derived.fresh_graves.pop() {
            self.derived.spare_entities.insert(index);
        }
    }

    fn stop_everything(&mut self, index: u32) {
        self.drop_orders(index, |_, _| true);
        self.refuel();
        self.cancel_abilities(index, |_| true);
        while let Some(follower) = self.derived.followers.first(index) {
            self.wake(follower);
        }
    }
}
