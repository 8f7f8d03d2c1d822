//! The cells that each team has ever seen, a bit each.
//!
//! Invariant: exploring only sets bits, and from a given cell always the same ones. So skipping a
//! cell that has been explored from before changes nothing, and neither does forgetting that.

use std::mem;

use super::Vision;
use crate::prefetch::prefetch;
use crate::rules::{Id, PlayerId};
use crate::store::ones;
use crate::world::state::EntityRow;
use crate::{Fx, Map, Rules, Terrain, Vec2, World, WorldMut};

const RADII: usize = super::MAX_SIGHT.to_int() as usize + 1;

/// By radius, and rows from the middle: how many cells are in range on each side.
static REACHES: [[u8; RADII]; RADII] = {
    let mut table = [[0; RADII]; RADII];
    let mut at = 0;
    while at < RADII * RADII {
        let (radius, rows) = (at / RADII, at % RADII);
        table[radius][rows] = (radius * (radius + 1)).saturating_sub(rows * rows).isqrt() as u8;
        at += 1;
    }
    table
};

/// How well a team knows a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum CellSight {
    /// It has never been seen.
    Unexplored,
    /// It has been seen, and is not now.
    Explored,
    /// It is seen now.
    Visible,
}

/// What a unit sees, in whole cells.
#[derive(Clone, Copy)]
struct Outlook {
    x: i32,
    y: i32,
    radius: i32,
    sees_over_walls: bool,
}

/// The cells in range that one word of a map of bits holds.
#[derive(Clone, Copy)]
struct Span {
    word: u32,
    /// The cell of its first bit.
    first: (i32, i32),
    cells: u64,
}

impl Vision {
    /// Stands for the team of a unit that sees over walls, and so may find more from any cell.
    pub const ALOFT: u32 = u32::MAX;

    /// False only if none of the team could see anything new from the cell.
    #[inline(always)]
    pub fn may_explore(&self, team: u32, cell: u32) -> bool {
        let done = self.explored_from.get(team as usize).and_then(|cells| cells.get(cell as usize));
        done.is_none_or(|&done| Fx::from_int(i32::from(done) - 1) < self.widest_sight)
    }

    #[inline(always)]
    pub fn prefetch_cell(&self, team: u32, cell: u32) {
        self.explored_from.get(team as usize).inspect(|cells| prefetch(cells, cell as usize));
    }
}

impl World {
    /// Whether a player's team has ever seen the cell that a point is in.
    pub fn has_explored(&self, player: PlayerId, point: Vec2) -> bool {
        let map = &self.rules.setup().map;
        let (x, y) = map.cell_of(point);
        self.team_of(player).is_some_and(|team| {
            self.state
                .explored
                .get(team.index())
                .is_none_or(|bits| bits.get(word_at(map, x, y)) >> (x % 64) & 1 != 0)
        })
    }

    /// Every cell as a player's team knows it, row after row, for drawing the fog.
    pub fn fog_map(&self, player: PlayerId) -> Vec<CellSight> {
        let (map, team) = (&self.rules.setup().map, self.team_of(player));
        let (width, height) = (map.width() as i32, map.height() as i32);
        let Some(explored) = team.and_then(|team| self.state.explored.get(team.index())) else {
            let all = if team.is_some() { CellSight::Visible } else { CellSight::Unexplored };
            return vec![all; (width * height) as usize];
        };
        let mut visible = vec![0; word_at(map, 0, height) as usize];
        let own =
            self.units().filter(|unit| self.team_of(self.entity_row(unit.index).player) == team);
        for outlook in own.filter_map(|unit| self.outlook(unit.index)) {
            outlook.for_each_span(map, |span| {
                let word = &mut visible[span.word as usize];
                *word |= outlook.news(&self.rules, span, *word);
            });
        }
        let mut sights = vec![CellSight::Unexplored; (width * height) as usize];
        let words = sights.chunks_mut(width as usize).flat_map(|row| row.chunks_mut(64));
        for ((cells, visible), word) in words.zip(visible).zip(0..) {
            let explored = explored.get(word);
            if visible | explored != 0 {
                for (bit, cell) in cells.iter_mut().enumerate() {
                    *cell = match (visible >> bit & 1, explored >> bit & 1) {
                        (1, _) => CellSight::Visible,
                        (_, 1) => CellSight::Explored,
                        _ => CellSight::Unexplored,
                    };
                }
            }
        }
        sights
    }

