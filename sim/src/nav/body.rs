//! How a body meets walls.
//!
//! A body is an upright square. It may touch a blocked cell but not overlap one, so it cannot
//! pass between two that meet at a corner. Offsets round toward zero, which mirroring keeps.

use super::MAX_RADIUS;
use super::grid::Grid;
use crate::{Fx, Map, Vec2};

const CELL: i64 = Fx::ONE.to_bits();
/// The least room that a body has on either side in the narrowest gap that it is routed through.
const SLACK: i64 = CELL / 16;
/// Toward walls, no body has a smaller radius.
pub(crate) const LEAST_RADIUS: Fx = Fx::from_bits(SLACK);
/// A slide that meets a wall goes on in pieces no longer than this.
const PIECE: i64 = CELL / 4;

#[derive(Clone, Copy)]
pub(super) struct Body {
    /// Half a side, as the bits of an `Fx`.
    half: i64,
}

impl Body {
    /// Fills one cell, but for enough to forgive the rounding of a slope.
    pub const CELL: Self = Self { half: CELL / 2 - (CELL >> 16) };

    #[inline]
    pub fn of(radius: Fx) -> Self {
        let wanted = Self { half: radius.to_bits().clamp(SLACK, MAX_RADIUS.to_bits()) };
        Self { half: wanted.half.min(i64::from(wanted.size()) * (CELL / 2) - SLACK) }
    }

    /// The width of the narrowest gap that it passes, in cells.
    #[inline]
    pub fn size(self) -> i32 {
        ((2 * self.half + CELL - 1) >> 32) as i32
    }

    /// Whether the rectangle around the body at both points is free.
    #[inline(always)]
    pub fn has_room(self, grid: &Grid, a: Vec2, b: Vec2) -> bool {
        self.is_on(grid, a) && self.is_on(grid, b) && {
            let (left, right) = self.covers(a.x.to_bits(), b.x.to_bits());
            let (top, bottom) = self.covers(a.y.to_bits(), b.y.to_bits());
            grid.is_box_free([left, top], [right, bottom])
        }
    }

    /// Whether the body is wholly on the grid.
    #[inline]
    pub fn is_on(self, grid: &Grid, at: Vec2) -> bool {
        let is_within = |at: Fx, side: i32| {
            (self.half..=i64::from(side) * CELL - self.half).contains(&at.to_bits())
        };
        is_within(at.x, grid.width) && is_within(at.y, grid.height)
    }

    /// The nearest point at which the body is wholly on the grid, if it is small enough.
    #[inline]
    pub fn inset(self, grid: &Grid, at: Vec2) -> Vec2 {
        let within =
            |at: Fx, side: i32| at.to_bits().max(self.half).min(i64::from(side) * CELL - self.half);
        point([within(at.x, grid.width), within(at.y, grid.height)])
    }

    /// Whether the body overlaps nothing on the straight way between two points.
    pub fn can_sweep(self, grid: &Grid, from: Vec2, to: Vec2) -> bool {
        if !self.is_on(grid, from) || !self.is_on(grid, to) {
            return false;
        }
        let ([x, y], [end_x, end_y]) = (bits(from), bits(to));
        let (run, rise) = ((end_x - x).abs(), (end_y - y).abs());
        if rise < CELL >> 16 {
            return self.has_room(grid, from, to);
        }
        let slope = ((run as u128) << 32) / rise as u128;
        let (top, bottom) = self.covers(y, end_y);
        let (mut row, row_step, to_row) = if end_y > y {
            (top, 1, i64::from(top) * CELL - y)
        } else {
            (bottom, -1, y - i64::from(bottom + 1) * CELL)
        };
        // How far along x the centre is when the body enters the row, and when it leaves.
        let run_at = |rise: i64| ((i128::from(rise) * slope as i128) >> 32) as i64;
        let (mut enters, mut leaves) =
            (run_at(to_row - self.half), run_at(to_row + CELL + self.half));
        let sign = (end_x - x).signum();
        (top..bottom + 1).all(|_| {
            let (left, right) = self.covers(x + sign * enters.max(0), x + sign * leaves.min(run));
            let is_free = grid.is_span_free(left, right, row);
            (row, enters, leaves) = (row + row_step, enters + slope as i64, leaves + slope as i64);
            is_free
        })
    }

    /// Where a step ends when walls take away the part of it that points into them.
    #[inline]
    pub fn slide(self, grid: &Grid, from: Vec2, step: Vec2) -> Vec2 {
        let to = from + step;
        if self.has_room(grid, from, to) { to } else { self.slide_near_walls(grid, from, step) }
    }

    fn slide_near_walls(self, grid: &Grid, from: Vec2, step: Vec2) -> Vec2 {
        if self.can_sweep(grid, from, from + step) {
            return from + step;
        }
        if !self.has_room(grid, from, from) {
            return from;
        }
        let (mut at, step) = (bits(from), bits(step).map(|part| part.max(-i64::MAX)));
        let major = usize::from(step[1].abs() > step[0].abs());
        let pieces = step[major].abs() / PIECE + 1;
        let piece = step.map(|part| part / pieces);
        // Both coordinates only ever move one way, so a longer slide has left the map.
        for _ in 0..pieces.min(4 * i64::from(Map::MAX_SIDE) * (CELL / PIECE)) {
            let before = at;
            for axis in [major, 1 - major] {
                at[axis] = self.advance(grid, at, axis, piece[axis]);
            }
            if at == before {
                break;
            }
        }
        point(at)
    }

    /// The coordinate after a move of less than a cell along one axis.
    fn advance(self, grid: &Grid, mut at: [i64; 2], axis: usize, by: i64) -> i64 {
        let (first, last) = self.covers(at[axis], at[axis]);
        at[axis] += by;
        match by {
            _ if self.has_room(grid, point(at), point(at)) => at[axis],
            1.. => i64::from(last + 1) * CELL - self.half,
            _ => i64::from(first) * CELL + self.half,
        }
    }

    /// The first and last cell that the body overlaps between two coordinates.
    #[inline]
    fn covers(self, a: i64, b: i64) -> (i32, i32) {
        (((a.min(b) - self.half) >> 32) as i32, ((a.max(b) + self.half - 1) >> 32) as i32)
    }
}

fn bits(point: Vec2) -> [i64; 2] {
    [point.x.to_bits(), point.y.to_bits()]
}

fn point([x, y]: [i64; 2]) -> Vec2 {
    Vec2 { x: Fx::from_bits(x), y: Fx::from_bits(y) }
}
