//! The world as one player may know it: for renderers and bots.

use super::{CellSight, Remembered};
use crate::rules::{
    AbilityId, AttributeId, ControllerId, Filter, Grant, PlayerId, Relations, Shape, TagId,
};
use crate::{
    AbilityStatus, ActiveEffect, Entity, Event, Fx, Projectile, QueuedOrder, Rules, RunningTask,
    Vec2, World,
};

/// What one player may know. It answers `None`, or nothing, about whatever is hidden from them,
/// and tells the plans and the purse of their own team only.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    world: &'a World,
    player: PlayerId,
}

impl World {
    /// The world as a player may know it.
    pub fn view(&self, player: PlayerId) -> PlayerView<'_> {
        PlayerView { world: self, player }
    }
}

impl<'a> PlayerView<'a> {
    /// Whose view it is.
    pub fn player(self) -> PlayerId {
        self.player
    }

    /// The rules, with the map's terrain.
    pub fn rules(self) -> &'a Rules {
        self.world.rules()
    }

    /// How many ticks have been played.
    pub fn tick(self) -> u32 {
        self.world.tick()
    }

    /// The entity that stands for the player.
    pub fn commander(self) -> Entity {
        self.world.commander(self.player)
    }

    /// Every unit that the player's team has on the map or sees, by index.
    pub fn units(self) -> impl Iterator<Item = Entity> + 'a {
        self.world.units().filter(move |&unit| self.sees(unit))
    }

    /// The player's own units on the map, by index.
    pub fn own_units(self) -> impl Iterator<Item = Entity> + 'a {
        self.world.units().filter(move |&unit| self.world.player_of(unit) == Some(self.player))
    }

    /// The seen units within a radius that pass a filter from the player's side, nearest first.
    pub fn find_units(self, centre: Vec2, radius: Fx, filter: &Filter) -> Vec<Entity> {
        let mut found =
            self.world.find_units(self.commander(), centre, &Shape::Circle(radius), filter);
        found.retain(|&unit| self.sees(unit));
        found
    }

    /// The structures that the team has seen, and has not seen gone.
    pub fn remembered(self) -> impl Iterator<Item = Remembered> + 'a {
        self.world.remembered(self.player)
    }

    /// The projectiles that are in sight. A goal that is not becomes a point a cell ahead.
    pub fn projectiles(self) -> impl Iterator<Item = Projectile> + 'a {
        let in_sight = self.world.projectiles().filter(move |shot| self.sees_point(shot.position));
        in_sight.map(move |shot| {
            let ahead = || shot.position + (shot.goal - shot.position).with_length(Fx::ONE);
            let goal = if self.sees_point(shot.goal) { shot.goal } else { ahead() };
            Projectile { source: self.or_nobody(shot.source), goal, ..shot }
        })
    }

    /// Whether the entity is the team's own, so that its plans and purse may be told.
    pub fn is_ours(self, entity: Entity) -> bool {
        let team = self.world.player_of(entity).and_then(|owner| self.world.team_of(owner));
        team.is_some() && team == self.world.team_of(self.player)
    }

    /// Whether the entity is the team's own, or is seen now.
    pub fn sees(self, entity: Entity) -> bool {
        self.is_ours(entity)
            || self.world.position(entity).is_some() && self.world.sees(self.player, entity)
    }

    /// Whether a point on the ground is seen now.
    pub fn sees_point(self, point: Vec2) -> bool {
        self.world.sees_point(self.player, point)
    }

    /// Whether a point's cell has ever been seen.
    pub fn has_explored(self, point: Vec2) -> bool {
        self.world.has_explored(self.player, point)
    }

    /// Every cell, row after row.
    pub fn fog_map(self) -> Vec<CellSight> {
        self.world.fog_map(self.player)
    }

    /// Whether it is seen to be alive and on the map.
    pub fn is_active(self, entity: Entity) -> bool {
        self.world.is_active(entity) && self.sees(entity)
    }

    /// Where it stands.
    pub fn position(self, entity: Entity) -> Option<Vec2> {
        self.world.position(self.seen(entity)?)
    }

    /// Its kind.
    pub fn controller_of(self, entity: Entity) -> Option<ControllerId> {
        self.world.controller_of(self.seen(entity)?)
    }

    /// Its owner.
    pub fn player_of(self, entity: Entity) -> Option<PlayerId> {
        self.world.player_of(self.seen(entity)?)
    }

    /// How it stands to the player.
    pub fn relation(self, entity: Entity) -> Option<Relations> {
        Some(self.world.relation(self.commander(), self.seen(entity)?))
    }

    /// An attribute's Current value, unless it is private to another team.
    pub fn attribute(self, entity: Entity, attribute: AttributeId) -> Option<Fx> {
        self.world
            .attribute(self.seen(entity)?, attribute)
            .filter(|_| self.may_read(entity, attribute))
    }

    /// Whether an attribute is told of the entity whenever that is seen.
    pub fn may_read(self, entity: Entity, attribute: AttributeId) -> bool {
        !self.rules().is_private(attribute) || self.is_ours(entity)
    }

    /// Whether it is seen to have a tag or one below it.
    pub fn has_tag(self, entity: Entity, tag: TagId) -> bool {
        self.world.has_tag(entity, tag) && self.sees(entity)
    }

    /// Its lasting effects.
    pub fn effects(self, entity: Entity) -> impl Iterator<Item = ActiveEffect> + 'a {
        let effects = self.world.effects(self.or_nobody(entity));
        effects.map(move |effect| ActiveEffect { source: self.or_nobody(effect.source), ..effect })
    }

    /// The abilities of one of the team's own.
    pub fn abilities(self, entity: Entity) -> Vec<Grant> {
        self.world.abilities(self.ours(entity))
    }

    /// The state of an ability of one of the team's own.
    pub fn ability_status(self, entity: Entity, ability: AbilityId) -> Option<AbilityStatus> {
        self.world.ability_status(self.ours(entity), ability)
    }

    /// Whether one of the team's own is running anything but passives, or has orders waiting.
    pub fn is_busy(self, entity: Entity) -> bool {
        self.world.is_busy(self.ours(entity))
    }

    /// Where the coroutines of one of the team's own stand.
    pub fn running_tasks(self, entity: Entity) -> impl Iterator<Item = RunningTask<'a>> {
        self.world.running_tasks(self.ours(entity))
    }

    /// The queue of one of the team's own.
    pub fn queued_orders(self, entity: Entity) -> impl Iterator<Item = QueuedOrder> + 'a {
        self.world.queued_orders(self.ours(entity))
    }

    /// Who is inside one of the team's own.
    pub fn passengers(self, entity: Entity) -> impl Iterator<Item = Entity> + 'a {
        self.world.passengers(self.ours(entity))
    }

    /// The last tick's events that the team witnessed. A hidden attacker is given as nobody.
    pub fn events(self) -> impl Iterator<Item = Event> + 'a {
        self.world.events().iter().filter_map(move |&event| self.censor(event))
    }

    fn censor(self, mut event: Event) -> Option<Event> {
        let (subject, other) = match &mut event {
            Event::Ended(_) => return Some(event),
            Event::AttributeChanged { entity, attribute, .. }
                if !self.may_read(*entity, *attribute) =>
            {
                return None;
            }
            Event::Refused { player, .. } => return (*player == self.player).then_some(event),
            Event::Gameplay { entity, .. } | Event::Runaway { entity, .. }
                if !self.is_ours(*entity) =>
            {
                return None;
            }
            Event::Cue { entity: Entity::NONE, position, .. } if !self.sees_point(*position) => {
                return None;
            }
            Event::Died { entity, killer: other }
            | Event::EffectApplied { entity, source: other, .. }
            | Event::AttributeChanged { entity, source: other, .. }
            | Event::Gameplay { entity, sender: other, .. }
            | Event::Cue { entity, source: other, .. } => (*entity, Some(other)),
            Event::Spawned { entity }
            | Event::AbilityStarted { entity, .. }
            | Event::AbilityEnded { entity, .. }
            | Event::Runaway { entity, .. }
            | Event::EffectRemoved { entity, .. }
            | Event::TagChanged { entity, .. } => (*entity, None),
        };
        if let Some(other) = other {
            *other = self.or_nobody(*other);
        }
        let fell_in_sight = || {
            !self.world.is_alive(subject)
                && self.world.position(subject).is_some_and(|point| self.sees_point(point))
        };
        (subject.is_none() || self.sees(subject) || fell_in_sight()).then_some(event)
    }

    fn seen(self, entity: Entity) -> Option<Entity> {
        self.sees(entity).then_some(entity)
    }

    fn or_nobody(self, entity: Entity) -> Entity {
        self.seen(entity).unwrap_or_default()
    }

    fn ours(self, entity: Entity) -> Entity {
        if self.is_ours(entity) { entity } else { Entity::NONE }
    }
}
