//! Finds the values that differ between two states of one layout.
//!
//! Invariant: states whose bytes differ give at least one finding.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};
use tercio_sim::Snapshot;
use tercio_sim::store::{ColumnData, Field, Rows};

use super::shown;
use crate::adapt::read_integer;
use crate::limits::MAX_DIFFERENCES;

const ZEROS: [u8; 16] = [0; 16];
const LISTED_LAYOUT_DIFFERENCES: usize = 8;

/// Something that differs in one column.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub column: usize,
    /// Its row here and there. A table's entry may be in other rows, or on one side only.
    pub rows: [Option<usize>; 2],
    pub what: What,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum What {
    /// The field with this number.
    Field(usize),
    /// Only one side has this entry of a table.
    Presence,
    /// An entry is the same on both sides, in different rows.
    Place,
    /// One side has more rows, all zero.
    Length,
}

/// A column, with its row size worked out once.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub data: &'a ColumnData,
    row_bytes: usize,
}

impl<'a> View<'a> {
    pub fn new(data: &'a ColumnData) -> Self {
        Self { data, row_bytes: data.info.row_bytes() }
    }

    pub fn len(self) -> usize {
        self.data.bytes.len() / self.row_bytes
    }

    pub fn fields(self) -> &'a [Field] {
        &self.data.info.fields
    }

    pub fn field(self, name: &str) -> Option<&'a Field> {
        self.fields().iter().find(|field| field.name == name)
    }

    /// Empty past the end.
    pub fn row(self, row: usize) -> &'a [u8] {
        if row < self.len() {
            &self.data.bytes[row * self.row_bytes..][..self.row_bytes]
        } else {
            &[]
        }
    }

    /// Zeros past the end.
    pub fn value(self, row: usize, field: &Field) -> &'a [u8] {
        let (start, size) = (field.offset as usize, field.kind.size());
        self.row(row).get(start..start + size).unwrap_or(&ZEROS[..size])
    }

    pub fn integer(self, row: usize, name: &str) -> Option<usize> {
        let field = self.field(name)?;
        read_integer(field.kind, self.value(row, field))?.try_into().ok()
    }

    /// The owner and order of a table's row, unless it is spare.
    pub fn link(self, row: usize) -> Option<(usize, usize)> {
        let order = self.integer(row, "order").filter(|&order| order != 0)?;
        Some((self.integer(row, "owner")?, order))
    }
}

pub(super) fn find(here: &Snapshot, there: &Snapshot, notes: &mut Vec<String>) -> Vec<Finding> {
    let pairs = here.columns.iter().zip(&there.columns);
    let columns: Vec<_> = pairs.map(|(here, there)| [here, there].map(View::new)).collect();
    let mut search = Search { columns: &columns, found: Vec::new(), trivia: Vec::new() };
    let mut tables: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut groups = BTreeMap::new();
    for (at, column) in here.columns.iter().enumerate() {
        match &column.info.rows {
            Rows::Owned if !tables.contains_key(column.info.name.as_str()) => {
                tables.insert(&column.info.name, vec![at]);
            }
            Rows::Beside(table) if tables.contains_key(table.as_str()) => {
                let has_rows = columns[at].iter().any(|side| side.len() > 0);
                tables.entry(table).or_default().extend(has_rows.then_some(at));
            }
            _ => _ = groups.insert(at, None),
        }
    }
    groups.extend(tables.into_values().map(|table| (table[0], Some(table))));
    for (at, table) in groups {
        match table {
            Some(table) => search.compare_table(&table),
            None => search.compare_column(at),
        }
    }
    for (column, [here, there]) in columns.iter().enumerate() {
        if here.len() != there.len() {
            search.trivia.push(Finding { column, rows: [None; 2], what: What::Length });
        }
    }
    // Moved rows and added zeros follow from almost any difference, so they are only named alone.
    let mut found = if search.found.is_empty() { search.trivia } else { search.found };
    if found.len() > MAX_DIFFERENCES {
        found.truncate(MAX_DIFFERENCES);
        notes.push(format!("the search stopped at {MAX_DIFFERENCES} differences"));
    }
    found
}

