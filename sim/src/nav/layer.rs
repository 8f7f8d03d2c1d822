//! All that is prepared for bodies of one size.

use std::sync::Arc;

use super::body::Body;
use super::grid::{Cell, Grid, Rect};
use super::islands::{Island, Islands};
use super::landmarks::Landmarks;
use super::tiling::{Frame, Tiling};
use super::wave::SIDE;
use crate::{Fx, Vec2};

#[derive(Clone)]
pub(super) struct Layer {
    pub tiling: Tiling,
    pub islands: Islands,
    pub landmarks: Arc<Landmarks>,
}

/// A point where a body fits, and the free cell that it is in.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub point: Vec2,
    pub cell: Cell,
    pub island: Island,
}

impl Layer {
    pub fn new(terrain: &Grid, is_open: bool, size: i32) -> Self {
        let tiling = Tiling::new(terrain, size);
        let islands = Islands::new(&tiling);
        let landmarks =
            if is_open { Landmarks::default() } else { Landmarks::new(&tiling, &islands) };
        Self { tiling, islands, landmarks: landmarks.into() }
    }

    /// Catches up with changes to some areas of the map.
    pub fn update(&mut self, walls: &Grid, areas: &[Rect]) {
        let changed = self.tiling.update(walls, areas);
        if !changed.is_empty() {
            self.islands.update(&self.tiling, &changed);
        }
    }

    /// The spot nearest to a point: anywhere, or among those that can be reached from a start, to
    /// which ties then go. `work` grows with the tiles that are looked at.
    pub fn nearest(
        &self,
        walls: &Grid,
        body: Body,
        point: Vec2,
        start: Option<Spot>,
        work: &mut u32,
    ) -> Option<Spot> {
        let on_map = |at: Fx, side: i32| at.clamp(Fx::ZERO, side.into());
        let point = Vec2 { x: on_map(point.x, walls.width), y: on_map(point.y, walls.height) };
        let cell = self.tiling.cell_at(point);
        if let Some(island) = self.island_for(cell, start) {
            return Some(self.approach(walls, body, cell, island, point));
        }
        let cell = self.nearest_cell(point, start, work)?;
        Some(self.approach(walls, body, cell, self.islands.at(&self.tiling, cell), point))
    }

    /// The island of a cell, if it is free and can be reached from the start.
    fn island_for(&self, cell: Cell, start: Option<Spot>) -> Option<Island> {
        let island =
            (!self.tiling.grid.is_blocked(cell)).then(|| self.islands.at(&self.tiling, cell))?;
        start.is_none_or(|start| start.island == island).then_some(island)
    }

    /// Gets as near to a point as the body can without leaving a free cell.
    fn approach(&self, walls: &Grid, body: Body, cell: Cell, island: Island, wanted: Vec2) -> Spot {
        let centre = self.tiling.position(cell);
        let (gap, reach) = (wanted - centre, |at: Fx| at.clamp(-Fx::HALF, Fx::HALF));
        let point = body.slide(walls, centre, Vec2 { x: reach(gap.x), y: reach(gap.y) });
        Spot { point, cell, island }
    }

    /// Looks through rings of tiles, until they are farther off than the best cell so far.
    fn nearest_cell(&self, point: Vec2, start: Option<Spot>, work: &mut u32) -> Option<Cell> {
        let tiling = &self.tiling;
        let middle = tiling.cell_at(point);
        let [columns, rows] = tiling.extent;
        let map_centre = (tiling.position([0, 0])
            + tiling.position([columns * SIDE - 1, rows * SIDE - 1]))
            * Fx::HALF;
        let rank = |cell: Cell| {
            let others = [point, start.map_or(point, |start| start.point), map_centre];
            others.map(|other| (tiling.position(cell) - other).length_squared())
        };
        let mut best: Option<([u128; 3], Cell)> = None;
        let is_beaten = |best: &Option<([u128; 3], Cell)>, [x, y]: [i32; 2]| {
            // The point is up to half a cell from the centre of the middle cell.
            let least = |cells: i32| (2 * cells - 1).max(0).pow(2) as u128;
            best.is_some_and(|(rank, _)| (least(x) + least(y)) << 62 > rank[0])
        };
        let consider = |best: &mut Option<([u128; 3], Cell)>, cell: Cell| {
            let rank = rank(cell);
            *best = best.filter(|best| best.0 <= rank).or(Some((rank, cell)));
        };
        // Most points are only just inside a wall.
        for cell in ring_around(middle, 1, [tiling.grid.width, tiling.grid.height]) {
            if self.island_for(cell, start).is_some() {
                consider(&mut best, cell);
            }
        }
        if is_beaten(&best, [2, 0]) {
            return best.map(|(_, cell)| cell);
        }
        let [x, y] = tiling.frame_of(middle).at;
        for ring in 0..columns.max(rows) {
            if is_beaten(&best, [(ring - 1) * SIDE, 0]) {
                break;
            }
            for at in ring_around([x, y], ring, tiling.extent) {
                let gap = |axis: usize| {
                    (middle[axis] - middle[axis].clamp(at[axis] * SIDE, at[axis] * SIDE + SIDE - 1))
                        .abs()
                };
                *work += 1;
                if is_beaten(&best, [gap(0), gap(1)]) {
                    continue;
                }
                for cell in self.candidates(tiling.frame(at), middle, start) {
                    if !is_beaten(&best, [0, 1].map(|axis| (cell[axis] - middle[axis]).abs())) {
                        *work += 1;
                        consider(&mut best, cell);
                    }
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// In each row of a tile, the reachable cells nearest to the column of `middle` on either side.
    fn candidates(
        &self,
        frame: Frame,
        middle: Cell,
        start: Option<Spot>,
    ) -> impl Iterator<Item = Cell> {
        let column = frame.to_tile(middle)[0].clamp(0, SIDE - 1);
        let regions = (0..).zip(&self.tiling.tile(frame).regions).filter(move |&(region, _)| {
            start.is_none_or(|start| start.island == self.islands.of(frame, region))
        });
        regions.flat_map(move |(_, cells)| {
            (0..SIDE).flat_map(move |y| {
                let before = (cells.row(y) << (SIDE - 1 - column)).leading_zeros() as i32;
                let after = (cells.row(y) >> column).trailing_zeros() as i32;
                let columns = [column - before, column + after].into_iter();
                columns.filter(|x| (0..SIDE).contains(x)).map(move |x| frame.to_grid([x, y]))
            })
        })
    }
}

/// The tiles or cells that are `ring` columns or rows from one.
fn ring_around([x, y]: [i32; 2], ring: i32, extent: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    ((y - ring).max(0)..extent[1].min(y + ring + 1)).flat_map(move |row| {
        let step = if (row - y).abs() == ring { 1 } else { 2 * ring as usize };
        let columns = (x - ring..=x + ring).step_by(step);
        columns.filter(move |at| (0..extent[0]).contains(at)).map(move |at| [at, row])
    })
}
