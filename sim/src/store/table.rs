//! A column whose rows come and go, each owned by an entity.
//!
//! Invariant: a new row is always the lowest spare one, and each row carries its owner and its
//! order. So the free list and the owners' lists follow from the column, and are not state.

use super::{BitSet, Column, Lists, Record, Rows};

/// Where a row belongs. `order` rises along its owner's list, and is 0 in a spare row.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub owner: u32,
    pub order: u32,
}

pub(crate) trait Owned: Record {
    fn link(&self) -> Link;
    fn set_link(&mut self, link: Link);
}

pub(crate) struct Table<T> {
    pub column: Column<T>,
    pub lists: Lists,
    spare: BitSet,
}

impl<T: Owned> Table<T> {
    pub fn new(name: &str) -> Self {
        let column = Column::new(name, Rows::Owned);
        Self { column, lists: Lists::default(), spare: BitSet::default() }
    }

    #[inline]
    pub fn get(&self, row: u32) -> &T {
        &self.column.rows()[row as usize]
    }

    /// An entity's rows, oldest first.
    #[inline]
    pub fn of(&self, owner: u32) -> impl Iterator<Item = (u32, &T)> + Clone {
        self.lists.of(owner).map(|row| (row, self.get(row)))
    }

    /// The oldest of an entity's rows that passes.
    #[inline]
    pub fn find(&self, owner: u32, test: impl Fn(&T) -> bool) -> Option<u32> {
        self.find_from(self.lists.first(owner), test)
    }

    /// The same, from one of its rows on.
    #[inline]
    pub fn find_from(&self, first: Option<u32>, test: impl Fn(&T) -> bool) -> Option<u32> {
        self.lists.starting_at(first).find(|&row| test(self.get(row)))
    }

    /// Whether an entity has fewer rows than `limit`. Orders only rise along a list, so it is
    /// walked only when it may be that long.
    #[inline]
    pub fn has_room(&self, owner: u32, limit: usize) -> bool {
        let order = |row: Option<u32>| row.map_or(0, |row| self.get(row).link().order as usize);
        order(self.lists.last(owner)) - order(self.lists.first(owner)) + 1 < limit
            || self.lists.of(owner).count() < limit
    }

    /// Every row in use.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(self.column.rows()).filter(|(_, value)| value.link().order != 0)
    }

    #[inline]
    pub fn add(&mut self, owner: u32, mut value: T) -> u32 {
        let last_order = self.lists.last(owner).map_or(0, |last| self.get(last).link().order);
        value.set_link(Link { owner, order: last_order.saturating_add(1) });
        let row = self.spare.pop_first().unwrap_or(self.column.rows().len() as u32);
        self.column.set(row, value);
        self.lists.push(owner, row);
        row
    }

    #[inline]
    pub fn remove(&mut self, row: u32) -> T {
        let value = *self.get(row);
        self.lists.remove(value.link().owner, row);
        self.column.set(row, T::zeroed());
        self.spare.insert(row);
        value
    }

    /// Removes those of an entity's rows that pass.
    #[inline]
    pub fn remove_where(&mut self, owner: u32, test: impl Fn(&T) -> bool) {
        let mut next = self.lists.first(owner);
        while let Some(row) = next {
            next = self.lists.after(row);
            if test(self.get(row)) {
                self.remove(row);
            }
        }
    }

    /// Derives the lists from the column.
    pub fn reindex(&mut self) {
        self.lists.clear();
        self.spare.clear();
        let mut disordered = BitSet::default();
        for (row, value) in (0..).zip(self.column.rows()) {
            let Link { owner, order } = value.link();
            if order == 0 {
                self.spare.insert(row);
                continue;
            }
            if self.lists.last(owner).is_some_and(|last| self.get(last).link().order > order) {
                disordered.insert(owner);
            }
            self.lists.push(owner, row);
        }
        let mut rows = Vec::new();
        while let Some(owner) = disordered.pop_first() {
            rows.extend(self.of(owner).map(|(row, value)| (value.link().order, row)));
            rows.sort_unstable();
            for (_, row) in rows.drain(..) {
                self.lists.remove(owner, row);
                self.lists.push(owner, row);
            }
        }
    }
}
