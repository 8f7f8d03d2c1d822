//! Which abilities an entity has: its controller's, its effects', and those given for good.

use crate::rules::{AbilityId, Grant, Id, InputId};
use crate::world::state::{GrantRow, NO_INPUT};
use crate::{AbilityRef, Entity, World, WorldMut};

impl World {
    /// An entity's abilities. One that it has from several sources comes once for each.
    pub(super) fn grants(&self, index: u32) -> impl Iterator<Item = Grant> {
        let rules = &*self.rules;
        let innate =
            &rules.definitions().controllers[self.entity_row(index).controller.index()].abilities;
        let effects = self.state.effects.of(index).filter(|(_, row)| row.is_running());
        let lent = effects.flat_map(|(_, row)| &rules.effect(row.effect).def.granted_abilities);
        let rows = self.state.grants.of(index).map(|(_, row)| row);
        let given = rows.clone().filter(|row| row.level != 0).map(|row| Grant {
            ability: row.ability,
            level: row.level as u8,
            input: Some(InputId(row.input)).filter(|input| input.0 != NO_INPUT),
        });
        // A row replaces any other grant of its ability, be it to raise its level or to revoke it.
        let has_no_row = move |grant: &Grant| rows.clone().all(|row| row.ability != grant.ability);
        innate.iter().chain(lent).copied().filter(has_no_row).chain(given)
    }

    /// Those of an entity's abilities that a command could mean.
    pub(super) fn grants_matching(
        &self,
        index: u32,
        wanted: AbilityRef,
    ) -> impl Iterator<Item = Grant> {
        self.grants(index).filter(move |grant| {
            !self.rules.ability_def(grant.ability).passive
                && match wanted {
                    AbilityRef::Id(id) => grant.ability == id,
                    AbilityRef::Tag(tag) => self.rules.ability(grant.ability).tags.has(tag),
                    AbilityRef::Input(input) => grant.input == Some(input),
                }
        })
    }
}

impl WorldMut<'_> {
    /// Gives an entity an ability for good, in place of any grant of it that it has.
    pub fn grant(&mut self, entity: Entity, grant: Grant) {
        let input = grant.input.map_or(NO_INPUT, |input| input.0);
        self.record_grant(entity, grant.ability, input, grant.level.max(1).into());
    }

    /// Takes an ability away until it is granted for good again. If it is running, it is
    /// cancelled within the tick.
    pub fn revoke(&mut self, entity: Entity, ability: AbilityId) {
        self.record_grant(entity, ability, NO_INPUT, 0);
    }

    fn record_grant(&mut self, entity: Entity, ability: AbilityId, input: u16, level: u32) {
        if self.is_alive(entity) {
            self.state.grants.remove_where(entity.index, |row| row.ability == ability);
            self.state
                .grants
                .add(entity.index, GrantRow { ability, input, level, ..GrantRow::default() });
            self.unsettle(entity.index);
        }
    }
}
