//! Shortest ways inside a square of 16 x 16 cells, found for all its cells at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{Level, dispatch};

use super::grid::Cell;

/// The side of a tile, in cells.
pub(super) const SIDE: i32 = 16;
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

/// Some of a tile's cells: four rows to a word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells(pub [u64; 4]);

impl Cells {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);

    pub fn only([x, y]: Cell) -> Self {
        Self(from_fn(|word| u64::from(word as i32 == y >> 2) << ((y & 3) * SIDE + x)))
    }

    #[inline]
    pub fn contains(&self, [x, y]: Cell) -> bool {
        (x | y) & !15 == 0 && self.0[y as usize >> 2] >> ((y & 3) * SIDE + x) & 1 != 0
    }

    pub fn row(&self, y: i32) -> u16 {
        (self.0[y as usize >> 2] >> ((y & 3) * SIDE)) as u16
    }

    pub fn first(self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = word as i32 * 64 + self.0[word].trailing_zeros() as i32;
        Some([bit % SIDE, bit / SIDE])
    }

    /// Those that can be walked to from one of them.
    pub fn region_of(self, cell: Cell) -> Self {
        let (mut region, mut before) = (Self::only(cell), Self::NONE);
        while region != before && region != self {
            (before, region) = (region, region.widened() & self);
        }
        region
    }

    fn widened(self) -> Self {
        self | self.left() | self.right() | self.up() | self.down()
    }

    fn left(self) -> Self {
        Self(self.0.map(|word| (word & !FIRST_COLUMN) >> 1))
    }

    fn right(self) -> Self {
        Self(self.0.map(|word| word << 1 & !FIRST_COLUMN))
    }

    fn up(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16])
    }

    fn down(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a << 16, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48])
    }
}

impl BitAnd for Cells {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Cells {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Cells {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

/// Spreads from a cell. A straight step takes two beats and a diagonal one three.
#[derive(Default)]
pub(super) struct Wave {
    source: Cell,
    free: Cells,
    /// What has been reached by each beat.
    reached: Vec<Cells>,
}

impl Wave {
    pub fn start(&mut self, source: Cell, free: Cells) {
        (self.source, self.free) = (source, free);
        self.reached.clear();
        self.reached.extend([Cells::only(source); 2]);
        self.reached.push(Cells::only(source).widened() & free);
    }

    /// How many beats walls add to the way to a cell of the source's region.
    pub fn delay(&mut self, cell: Cell) -> u32 {
        if self.free == Cells::ALL {
            return 0;
        }
        let [run, rise] = [0, 1].map(|axis| cell[axis].abs_diff(self.source[axis]));
        let unhindered = (2 * run.max(rise) + run.min(rise)) as usize;
        (self.arrival(cell, unhindered) - unhindered) as u32
    }

    /// Visits the cells of a shortest way from a cell of the source's region to the source.
    pub fn descend(&mut self, mut cell: Cell, mut visit: impl FnMut(Cell)) {
        let mut beat = self.arrival(cell, 0);
        while beat > 0 {
            let [x, y] = cell;
            // Steps toward the source are tried first, as they are the likeliest.
            let [dx, dy] = [0, 1].map(|axis| if self.source[axis] < cell[axis] { -1 } else { 1 });
            let diagonals =
                [[x + dx, y + dy], [x + dx, y - dy], [x - dx, y + dy], [x - dx, y - dy]];
            let diagonal = diagonals.into_iter().find(|&to| {
                beat >= 3
                    && self.reached[beat - 3].contains(to)
                    && self.free.contains([to[0], y])
                    && self.free.contains([x, to[1]])
            });
            let straight = || {
                let steps = [[x + dx, y], [x, y + dy], [x - dx, y], [x, y - dy]];
                steps.into_iter().find(|&to| self.reached[beat - 2].contains(to))
            };
            cell = diagonal.or_else(straight).expect("the wave came from a neighbour");
            beat -= if diagonal.is_some() { 3 } else { 2 };
            visit(cell);
        }
    }

    /// Spreads as far as is needed to tell on which beat a cell is reached.
    fn arrival(&mut self, cell: Cell, earliest: usize) -> usize {
        if self.reached.last().is_some_and(|now| now.contains(cell)) {
            return earliest
                + self.reached[earliest..].iter().take_while(|by| !by.contains(cell)).count();
        }
        dispatch!(Level::new(), _ => self.spread_to(cell))
    }

    #[inline(always)]
    fn spread_to(&mut self, cell: Cell) -> usize {
        let &[mut old, mut recent, mut now] = self.reached.last_chunk().expect("it has started");
        // A diagonal step crosses a free square of four cells, named by its top left.
        let pairs = self.free & self.free.left();
        let squares = pairs & pairs.up();
        let wanted = Cells::only(cell);
        while now & wanted == Cells::NONE {
            debug_assert!(old != now, "the cell is in the source's region");
            let beside = old | old.left();
            let entered = (beside | beside.up()) & squares;
            let tops = entered | entered.right();
            (old, recent, now) =
                (recent, now, now | tops | tops.down() | recent.widened() & self.free);
            self.reached.push(now);
        }
        self.reached.len() - 1
    }
}
