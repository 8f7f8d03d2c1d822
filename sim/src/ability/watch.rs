//! Looks out for targets on behalf of the coroutines that wait for one.

use std::mem;

use crate::rules::{Shape, Watch};
use crate::store::BitSet;
use crate::workers::share;
use crate::world::state::Coroutine;
use crate::world::{Area, Asker, Frame};
use crate::{Entity, World, WorldMut};

/// How often a unit that waits for a target looks for one.
pub const SCAN_INTERVAL_TICKS: u32 = 8;

const SCANS_WORTH_SHARING: usize = 512;

impl World {
    #[inline]
    pub(super) fn look_out(&self, frame: &Frame, watch: &Watch) -> Option<Entity> {
        let asker = Asker { index: frame.source.index, team: self.team_of(frame.player) };
        let shape = Shape::Circle(self.scope(frame).number(&watch.range));
        self.nearest_in(&Area {
            line_of_sight: watch.line_of_sight,
            must_be_seen: true,
            likely: if watch.for_change { self.watched(frame, watch) } else { Entity::NONE },
            condition: watch.condition.as_ref().map(|condition| (frame, condition)),
            ..Area::new(self.state.positions.get(asker.index), shape, &watch.filter, asker)
        })
    }

    /// What ends this coroutine's wait, if anything does.
    #[inline]
    fn sighting(&self, row: u32) -> Option<Entity> {
        let coroutine = self.state.coroutines.get(row);
        let (_, watch) = self.rules.ability(coroutine.ability).program.watch_at(coroutine.task)?;
        let frame = self.frame_of_coroutine(self.main_of(row));
        let found = self.look_out(&frame, watch);
        if !watch.for_change {
            return found;
        }
        Some(found.unwrap_or_default()).filter(|&found| found != self.watched(&frame, watch))
    }

    /// What the look-out found last.
    #[inline]
    fn watched(&self, frame: &Frame, watch: &Watch) -> Entity {
        Entity::from_bits(self.slot(frame.coroutine, watch.into))
    }
}

impl WorldMut<'_> {
    /// The set that a sleeping coroutine belongs in, if it keeps a look-out.
    #[inline]
    pub(super) fn watchers_for(&mut self, coroutine: &Coroutine) -> Option<&mut BitSet> {
        self.rules.ability(coroutine.ability).program.steps[usize::from(coroutine.task)].watch?;
        // Neighbours in a row look on the same tick, since they share cache lines.
        let slot = self.entity_row(coroutine.owner).ordinal / 16 % SCAN_INTERVAL_TICKS;
        Some(&mut self.derived.watchers[slot as usize])
    }

    #[inline]
    pub(super) fn scan_for_targets(&mut self) {
        if self.derived.watchers[(self.now % SCAN_INTERVAL_TICKS) as usize].iter().next().is_some()
        {
            self.scan();
        }
    }

    /// Out of line, since in a small match most ticks have nobody to look.
    #[inline(never)]
    fn scan(&mut self) {
        let (mut rows, mut jobs) =
            (mem::take(&mut self.derived.roll_call), mem::take(&mut self.derived.sightings));
        rows.extend(self.derived.watchers[(self.now % SCAN_INTERVAL_TICKS) as usize].iter());
        let count = self.workers.job_count(rows.len(), SCANS_WORTH_SHARING);
        jobs.resize_with(count.max(jobs.len()), Vec::new);
        let world = &*self.world;
        world.workers.run(&mut jobs[..count], |number, sightings| {
            let rows = share(&rows, number, count);
            for (at, &row) in rows.iter().enumerate() {
                world.look_ahead_to_scans(&rows[at..]);
                sightings.extend(world.sighting(row).map(|found| (row, found)));
            }
        });
        rows.clear();
        rows.extend(jobs[..count].iter().flatten().map(|&(row, _)| row));
        for (number, (row, found)) in
            jobs[..count].iter_mut().flat_map(|job| job.drain(..)).enumerate()
        {
            self.look_ahead_to_wakings(&rows[number..]);
            let Coroutine { ability, task, .. } = *self.state.coroutines.get(row);
            let Some((at, watch)) = self.rules.ability(ability).program.watch_at(task) else {
                continue;
            };
            self.set_slot(self.main_of(row), watch.into, found.to_bits());
            self.wake(row);
            self.state.coroutines.column.update(row, |coroutine| coroutine.task = at);
        }
        rows.clear();
        (self.derived.roll_call, self.derived.sightings) = (rows, jobs);
    }
}
