//! The map as bodies of one size find it, cut into tiles.
//!
//! A cell here is a place where a square of `size` map cells can stand, so every body becomes
//! one cell wide. A rim of blocked tiles spares the searches their bounds checks.
//!
//! The tiles are laid out from the map's centre, and each counts its cells away from that centre.
//! Mirror images of a tile are therefore equal, and break their ties alike.

use std::array::from_fn;
use std::sync::Arc;

use super::grid::{Cell, Grid, Rect, centre};
use super::tile::{GATES_PER_SIDE, Gate, Shape, Tile, side_cell};
use super::trunk::Trunk;
use super::wave::{Cells, SIDE, Wave};
use crate::{Fx, Vec2};

#[derive(Clone)]
pub(super) struct Tiling {
    pub grid: Grid,
    /// How many columns and rows of tiles there are.
    pub extent: [i32; 2],
    size: i32,
    /// The cell that stands for the square at the map's top left.
    margin: Cell,
    tiles: Vec<Arc<Tile>>,
    trunks: Vec<Trunk>,
}

/// A gate's number on the whole map, which the tiles on both its sides share.
pub(super) type GateId = u32;

/// A way across a tile to one of its gates.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub id: GateId,
    pub gate: Gate,
    pub cost: u16,
}

/// Where a tile lies.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// Its column and row.
    pub at: [i32; 2],
    /// For each axis, all ones if the tile counts backward, or else zero.
    flip: [i32; 2],
}

impl Frame {
    /// One of the tile's cells, on the grid.
    #[inline]
    pub fn to_grid(self, cell: Cell) -> Cell {
        from_fn(|axis| self.at[axis] * SIDE + (cell[axis] ^ self.flip[axis] & (SIDE - 1)))
    }

    /// A cell of the grid, as the tile counts.
    #[inline]
    pub fn to_tile(self, cell: Cell) -> Cell {
        let turn =
            |axis: usize, cell: i32| if self.flip[axis] == 0 { cell } else { SIDE - 1 - cell };
        from_fn(|axis| turn(axis, cell[axis] - self.at[axis] * SIDE))
    }

    /// Where a gate lies, in half cells from the centre of the grid's first cell.
    #[inline]
    pub fn point(self, gate: Gate) -> Cell {
        let (origin, point) = (self.to_grid([0, 0]), gate.point());
        from_fn(|axis| 2 * origin[axis] + (self.flip[axis] | 1) * point[axis])
    }

    /// One step on from a cell or a tile, in the direction that a side faces.
    #[inline]
    pub fn beyond(self, [x, y]: Cell, side: u8) -> Cell {
        let (along_y, facing) = (i32::from(side >> 1), self.facing(side));
        [x + (1 - along_y) * facing, y + along_y * facing]
    }

    /// The side that faces left, or for axis 1 up.
    pub fn side_before(self, axis: usize) -> u8 {
        2 * axis as u8 + u8::from(self.flip[axis] != 0)
    }

    /// Which way a side faces along its axis: 1 or -1.
    #[inline]
    fn facing(self, side: u8) -> i32 {
        (if side < 2 { self.flip[0] } else { self.flip[1] } | 1) * (i32::from(side & 1) * 2 - 1)
    }
}

impl Tiling {
    pub fn new(walls: &Grid, size: i32) -> Self {
        let places = [walls.width, walls.height].map(|side| (side - size + 1).max(0));
        let extent = places.map(|places| 2 * ((places + 2 * SIDE - 1) / (2 * SIDE) + 1));
        let mut tiling = Self {
            grid: Grid::open(extent[0] * SIDE, extent[1] * SIDE),
            extent,
            size,
            margin: from_fn(|axis| (extent[axis] * SIDE - places[axis]) / 2),
            tiles: vec![Arc::default(); (extent[0] * extent[1]) as usize],
            trunks: vec![Trunk::default(); (extent[0] * extent[1]) as usize],
        };
        tiling.read_walls(walls, tiling.grid.bounds());
        tiling.renew(tiling.frames().collect());
        tiling
    }

    /// Catches up with changes to some areas of the map, and tells which tiles changed.
    pub fn update(&mut self, walls: &Grid, areas: &[Rect]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for area in areas {
            let [x, y] = self.margin;
            let (left, top) = (area.left + x - self.size + 1, area.top + y - self.size + 1);
            let (right, bottom) = (area.right + x, area.bottom + y);
            self.read_walls(walls, Rect { left, top, right, bottom });
            // A tile's openings depend on the cells just outside it.
            for row in (top - 1) / SIDE..=bottom / SIDE {
                frames.extend(((left - 1) / SIDE..=right / SIDE).map(|at| self.frame([at, row])));
            }
        }
        self.renew(frames)
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        (0..self.extent[1]).flat_map(move |y| (0..self.extent[0]).map(move |x| self.frame([x, y])))
    }

    #[inline]
    pub fn frame(&self, at: [i32; 2]) -> Frame {
        Frame { at, flip: from_fn(|axis| (2 * at[axis] - self.extent[axis]) >> 31) }
    }

    #[inline]
    pub fn frame_of(&self, cell: Cell) -> Frame {
        self.frame(cell.map(|at| at / SIDE))
    }

    #[inline]
    pub fn tile(&self, frame: Frame) -> &Tile {
        &self.tiles[self.index(frame)]
    }

