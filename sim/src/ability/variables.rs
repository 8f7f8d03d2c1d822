//! A running ability's variables, which lie beside its main coroutine.

use crate::rules::Slot;
use crate::{Fx, Vec2, World, WorldMut};

impl World {
    #[inline(always)]
    pub(crate) fn slot(&self, main: u32, slot: Slot) -> u64 {
        self.state.variables[usize::from(slot.0)].get(main)
    }

    /// A point takes two slots.
    #[inline]
    pub(crate) fn point(&self, main: u32, Slot(first): Slot) -> Vec2 {
        let [x, y] = [first, first + 1].map(|at| Fx::from_bits(self.slot(main, Slot(at)) as i64));
        Vec2 { x, y }
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(crate) fn set_slot(&mut self, main: u32, slot: Slot, bits: u64) {
        self.state.variables[usize::from(slot.0)].set(main, bits);
    }

    pub(super) fn set_point(&mut self, main: u32, slot: Slot, point: Vec2) {
        self.set_slot(main, slot, point.x.to_bits() as u64);
        self.set_slot(main, Slot(slot.0 + 1), point.y.to_bits() as u64);
    }
}
