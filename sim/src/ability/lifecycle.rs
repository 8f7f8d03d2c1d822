//! How abilities end, and what starts when they have.

use std::mem;

use smallvec::SmallVec;

use super::interpreter::Stop;
use super::receipts::RUNNING;
use crate::rules::{AbilityId, Grant};
use crate::store::NO_ROW;
use crate::world::state::{Coroutine, EntityRow};
use crate::{Event, WorldMut};

impl WorldMut<'_> {
    /// Asks for a look at the entity's interruptions, queued orders and passives.
    #[inline]
    pub(crate) fn unsettle(&mut self, index: u32) {
        self.pending.unsettled.insert(index);
        self.derived.awake.insert(index);
    }

    #[inline]
    pub(crate) fn settle_all(&mut self) {
        if self.pending.unsettled.is_drained() {
            return;
        }
        let mut entities = mem::take(&mut self.derived.roll_call);
        self.pending.unsettled.drain_into(&mut entities);
        let mut passives = Vec::new();
        for index in entities.drain(..) {
            self.refuel();
            self.stop_and_resume(index);
            passives.extend(self.idle_passives(index).into_iter().map(|grant| (index, grant)));
        }
        // Kind by kind, so that the rows of sleepers are not hashed along with busy neighbours.
        passives.sort_by_key(|&(_, grant)| grant.ability);
        for (index, grant) in passives {
            self.refuel();
            self.start_passive(index, grant);
        }
        self.derived.roll_call = entities;
    }

    /// Stops what the entity may no longer do, and starts what has been waiting.
    pub(super) fn settle(&mut self, index: u32) {
        self.stop_and_resume(index);
        self.idle_passives(index).into_iter().for_each(|grant| self.start_passive(index, grant));
    }

    fn stop_and_resume(&mut self, index: u32) {
        let rules = self.rules;
        self.end_unsupported_effects(index);
        if self.entity_row(index).life != EntityRow::ACTIVE {
            return;
        }
        let mains = self.state.coroutines.of(index).filter(|(_, row)| row.owns_tags());
        let must_stop: SmallVec<[AbilityId; 4]> = (mains.map(|(_, row)| row.ability))
            .filter(|&id| {
                let def = rules.ability_def(id);
                def.interrupted_by_tags.iter().any(|&tag| self.holds(index, tag))
                    || self.grants(index).all(|grant| grant.ability != id)
            })
            .collect();
        if !must_stop.is_empty() {
            self.cancel_abilities(index, |id| must_stop.contains(&id));
        }
        self.start_waiting_orders(index);
    }

    fn idle_passives(&self, index: u32) -> SmallVec<[Grant; 4]> {
        let is_idle = |grant: &Grant| {
            self.rules.ability_def(grant.ability).passive
                && self.running(index, grant.ability).is_none()
        };
        self.grants(index).filter(is_idle).collect()
    }

    fn start_passive(&mut self, index: u32, grant: Grant) {
        if self.entity_row(index).life == EntityRow::ACTIVE
            && self.check_tags(index, grant.ability).is_ok()
        {
            self.commit(&self.idle_frame(index, grant), None);
        }
    }

    /// Cancels those of the entity's running abilities that pass.
    pub(crate) fn cancel_abilities(&mut self, index: u32, test: impl Fn(AbilityId) -> bool) {
        let mains = self.state.coroutines.of(index).filter(|(_, row)| row.owns_tags());
        let doomed: SmallVec<[AbilityId; 4]> =
            mains.map(|(_, row)| row.ability).filter(|&id| test(id)).collect();
        for ability in doomed {
            // An earlier one's clean-up may have stopped this one.
            if let Some(main) = self.running(index, ability) {
                self.end_ability(main, true);
            }
        }
        if self.entity_row(index).life != EntityRow::ACTIVE {
            while let Some(orphan) = self.state.coroutines.find(index, |row| row.race != 0) {
                self.remove_coroutine(orphan);
            }
        }
    }

    /// The ability has run its last task.
    pub(super) fn complete(&mut self, main: u32) {
        if self.rules.ability_def(self.state.coroutines.get(main).ability).passive {
            self.stop_branches(main);
            self.halt(main, Coroutine::PARKED);
        } else {
            self.end_ability(main, false);
        }
    }

    /// A passive is parked instead, or it would start again and run away on every tick.
    pub(super) fn stop_runaway(&mut self, main: u32) {
        let Coroutine { owner, ability, .. } = *self.state.coroutines.get(main);
        let entity = self.handle(owner);
        self.events.push(Event::Runaway { entity, ability });
        if self.rules.ability_def(ability).passive {
            self.complete(main)
        } else {
            self.end_ability(main, true)
        }
    }

    /// With no fuel, clean-up can start nothing new, so this ends.
    pub(super) fn stop_runaways(&mut self, index: u32) {
        while let Some(row) = self.due_coroutine(index) {
            self.stop_runaway(self.main_of(row));
        }
    }

    fn end_ability(&mut self, main: u32, cancelled: bool) {
        let coroutine = *self.state.coroutines.get(main);
        if coroutine.stage() == Coroutine::ENDING {
            return;
        }
        let (index, id) = (coroutine.owner, coroutine.ability);
        let ability = self.rules.ability(id);
        self.stop_branches(main);
        self.halt(main, Coroutine::ENDING);
        self.drop_tags(index, &ability.owned);

        let clean_up = if cancelled { ability.program.on_cancel } else { ability.program.on_end };
        // The clean-up may stop the coroutine that it interrupts, which must then not go on.
        let interrupted = mem::replace(&mut self.pending.turn.running, main);
        let before = self.state.coroutines.column.get(interrupted);
        let stop = self.run_from(main, clean_up, &self.frame_of_coroutine(main));
        let entity = self.handle(index);
        if stop == Stop::OutOfFuel {
            self.events.push(Event::Runaway { entity, ability: id });
        }

        self.state.picks.remove_where(index, |pick| pick.ability == id);
        self.settle_receipts(index, id, RUNNING, cancelled);
        self.remove_coroutine(main);
        let is_intact =
            interrupted != main && self.state.coroutines.column.get(interrupted) == before;
        self.pending.turn.running = if is_intact { interrupted } else { NO_ROW };

        self.events.push(Event::AbilityEnded { entity, ability: id, cancelled });
        self.unsettle(index);
    }

    fn stop_branches(&mut self, main: u32) {
        let Coroutine { owner, ability, .. } = *self.state.coroutines.get(main);
        let mut next = self.state.coroutines.lists.first(owner);
        while let Some(row) = next {
            next = self.state.coroutines.lists.after(row);
            if row != main && self.state.coroutines.get(row).ability == ability {
                self.remove_coroutine(row);
            }
        }
    }
}
