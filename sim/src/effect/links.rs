//! Effects that follow from others: a unit's on its commander (supply, prerequisites), and a
//! commander's on its units (research).

use smallvec::SmallVec;

use crate::resolve::Deed;
use crate::rules::{EffectId, EffectMatch, Id, Policy};
use crate::world::state::{EffectRow, EntityRow, NO_PLAYER};
use crate::{Entity, WorldMut};

impl WorldMut<'_> {
    /// Gives a new unit its player's research, and its commander the unit's effects.
    pub(crate) fn link_to_commander(&mut self, unit: Entity) {
        let (rules, row) = (self.rules, *self.entity_row(unit.index));
        if row.player == NO_PLAYER || self.is_commander(unit.index) {
            return;
        }
        let commander = self.commander(row.player);
        if rules.compiled.has_unit_effects {
            let running =
                self.state.effects.of(commander.index).filter(|(_, row)| row.is_running());
            let research: SmallVec<[EffectId; 8]> =
                running.filter_map(|(_, row)| rules.effect(row.effect).def.unit_effect).collect();
            research
                .into_iter()
                .for_each(|effect| _ = self.apply_effect(commander, unit, effect, &[]));
        }
        for &id in &rules.definitions().controllers[row.controller.index()].commander_effects {
            // A scenario without an economy must not pay for a row for each unit.
            let effect = rules.effect(id);
            let attributes =
                effect.standing.iter().chain(&effect.executed).map(|modifier| modifier.attribute);
            let is_only_numbers = effect.def.granted_tags.is_empty()
                && effect.def.granted_abilities.is_empty()
                && effect.def.unit_effect.is_none();
            if !is_only_numbers
                || attributes.into_iter().any(|id| self.has_attribute(commander.index, id))
            {
                self.apply_effect(unit, commander, id, &[]);
            }
        }
    }

    pub(crate) fn unlink_from_commander(&mut self, unit: Entity) {
        let row = *self.entity_row(unit.index);
        for &effect in
            &self.rules.definitions().controllers[row.controller.index()].commander_effects
        {
            // A merged effect knows only the first of its sources.
            let is_merged = self.rules.effect(effect).def.policy == Policy::Merge;
            let which =
                if is_merged { EffectMatch::Class(effect) } else { EffectMatch::Own(effect) };
            self.remove_effects_from(self.commander(row.player), which, Some(1), unit);
        }
    }

    /// Passes the start or the end of a commander's effect on to the units that it has now.
    #[inline(always)]
    pub(super) fn pass_on_to_units(&mut self, active: &EffectRow, has_begun: bool) {
        if self.is_commander(active.owner)
            && let Some(effect) = self.rules.effect(active.effect).def.unit_effect
        {
            self.tell_units(active, effect, has_begun);
        }
    }

    fn tell_units(&mut self, active: &EffectRow, effect: EffectId, has_begun: bool) {
        let (commander, player) = (self.handle(active.owner), self.entity_row(active.owner).player);
        for index in
            self.rules.setup().players.len() as u32..self.state.entities.rows().len() as u32
        {
            let (row, unit) = (self.entity_row(index), self.handle(index));
            if row.player != player || row.life == EntityRow::DEAD {
                continue;
            }
            if has_begun {
                self.queue_effect(commander, unit, effect, &[]);
            } else {
                self.enqueue(
                    commander,
                    unit,
                    Deed::Remove(EffectMatch::Own(effect), Some(1), commander),
                );
            }
        }
    }
}
