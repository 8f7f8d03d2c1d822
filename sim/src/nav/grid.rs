//! A bit for each cell, set where the cell is blocked.

use crate::{Fx, Vec2};

/// A rectangle of whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The column after the last.
    pub right: i32,
    /// The row after the last.
    pub bottom: i32,
}

impl Rect {
    /// From its top left cell and its size.
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// The cells that are in both, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The point in its middle.
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.left, self.top) + self.half_size()
    }

    /// From its centre to its bottom right corner.
    pub fn half_size(self) -> Vec2 {
        (Vec2::new(self.right, self.bottom) - Vec2::new(self.left, self.top)) * Fx::HALF
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| [x, y]))
    }
}

/// A column and a row.
pub(super) type Cell = [i32; 2];

pub(super) fn centre([x, y]: Cell) -> Vec2 {
    Vec2::new(Fx::from_int(x) + Fx::HALF, Fx::from_int(y) + Fx::HALF)
}

#[derive(Clone)]
pub(super) struct Grid {
    pub width: i32,
    pub height: i32,
    /// Column by column, each 64 cells wide: lines and bodies go through them row after row.
    words: Vec<u64>,
}

impl Grid {
    pub fn open(width: i32, height: i32) -> Self {
        Self { width, height, words: vec![0; (width as usize).div_ceil(64) * height as usize] }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The word that holds a cell.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> u64 {
        self.words[self.index(x, y)]
    }

    pub fn word_mut(&mut self, x: i32, y: i32) -> &mut u64 {
        let index = self.index(x, y);
        &mut self.words[index]
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        ((x >> 6) * self.height + y) as usize
    }

    pub fn set(&mut self, [x, y]: Cell, is_blocked: bool) {
        let word = self.word_mut(x, y);
        *word = *word & !(1 << (x & 63)) | u64::from(is_blocked) << (x & 63);
    }

    /// The 64 cells from `x` on. Cells off the grid are blocked.
    pub fn window(&self, x: i32, y: i32) -> u64 {
        let word = |x: i32| match self.width - x {
            _ if x < 0 || y < 0 || y >= self.height => !0,
            ..=0 => !0,
            inside @ 1..64 => self.word(x, y) | !0 << inside,
            _ => self.word(x, y),
        };
        let pair = u128::from(word((x & !63) + 64)) << 64 | u128::from(word(x & !63));
        (pair >> (x & 63)) as u64
    }

    /// Whether a cell of the grid is blocked.
    #[inline]
    pub fn is_blocked(&self, [x, y]: Cell) -> bool {
        self.word(x, y) >> (x & 63) & 1 != 0
    }

    /// Whether columns `first..=last` of a row, all on the grid, are free.
    #[inline]
    pub fn is_span_free(&self, mut first: i32, last: i32, y: i32) -> bool {
        while first >> 6 < last >> 6 {
            if self.word(first, y) >> (first & 63) != 0 {
                return false;
            }
            first = (first | 63) + 1;
        }
        self.word(first, y) >> (first & 63) << (63 - (last - first)) == 0
    }

    /// Whether the cells between two corners, which are on the grid, are free.
    #[inline(always)]
    pub fn is_box_free(&self, [left, top]: Cell, [right, bottom]: Cell) -> bool {
        if left >> 6 == right >> 6 && bottom - top < 3 {
            // Most steps are this small, and a loop would be mispredicted.
            let rows = self.word(left, top)
                | self.word(left, (top + bottom) >> 1)
                | self.word(left, bottom);
            return rows >> (left & 63) << (63 - (right - left)) == 0;
        }
        (top..bottom + 1).all(|y| self.is_span_free(left, right, y))
    }

    /// The first and last column of the stretch around `x` that is free in rows `y` and `y + 1`.
    /// The grid must have a blocked rim.
    #[inline]
    pub fn stretch(&self, x: i32, y: i32) -> (i32, i32) {
        let blocked = |x: i32| self.word(x, y) | self.word(x, y + 1);
        let (mut first, mut before) = (x, blocked(x) << (63 - (x & 63)));
        while before == 0 {
            first = (first & !63) - 1;
            before = blocked(first);
        }
        let (mut last, mut after) = (x, blocked(x) >> (x & 63));
        while after == 0 {
            last = (last | 63) + 1;
            after = blocked(last);
        }
        (first + 1 - before.leading_zeros() as i32, last - 1 + after.trailing_zeros() as i32)
    }
}
