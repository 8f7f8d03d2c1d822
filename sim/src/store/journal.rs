//! A column's part of the undo ring: the rows that recent ticks overwrote.
//!
//! It keeps rows, not pages: a battle touches nearly every page in a tick, but few rows of each.

use std::collections::VecDeque;
use std::mem;

use super::Record;

pub(super) struct Journal<T> {
    current: Tick<T>,
    /// Newest first.
    earlier: VecDeque<Tick<T>>,
    depth: usize,
}

struct Tick<T> {
    rows_before: usize,
    overwritten: Vec<(u32, T)>,
}

impl<T: Record> Journal<T> {
    pub fn new(depth: usize) -> Self {
        let current = Tick { rows_before: 0, overwritten: Vec::new() };
        Self { current, earlier: VecDeque::new(), depth }
    }

    #[inline]
    pub fn record(&mut self, row: u32, old: T) {
        self.current.overwritten.push((row, old));
    }

    pub fn begin_tick(&mut self, rows_before: usize) {
        let oldest = if self.earlier.len() >= self.depth { self.earlier.pop_back() } else { None };
        let mut overwritten = oldest.map(|tick| tick.overwritten).unwrap_or_default();
        overwritten.clear();
        self.earlier.push_front(mem::replace(&mut self.current, Tick { rows_before, overwritten }));
    }

    pub fn forget(&mut self) {
        self.current.overwritten.clear();
        self.earlier.clear();
    }

    pub fn rewind(&self, ticks: usize, bytes: &mut Vec<u8>) {
        let size = size_of::<T>();
        for tick in [&self.current].into_iter().chain(&self.earlier).take(ticks) {
            for (row, old) in tick.overwritten.iter().rev() {
                bytes[*row as usize * size..][..size].copy_from_slice(bytemuck::bytes_of(old));
            }
            bytes.truncate(tick.rows_before * size);
        }
    }
}