    #[inline]
    fn prefetch_outlook(&self, index: u32) {
        let (map, team) = (&self.rules.setup().map, self.team_of(self.entity_row(index).player));
        let (x, y) = map.cell_of(self.state.positions.get(index));
        let cell = y as u32 * map.width() + x as u32;
        team.inspect(|team| self.derived.vision.prefetch_cell(team.0.into(), cell));
    }

    #[inline]
    fn outlook(&self, index: u32) -> Option<Outlook> {
        let (map, known) = (&self.rules.setup().map, &self.rules.compiled.known);
        let sight =
            Some(self.range_of(index, known.sight_range)).filter(|&sight| sight > Fx::ZERO)?;
        let (x, y) = map.cell_of(self.state.positions.get(index));
        let sees_over_walls = !map.is_open() && self.has_known_tag(index, known.flying);
        Some(Outlook { x, y, radius: sight.ceil().to_int(), sees_over_walls })
    }
}

impl WorldMut<'_> {
    pub(super) fn explore(&mut self) {
        let (map, mut explorers) =
            (&self.rules.setup().map, mem::take(&mut self.derived.vision.explorers));
        self.world
            .derived
            .vision
            .explored_from
            .resize_with(self.world.state.explored.len(), Vec::new);
        for (at, &index) in explorers.iter().enumerate() {
            explorers.get(at + 12).inspect(|&&later| self.prefetch_entity(later));
            explorers.get(at + 6).inspect(|&&later| self.prefetch_outlook(later));
            let row = self.entity_row(index);
            let Some(team) = self.team_of(row.player).filter(|_| row.life == EntityRow::ACTIVE)
            else {
                continue;
            };
            let Some(outlook) = self.outlook(index).filter(|_| !self.is_commander(index)) else {
                continue;
            };
            let explored_from = &mut self.world.derived.vision.explored_from[team.index()];
            if explored_from.is_empty() {
                *explored_from = vec![0; (map.width() * map.height()) as usize];
            }
            let done = &mut explored_from[(outlook.y * map.width() as i32 + outlook.x) as usize];
            if i32::from(*done) <= outlook.radius || outlook.sees_over_walls {
                *done = (*done).max(outlook.radius as u8 + 1);
                let explored = &mut self.world.state.explored[team.index()];
                outlook.for_each_span(map, |span| {
                    explored
                        .update(span.word, |word| *word |= outlook.news(self.rules, span, *word))
                });
            }
        }
        explorers.clear();
        self.derived.vision.explorers = explorers;
    }
}

impl Outlook {
    #[inline(always)]
    fn for_each_span(self, map: &Map, mut visit: impl FnMut(Span)) {
        let Self { x, y, radius, .. } = self;
        for row in (y - radius).max(0)..(y + radius + 1).min(map.height() as i32) {
            let reach = i32::from(REACHES[radius as usize][(row - y).unsigned_abs() as usize]);
            let (left, right) = ((x - reach).max(0), (x + reach).min(map.width() as i32 - 1));
            for first in (left >> 6..(right >> 6) + 1).map(|word| word * 64) {
                let cells =
                    u64::MAX << (left - first).max(0) & u64::MAX >> (first + 63 - right).max(0);
                visit(Span { word: word_at(map, first, row), first: (first, row), cells });
            }
        }
    }

    /// The cells of a span that it sees and that are not yet known. Only those cost a line of sight.
    #[inline(always)]
    fn news(self, rules: &Rules, Span { word, first, cells }: Span, known: u64) -> u64 {
        let map = &rules.setup().map;
        if self.sees_over_walls || map.is_open() {
            return cells & !known;
        }
        // From the far end, since a cell that is still unknown is mostly just behind a wall.
        let is_seen =
            |&bit: &usize| map.sees_between((first.0 + bit as i32, first.1), (self.x, self.y));
        ones(cells & !known & !rules.buried[word as usize])
            .filter(is_seen)
            .fold(0, |word, bit| word | 1 << bit)
    }
}

/// A bit for each wall that has only walls around it, and so is never seen from the ground.
pub(crate) fn buried_cells(map: &Map) -> Vec<u64> {
    let (width, height) = (map.width() as i32, map.height() as i32);
    let mut buried = vec![0; word_at(map, 0, height) as usize];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let is_wall = |(x, y)| map.terrain(x, y) == Terrain::Wall;
        let mut around =
            [0, -1, 1].into_iter().flat_map(|dy| [0, -1, 1].map(|dx| (x + dx, y + dy)));
        buried[word_at(map, x, y) as usize] |= u64::from(around.all(is_wall)) << (x % 64);
    }
    buried
}

#[inline]
fn word_at(map: &Map, x: i32, y: i32) -> u32 {
    y as u32 * map.width().div_ceil(64) + x as u32 / 64
}
