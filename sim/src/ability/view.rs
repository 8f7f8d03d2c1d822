//! What user interfaces and tools can learn of an entity's abilities.

use crate::rules::{AbilityId, AttributeId, Grant, Id, Slot, TagId};
use crate::store::NEVER;
use crate::world::state::Coroutine;
use crate::{Entity, Fx, Refusal, Target, Vec2, World};

/// One of an entity's abilities, as an ability bar shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbilityStatus {
    /// The ability, its level and its input.
    pub grant: Grant,
    /// Whether it is running.
    pub is_active: bool,
    /// The ticks left of its cooldown, and the whole of it.
    pub cooldown_ticks: Option<(u32, u32)>,
    /// How much of each attribute it would take now.
    pub cost: Vec<(AttributeId, Fx)>,
    /// Why it cannot be used now, whatever the target.
    pub refusal: Option<Refusal>,
}

/// Where one coroutine of a running ability stands. A race has one for each branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningTask<'a> {
    /// The ability.
    pub ability: AbilityId,
    /// The task's number in reading order, and its label; `None` once past the last task.
    pub task: Option<(usize, &'a str)>,
    /// The tick on which it wakes if nothing wakes it sooner.
    pub wakes: Option<u32>,
    /// The ability's target.
    pub target: Entity,
    /// The ability's point.
    pub point: Vec2,
}

/// An order that waits in a unit's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueuedOrder {
    /// The ability.
    pub ability: AbilityId,
    /// What it is aimed at.
    pub target: Target,
    /// Its number.
    pub value: Fx,
}

impl World {
    /// An entity's abilities, each once, passives included.
    pub fn abilities(&self, entity: Entity) -> Vec<Grant> {
        let mut grants: Vec<Grant> = Vec::new();
        for grant in self.is_alive(entity).then(|| self.grants(entity.index)).into_iter().flatten()
        {
            if grants.iter().all(|seen| seen.ability != grant.ability) {
                grants.push(grant);
            }
        }
        grants
    }

    /// An entity's first ability with this tag or one below it.
    pub fn find_ability(&self, entity: Entity, tag: TagId) -> Option<Grant> {
        let mut grants = self.is_alive(entity).then(|| self.grants(entity.index))?;
        grants.find(|grant| self.rules.ability(grant.ability).tags.has(tag))
    }

    /// Whether the entity is running the ability.
    pub fn is_running(&self, entity: Entity, ability: AbilityId) -> bool {
        self.is_active(entity) && self.running(entity.index, ability).is_some()
    }

    /// The state of one of the entity's abilities; `None` if it has no such one.
    pub fn ability_status(&self, entity: Entity, ability: AbilityId) -> Option<AbilityStatus> {
        let index = self.is_alive(entity).then_some(entity.index)?;
        let grant = self.grants(index).find(|grant| grant.ability == ability)?;
        let frame = self.idle_frame(index, grant);
        let mut cost: Vec<(AttributeId, Fx)> = Vec::new();
        for (payer, write) in self.scope(&frame).price(ability) {
            let base = self.state.bases[write.attribute.index()].get(payer);
            let amount = base - write.applied_to(base);
            match cost.iter_mut().find(|part| part.0 == write.attribute) {
                Some(part) => part.1 = (part.1 + amount).snap(),
                None => cost.push((write.attribute, amount.snap())),
            }
        }
        let mut conditions = self.rules.ability(ability).own_conditions.iter();

        let joins_queue = self.rules.ability_def(ability).always_queued;
        let tags = if joins_queue {
            self.check_own_tags(index, ability)
        } else {
            self.check_tags(index, ability)
        };
        let refusal = match tags.and_then(|()| self.check_cost(&frame)).and_then(|()| {
            conditions.try_for_each(|condition| self.scope(&frame).require(condition))
        }) {
            _ if !self.is_active(entity) => Some(Refusal::NoSuchUnit),
            result => result.err(),
        };
        let (is_active, cooldown_ticks) =
            (self.is_running(entity, ability), self.cooldown_ticks(index, ability));
        Some(AbilityStatus { grant, is_active, cooldown_ticks, cost, refusal })
    }

    /// Where each of an entity's coroutines stands, oldest first.
    pub fn running_tasks(&self, entity: Entity) -> impl Iterator<Item = RunningTask<'_>> {
        let rows = self.is_active(entity).then(|| self.state.coroutines.of(entity.index));
        rows.into_iter().flatten().map(|(row, coroutine)| {
            let (number, program) =
                (usize::from(coroutine.task), &self.rules.ability(coroutine.ability).program);
            let label =
                program.labels.get(number).filter(|_| coroutine.stage() != Coroutine::PARKED);
            let main = self.main_of(row);
            RunningTask {
                ability: coroutine.ability,
                task: label.map(|label| (number, label.as_str())),
                wakes: Some(coroutine.wakes).filter(|&wakes| wakes != NEVER),
                target: Entity::from_bits(self.slot(main, Slot::TARGET)),
                point: self.point(main, Slot::POINT),
            }
        })
    }

    /// The orders that wait in a unit's queue, next first.
    pub fn queued_orders(&self, entity: Entity) -> impl Iterator<Item = QueuedOrder> {
        let rows = self.is_active(entity).then(|| self.state.orders.of(entity.index));
        let queued = rows.into_iter().flatten().filter(|(_, order)| order.is_queued());
        queued.map(|(_, order)| QueuedOrder {
            ability: order.ability,
            target: order.intent().target,
            value: order.value,
        })
    }

    fn cooldown_ticks(&self, index: u32, ability: AbilityId) -> Option<(u32, u32)> {
        let tags = &self.rules.effect(self.rules.ability_def(ability).cooldown?).def.granted_tags;
        let effects = self.state.effects.of(index).map(|(_, row)| row);
        let blocking = effects
            .filter(|row| row.is_running() && self.rules.effect(row.effect).granted.has_any(tags));
        let last = blocking.max_by_key(|row| row.ends)?;
        Some((last.ends.saturating_sub(self.now), last.ends.saturating_sub(last.started)))
    }
}
