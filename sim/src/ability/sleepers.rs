//! Lets a turn skip an entity's oldest coroutines while they are in a long sleep. Derived.
//!
//! Passives start before any order, so those that lie in wait stand first in every walk along
//! their owner's list.
//!
//! Invariant: a summary is forgotten as soon as one of its coroutines changes.

use crate::prefetch::prefetch;
use crate::rules::Until;
use crate::store::NO_ROW;
use crate::world::state::Coroutine;
use crate::{World, WorldMut};

/// A passive that sleeps for this many ticks more is worth skipping.
const LONG_SLEEP_TICKS: u32 = 64;

/// By entity, as far as the last that has had any.
#[derive(Default)]
pub(crate) struct Sleepers(Vec<Summary>);

/// Of the first coroutines in one entity's list.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// The `order` of the last of them.
    last: u32,
    /// The row after that, or `NO_ROW`.
    rest: u32,
    /// The earliest deadline among them; 0 if there is no summary.
    until: u32,
    /// A bit for each tag that they wait on, by its id modulo 32.
    tags: u32,
}

impl Sleepers {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn note_added(&mut self, owner: u32, row: u32) {
        if let Some(summary) = self.0.get_mut(owner as usize).filter(|it| it.rest == NO_ROW) {
            summary.rest = row;
        }
    }

    #[inline]
    pub(super) fn note_changed(&mut self, coroutine: &Coroutine) {
        let summary = self.0.get_mut(coroutine.owner as usize);
        if let Some(summary) = summary.filter(|it| coroutine.order <= it.last) {
            *summary = Summary::default();
        }
    }

    #[inline]
    pub(super) fn note_removed(&mut self, owner: u32, row: u32, after: Option<u32>) {
        if let Some(summary) = self.0.get_mut(owner as usize).filter(|it| it.rest == row) {
            summary.rest = after.unwrap_or(NO_ROW);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        prefetch(&self.0, index as usize);
    }
}

impl World {
    /// Where to start on an entity's list to miss nothing but sleeping passives: none that is due,
    /// and none that waits on a tag whose bit is in `tags`, which is any one word of a tag set.
    #[inline(always)]
    pub(crate) fn first_stirring(&self, index: u32, tags: u64) -> Option<u32> {
        match self.derived.sleepers.0.get(index as usize) {
            Some(it) if self.now < it.until && it.tags & (tags | tags >> 32) as u32 == 0 => {
                Some(it.rest).filter(|&row| row != NO_ROW)
            }
            _ => self.state.coroutines.lists.first(index),
        }
    }

    /// If the coroutine is worth skipping, the bit of the tag that it waits on, or 0.
    #[inline(always)]
    fn long_sleep(&self, coroutine: &Coroutine) -> Option<u32> {
        if coroutine.wakes <= self.now + LONG_SLEEP_TICKS
            || !self.rules.ability_def(coroutine.ability).passive
        {
            return None;
        }
        match coroutine.stage() {
            Coroutine::PARKED => Some(0),
            Coroutine::WAITING => match self.rules.wait_of(coroutine).until {
                Until::TagAdded(tag) | Until::TagRemoved(tag) => Some(1 << (tag.0 % 32)),
                Until::Never | Until::Event { .. } => Some(0),
                _ => None,
            },
            _ => None,
        }
    }
}

impl WorldMut<'_> {
    /// Ends a turn.
    #[inline]
    pub(super) fn sum_up_sleepers(&mut self, index: u32) {
        let first = self.first_stirring(index, 0).map(|row| self.state.coroutines.get(row));
        if first.is_some_and(|first| self.long_sleep(first).is_some()) {
            self.summarize(index);
        }
    }

    #[inline(never)]
    fn summarize(&mut self, index: u32) {
        let mut summary = Summary { last: 0, rest: NO_ROW, until: u32::MAX, tags: 0 };
        for (row, coroutine) in self.state.coroutines.of(index) {
            let Some(tags) = self.long_sleep(coroutine) else {
                summary.rest = row;
                break;
            };
            (summary.last, summary.until) = (coroutine.order, summary.until.min(coroutine.wakes));
            summary.tags |= tags;
        }
        let all = &mut self.derived.sleepers.0;
        all.resize(all.len().max(index as usize + 1), Summary::default());
        all[index as usize] = summary;
    }
}
