//! The units that abilities create.
//!
//! Invariant: what was paid for a unit is spent if and only if the unit appears, whatever becomes
//! of its maker in the meantime.

use std::mem;

use super::Receipt;
use super::receipts::RUNNING;
use crate::resolve::MAX_WAITING;
use crate::rules::compiled::Notice;
use crate::rules::{AbilityId, ControllerId};
use crate::world::Frame;
use crate::{AbilityRef, Entity, Fx, Vec2, WorldMut};

/// A unit that is to appear in Resolve.
pub(crate) struct Birth {
    maker: Entity,
    controller: ControllerId,
    at: Vec2,
    first_ability: Option<AbilityId>,
    paid: Vec<Receipt>,
}

impl WorldMut<'_> {
    pub(super) fn enqueue_birth(
        &mut self,
        frame: &Frame,
        controller: ControllerId,
        at: Vec2,
        first_ability: Option<AbilityId>,
    ) {
        if self.pending.births.len() < MAX_WAITING {
            let (maker, paid) =
                (frame.source, self.take_receipts(frame.source.index, frame.ability));
            self.pending.births.push(Birth { maker, controller, at, first_ability, paid });
        }
    }

    /// Two who build on one site get it by their tie keys, not by their seats.
    #[inline(never)]
    pub(crate) fn give_birth(&mut self) {
        let mut births = mem::take(&mut self.pending.births);
        births.sort_by_key(|birth| self.tie_key(birth.maker.index));
        for Birth { maker, controller, at, first_ability, paid } in births {
            let child = self.spawn(&controller.into(), self.player_of(maker), at);
            if child.is_none() {
                paid.iter().for_each(|receipt| self.refund(receipt));
            } else if let Some(ability) = first_ability {
                self.refuel();
                self.activate_for_task(child.index, AbilityRef::Id(ability), Default::default());
                if self.rules.ability_def(ability).refundable && self.is_running(child, ability) {
                    for receipt in paid.into_iter().filter(Receipt::is_commanders) {
                        self.state
                            .receipts
                            .add(child.index, Receipt { ability, ticket: RUNNING, ..receipt });
                    }
                }
            }
            self.notify(maker, Notice::Spawned, child, Fx::ZERO);
        }
    }
}
