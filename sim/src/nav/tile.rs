//! A square of the map, the gates in its sides, and what it costs to go from one to another.

use std::iter::from_fn;

use super::grid::Cell;
use super::wave::{Cells, SIDE, Wave};

/// Costs count this many to a cell.
pub(super) const COST_OF_CELL: u32 = 16;
/// The most gates that fit in a side.
pub(super) const GATES_PER_SIDE: usize = 8;
/// An opening wider than this has a minor gate toward each end, beside the main one in its middle.
const WIDEST_GATE: u32 = 4;

/// All that a tile is made from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub free: Cells,
    /// Where the next tile can be stepped into: from the first and last column, then row.
    pub openings: [u16; 4],
}

/// A place at which routes cross from tile to tile. The tiles on both sides have it.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub side: u8,
    /// Its number among the gates of its side.
    pub slot: u8,
    /// Its cell's number along the side.
    pub along: u8,
    pub region: u8,
    /// The other gates of its region.
    pub joined: GateSet,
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

/// The cells of a side that one gate, in their middle, stands for.
pub(super) struct Stretch {
    pub first: u32,
    width: u32,
    is_main: bool,
}

pub(super) fn stretches(openings: u16) -> impl Iterator<Item = Stretch> {
    let mut rest = u32::from(openings);
    let parts = from_fn(move || {
        let first = (rest != 0).then(|| rest.trailing_zeros())?;
        let width = (rest >> first).trailing_ones();
        rest &= !0 << (first + width);
        let edge = if width > WIDEST_GATE { width / 4 } else { 0 };
        Some([
            Stretch { first, width: edge, is_main: false },
            Stretch { first: first + edge, width: width - 2 * edge, is_main: true },
            Stretch { first: first + width - edge, width: edge, is_main: false },
        ])
    });
    parts.flatten().filter(|stretch| stretch.width > 0)
}

/// Some of a tile's gates, a bit for each.
pub(super) type GateSet = u32;

#[derive(Default)]
pub(super) struct Tile {
    pub gates: Vec<Gate>,
    /// Where each side's gates begin, and where the last side's end.
    pub first_gate: [u8; 5],
    pub main_gates: GateSet,
    /// From each gate to each gate of its region.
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
            for (slot, stretch) in (0..).zip(stretches(shape.openings[side as usize])) {
                let along = (stretch.first + stretch.width / 2) as u8;
                tile.main_gates |= GateSet::from(stretch.is_main) << tile.gates.len();
                let region = tile.region_at(side_cell(side, along.into()));
                tile.gates.push(Gate { side, slot, along, region, joined: 0 });
            }
            tile.first_gate[side as usize + 1] = tile.gates.len() as u8;
        }
        let count = tile.gates.len();
        tile.costs = vec![0; count * count];
        for a in 1..count {
            let from = tile.gates[a];
            wave.start(from.cell(), shape.free);
            for b in 0..a {
                let to = tile.gates[b];
                if from.region == to.region {
                    let cost = cost(from.point(), to.point(), wave.delay(to.cell())) as u16;
                    (tile.costs[a * count + b], tile.costs[b * count + a]) = (cost, cost);
                    tile.gates[a].joined |= 1 << b;
                    tile.gates[b].joined |= 1 << a;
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

    /// Those of some gates that one gate is joined to, by number, with the cost.
    #[inline]
    pub fn ways_from(&self, gate: u8, among: GateSet) -> impl Iterator<Item = (u8, u16)> {
        let costs = &self.costs[usize::from(gate) * self.gates.len()..];
        let mut rest = self.gates[usize::from(gate)].joined & among;
        (0..rest.count_ones()).map(move |_| {
            let to = rest.trailing_zeros();
            rest &= rest - 1;
            (to as u8, costs[to as usize])
        })
    }
}

/// The cost between two points of a tile, given in half cells, if walls delay a wave between them
/// by some beats. Without a delay the way can probably be pulled straight; with one it keeps to
/// eight directions.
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
    let (run, rise) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
    match delay {
        0 => LENGTHS[run as usize * SPAN + rise as usize].into(),
        _ => (128 * run.max(rise) + 53 * run.min(rise) + 136 * delay) * COST_OF_CELL / 256,
    }
}
