//! One column of the state.
//!
//! Invariant: [`Column::set`] is the only way to write a row, and it tells both the hash and the
//! undo ring. Writing the value that is already there tells neither.

use std::any::Any;
use std::sync::Arc;

use super::hash::PageTree;
use super::journal::Journal;
use super::{ColumnInfo, Record, Rows};
use crate::prefetch::prefetch;

/// Rows of one type. It grows when written past its end, where it reads as zero.
pub struct Column<T> {
    rows: Vec<T>,
    tree: PageTree,
    journal: Option<Box<Journal<T>>>,
    info: Arc<ColumnInfo>,
}

impl<T: Record> Column<T> {
    pub(crate) fn new(name: &str, rows: Rows) -> Self {
        let info = Arc::new(ColumnInfo::of::<T>(name, rows));
        Self { rows: Vec::new(), tree: PageTree::default(), journal: None, info }
    }

    /// A row's value.
    #[inline]
    pub fn get(&self, row: u32) -> T {
        self.rows.get(row as usize).copied().unwrap_or_else(T::zeroed)
    }

    /// Every row up to the last one ever written.
    #[inline]
    pub fn rows(&self) -> &[T] {
        &self.rows
    }

    /// Writes a row.
    #[inline(always)]
    pub fn set(&mut self, row: u32, value: T) {
        let Some(place) = self.rows.get_mut(row as usize) else {
            if value != T::zeroed() {
                self.set_past_end(row, value);
            }
            return;
        };
        if *place == value {
            return;
        }
        if let Some(journal) = &mut self.journal {
            journal.record(row, *place);
        }
        *place = value;
        self.tree.mark_row(row as usize, size_of::<T>());
    }

    /// Changes part of a row.
    #[inline(always)]
    pub fn update(&mut self, row: u32, change: impl FnOnce(&mut T)) {
        let mut value = self.get(row);
        change(&mut value);
        self.set(row, value);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, row: u32) {
        prefetch(&self.rows, row as usize);
    }

    #[inline(never)]
    fn set_past_end(&mut self, row: u32, value: T) {
        let old_bytes = size_of_val(self.rows.as_slice());
        self.rows.resize(row as usize, T::zeroed());
        self.rows.push(value);
        self.tree.resize(old_bytes, size_of_val(self.rows.as_slice()));
    }
}

/// A column of any type, as the registry sees it.
pub(crate) trait AnyColumn: Any + Send + Sync {
    fn info(&self) -> &Arc<ColumnInfo>;
    fn bytes(&self) -> &[u8];
    fn bytes_and_tree(&mut self) -> (&[u8], &mut PageTree);
    /// Replaces every row with whole rows, and forgets the past.
    fn load(&mut self, bytes: &[u8]);
    fn zero_row(&mut self, row: u32);
    /// Starts remembering this many ticks; 0 stops.
    fn keep_history(&mut self, ticks: usize);
    fn begin_tick(&mut self);
    /// Rewinds a copy of the rows by `ticks`, which the history must reach.
    fn rewind(&self, ticks: usize, bytes: &mut Vec<u8>);
}

impl<T: Record> AnyColumn for Column<T> {
    fn info(&self) -> &Arc<ColumnInfo> {
        &self.info
    }

    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.rows)
    }

    fn bytes_and_tree(&mut self) -> (&[u8], &mut PageTree) {
        (bytemuck::cast_slice(&self.rows), &mut self.tree)
    }

    fn load(&mut self, bytes: &[u8]) {
        self.rows.resize(bytes.len() / size_of::<T>(), T::zeroed());
        bytemuck::cast_slice_mut(&mut self.rows).copy_from_slice(bytes);
        self.tree.resize(0, bytes.len());
        if let Some(journal) = &mut self.journal {
            journal.forget();
        }
    }

    fn zero_row(&mut self, row: u32) {
        self.set(row, T::zeroed());
    }

    fn keep_history(&mut self, ticks: usize) {
        self.journal = (ticks > 0).then(|| Box::new(Journal::new(ticks)));
    }

    fn begin_tick(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.begin_tick(self.rows.len());
        }
    }

    fn rewind(&self, ticks: usize, bytes: &mut Vec<u8>) {
        if let Some(journal) = &self.journal {
            journal.rewind(ticks, bytes);
        }
    }
}
