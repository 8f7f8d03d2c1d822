//! A square of the map, the gates in its sides, and what it costs to go from one to another.

use std::iter::from_fn;

use super::grid::Cell;
use super::wave::{Cells, SIDE, Wave};

/// Costs count this many to a cell.
pub(super) const COST_OF_CELL: u32 = 16;
/// The cost between two gates that the tile does not join.
pub(super) const APART: u16 = u16::MAX;
/// The most gates that fit in a side.
pub(super) const GATES_PER_SIDE: usize = 8;
/// An opening wider than this has two gates.
const WIDEST_GATE: u32 = 8;

/// All that a tile is made from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub free: Cells,
    /// Where the next tile can be stepped into: from the first and last column, then row.
    pub openings: [u16; 4],
}

/// The middle of an opening, or of half a wide one. The tiles on both sides have it.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub side: u8,
    /// Its number among the gates of its side.
    pub slot: u8,
    /// Its cell's number along the side.
    pub along: u8,
    pub region: u8,
}

impl Gate {
    pub fn cell(self) -> Cell {
        side_cell(self.side, self.along.into())
    }

    /// Where it lies on the border, in half cells from the first cell's centre.
    #[inline]
    pub fn point(self) -> Cell {
        let (across, along) = (i32::from(self.side & 1) * 2 * SIDE - 1, 2 * i32::from(self.along));
        if self.side < 2 { [across, along] } else { [along, across] }
    }
}

pub(super) fn side_cell(side: u8, along: i32) -> Cell {
    let across = i32::from(side & 1) * (SIDE - 1);
    if side < 2 { [across, along] } else { [along, across] }
}

/// The first cell and the width of each stretch of a side that has a gate.
pub(super) fn stretches(opening: u16) -> impl Iterator<Item = (u32, u32)> {
    let mut rest = u32::from(opening);
    from_fn(move || {
        let first = (rest != 0).then(|| rest.trailing_zeros())?;
        let run = (rest >> first).trailing_ones();
        let width = if run > WIDEST_GATE { run / 2 } else { run };
        rest &= !0 << (first + width);
        Some((first, width))
    })
}

#[derive(Default)]
pub(super) struct Tile {
    pub gates: Vec<Gate>,
    /// Where each side's gates begin, and where the last side's end.
    pub first_gate: [u8; 5],
    /// From each gate to each gate.
    costs: Vec<u16>,
    /// The free cells, split where the tile does not join them.
    pub regions: Vec<Cells>,
    pub shape: Shape,
}

impl Tile {
    pub fn new(shape: Shape, wave: &mut Wave) -> Self {
        let mut tile = Self { shape, ..Self::default() };
        let mut rest = shape.free;
        while let Some(cell) = rest.first() {
            let region = rest.region_of(cell);
            tile.regions.push(region);
            rest = rest & !region;
        }
        for side in 0..4 {
            for (slot, (first, width)) in (0..).zip(stretches(shape.openings[side as usize])) {
                let along = (first + width / 2) as u8;
                let region = tile.region_at(side_cell(side, along.into()));
                tile.gates.push(Gate { side, slot, along, region });
            }
            tile.first_gate[side as usize + 1] = tile.gates.len() as u8;
        }
        let count = tile.gates.len();
        tile.costs = vec![APART; count * count];
        for (a, from) in tile.gates.iter().enumerate() {
            wave.start(from.cell(), shape.free);
            for (b, to) in tile.gates[..a].iter().enumerate() {
                if from.region == to.region {
                    let cost = cost(from.point(), to.point(), wave.delay(to.cell())) as u16;
                    (tile.costs[a * count + b], tile.costs[b * count + a]) = (cost, cost);
                }
            }
        }
        tile
    }

    /// The region of a free cell.
    pub fn region_at(&self, cell: Cell) -> u8 {
        self.regions.iter().position(|region| region.contains(cell)).expect("the cell is free")
            as u8
    }

    pub fn side(&self, side: u8) -> &[Gate] {
        let [first, end] = [side, side + 1].map(|side| self.first_gate[usize::from(side)].into());
        &self.gates[first..end]
    }

    #[inline]
    pub fn costs_from(&self, gate: u8) -> &[u16] {
        &self.costs[usize::from(gate) * self.gates.len()..][..self.gates.len()]
    }
}

/// The cost between two points of a tile, given in half cells: the straight line, since routes
/// are pulled taut, and the beats by which walls delay a wave.
pub(super) fn cost(a: Cell, b: Cell, delay: u32) -> u32 {
    const SPAN: usize = 2 * SIDE as usize + 1;
    static LENGTHS: [u16; SPAN * SPAN] = {
        let mut lengths = [0; SPAN * SPAN];
        let mut at = 0;
        while at < lengths.len() {
            let squared = ((at / SPAN).pow(2) + (at % SPAN).pow(2)) as u32;
            lengths[at] = (squared * COST_OF_CELL.pow(2)).isqrt().div_ceil(2) as u16;
            at += 1;
        }
        lengths
    };
    let length = LENGTHS[a[0].abs_diff(b[0]) as usize * SPAN + a[1].abs_diff(b[1]) as usize];
    u32::from(length) + delay * COST_OF_CELL / 2
}