    /// Starts loading what it takes to find ways from a cell.
    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        self.tiles.get(self.index(self.frame_of(cell))).inspect(|tile| tile.prefetch());
    }

    #[inline]
    pub fn trunk(&self, frame: Frame) -> &Trunk {
        &self.trunks[self.index(frame)]
    }

    /// The tile beyond a side, and which of its own sides that is.
    #[inline]
    pub fn across(&self, frame: Frame, side: u8) -> (Frame, u8) {
        let next = self.frame(frame.beyond(frame.at, side));
        (next, side ^ u8::from(next.flip == frame.flip))
    }

    /// A number for each side of a tile, which the tile beyond that side shares.
    #[inline]
    pub fn borders(&self, frame: Frame) -> [usize; 4] {
        from_fn(|side| {
            let to_next = if side < 2 { 1 } else { self.extent[0] as usize };
            let is_far = frame.facing(side as u8) > 0;
            2 * (self.index(frame) + usize::from(is_far) * to_next) + side / 2
        })
    }

    pub fn border_count(&self) -> usize {
        2 * self.tiles.len()
    }

    /// One more than the highest id that a gate can have.
    pub fn gate_count(&self) -> usize {
        GATES_PER_SIDE * self.border_count()
    }

    /// Low slots are the commonest, so their ids lie together.
    #[inline]
    pub fn gate_id(&self, border: usize, slot: u8) -> GateId {
        (usize::from(slot) * self.border_count() + border) as GateId
    }

    /// The border that a way's gate is in.
    #[inline]
    pub fn border_of(&self, way: Way) -> usize {
        (way.id - self.gate_id(0, way.gate.slot)) as usize
    }

    /// The ways to some gates of a tile, at their costs.
    #[inline]
    pub fn ways(
        &self,
        frame: Frame,
        costs: impl Iterator<Item = (Gate, u16)>,
    ) -> impl Iterator<Item = Way> {
        let id_of = self.gate_ids(frame);
        costs.map(move |(gate, cost)| Way { id: id_of(gate), gate, cost })
    }

    /// Where on the map a body in a cell stands.
    pub fn position(&self, cell: Cell) -> Vec2 {
        centre(cell) - self.offset()
    }

    /// The cell nearest to a point of the map. It is free if a body fits at the point.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let point = point + self.offset();
        let toward_centre = |at: Fx, tiles: i32| {
            let is_past = at > Fx::from_int(tiles * SIDE / 2);
            (at - Fx::from_bits(is_past.into())).to_int()
        };
        [toward_centre(point.x, self.extent[0]), toward_centre(point.y, self.extent[1])]
    }

    fn offset(&self) -> Vec2 {
        let [x, y] = self.margin.map(|at| Fx::from_bits(i64::from(2 * at + 1 - self.size) << 31));
        Vec2 { x, y }
    }

    #[inline]
    fn index(&self, frame: Frame) -> usize {
        (frame.at[1] * self.extent[0] + frame.at[0]) as usize
    }

    /// Tells the ids of a tile's gates.
    #[inline]
    fn gate_ids(&self, frame: Frame) -> impl Fn(Gate) -> GateId {
        let borders = self.borders(frame);
        move |gate| self.gate_id(borders[usize::from(gate.side & 3)], gate.slot)
    }

    fn read_walls(&mut self, walls: &Grid, area: Rect) {
        for y in area.top..area.bottom {
            for x in (area.left & !63..area.right).step_by(64) {
                let (left, top) = (x - self.margin[0], y - self.margin[1]);
                let (mut near, mut far) = (0, 0);
                for row in top..top + self.size {
                    (near, far) =
                        (near | walls.window(left, row), far | walls.window(left + 64, row));
                }
                let columns = u128::from(far) << 64 | u128::from(near);
                let blocked = (0..self.size).fold(0, |blocked, dx| blocked | columns >> dx);
                *self.grid.word_mut(x, y) = blocked as u64;
            }
        }
    }

    /// Remakes those of the tiles whose shape has changed, and returns them.
    fn renew(&mut self, mut frames: Vec<Frame>) -> Vec<Frame> {
        let (mut wave, mut open) = (Wave::default(), None);
        frames.retain(|&frame| {
            let (shape, index) = (self.shape(frame), self.index(frame));
            let has_changed = shape != self.tiles[index].shape;
            let mut make = || Arc::new(Tile::new(shape, &mut wave));
            if has_changed {
                let is_open = shape == Shape { free: Cells::ALL, openings: [!0; 4] };
                self.tiles[index] =
                    if is_open { open.get_or_insert_with(make).clone() } else { make() };
                self.trunks[index] = Trunk::of(&self.tiles[index], self.gate_ids(frame));
            }
            has_changed
        });
        frames
    }

    fn shape(&self, frame: Frame) -> Shape {
        let mut free = Cells::NONE;
        for y in 0..SIDE {
            let [x, row] = frame.to_grid([0, y]);
            let bits = !(self.grid.word(x, row) >> (x & 48)) as u16;
            let bits = if frame.flip[0] == 0 { bits } else { bits.reverse_bits() };
            free.0[y as usize / 4] |= u64::from(bits) << (y % 4 * SIDE);
        }
        let opening = |side: u8| {
            let is_open = |along: i32| {
                let cell = side_cell(side, along);
                free.contains(cell)
                    && !self.grid.is_blocked(frame.beyond(frame.to_grid(cell), side))
            };
            (0..SIDE).fold(0, |opening, along| opening | u16::from(is_open(along)) << along)
        };
        Shape { free, openings: [0, 1, 2, 3].map(opening) }
    }
}
