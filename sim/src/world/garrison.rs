//! Units inside units. A passenger is dormant until it is put out again.

use super::state::EntityRow;
use super::{World, WorldMut};
use crate::{Entity, Fx, record};

record! {
    /// It belongs to the carrier.
    pub(crate) struct Berth {
        pub owner: u32,
        pub order: u32,
        pub passenger: Entity,
    }
}

impl World {
    /// Who is inside a unit, in the order that they came.
    pub fn passengers(&self, carrier: Entity) -> impl Iterator<Item = Entity> {
        let berths = self.is_alive(carrier).then(|| self.state.berths.of(carrier.index));
        let is_inside = |&passenger: &Entity| {
            self.row_of(passenger).is_some_and(|row| row.life == EntityRow::DORMANT)
        };
        berths.into_iter().flatten().map(|(_, berth)| berth.passenger).filter(is_inside)
    }
}

impl WorldMut<'_> {
    /// Takes a unit in, if both are on the map and the carrier's `Capacity` has room.
    pub(crate) fn board(&mut self, index: u32, passenger: Entity) {
        let carrier = self.handle(index);
        let capacity =
            self.rules.compiled.known.capacity.map_or(Fx::ZERO, |id| self.current(index, id));
        let has_room = (self.passengers(carrier).count() as i32) < capacity.to_int();
        if has_room && self.is_on_map(passenger) && passenger != carrier && self.is_active(carrier)
        {
            self.state.berths.remove_where(index, |berth| berth.passenger == passenger);
            self.state.berths.add(index, Berth { passenger, ..Berth::default() });
            self.set_enabled(passenger.index, false);
        }
    }

    /// Puts every passenger out where the carrier stands, or fell.
    pub(crate) fn unload(&mut self, index: u32) {
        while let Some(row) = self.state.berths.lists.first(index) {
            let passenger = self.state.berths.remove(row).passenger;
            if self.is_alive(passenger) && !self.is_active(passenger) {
                self.set_position(passenger, self.state.positions.get(index));
                self.set_enabled(passenger.index, true);
            }
        }
    }
}
