//! Pulls a way through cells taut, like a string.
//!
//! A way is kept as the stretches in which it passes from one row to the next. Those say on which
//! side of each obstacle it goes and nothing else, so the string bends only at obstacles' corners.

use super::body::Body;
use super::grid::{Cell, Grid, centre};
use super::tiling::Tiling;
use super::wave::Wave;

/// A step from one row to the next, which can be made anywhere in columns `left..=right`.
#[derive(Clone, Copy)]
struct Crossing {
    rows: [i32; 2],
    left: i32,
    right: i32,
}

/// The string passes row `y` within columns `left..=right`.
#[derive(Clone, Copy)]
struct Slit {
    y: i32,
    left: i32,
    right: i32,
}

#[derive(Default)]
pub(super) struct Corridor {
    start: Cell,
    end: Cell,
    crossings: Vec<Crossing>,
    slits: Vec<Slit>,
    wave: Wave,
    /// How many rows have been crossed and cells walked since the start.
    pub steps: u32,
}

pub(super) fn can_see(grid: &Grid, from: Cell, to: Cell) -> bool {
    Body::CELL.can_sweep(grid, centre(from), centre(to))
}

impl Corridor {
    pub fn start(&mut self, cell: Cell) {
        (self.start, self.end, self.steps) = (cell, cell, 0);
        self.crossings.clear();
    }

    /// Goes on to a cell that is in plain sight, or in the same region of the same tile.
    pub fn extend(&mut self, tiling: &Tiling, to: Cell) {
        let (from, grid) = (std::mem::replace(&mut self.end, to), &tiling.grid);
        let frame = tiling.frame_of(from);
        if tiling.frame_of(to).at != frame.at || are_stairs_free(grid, from, to) {
            for (x, rows) in stairs(from, to) {
                cross(&mut self.crossings, grid, x, rows);
            }
            self.steps += to[1].abs_diff(from[1]);
        } else {
            let mut row = from[1];
            self.wave.start(frame.to_tile(to), tiling.tile(frame).shape.free);
            self.wave.descend(frame.to_tile(from), |cell| {
                let [x, y] = frame.to_grid(cell);
                if y != row {
                    cross(&mut self.crossings, grid, x, [row, y]);
                }
                (row, self.steps) = (y, self.steps + 3);
            });
        }
    }

    /// The corners of the shortest line through the corridor, with both its ends.
    pub fn pull_taut(&mut self, grid: &Grid, corners: &mut Vec<Cell>) {
        self.find_slits();
        corners.clear();
        corners.push(self.start);
        let (mut passed, mut x) = (0, self.start[0]);
        while passed + 1 < self.slits.len() {
            let (rows, column) = next_corner(x, &self.slits[passed + 1..]);
            (passed, x) = (passed + rows, column);
            let corner = [x, self.slits[passed].y];
            // The search may have gone round the far side of something small.
            while matches!(corners[..], [.., before, _] if can_see(grid, before, corner)) {
                corners.pop();
            }
            corners.push(corner);
        }
    }

    /// Two slits in one row are single cells: the string runs along the row between them.
    fn find_slits(&mut self) {
        let at = |[x, y]: Cell| Slit { y, left: x, right: x };
        self.slits.clear();
        let mut last = at(self.start);
        let mut meet = |last: Slit, next: Slit| {
            let (left, right) = (last.left.max(next.left), last.right.min(next.right));
            if left <= right {
                self.slits.push(Slit { left, right, ..last });
            } else {
                let ends = if last.right < next.left { [right, left] } else { [left, right] };
                self.slits.extend(ends.map(|x| at([x, last.y])));
            }
        };
        for &Crossing { rows, left, right } in &self.crossings {
            meet(last, Slit { y: rows[0], left, right });
            last = Slit { y: rows[1], left, right };
        }
        meet(last, at(self.end));
    }
}

/// The column in which a straight line passes from each row to the next, and those rows.
#[inline(always)]
fn stairs(from: Cell, to: Cell) -> impl Iterator<Item = (i32, [i32; 2])> {
    let (run, rise) = (to[0] - from[0], to[1] - from[1]);
    // Columns have 16 bits of fraction, and count away from the start so that mirror images agree.
    let slope = (run.abs() << 16) / rise.abs().max(1);
    let first = (1 << 15) + slope / 2;
    (0..rise.abs()).map(move |step| {
        let y = from[1] + step * rise.signum();
        (from[0] + run.signum() * ((first + step * slope) >> 16), [y, y + rise.signum()])
    })
}

/// Whether one can walk along the rows and take those stairs, between two cells of one tile.
fn are_stairs_free(grid: &Grid, from: Cell, to: Cell) -> bool {
    let walls = |a: i32, b: i32, y: i32| grid.word(a, y) >> (a.min(b) & 63) << (63 - a.abs_diff(b));
    let (mut here, mut met) = (from[0], 0);
    for (x, [y, _]) in stairs(from, to) {
        (here, met) = (x, met | walls(here, x, y));
    }
    met | walls(here, to[0], to[1]) == 0
}

/// Adds a crossing, unless it undoes the last one.
#[inline(always)]
fn cross(crossings: &mut Vec<Crossing>, grid: &Grid, x: i32, rows: [i32; 2]) {
    let is_undone =
        |last: &mut Crossing| last.rows[0] == rows[1] && (last.left..=last.right).contains(&x);
    if crossings.pop_if(is_undone).is_none() {
        let (left, right) = grid.stretch(x, rows[0].min(rows[1]));
        crossings.push(Crossing { rows, left, right });
    }
}

/// How many slits on from column `x` the string next bends, and in which column.
fn next_corner(x: i32, slits: &[Slit]) -> (usize, i32) {
    // What can be seen through all slits so far, between two slopes of columns over rows.
    let (mut left, mut right) = ((-1, 0), (1, 0));
    let is_left_of = |a: (i32, i32), b: (i32, i32)| a.0 * b.1 < b.0 * a.1;
    for (rows, slit) in (1..).zip(slits) {
        let (low, high) = ((slit.left - x, rows), (slit.right - x, rows));
        if is_left_of(high, left) {
            return (left.1 as usize, x + left.0);
        }
        if is_left_of(right, low) {
            return (right.1 as usize, x + right.0);
        }
        if slit.left == slit.right {
            return (rows as usize, slit.left);
        }
        left = if is_left_of(low, left) { left } else { low };
        right = if is_left_of(right, high) { right } else { high };
    }
    unreachable!("the last slit is a single cell")
}
