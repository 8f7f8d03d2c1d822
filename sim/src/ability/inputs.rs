//! Input actions: the action sets that let them through, and the buffer that forgives early ones.

use smallvec::SmallVec;

use super::Intent;
use crate::rules::{AbilityId, ActionSetDef, Id, InputBuffer, InputId};
use crate::world::state::Order;
use crate::{AbilityRef, Entity, Refusal, Vec2, World, WorldMut};

impl World {
    /// The entity's action sets that are on, as indexes into the rules' list, highest first.
    pub fn active_action_sets(&self, entity: Entity) -> impl Iterator<Item = usize> {
        let all = &self.rules.definitions().action_sets;
        let controller =
            self.controller_of(entity).map(|id| &self.rules.definitions().controllers[id.index()]);
        let has = |tag| self.has_tag(entity, tag);
        let is_allowed = |set: &ActionSetDef| {
            set.required_tags.iter().copied().all(has) && !set.blocked_tags.iter().copied().any(has)
        };
        let own = controller.into_iter().flat_map(|controller| &controller.action_sets).copied();
        let mut active: SmallVec<[usize; 4]> = own.filter(|&set| is_allowed(&all[set])).collect();
        let exclusive =
            active.iter().filter(|&&set| all[set].exclusive).map(|&set| all[set].priority).max();
        active.retain(|set| all[*set].exclusive || Some(all[*set].priority) > exclusive);
        active.sort_by_key(|&set| std::cmp::Reverse(all[set].priority));
        active.into_iter()
    }

    /// If the input reaches the entity, the buffer of the set that owns it.
    pub(super) fn action_set_for(&self, index: u32, input: InputId) -> Option<Option<InputBuffer>> {
        let definitions = self.rules.definitions();
        if definitions.controllers[self.entity_row(index).controller.index()].action_sets.is_empty()
        {
            return Some(None);
        }
        let mut sets =
            self.active_action_sets(self.handle(index)).map(|set| &definitions.action_sets[set]);
        sets.find(|set| set.actions.contains(&input)).map(|set| set.buffer)
    }
}

impl WorldMut<'_> {
    pub(super) fn press(
        &mut self,
        index: u32,
        input: InputId,
        intent: Intent,
        offset: Vec2,
    ) -> Result<(), Refusal> {
        let buffer = self.action_set_for(index, input).ok_or(Refusal::InputInactive)?;
        match (self.order_now(index, AbilityRef::Input(input), intent, offset), buffer) {
            (Err(reason), Some(buffer)) if may_soon_pass(reason) => {
                self.drop_stale_inputs(index);
                let buffered = self.state.orders.of(index).filter(|(_, order)| !order.is_queued());
                if buffered.count() >= buffer.max_inputs as usize {
                    let oldest = self.state.orders.find(index, |order| !order.is_queued());
                    oldest.map(|row| self.state.orders.remove(row));
                }
                let expires = self.now + self.rules.ticks(buffer.window_seconds);
                self.state.orders.add(index, Order::new(AbilityId(input.0), intent, expires));
                Ok(())
            }
            (result, _) => result,
        }
    }

    /// Tries the buffered inputs, oldest first. The first to start an ability empties the buffer.
    pub(super) fn drain_input_buffer(&mut self, index: u32) {
        self.drop_stale_inputs(index);
        let buffered: SmallVec<[Order; 4]> = self
            .state
            .orders
            .of(index)
            .map(|(_, order)| *order)
            .filter(|order| !order.is_queued())
            .collect();
        for order in buffered {
            let input = InputId(order.ability.0);
            if self.action_set_for(index, input).is_some()
                && self
                    .order_now(index, AbilityRef::Input(input), order.intent(), Vec2::ZERO)
                    .is_ok()
            {
                self.state.orders.remove_where(index, |order| !order.is_queued());
                if order.is_released != 0 {
                    self.release_matching(index, AbilityRef::Input(input));
                }
                return;
            }
        }
    }

    /// Notes that a button came up while its presses wait, and says whether any does.
    pub(super) fn release_buffered(&mut self, index: u32, wanted: AbilityRef) -> bool {
        let AbilityRef::Input(input) = wanted else { return false };
        self.drop_stale_inputs(index);
        let is_held = |order: &Order| {
            !order.is_queued() && order.ability.0 == input.0 && order.is_released == 0
        };
        let mut was_held = false;
        while let Some(row) = self.state.orders.find(index, is_held) {
            self.state.orders.column.update(row, |order| order.is_released = 1);
            was_held = true;
        }
        was_held
    }

    fn drop_stale_inputs(&mut self, index: u32) {
        let now = self.now;
        self.state.orders.remove_where(index, |order| order.expires <= now);
    }
}

/// Whether a change of tags, or the end of an ability, could lift the refusal.
fn may_soon_pass(reason: Refusal) -> bool {
    matches!(
        reason,
        Refusal::AlreadyActive
            | Refusal::MissingTag(_)
            | Refusal::BlockedByTag(_)
            | Refusal::BlockedByAbility(_)
            | Refusal::Cooldown
            | Refusal::ConditionFailed
            | Refusal::AtLimit(_)
    )
}
