//! A square of the map, the gates in its sides, and what it costs to go from one to another.

use std::iter::from_fn;
use std::slice;

use smallvec::SmallVec;

use super::grid::Cell;
use super::wave::{Cells, SIDE, Wave};
use crate::prefetch::prefetch;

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
type GateSet = u32;

#[inline]
pub(super) fn members(mut set: GateSet) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(member as usize)
    })
}

#[derive(Default)]
pub(super) struct Tile {
    pub gates: SmallVec<[Gate; 20]>,
    /// Where each side's gates begin, and where the last side's end.
    first_gate: [u8; 5],
    main_gates: GateSet,
    /// For each gate, the others of its region.
    joined: Vec<GateSet>,
    /// From each gate to each gate of its region.
    costs: Vec<u16>,
    /// The free cells, split where the tile does not join them.
    pub regions: SmallVec<[Cells; 2]>,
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

    #[inline]
    pub fn prefetch(&self) {
        prefetch(slice::from_ref(&self.gates), 0);
        prefetch(slice::from_ref(&self.main_gates), 0);
        prefetch(slice::from_ref(&self.regions), 0);
        prefetch(slice::from_ref(&self.shape), 0);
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

    pub fn gates_of(&self, region: u8, with_minor_gates: bool) -> impl Iterator<Item = Gate> {
        let gates = members(self.gate_set(with_minor_gates)).map(|at| self.gates[at]);
        gates.filter(move |gate| gate.region == region)
    }

    /// The numbers of the main gates.
    pub fn main_gates(&self) -> impl Iterator<Item = usize> {
        members(self.main_gates)
    }

    /// The cost between the gates of two numbers, if they are joined.
    pub fn cost_between(&self, a: usize, b: usize) -> Option<u16> {
        (self.joined[a] >> b & 1 != 0).then(|| self.costs[a * self.gates.len() + b])
    }

    /// The gates that one is joined to, with their costs.
    #[inline]
    pub fn costs_from(
        &self,
        side: u8,
        slot: u8,
        with_minor_gates: bool,
    ) -> impl Iterator<Item = (Gate, u16)> {
        let from = usize::from(self.first_gate[usize::from(side)] + slot);

        let costs = &self.costs[from * self.gates.len()..];
        members(self.joined[from] & self.gate_set(with_minor_gates))
            .map(|to| (self.gates[to], costs[to]))
    }

    #[inline]
    fn gate_set(&self, with_minor_gates: bool) -> GateSet {
        if with_minor_gates { ((1u64 << self.gates.len()) - 1) as GateSet } else { self.main_gates }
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
