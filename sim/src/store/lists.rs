//! For each entity, a linked list of rows of some table. Derived: never hashed or saved.

use crate::prefetch::prefetch;

pub(crate) const NO_ROW: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Lists {
    first: Vec<u32>,
    links: Vec<Links>,
}

/// A first row's `before` is the last row, which spares each entity a second word.
#[derive(Clone, Copy)]
struct Links {
    before: u32,
    after: u32,
}

impl Lists {
    #[inline]
    pub fn first(&self, owner: u32) -> Option<u32> {
        self.first.get(owner as usize).copied().filter(|&row| row != NO_ROW)
    }

    #[inline]
    pub fn last(&self, owner: u32) -> Option<u32> {
        self.first(owner).map(|first| self.links[first as usize].before)
    }

    #[inline]
    pub fn after(&self, row: u32) -> Option<u32> {
        Some(self.links[row as usize].after).filter(|&row| row != NO_ROW)
    }

    #[inline]
    pub fn of(&self, owner: u32) -> impl Iterator<Item = u32> + Clone {
        self.starting_at(self.first(owner))
    }

    #[inline]
    pub fn starting_at(&self, first: Option<u32>) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(first, |&row| self.after(row))
    }

    #[inline]
    pub fn push(&mut self, owner: u32, row: u32) {
        if owner as usize >= self.first.len() || row as usize >= self.links.len() {
            self.make_room(owner as usize + 1, row as usize + 1);
        }
        let mut before = row;
        match self.first[owner as usize] {
            NO_ROW => self.first[owner as usize] = row,
            first => {
                before = std::mem::replace(&mut self.links[first as usize].before, row);
                self.links[before as usize].after = row;
            }
        }
        self.links[row as usize] = Links { before, after: NO_ROW };
    }

    #[inline]
    pub fn remove(&mut self, owner: u32, row: u32) {
        let Links { before, after } = self.links[row as usize];
        let first = self.first[owner as usize];
        self.links[if after == NO_ROW { first } else { after } as usize].before = before;
        if row == first {
            self.first[owner as usize] = after;
        } else {
            self.links[before as usize].after = after;
        }
    }

    #[inline(always)]
    pub fn prefetch_owner(&self, owner: u32) {
        prefetch(&self.first, owner as usize);
    }

    #[inline(always)]
    pub fn prefetch_row(&self, row: u32) {
        prefetch(&self.links, row as usize);
    }

    /// For removing the row, if it is in a list.
    #[inline(always)]
    pub fn prefetch_neighbours(&self, owner: u32, row: u32) {
        if let Some(links) = self.links.get(row as usize) {
            self.prefetch_owner(owner);
            self.prefetch_row(links.before);
            self.prefetch_row(links.after);
        }
    }

    /// Empties every list.
    pub fn clear(&mut self) {
        self.first.fill(NO_ROW);
    }

    #[cold]
    fn make_room(&mut self, owners: usize, rows: usize) {
        self.first.resize(owners.max(self.first.len()), NO_ROW);
        self.links.resize(rows.max(self.links.len()), Links { before: NO_ROW, after: NO_ROW });
    }
}
