//! Looks out for targets on behalf of the coroutines that wait for one.

use std::mem;

use crate::rules::{Shape, Until, Watch};
use crate::workers::share;
use crate::world::Area;
use crate::{Entity, Fx, World, WorldMut};

/// How often a unit that waits for a target looks for one.
pub const SCAN_INTERVAL_TICKS: u32 = 8;

const SCANS_WORTH_SHARING: usize = 512;

/// Four neighbours in a row look on the same tick, since they share cache lines.
#[inline]
pub(super) fn scan_slot(ordinal: u32) -> usize {
    (ordinal / 4 % SCAN_INTERVAL_TICKS) as usize
}

impl World {
    #[inline]
    pub(super) fn look_out(&self, index: u32, watch: &Watch, range: Fx) -> Option<Entity> {
        self.nearest_in(&Area {
            centre: self.state.positions.get(index),
            shape: Shape::Circle(range),
            filter: &watch.filter,
            line_of_sight: false,
            asker: self.asker(self.handle(index)),
        })
    }

    /// What ends this coroutine's wait, if anything does.
    #[inline]
    fn sighting(&self, row: u32) -> Option<Entity> {
        let coroutine = self.state.coroutines.get(row);
        let Until::Target(watch) = &self.rules.wait_of(coroutine).until else { return None };
        let found = self.look_out(coroutine.owner, watch, coroutine.operand);
        if !watch.for_change {
            return found;
        }
        let known = self.state.variables[usize::from(watch.into.0)].get(self.main_of(row));
        Some(found.unwrap_or_default()).filter(|found| found.to_bits() != known)
    }
}

impl WorldMut<'_> {
    #[inline]
    pub(super) fn scan_for_targets(&mut self) {
        let (mut rows, mut jobs) =
            (mem::take(&mut self.derived.roll_call), mem::take(&mut self.derived.sightings));
        rows.extend(self.derived.watchers[(self.now % SCAN_INTERVAL_TICKS) as usize].iter());
        let count = if rows.is_empty() {
            0
        } else {
            self.workers.job_count(rows.len(), SCANS_WORTH_SHARING)
        };
        jobs.resize_with(count.max(jobs.len()), Vec::new);
        let world = &*self.world;
        world.workers.run(&mut jobs[..count], |number, sightings| {
            let rows = share(&rows, number, count).iter();
            sightings.extend(rows.filter_map(|&row| Some((row, world.sighting(row)?))));
        });
        for (row, found) in jobs[..count].iter_mut().flat_map(|sightings| sightings.drain(..)) {
            if let Until::Target(watch) = &self.rules.wait_of(self.state.coroutines.get(row)).until
            {
                self.set_slot(self.main_of(row), watch.into, found.to_bits());
            }
            self.wake(row);
        }
        rows.clear();
        (self.derived.roll_call, self.derived.sightings) = (rows, jobs);
    }
}