/// The fields that only one side has.
pub(super) fn layout_differences(here: &Snapshot, there: &Snapshot) -> Vec<String> {
    let fields = |state: &Snapshot| -> BTreeSet<String> {
        let names = state.columns.iter().flat_map(|column| {
            let name = shown(&column.info.name);
            column.info.fields.iter().map(move |it| format!("{name} {}", shown(&it.name)))
        });
        names.map(|name| name.trim_end().to_owned()).collect()
    };
    let (here, there) = (fields(here), fields(there));
    let ours =
        here.difference(&there).map(|name| format!("{name} is only here, and taken as 0 there"));
    let theirs = there.difference(&here).map(|name| format!("{name} is only there, and left out"));
    ours.take(LISTED_LAYOUT_DIFFERENCES).chain(theirs.take(LISTED_LAYOUT_DIFFERENCES)).collect()
}

struct Search<'a> {
    columns: &'a [[View<'a>; 2]],
    found: Vec<Finding>,
    trivia: Vec<Finding>,
}

impl<'a> Search<'a> {
    fn compare_column(&mut self, column: usize) {
        for row in self.changed_rows(column).take(MAX_DIFFERENCES + 1) {
            self.compare_rows(&[column], [row, row]);
        }
    }

    /// Matches entries by owner and order: one entry more would otherwise shift all later ones.
    fn compare_table(&mut self, table: &[usize]) {
        let (column, [here, there]) = (table[0], self.columns[table[0]]);
        let changed = table.iter().flat_map(|&at| self.changed_rows(at).take(4 * MAX_DIFFERENCES));
        let changed: BTreeSet<usize> = changed.collect();
        let by_link: HashMap<_, _> =
            changed.iter().filter_map(|&row| Some((there.link(row)?, row))).collect();
        let (mut matched_here, mut matched_there) = (HashSet::new(), HashSet::new());
        for &row in &changed {
            let Some(&other) = here.link(row).and_then(|link| by_link.get(&link)) else { continue };
            if matched_there.insert(other) {
                matched_here.insert(row);
                if self.compare_rows(table, [row, other]) == 0 && row != other {
                    let rows = [Some(row), Some(other)];
                    self.trivia.push(Finding { column, rows, what: What::Place });
                }
            }
        }
        for &row in &changed {
            let is_left = [!matched_here.contains(&row), !matched_there.contains(&row)];
            let links = [here.link(row), there.link(row)];
            if is_left == [true; 2] {
                // Two spare rows, or one entry whose owner or order has changed.
                let count = self.compare_rows(table, [row, row]);
                if count == 1 || links == [None; 2] {
                    continue;
                }
                self.found.truncate(self.found.len() - count);
            }
            for side in (0..2).filter(|&side| is_left[side] && links[side].is_some()) {
                let rows = [0, 1].map(|of| (of == side).then_some(row));
                self.found.push(Finding { column, rows, what: What::Presence });
            }
        }
    }

    fn changed_rows(&self, column: usize) -> impl Iterator<Item = usize> + use<'a> {
        let [here, there] = self.columns[column];
        let rows =
            if here.data.bytes == there.data.bytes { 0 } else { here.len().max(there.len()) };
        (0..rows).filter(move |&row| match (here.row(row), there.row(row)) {
            ([], only) | (only, []) => only.iter().any(|&byte| byte != 0),
            (here, there) => here != there,
        })
    }

    /// Gives how many fields it found.
    fn compare_rows(&mut self, columns: &[usize], rows: [usize; 2]) -> usize {
        let before = self.found.len();
        for &column in columns.iter().take_while(|_| before <= MAX_DIFFERENCES) {
            let [here, there] = self.columns[column];
            for (at, field) in here.fields().iter().enumerate() {
                if here.value(rows[0], field) != there.value(rows[1], field) {
                    self.found.push(Finding {
                        column,
                        rows: rows.map(Some),
                        what: What::Field(at),
                    });
                }
            }
        }
        self.found.len() - before
    }
}
