//! Which entities have a deadline on which tick. Derived from the deadlines in the state.
//!
//! Invariant: an entry is only a hint to look at an entity, so a stale one changes nothing and
//! none is ever removed early.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::BitSet;

/// The deadline of something that has none.
pub(crate) const NEVER: u32 = u32::MAX;

const NEAR_TICKS: usize = 64;

pub(crate) struct Timers {
    near: [Vec<u32>; NEAR_TICKS],
    far: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Default for Timers {
    fn default() -> Self {
        Self { near: std::array::from_fn(|_| Vec::new()), far: BinaryHeap::new() }
    }
}

impl Timers {
    /// A deadline that has passed counts as the next tick.
    #[inline]
    pub fn set(&mut self, now: u32, deadline: u32, entity: u32) {
        let deadline = deadline.max(now + 1);
        if deadline - now <= NEAR_TICKS as u32 {
            self.near[deadline as usize % NEAR_TICKS].push(entity);
        } else if deadline != NEVER {
            self.far.push(Reverse((deadline, entity)));
        }
    }

    /// Must be called on every tick, before any timer is set in it.
    #[inline(always)]
    pub fn collect_due(&mut self, now: u32, due: &mut BitSet) {
        while let Some(entity) = self.near[now as usize % NEAR_TICKS].pop() {
            due.insert(entity);
        }
        while let Some(&Reverse((deadline, entity))) = self.far.peek()
            && deadline <= now
        {
            self.far.pop();
            due.insert(entity);
        }
    }

    /// Whether stale entries must far outnumber the real ones, of which there are at most `rows`.
    #[inline]
    pub fn is_cluttered(&self, rows: usize) -> bool {
        self.far.len() > 4 * rows + 1024
    }

    pub fn clear(&mut self) {
        self.near.iter_mut().for_each(Vec::clear);
        self.far.clear();
    }
}
