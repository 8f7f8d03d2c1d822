//! Gates by priority, to the nearest cell.

use super::tile::COST_OF_CELL;
use super::tiling::GateId;

/// The last in is the first out among equals.
#[derive(Default)]
pub(super) struct Queue {
    /// For each priority, the number of its latest entry, counted from 1.
    latest: Vec<u32>,
    /// A gate id, and the number of the entry before it.
    entries: Vec<(GateId, u32)>,
    /// The priorities that may have entries.
    low: usize,
    high: usize,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, id: GateId, cost: u32) {
        let priority = (cost / COST_OF_CELL) as usize;
        if priority >= self.latest.len() {
            self.latest.resize(2 * priority + 1, 0);
        }
        self.entries.push((id, self.latest[priority]));
        self.latest[priority] = self.entries.len() as u32;
        (self.low, self.high) = (self.low.min(priority), self.high.max(priority + 1));
    }

    /// Takes the first, if it costs less than `limit`.
    #[inline]
    pub fn pop(&mut self, limit: u32) -> Option<GateId> {
        while self.low < self.high.min((limit / COST_OF_CELL) as usize) {
            if let Some(entry) = self.latest[self.low].checked_sub(1) {
                let (id, before) = self.entries[entry as usize];
                self.latest[self.low] = before;
                return Some(id);
            }
            self.low += 1;
        }
        None
    }

    /// Empties the queue, and names every id that has been in it.
    pub fn clear(&mut self, mut forget: impl FnMut(usize)) {
        self.entries.drain(..).for_each(|(id, _)| forget(id as usize));
        self.latest[self.low.min(self.high)..self.high].fill(0);
        (self.low, self.high) = (usize::MAX, 0);
    }
}
