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
#[derive(Clone, Copy, Default)]
pub(super) struct Gate {
    pub side: u8,
    /// Its number among the gates of its side.
    pub slot: u8,
    /// Its cell's number along the side.
    pub along: u8,
    pub region: u8,
}

impl Gate {
    /// Its own among its tile's borders.
    #[inline]
    pub fn border(self, borders: &[usize; 4]) -> usize {
        borders[usize::from(self.side & 3)]
    }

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

#[inline]
pub(super) fn members(mut set: GateSet) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(member as usize)
    })
}

/// A way through a tile to one of its gates.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// The gate's number in the tile.
    pub number: u8,
    pub gate: Gate,
    pub cost: u16,
}

#[derive(Default)]
pub(super) struct Tile {
    pub gates: Vec<Gate>,
    /// Where each side's gates begin, and where the last side's end.
    pub first_gate: [u8; 5],
    pub main_gates: GateSet,
    /// For each gate, the others of its region.
    joined: Vec<GateSet>,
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
                tile.gates.push(Gate { side, slot, along, region });
            }
            tile.first_gate[side as usize + 1] = tile.gates.len() as u8;
        }
        let count = tile.gates.len();
        (tile.costs, tile.joined) = (vec![0; count * count], vec![0; count]);
        for a in 1..count {
            let from = tile.gates[a];
            wave.start(from.cell(), shape.free);
            for b in 0..a {
                let to = tile.gates[b];
                if from.region == to.region {
                    let cost = cost(from.point(), to.point(), wave.delay(to.cell())) as u16;
                    (tile.costs[a * count + b], tile.costs[b * count + a]) = (cost, cost);
                    tile.joined[a] |= 1 << b;
                    tile.joined[b] |= 1 << a;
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
        &self.costs[usize::from(gate) * self.gates.len()..]
    }

    /// The ways from a gate to those of some others that it is joined to.
    #[inline]
    pub fn ways_from(&self, gate: u8, among: GateSet) -> impl Iterator<Item = Way> {
        let costs = self.costs_from(gate);
        members(self.joined[usize::from(gate)] & among).map(|to| Way {
            number: to as u8,
            gate: self.gates[to],
            cost: costs[to],
        })
    }

    /// The ways to all gates of a region.
    pub fn exits(
        &self,
        region: u8,
        mut cost: impl FnMut(Gate) -> u16,
    ) -> impl Iterator<Item = Way> {
        let gates = (0..).zip(&self.gates).filter(move |(_, gate)| gate.region == region);
        gates.map(move |(number, &gate)| Way { number, gate, cost: cost(gate) })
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
