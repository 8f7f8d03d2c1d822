//! Prefetches for the loops that visit scattered entities.
//!
//! Each step of such a loop follows a chain: entity, its rows, their target. So each link is asked
//! for some steps before the next, which can then be read without waiting.

use super::World;
use crate::prefetch::prefetch;
use crate::store::{Owned, Table};

/// A smaller world stays in the cache by itself.
const WORTH_PREFETCHING: usize = 1500;

impl World {
    /// Before the turn of `entities[0]`.
    #[inline]
    pub(crate) fn look_ahead_to_turns(&self, entities: &[u32]) {
        let (state, derived) = (&self.state, &self.derived);
        self.in_stages(
            entities,
            2,
            |index| {
                self.prefetch_entity(index);
                state.coroutines.lists.prefetch_owner(index);
                self.derived.sleepers.prefetch(index);
                state.effects.lists.prefetch_owner(index);
                derived.movement.prefetch(index);
                derived.space.prefetch_home(index);
            },
            |index| {
                prefetch_first_row(&state.effects, index);
                if let Some(row) = self.prefetch_stirring(index) {
                    state.variables[0].prefetch(row);
                    derived.followers.prefetch_row(row);
                }
                derived.space.prefetch_body(index);
            },
            |index| {
                if let Some(row) = self.first_stirring(index, 0) {
                    self.prefetch_target(row);
                }
            },
        );
    }

    /// Before the effects of `entities[0]` pulse or expire.
    #[inline]
    pub(crate) fn look_ahead_to_timers(&self, entities: &[u32]) {
        let state = &self.state;
        self.in_stages(
            entities,
            3,
            |index| {
                state.entities.prefetch(index);
                self.derived.sheets.prefetch(index);
                state.coroutines.lists.prefetch_owner(index);
                self.derived.sleepers.prefetch(index);
                state.effects.lists.prefetch_owner(index);
            },
            |index| {
                prefetch_first_row(&state.effects, index);
                if let Some(row) = self.prefetch_stirring(index) {
                    self.derived.followers.prefetch_row(row);
                }
            },
            |index| {
                if let Some(row) = self.first_stirring(index, 0) {
                    self.derived
                        .followers
                        .prefetch_neighbours(state.coroutines.get(row).bound_to, row);
                }
            },
        );
    }

    /// Before `coroutines[0]` is woken.
    #[inline]
    pub(crate) fn look_ahead_to_wakings(&self, coroutines: &[u32]) {
        let (state, derived) = (&self.state, &self.derived);
        self.in_stages(
            coroutines,
            3,
            |row| {
                state.coroutines.column.prefetch(row);
                state.variables[0].prefetch(row);
                derived.followers.prefetch_row(row);
            },
            |row| {
                let coroutine = state.coroutines.get(row);
                self.prefetch_entity(coroutine.owner);
                derived.movement.prefetch(coroutine.owner);
                derived.space.prefetch_home(coroutine.owner);
                derived.followers.prefetch_neighbours(coroutine.bound_to, row);
                self.prefetch_target(row);
            },
            |row| derived.space.prefetch_body(state.coroutines.get(row).owner),
        );
    }

    /// Before `coroutines[0]` looks for a target.
    #[inline]
    pub(crate) fn look_ahead_to_scans(&self, coroutines: &[u32]) {
        self.in_stages(
            coroutines,
            4,
            |row| {
                self.state.coroutines.column.prefetch(row);
                self.state.variables[0].prefetch(row);
            },
            |row| {
                self.prefetch_entity(self.state.coroutines.get(row).owner);
                self.prefetch_target(row);
            },
            |_| {},
        );
    }

    /// Before a walker's errand is read. `later` names the walker that is so many places on.
    #[inline]
    pub(crate) fn look_ahead_to_errands(&self, later: impl Fn(usize) -> Option<u32>) {
        if !self.is_worth_prefetching() {
            return;
        }
        let (state, movement) = (&self.state, &self.derived.movement);
        if let Some(index) = later(9) {
            self.prefetch_entity(index);
            movement.prefetch(index);
            state.courses.prefetch(index);
            state.routes.prefetch(index);
            state.holdups.prefetch(index);
        }
        if let Some(row) = later(6).and_then(|index| movement.coroutine_of(index)) {
            state.coroutines.column.prefetch(row);
            state.goals.prefetch(row);
        }
        if let Some(row) = later(3).and_then(|index| movement.coroutine_of(index)) {
            self.prefetch_entity(state.coroutines.get(row).bound_to);
        }
    }

    /// Before a walker's walk and coroutine are written.
    #[inline]
    pub(crate) fn look_ahead_to_walks(&self, later: impl Fn(usize) -> Option<u32>) {
        let movement = &self.derived.movement;
        later(16).inspect(|&index| movement.prefetch(index));
        let row = later(8).and_then(|index| movement.coroutine_of(index));
        row.inspect(|&row| self.state.coroutines.column.prefetch(row));
    }

    /// Before something lands on an entity.
    #[inline]
    pub(crate) fn prefetch_victim(&self, index: u32) {
        self.state.entities.prefetch(index);
        self.derived.sheets.prefetch(index);
        self.state.effects.lists.prefetch_owner(index);
        if let Some(health) = self.rules.compiled.known.health {
            self.state.bases[usize::from(health.0)].prefetch(index);
        }
    }

    #[inline]
    pub(crate) fn is_worth_prefetching(&self) -> bool {
        self.state.entities.rows().len() >= WORTH_PREFETCHING
    }

    #[inline(always)]
    fn in_stages(
        &self,
        items: &[u32],
        gap: usize,
        far: impl Fn(u32),
        nearer: impl Fn(u32),
        near: impl Fn(u32),
    ) {
        if self.is_worth_prefetching() {
            items.get(3 * gap).copied().map(far);
            items.get(2 * gap).copied().map(nearer);
            items.get(gap).copied().map(near);
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch_entity(&self, index: u32) {
        self.state.entities.prefetch(index);
        prefetch(self.positions(), index as usize);
        self.derived.sheets.prefetch(index);
    }

    #[inline(always)]
    fn prefetch_stirring(&self, index: u32) -> Option<u32> {
        let row = self.first_stirring(index, 0)?;
        self.state.coroutines.column.prefetch(row);
        self.state.coroutines.lists.prefetch_row(row);
        Some(row)
    }

    #[inline(always)]
    fn prefetch_target(&self, coroutine: u32) {
        let target = self.state.variables[0].get(coroutine) as u32;
        self.prefetch_entity(target);
        self.derived.followers.prefetch_owner(target);
    }
}

#[inline(always)]
fn prefetch_first_row<T: Owned>(table: &Table<T>, owner: u32) -> Option<u32> {
    let row = table.lists.first(owner)?;
    table.column.prefetch(row);
    table.lists.prefetch_row(row);
    Some(row)
}
