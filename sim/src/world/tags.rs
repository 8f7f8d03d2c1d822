//! The tags that entities have.
//!
//! Invariant: an entity's bit set is the union of its controller's tags and those of its running
//! effects and abilities, ancestors included. Counts are never stored, so none can go negative.

use super::state::{Coroutine, EntityRow};
use super::{World, WorldMut};

use crate::rules::tag::TagMask;
use crate::rules::{Id, TagId, Until};
use crate::store::ones;
use crate::{Entity, Event};

impl Coroutine {
    pub(crate) fn owns_tags(&self) -> bool {
        self.race == 0 && self.stage() != Self::ENDING
    }
}

impl World {
    /// Whether the entity has the tag or one below it. For a relative tag, see [`Self::relation`].
    pub fn has_tag(&self, entity: Entity, tag: TagId) -> bool {
        let is_known = tag.index() < self.rules.names().tags.len();
        is_known && self.row_of(entity).is_some() && self.holds(entity.index, tag)
    }

    /// How many times the entity has been granted exactly this tag.
    pub fn tag_count(&self, entity: Entity, tag: TagId) -> u32 {
        self.grants_of_tags(entity).filter(|&granted| granted == tag).count() as u32
    }

    /// The tags that the entity has been granted, each once, in id order, without their ancestors.
    pub fn tags(&self, entity: Entity) -> impl Iterator<Item = TagId> {
        let mut tags: Vec<TagId> = self.grants_of_tags(entity).collect();
        tags.sort_unstable();
        tags.dedup();
        tags.into_iter()
    }

    #[inline]
    pub(crate) fn holds(&self, index: u32, tag: TagId) -> bool {
        self.tag_word(index, tag.index() / 64) >> (tag.0 % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn tag_word(&self, index: u32, at: usize) -> u64 {
        self.derived.sheets.tags(index, at)
    }

    fn grants_of_tags(&self, entity: Entity) -> impl Iterator<Item = TagId> {
        let (rules, known) = (&*self.rules, &self.rules.compiled.known);
        self.row_of(entity).into_iter().flat_map(move |row| {
            let innate = &rules.definitions().controllers[row.controller.index()].tags;
            let effects = self.state.effects.of(entity.index).filter(|(_, row)| row.is_running());
            let abilities =
                self.state.coroutines.of(entity.index).filter(|(_, row)| row.owns_tags());
            (innate.iter().filter(move |&&tag| Some(tag) != known.alive))
                .chain(if row.life == EntityRow::DEAD { &known.dead } else { &known.alive })
                .chain(effects.flat_map(|(_, row)| &rules.effect(row.effect).def.granted_tags))
                .chain(abilities.flat_map(|(_, row)| &rules.ability_def(row.ability).owned_tags))
                .copied()
        })
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(crate) fn add_tags(&mut self, index: u32, mask: &TagMask) {
        for (at, bits) in mask.words() {
            self.store_tag_word(index, at, self.tag_word(index, at) | bits);
        }
    }

    /// Takes away those of the tags that nothing else still grants.
    #[inline]
    pub(crate) fn drop_tags(&mut self, index: u32, mask: &TagMask) {
        let rules = self.rules;
        for (at, bits) in mask.words() {
            let mut lost = bits & !self.entity_row(index).innate_tags(rules)[at];
            if lost & rules.compiled.ability_owned_tags[at] != 0 {
                for (_, row) in self.state.coroutines.of(index).filter(|(_, row)| row.owns_tags()) {
                    lost &= !rules.ability(row.ability).owned.word(at);
                }
            }
            for (_, row) in self.state.effects.of(index).filter(|(_, row)| row.is_running()) {
                lost &= !rules.effect(row.effect).granted.word(at);
                if lost == 0 {
                    break;
                }
            }
            self.store_tag_word(index, at, self.tag_word(index, at) & !lost);
        }
    }

    pub(crate) fn store_tag_word(&mut self, index: u32, at: usize, new: u64) {
        let compiled = &self.rules.compiled;
        let old = std::mem::replace(self.derived.sheets.tags_mut(index, at), new);
        if old == new {
            return;
        }
        self.pending.turn.remember_tags(index, at, old, new);
        self.derived.is_verdict_due |= self.is_commander(index);
        let entity = self.handle(index);
        for bit in ones(old ^ new) {
            let (tag, present) = (TagId::from_index(at * 64 + bit), new >> bit & 1 != 0);
            self.events.push(Event::TagChanged { entity, tag, present });
        }
        let has = |bits: u64, tag: TagId| tag.index() / 64 == at && bits >> (tag.0 % 64) & 1 != 0;
        self.wake_where(index, old ^ new, |until| match *until {
            Until::TagAdded(tag) => has(new & !old, tag),
            Until::TagRemoved(tag) => has(old & !new, tag),
            _ => false,
        });
        if (old ^ new) & compiled.body_tags[at] != 0 {
            self.refresh_shape(index);
            self.note_viewer(index);
        }
        let has_orders = self.state.orders.lists.first(index).is_some();
        if (old ^ new) & compiled.gating_tags[at] != 0 || has_orders {
            self.unsettle(index);
        }
    }
}
