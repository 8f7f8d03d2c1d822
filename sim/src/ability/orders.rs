//! Each unit's queue of orders. The next starts when the unit runs nothing but passives, and is
//! checked then. It is paid for then too, unless it is refundable.

use super::Intent;
use crate::rules::{AbilityId, Grant};
use crate::store::NEVER;
use crate::world::Frame;
use crate::world::state::Order;
use crate::{AbilityRef, Entity, Origin, Refusal, Target, Vec2, World, WorldMut};

/// The most orders that one unit can have waiting.
pub const MAX_QUEUED_ORDERS: usize = 1024;

impl Order {
    pub(super) fn new(ability: AbilityId, intent: Intent, expires: u32) -> Self {
        let (target, point, has_point) = match intent.target {
            Target::None => (Entity::NONE, Vec2::ZERO, 0),
            Target::Point(point) => (Entity::NONE, point, 1),
            Target::Entity(entity) => (entity, Vec2::ZERO, 0),
        };
        Self { target, point, value: intent.value, expires, ability, has_point, ..Self::default() }
    }

    pub(super) fn intent(&self) -> Intent {
        let target = match self.target {
            _ if self.has_point != 0 => Target::Point(self.point),
            Entity::NONE => Target::None,
            entity => Target::Entity(entity),
        };
        Intent { target, value: self.value }
    }

    pub(super) fn is_queued(&self) -> bool {
        self.expires == NEVER
    }
}

impl World {
    /// Whether the entity is running anything but passives, or has orders waiting.
    pub fn is_busy(&self, entity: Entity) -> bool {
        self.is_active(entity)
            && (self.is_obeying(entity.index)
                || self.state.orders.find(entity.index, Order::is_queued).is_some())
    }

    /// What is paid for now must be allowed now. The rest is checked when its turn comes.
    fn check_for_queue(
        &self,
        index: u32,
        grant: Grant,
        intent: Intent,
    ) -> Result<Frame<'static>, Refusal> {
        let frame = self.aimed_frame(index, grant, intent)?;
        if self.rules.ability_def(grant.ability).refundable {
            self.check_own_tags(index, grant.ability)
                .or_else(|reason| if reason == Refusal::Cooldown { Ok(()) } else { Err(reason) })?;
            self.check_cost(&frame)?;
            self.check_condition(&frame)?;
        }
        Ok(frame)
    }

    fn is_obeying(&self, index: u32) -> bool {
        self.state
            .coroutines
            .find(index, |row| !self.rules.ability_def(row.ability).passive)
            .is_some()
    }
}

impl WorldMut<'_> {
    /// Starts an ability, and drops the queued orders that it would cancel if they were running.
    pub(super) fn order_now(
        &mut self,
        index: u32,
        wanted: AbilityRef,
        intent: Intent,
        offset: Vec2,
    ) -> Result<(), Refusal> {
        let (rules, is_busy) = (self.rules, self.is_busy(self.handle(index)));
        let frame = self.choose(index, wanted, |grant| {
            let intent = self.in_formation(grant, intent, offset);
            if is_busy && rules.ability_def(grant.ability).always_queued {
                self.check_for_queue(index, grant, intent).map(|frame| (frame, Some(intent)))
            } else {
                self.check(index, grant, intent).map(|frame| (frame, None))
            }
        });
        match frame? {
            (frame, Some(intent)) => self.add_order(&frame, intent),
            (frame, None) => {
                let cancelled = &rules.ability_def(frame.ability).cancels_abilities;
                self.drop_orders(index, |_, order| {
                    order.is_queued() && rules.ability(order.ability).tags.has_any(cancelled)
                });
                self.commit(&frame, None);
                Ok(())
            }
        }
    }

    pub(super) fn order_later(
        &mut self,
        index: u32,
        wanted: AbilityRef,
        intent: Intent,
        offset: Vec2,
    ) -> Result<(), Refusal> {
        if !self.is_busy(self.handle(index)) {
            return self.order_now(index, wanted, intent, offset);
        }
        let (frame, intent) = self.choose(index, wanted, |grant| {
            let intent = self.in_formation(grant, intent, offset);
            self.check_for_queue(index, grant, intent).map(|frame| (frame, intent))
        })?;
        self.add_order(&frame, intent)
    }

    fn add_order(&mut self, frame: &Frame, intent: Intent) -> Result<(), Refusal> {
        let index = frame.source.index;
        if !self.state.orders.has_room(index, MAX_QUEUED_ORDERS) {
            return Err(Refusal::QueueFull);
        }
        let row = self.state.orders.add(index, Order::new(frame.ability, intent, NEVER));
        if self.rules.ability_def(frame.ability).refundable {
            self.pay(frame, self.state.orders.get(row).order);
        }
        Ok(())
    }

    /// Takes out the order at a place in the queue, from 1, if it is of the ability named.
    pub(super) fn cancel_queued(
        &mut self,
        index: u32,
        wanted: AbilityRef,
        place: usize,
    ) -> Result<(), Refusal> {
        let mut queue = self.state.orders.of(index).filter(|(_, order)| order.is_queued());
        let is_named = |order: &Order| {
            self.grants_matching(index, wanted).any(|grant| grant.ability == order.ability)
        };
        let row =
            queue.nth(place - 1).filter(|(_, order)| is_named(order)).ok_or(Refusal::NotActive)?.0;
        drop(queue);
        self.drop_orders(index, |other, _| other == row);
        self.unsettle(index);
        Ok(())
    }

    /// An order that is refused when its turn comes is reported, and the next is tried. One that
    /// is only cooling down keeps its place.
    pub(super) fn start_waiting_orders(&mut self, index: u32) {
        if self.state.orders.lists.first(index).is_none() {
            return;
        }
        self.drain_input_buffer(index);
        while !self.is_obeying(index)
            && let Some(row) = self.state.orders.find(index, Order::is_queued)
            && self.check_tags(index, self.state.orders.get(row).ability) != Err(Refusal::Cooldown)
        {
            let order = self.state.orders.remove(row);
            let ability = AbilityRef::Id(order.ability);
            let ticket =
                Some(order.order).filter(|_| self.rules.ability_def(order.ability).refundable);
            let check =
                |grant| self.check_unless_paid(index, grant, order.intent(), ticket.is_some());
            let result =
                self.choose(index, ability, check).map(|frame| self.commit(&frame, ticket));
            if result.is_err() {
                self.settle_receipts(index, order.ability, order.order, true);
            }
            self.report(
                self.entity_row(index).player,
                self.handle(index),
                ability,
                result,
                Origin::Queue,
            );
        }
    }
}
