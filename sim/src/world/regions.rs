//! Standing zones: whoever is inside one has its effect.

use super::{Area, WorldMut};
use crate::Entity;
use crate::rules::EffectMatch;

impl WorldMut<'_> {
    #[inline(always)]
    pub(crate) fn update_regions(&mut self) {
        if !self.rules.setup().regions.is_empty() {
            self.recount_occupants();
        }
    }

    fn recount_occupants(&mut self) {
        for (number, region) in self.rules.setup().regions.iter().enumerate() {
            let area = Area::new(
                region.origin,
                region.shape.clone(),
                &region.filter,
                self.asker_for(region.player),
            );
            let found = self.all_in(&area, region.max_occupants);
            let mut inside: Vec<u32> = found.iter().map(|entity| entity.index).collect();
            inside.sort_unstable();
            for index in std::mem::take(&mut self.derived.occupants[number]) {
                if inside.binary_search(&index).is_err() {
                    self.remove_effects(
                        self.handle(index),
                        EffectMatch::Class(region.effect),
                        None,
                    );
                }
            }
            for &index in &inside {
                let entity = self.handle(index);
                if self.stacks_of(entity, region.effect) == 0 {
                    self.apply_effect(Entity::NONE, entity, region.effect, &[]);
                }
            }
            self.derived.occupants[number] = inside;
        }
    }

    pub(super) fn derive_occupants(&mut self) {
        let world = &mut *self.world;
        for (region, occupants) in
            self.rules.setup().regions.iter().zip(&mut world.derived.occupants)
        {
            let holders = world.state.effects.iter().filter(|(_, row)| row.effect == region.effect);
            occupants.extend(holders.map(|(_, row)| row.owner));
            occupants.sort_unstable();
        }
    }
}
